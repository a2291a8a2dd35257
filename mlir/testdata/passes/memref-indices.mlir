// Constant affine subscripts and casts are seen through. A layout or a long array stops the split.
func.func @f(%x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %m = memref.alloca() {alignment = 32} : memref<2x3xf32, 1>
  %view = memref.cast %m : memref<2x3xf32, 1> to memref<?x3xf32, 1>
  affine.store %x, %view[%c1, (%c1 * 7 + 1) mod 3] : memref<?x3xf32, 1>
  %r = affine.load %m[1, 2] : memref<2x3xf32, 1>
  %strided = memref.alloca() : memref<2xf32, strided<[2]>>
  memref.store %x, %strided[%c1] : memref<2xf32, strided<[2]>>
  %long = memref.alloca() : memref<17xf32>
  memref.store %x, %long[%c1] : memref<17xf32>
  return %r : f32
}
