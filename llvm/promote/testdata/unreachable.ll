; Dead code may store what it loads later.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

declare void @use(i8)

define void @f() {
entry:
  %a = alloca i8
  ret void
dead:
  store i8 %v, ptr %a
  %v = load i8, ptr %a
  call void @use(i8 %v)
  br label %dead
}
