; A catch object must be an alloca of its own.
target triple = "x86_64-pc-windows-msvc"

@ti = external global i8

declare i32 @__CxxFrameHandler3(...)

declare void @thrower()

define void @f(i64 %i, ptr noalias %out) personality ptr @__CxxFrameHandler3 {
  %e = alloca [200 x i8], align 8
  %h = alloca [208 x i8], align 8
  invoke void @thrower()
          to label %done unwind label %cs

cs:
  %s = catchswitch within none [label %c] unwind to caller

c:
  %p = catchpad within %s [ptr @ti, i32 0, ptr %e]
  %d = getelementptr i8, ptr %h, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr %d, ptr %e, i64 200, i1 false)
  %at = getelementptr i8, ptr %h, i64 %i
  %v = load i8, ptr %at
  store i8 %v, ptr %out
  catchret from %p to label %done

done:
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
