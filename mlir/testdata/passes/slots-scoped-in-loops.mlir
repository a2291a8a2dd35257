// %inner is written before it is read in each iteration, so it merges only in the region. %outer goes round the loop.
func.func @f(%x: i32, %y: i32, %c: i1) {
  %inner = memref.alloca() : memref<i32>
  %outer = memref.alloca() : memref<i32>
  memref.store %x, %outer[] : memref<i32>
  cf.br ^loop
^loop:
  memref.store %x, %inner[] : memref<i32>
  scf.execute_region {
    cf.cond_br %c, ^change, ^join
  ^change:
    memref.store %y, %inner[] : memref<i32>
    memref.store %y, %outer[] : memref<i32>
    cf.br ^join
  ^join:
    scf.yield
  }
  %0 = memref.load %inner[] : memref<i32>
  %1 = memref.load %outer[] : memref<i32>
  "other.use"(%0, %1) : (i32, i32) -> ()
  cf.cond_br %c, ^loop, ^done
^done:
  return
}
