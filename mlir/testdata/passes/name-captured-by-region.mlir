// The load becomes a use of the later %v. The %v in the region must not capture it.
func.func private @use(i32, i32)
func.func @f(%x: i32) {
  %s = memref.alloca() : memref<i32>
  cf.br ^define
^use:
  scf.execute_region {
    %v = arith.muli %x, %x : i32
    %w = memref.load %s[] : memref<i32>
    func.call @use(%v, %w) : (i32, i32) -> ()
    scf.yield
  }
  return
^define:
  %v = arith.addi %x, %x : i32
  memref.store %v, %s[] : memref<i32>
  cf.br ^use
}
