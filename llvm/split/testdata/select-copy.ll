; A copy from one of two locals is repeated in a branch for each.
define i32 @f(i1 %c, i32 %x, i32 %y) {
  %best = alloca [3 x i32]
  %next = alloca [3 x i32]
  store i32 %x, ptr %best
  store i32 %y, ptr %next
  %from = select i1 %c, ptr %next, ptr %best
  call void @llvm.memcpy.p0.p0.i64(ptr %best, ptr %from, i64 12, i1 false)
  %r = load i32, ptr %best
  ret i32 %r
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
