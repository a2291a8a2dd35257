; A field of odd width travels through a copy as whole bytes.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i20 @f(i20 %x) {
  %a = alloca { i20, i20 }
  %b = alloca { i20, i20 }
  store i20 %x, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  %r = load i20, ptr %b
  ret i20 %r
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
