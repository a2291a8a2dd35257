// The value joins the loop's iter_args, after those that it has; the if gains an else.
func.func @f(%n: index, %x: i32, %c: i1) -> (i32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %acc = memref.alloca() : memref<i32>
  memref.store %x, %acc[] : memref<i32>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    scf.if %c {
      %v = memref.load %acc[] : memref<i32>
      %w = arith.muli %v, %x : i32
      memref.store %w, %acc[] : memref<i32>
    }
    scf.yield %s : f32
  }
  %r = memref.load %acc[] : memref<i32>
  return %r, %sum : i32, f32
}
