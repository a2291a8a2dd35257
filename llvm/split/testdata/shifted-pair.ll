; A load and a store of i64 move two floats along within one alloca.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define float @f(float %x, float %y) {
  %a = alloca [12 x i8], align 4
  %a4 = getelementptr inbounds i8, ptr %a, i64 4
  %a8 = getelementptr inbounds i8, ptr %a, i64 8
  store float %x, ptr %a
  store float %y, ptr %a4
  %both = load i64, ptr %a, align 4
  store i64 %both, ptr %a4, align 4
  %u = load float, ptr %a4
  %v = load float, ptr %a8
  %r = fsub float %u, %v
  ret float %r
}
