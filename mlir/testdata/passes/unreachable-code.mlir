// Unreachable code may store a value before it loads it.
llvm.func @f() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.return
^first:
  llvm.store %v, %s : i32, !llvm.ptr
  %w = llvm.load %s : !llvm.ptr -> i32
  %sum = llvm.add %w, %v : i32
  llvm.br ^second
^second:
  %v = llvm.load %s : !llvm.ptr -> i32
  llvm.br ^first
}
