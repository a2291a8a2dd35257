; A double stays in one piece, so both sides of the insertion are frozen.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define double @f(double %old, i16 %tag) {
  %a = alloca double
  store double %old, ptr %a
  %top = getelementptr inbounds i8, ptr %a, i64 6
  store i16 %tag, ptr %top
  %r = load double, ptr %a
  ret double %r
}
