; A catch object must be an alloca of its own.
target triple = "x86_64-pc-windows-msvc"

@ti = external global i8

declare i32 @__CxxFrameHandler3(...)

declare void @thrower()

declare void @use(ptr captures(none))

define void @f() personality ptr @__CxxFrameHandler3 {
  %e = alloca [200 x i8], align 8
  %h = alloca [208 x i8], align 8
  invoke void @thrower()
          to label %done unwind label %cs

cs:
  %s = catchswitch within none [label %c] unwind to caller

c:
  %p = catchpad within %s [ptr @ti, i32 0, ptr %e]
  %d = getelementptr i8, ptr %h, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr %e, i64 200, i1 false), !tbaa.struct !0
  call void @ro(ptr %h) #1 [ "funclet"(token %p) ]
  catchret from %p to label %done

done:
  ret void
}

declare void @ro(ptr readonly captures(none)) #0

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

attributes #0 = { memory(argmem: read, inaccessiblemem: readwrite) }
attributes #1 = { memory(argmem: read) }

!0 = !{i64 0, i64 200, !1}
!1 = !{!2, !2, i64 0}
!2 = !{!"thing", !3, i64 0}
!3 = !{!"types"}
