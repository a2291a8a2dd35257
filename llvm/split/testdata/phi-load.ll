; A load through a phi moves into the predecessors.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i32 @f(i1 %c, ptr %other, i32 %x) {
entry:
  %a = alloca i32
  store i32 %x, ptr %a
  br i1 %c, label %away, label %join
away:
  br label %join
join:
  %p = phi ptr [ %a, %entry ], [ %other, %away ]
  %r = load i32, ptr %p
  ret i32 %r
}
