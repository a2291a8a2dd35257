; The assumption that promoting %p leaves does not keep the slots that it points to.
define i32 @f(i1 %c) {
entry:
  %a = alloca i32
  %b = alloca i32
  %p = alloca ptr
  store i32 1, ptr %a
  store i32 2, ptr %b
  %either = select i1 %c, ptr %a, ptr %b
  store ptr %either, ptr %p
  %q = load ptr, ptr %p, !nonnull !0, !noundef !0
  %r = load i32, ptr %q
  ret i32 %r
}

!0 = !{}
