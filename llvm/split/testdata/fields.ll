; Fields become values, and a copy of them becomes a store of each with its own tag.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define void @f(ptr %out, i32 %id, float %weight) {
  %item = alloca { i32, float }, align 4
  %second = getelementptr inbounds i8, ptr %item, i64 4
  store i32 %id, ptr %item
  store float %weight, ptr %second
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %out, ptr %item, i64 8, i1 false), !tbaa.struct !0
  ret void
}

!0 = !{i64 0, i64 4, !1, i64 4, i64 4, !2}
!1 = !{!3, !3, i64 0}
!2 = !{!4, !4, i64 0}
!3 = !{!"int", !5, i64 0}
!4 = !{!"float", !5, i64 0}
!5 = !{!"types"}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
