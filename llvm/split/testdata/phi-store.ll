; A store through a phi of two fields becomes a select for each.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i32 @f(i1 %c, i32 %x) {
entry:
  %a = alloca [2 x i32]
  %a4 = getelementptr inbounds i8, ptr %a, i64 4
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 8, i1 false)
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %p = phi ptr [ %a, %entry ], [ %a4, %then ]
  store i32 %x, ptr %p
  %r = load i32, ptr %a4
  ret i32 %r
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
