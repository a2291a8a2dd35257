func.func @f() {
  "other.graph"() ({
    %s = memref.alloca() : memref<i32>
    memref.store %v, %s[] : memref<i32>
    %v = memref.load %s[] : memref<i32>
    "other.use"(%v) : (i32) -> ()
  }) : () -> ()
  return
}
