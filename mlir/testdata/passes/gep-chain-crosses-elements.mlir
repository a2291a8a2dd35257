// The slot is in another address space, and a pointer to one element is stepped to the next.
llvm.func @f(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.array<3 x i32> : (i32) -> !llvm.ptr<5>
  %flat = llvm.addrspacecast %s : !llvm.ptr<5> to !llvm.ptr
  %first = llvm.getelementptr %flat[0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<3 x i32>
  %second = llvm.getelementptr %first[%one] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %x, %second : i32, !llvm.ptr
  %p = llvm.getelementptr %s[4] : (!llvm.ptr<5>) -> !llvm.ptr<5>, i8
  %r = llvm.load %p : !llvm.ptr<5> -> i32
  llvm.return %r : i32
}
