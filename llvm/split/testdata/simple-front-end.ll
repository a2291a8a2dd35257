; A counted alloca outside the entry block, indexed by a variable that turns out constant.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i16 @f(i16 %x) {
entry:
  %i = alloca i64
  store i64 2, ptr %i
  br label %body
body:
  %a = alloca i16, i32 40
  %k = load i64, ptr %i
  %p = getelementptr i16, ptr %a, i64 %k
  store i16 %x, ptr %p
  %a4 = getelementptr inbounds i8, ptr %a, i64 4
  %r = load i16, ptr %a4
  ret i16 %r
}
