; Before LLVM 22 a marker has a size. One for part of a slot blocks the split.
define i32 @f() {
  %whole = alloca { i64, i32 }
  %part = alloca { i32, i32 }
  call void @llvm.lifetime.start.p0(i64 -1, ptr %whole)
  call void @llvm.lifetime.start.p0(i64 4, ptr %part)
  %p = getelementptr i8, ptr %whole, i64 8
  %v = load i32, ptr %p
  ret i32 %v
}

declare void @llvm.lifetime.start.p0(i64, ptr)
