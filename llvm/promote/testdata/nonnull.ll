; Only !nonnull together with !noundef may be assumed.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

declare void @use(ptr, ptr)

define void @f(ptr %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  %maybe = load ptr, ptr %a, !nonnull !0
  %surely = load ptr, ptr %a, !nonnull !0, !noundef !0
  call void @use(ptr %maybe, ptr %surely)
  ret void
}

!0 = !{}
