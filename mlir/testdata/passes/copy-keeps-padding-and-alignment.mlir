// The three bytes after the i8 are copied too, and each access states only the alignment that was promised.
llvm.func @f(%to: !llvm.ptr, %from: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(8 : i64) : i64
  %s = llvm.alloca %one x !llvm.struct<(i8, f32)> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%s, %from, %n) <{arg_attrs = [{}, {llvm.align = 8 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy"(%to, %s, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
// This array is too long to split, and as a value it would lose its padding.
llvm.func @long(%p: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(160 : i64) : i64
  %s = llvm.alloca %one x !llvm.array<20 x struct<(i8, f32)>> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%s, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy"(%p, %s, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
