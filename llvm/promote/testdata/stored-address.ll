; A slot is freed once the slot that held its address is gone.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i32 @f(i32 %x) {
  %a = alloca i32
  %p = alloca ptr
  store ptr %a, ptr %p
  %q = load ptr, ptr %p
  store i32 %x, ptr %q
  %r = load i32, ptr %a
  ret i32 %r
}
