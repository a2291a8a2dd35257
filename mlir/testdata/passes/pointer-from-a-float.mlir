// Without the freeze, LLVM 22 miscompiles an access through this pointer at -O0 on x86.
llvm.func @f(%d: f64) -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x f64 : (i32) -> !llvm.ptr
  llvm.store %d, %s : f64, !llvm.ptr
  %p = llvm.load %s : !llvm.ptr -> !llvm.ptr
  llvm.return %p : !llvm.ptr
}
