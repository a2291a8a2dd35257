; A marker on a select would end the lifetime of a shared slot.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

declare void @llvm.lifetime.start.p0(i64, ptr)

declare void @llvm.lifetime.end.p0(i64, ptr)

declare void @mk(ptr nocapture)

declare i32 @ro(ptr nocapture readonly) #0

define i32 @f(i1 %c, ptr %o) {
  %g = alloca [200 x i8]
  %k = alloca [200 x i8]
  %h = alloca [400 x i8]
  call void @mk(ptr %h)
  call void @llvm.lifetime.start.p0(i64 200, ptr %k)
  call void @mk(ptr %k)
  call void @llvm.lifetime.start.p0(i64 200, ptr %g)
  call void @llvm.memcpy.p0.p0.i64(ptr %g, ptr %h, i64 200, i1 false), !tbaa.struct !0
  call void @mk(ptr %g)
  %p = select i1 %c, ptr %g, ptr %k
  call void @llvm.lifetime.end.p0(i64 200, ptr %p)
  %t = getelementptr i8, ptr %h, i64 300
  %v = load i32, ptr %t
  ret i32 %v
}

attributes #0 = { memory(argmem: read) }

!0 = !{i64 0, i64 200, !1}
!1 = !{!2, !2, i64 0}
!2 = !{!"thing", !3, i64 0}
!3 = !{!"types"}
