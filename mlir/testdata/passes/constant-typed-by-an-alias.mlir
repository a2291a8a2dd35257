!byte = i8
llvm.func @negative(%x: i8) -> i8 {
  %1 = llvm.mlir.constant(1 : i32) : i32
  %back = llvm.mlir.constant(255 : !byte) : i32
  %s = llvm.alloca %1 x !llvm.struct<(i8, array<300 x i8>)> : (i32) -> !llvm.ptr
  llvm.store %x, %s : i8, !llvm.ptr
  %p = llvm.getelementptr %s[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %q = llvm.getelementptr %p[%back] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  %v = llvm.load %q : !llvm.ptr -> i8
  llvm.return %v : i8
}
