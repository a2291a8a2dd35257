; Memory may change while a coroutine is suspended.
declare i8 @llvm.coro.suspend(token, i1)

define void @f(ptr noalias readonly %arg, ptr %out) #0 {
  %t = alloca [200 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %arg, i64 200, i1 false)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %t, i64 200, i1 false)
  ret void
}

declare void @mk(ptr captures(none))

define void @outside(ptr %out) #0 {
  %g = alloca [200 x i8]
  %h = alloca [200 x i8], !coro.outside.frame !0
  call void @mk(ptr %h)
  call void @llvm.memcpy.p0.p0.i64(ptr %g, ptr %h, i64 200, i1 false)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %g, i64 200, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

attributes #0 = { presplitcoroutine }

!0 = !{}
