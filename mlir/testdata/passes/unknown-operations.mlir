// An unknown user, region or branch keeps a slot in memory. A slot inside an unknown region is promoted.
func.func @f(%x: i32) -> i32 {
  %used = memref.alloca() : memref<i32>
  %captured = memref.alloca() : memref<i32>
  %merged = memref.alloca() : memref<i32>
  "other.use"(%used) : (memref<i32>) -> ()
  "other.later"() ({
    %local = memref.alloca() : memref<i32>
    memref.store %x, %local[] : memref<i32>
    %v = memref.load %local[] : memref<i32>
    memref.store %v, %captured[] : memref<i32>
    "other.end"() : () -> ()
  }) : () -> ()
  "other.branch"() [^a, ^b] : () -> ()
^a:
  memref.store %x, %merged[] : memref<i32>
  cf.br ^b
^b:
  %r = memref.load %merged[] : memref<i32>
  return %r : i32
}
