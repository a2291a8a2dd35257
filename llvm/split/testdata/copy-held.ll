; A swap holds its small temporary in values.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define void @f(ptr %x, ptr %y) {
  %tmp = alloca { ptr, [3 x i64] }
  call void @llvm.memcpy.p0.p0.i64(ptr %tmp, ptr %x, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %x, ptr %y, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %y, ptr %tmp, i64 32, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
