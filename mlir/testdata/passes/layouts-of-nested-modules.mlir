// Byte 4 is the second field only where i64 is aligned to 4; elsewhere it is padding.
module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>>} {
  module @inherits {
    llvm.func @f(%x: i32) {
      %one = llvm.mlir.constant(1 : i32) : i32
      %s = llvm.alloca %one x !llvm.struct<(i32, i64)> : (i32) -> !llvm.ptr
      %p = llvm.getelementptr %s[4] : (!llvm.ptr) -> !llvm.ptr, i8
      llvm.store %x, %p : i32, !llvm.ptr
      llvm.return
    }
  }
  module @overrides attributes {llvm.data_layout = "e-i64:32"} {
    llvm.func @f(%x: i32) {
      %one = llvm.mlir.constant(1 : i32) : i32
      %s = llvm.alloca %one x !llvm.struct<(i32, i64)> : (i32) -> !llvm.ptr
      %p = llvm.getelementptr %s[4] : (!llvm.ptr) -> !llvm.ptr, i8
      llvm.store %x, %p : i32, !llvm.ptr
      llvm.return
    }
  }
}
