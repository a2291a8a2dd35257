; A marker on a select would end the lifetime of a shared slot.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

declare void @llvm.lifetime.start.p0(i64, ptr)

declare void @llvm.lifetime.end.p0(i64, ptr)

declare void @mk(ptr nocapture)

define i32 @f(i1 %c, ptr %in, i64 %i) {
  %g = alloca [200 x i8]
  %k = alloca [200 x i8]
  %h = alloca [400 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %h, ptr %in, i64 400, i1 false)
  call void @llvm.lifetime.start.p0(i64 200, ptr %k)
  call void @mk(ptr %k)
  call void @llvm.lifetime.start.p0(i64 200, ptr %g)
  call void @llvm.memcpy.p0.p0.i64(ptr %g, ptr %h, i64 200, i1 false)
  %p = select i1 %c, ptr %g, ptr %k
  call void @llvm.lifetime.end.p0(i64 200, ptr %p)
  %t = getelementptr i8, ptr %h, i64 %i
  %v = load i32, ptr %t
  ret i32 %v
}
