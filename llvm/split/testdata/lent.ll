; A local that a call only reads stays, and its loads are forwarded.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

declare void @show(ptr readonly captures(none))

define i32 @f(i32 %x) {
  %a = alloca [2 x i32]
  call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 8, i1 false)
  store i32 %x, ptr %a
  call void @show(ptr %a)
  %a4 = getelementptr inbounds i8, ptr %a, i64 4
  %u = load i32, ptr %a
  %v = load i32, ptr %a4
  %r = add i32 %u, %v
  ret i32 %r
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
