// %t is written before it is read in each iteration, and %k is only read, so the loop carries neither.
func.func private @use(i32)
func.func @f(%x: i32) {
  %t = memref.alloca() : memref<i32>
  %k = memref.alloca() : memref<i32>
  memref.store %x, %k[] : memref<i32>
  affine.for %i = 0 to 8 {
    %v = affine.load %k[] : memref<i32>
    affine.store %v, %t[] : memref<i32>
    %w = affine.load %t[] : memref<i32>
    func.call @use(%w) : (i32) -> ()
  }
  return
}
