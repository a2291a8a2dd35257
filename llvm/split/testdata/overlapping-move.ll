; A move within one local loads all its parts before it stores any.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i32 @f(i32 %x, i32 %y) {
  %a = alloca [3 x i32]
  %a4 = getelementptr inbounds i8, ptr %a, i64 4
  %a8 = getelementptr inbounds i8, ptr %a, i64 8
  store i32 %x, ptr %a
  store i32 %y, ptr %a4
  call void @llvm.memmove.p0.p0.i64(ptr %a4, ptr %a, i64 8, i1 false)
  %r = load i32, ptr %a8
  ret i32 %r
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
