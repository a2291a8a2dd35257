; A phi that stays has one new address for both edges from a block.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define void @f(i32 %k, ptr %other) {
entry:
  %a = alloca [4 x i32]
  %a4 = getelementptr inbounds i8, ptr %a, i64 4
  switch i32 %k, label %away [ i32 0, label %join  i32 1, label %join ]
away:
  br label %join
join:
  %p = phi ptr [ %a4, %entry ], [ %a4, %entry ], [ %other, %away ]
  store volatile i32 0, ptr %p
  store volatile i64 0, ptr %a
  ret void
}
