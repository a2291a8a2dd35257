; A bounded index pins only its own array.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i32 @f(i8 %byte, i32 %count) {
  %a = alloca { i32, [256 x i8] }
  store i32 %count, ptr %a
  %i = zext i8 %byte to i64
  %p = getelementptr inbounds { i32, [256 x i8] }, ptr %a, i64 0, i32 1, i64 %i
  store i8 1, ptr %p
  %r = load i32, ptr %a
  ret i32 %r
}
