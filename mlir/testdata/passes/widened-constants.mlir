// An i1 attribute is extended by zeros, and any other by its sign.
llvm.func @boolean() -> i32 {
  %1 = llvm.mlir.constant(1 : i32) : i32
  %k = llvm.mlir.constant(1 : i1) : i8
  %l = llvm.mlir.constant(4 : i32) : i32
  %s = llvm.alloca %1 x i32 : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%s, %k, %l) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  %v = llvm.load %s : !llvm.ptr -> i32
  llvm.return %v : i32
}
llvm.func @negative(%x: i8) -> i8 {
  %1 = llvm.mlir.constant(1 : i32) : i32
  %back = llvm.mlir.constant(255:i8) : i32
  %s = llvm.alloca %1 x !llvm.array<2 x i8> : (i32) -> !llvm.ptr
  llvm.store %x, %s : i8, !llvm.ptr
  %p = llvm.getelementptr %s[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %q = llvm.getelementptr %p[%back] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  %v = llvm.load %q : !llvm.ptr -> i8
  llvm.return %v : i8
}
