; Callees know these bytes as floats and as integers, so the copy between them stays.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define internal void @mk(ptr captures(none) %p, float %x) {
  store float %x, ptr %p, !tbaa !0
  ret void
}

define internal i32 @rd(ptr readonly captures(none) %p) {
  %v = load i32, ptr %p, !tbaa !1
  ret i32 %v
}

define i32 @main() {
  %g = alloca [50 x i32]
  %h = alloca [50 x i32]
  call void @mk(ptr %g, float 0x36D0000000000000)
  call void @llvm.memcpy.p0.p0.i64(ptr %h, ptr %g, i64 200, i1 false)
  %v = call i32 @rd(ptr %h)
  ret i32 %v
}

!0 = !{!2, !2, i64 0}
!1 = !{!3, !3, i64 0}
!2 = !{!"float", !4, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"root"}
