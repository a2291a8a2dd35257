; Two locals share a slot, unless their lives overlap or setjmp hides a path.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

declare void @make(ptr captures(none))
declare i32 @setjmp() returns_twice

define i8 @f(i64 %i) {
  %made = alloca [200 x i8], align 8
  %boxed = alloca [208 x i8], align 8
  call void @llvm.lifetime.start.p0(ptr %made)
  call void @make(ptr %made)
  call void @llvm.lifetime.start.p0(ptr %boxed)
  store i64 1, ptr %boxed
  %payload = getelementptr inbounds i8, ptr %boxed, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr %payload, ptr %made, i64 200, i1 false)
  call void @llvm.lifetime.end.p0(ptr %made)
  %at = getelementptr inbounds i8, ptr %boxed, i64 %i
  %v = load i8, ptr %at
  call void @llvm.lifetime.end.p0(ptr %boxed)
  ret i8 %v
}

define void @overlap(ptr %out) {
  %a = alloca [200 x i8]
  %b = alloca [200 x i8]
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 200, i1 false)
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %b, i64 200, i1 false)
  ret void
}

define void @jumps(ptr %out) {
  %a = alloca [200 x i8]
  %b = alloca [200 x i8]
  call void @make(ptr %a)
  call i32 @setjmp()
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 200, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %b, i64 200, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
