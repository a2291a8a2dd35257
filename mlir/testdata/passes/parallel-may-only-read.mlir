// A parallel loop cannot carry a value, so %written stays.
func.func @f(%x: i32, %n: index) {
  %read = memref.alloca() : memref<i32>
  %written = memref.alloca() : memref<i32>
  memref.store %x, %read[] : memref<i32>
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    %v = memref.load %read[] : memref<i32>
    memref.store %v, %written[] : memref<i32>
  }
  return
}
