; Bytes that were never written are not copied. Zeros hide any poison in the destination.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define void @f(ptr %out, i32 %tag) {
  %a = alloca [128 x i8], align 4
  store i32 %tag, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %a, i64 128, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
