llvm.func @flag_in_a_byte(%x: i1) -> i1 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  llvm.store %x, %s : i1, !llvm.ptr
  %r = llvm.load %s : !llvm.ptr -> i1
  llvm.return %r : i1
}
llvm.func @cleared_flag() -> i1 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %zero = llvm.mlir.constant(0 : i8) : i8
  %s = llvm.alloca %one x i1 : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%s, %zero, %one) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  %r = llvm.load %s : !llvm.ptr -> i1
  llvm.return %r : i1
}
llvm.func @long_double(%from: !llvm.ptr) -> f80 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(16 : i32) : i32
  %s = llvm.alloca %one x f80 : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%s, %from, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %r = llvm.load %s : !llvm.ptr -> f80
  llvm.return %r : f80
}
