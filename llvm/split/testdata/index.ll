; An index with a small range becomes selects. One without a bound stays.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i32 @f(i64 %n, i32 %x, i32 %y) {
  %a = alloca [4 x i32]
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 16, i1 false)
  store i32 %x, ptr %a
  %a8 = getelementptr inbounds i8, ptr %a, i64 8
  store i32 %y, ptr %a8
  %i = urem i64 %n, 3
  %p = getelementptr inbounds i32, ptr %a, i64 %i
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @unbounded(i64 %i, i32 %x) {
  %a = alloca { i32, [2 x i32], i32 }
  store i32 %x, ptr %a
  %p = getelementptr { i32, [2 x i32], i32 }, ptr %a, i64 0, i32 1, i64 %i
  %r = load i32, ptr %p
  ret i32 %r
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
