; Only the variable that is read after the join gets a phi.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i32 @f(i1 %c, i32 %x) {
entry:
  %read = alloca i32
  %unread = alloca i32
  store i32 0, ptr %read
  store i32 0, ptr %unread
  br i1 %c, label %then, label %join
then:
  store i32 %x, ptr %read
  store i32 %x, ptr %unread
  br label %join
join:
  %r = load i32, ptr %read
  ret i32 %r
}
