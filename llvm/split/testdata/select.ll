; A store through a select is predicated, and a safe load is speculated.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i32 @f(i1 %c, ptr %other, i32 %x) {
  %a = alloca i32
  store i32 1, ptr %a
  %p = select i1 %c, ptr %a, ptr %other
  store i32 %x, ptr %p
  %r = load i32, ptr %a
  ret i32 %r
}

define i32 @clamp(i1 %low, i1 %high, ptr dereferenceable(4) align 4 %min, ptr dereferenceable(4) align 4 %max, i32 %x) {
  %a = alloca i32
  store i32 %x, ptr %a
  %bound = select i1 %low, ptr %min, ptr %max
  %p = select i1 %high, ptr %bound, ptr %a
  %r = load i32, ptr %p
  ret i32 %r
}
