; Loading and storing back an i1 would lose the rest of the byte, so this store branches.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i8 @f(i1 %c, i8 %x) {
  %a = alloca [2 x i8]
  store i8 %x, ptr %a
  %i = zext i1 %c to i64
  %p = getelementptr i8, ptr %a, i64 %i
  store i1 false, ptr %p
  %r = load i8, ptr %a
  ret i8 %r
}
