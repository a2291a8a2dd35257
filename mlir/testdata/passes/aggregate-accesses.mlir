// A struct that arrives as a value of another type is stored member by member.
llvm.func @coerced(%v: !llvm.struct<(ptr, i32)>) -> !llvm.struct<"view", (ptr, i32, i32)> {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.struct<"view", (ptr, i32, i32)> : (i32) -> !llvm.ptr
  llvm.store %v, %s : !llvm.struct<(ptr, i32)>, !llvm.ptr
  %r = llvm.load %s : !llvm.ptr -> !llvm.struct<"view", (ptr, i32, i32)>
  llvm.return %r : !llvm.struct<"view", (ptr, i32, i32)>
}
// One that is only ever whole is promoted whole.
llvm.func @whole(%v: !llvm.array<2 x f32>) -> !llvm.array<2 x f32> {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.array<2 x f32> : (i32) -> !llvm.ptr
  llvm.store %v, %s : !llvm.array<2 x f32>, !llvm.ptr
  %r = llvm.load %s : !llvm.ptr -> !llvm.array<2 x f32>
  llvm.return %r : !llvm.array<2 x f32>
}
