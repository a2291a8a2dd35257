llvm.func @f(%x: i16) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.array<12 x i16> {alignment = 32} : (i32) -> !llvm.ptr
  %p = llvm.getelementptr %s[0, 8] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<12 x i16>
  llvm.store volatile %x, %p {alignment = 16} : i16, !llvm.ptr
  llvm.return
}
