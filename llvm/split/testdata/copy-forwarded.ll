; A copy is forwarded only if its source cannot change.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define void @f(ptr %to, ptr %from) {
  %tmp = alloca [200 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %tmp, ptr %from, i64 200, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %tmp, i64 200, i1 false)
  ret void
}

define void @changed(ptr %to, ptr %from) {
  %tmp = alloca [200 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %tmp, ptr %from, i64 200, i1 false)
  store i8 0, ptr %to
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %tmp, i64 200, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
