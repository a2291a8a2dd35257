// Neither value may poison the other's bytes. The layout puts the narrow one in the high bits.
module attributes {llvm.data_layout = "E"} {
  llvm.func @store(%old: i64, %new: i8) -> i64 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %s = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
    llvm.store %old, %s : i64, !llvm.ptr
    llvm.store %new, %s : i8, !llvm.ptr
    %r = llvm.load %s : !llvm.ptr -> i64
    llvm.return %r : i64
  }
  llvm.func @lane(%v: vector<2xf32>) -> f32 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %s = llvm.alloca %one x vector<2xf32> : (i32) -> !llvm.ptr
    llvm.store %v, %s : vector<2xf32>, !llvm.ptr
    %r = llvm.load %s : !llvm.ptr -> f32
    llvm.return %r : f32
  }
}
