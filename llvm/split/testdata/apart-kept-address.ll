; A call that only reads its argument may write it through an address kept earlier.
@k = global ptr null

define void @keep(ptr %p) #0 {
  store ptr %p, ptr @k
  store i32 1, ptr %p
  ret void
}

define void @bump(ptr byval([200 x i8]) %p) #0 {
  %q = load ptr, ptr @k
  store i32 2, ptr %q
  ret void
}

define i32 @first(ptr readonly captures(none) %p) #1 {
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @main() {
  %g = alloca [200 x i8], align 8
  %h = alloca [200 x i8], align 8
  call void @keep(ptr %h)
  call void @llvm.memcpy.p0.p0.i64(ptr %g, ptr %h, i64 200, i1 false), !tbaa.struct !0
  call void @bump(ptr byval([200 x i8]) %h)
  %v = call i32 @first(ptr %g)
  ret i32 %v
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

attributes #0 = { noinline }
attributes #1 = { noinline memory(argmem: read) }

!0 = !{i64 0, i64 200, !1}
!1 = !{!2, !2, i64 0}
!2 = !{!"thing", !3, i64 0}
!3 = !{!"types"}
