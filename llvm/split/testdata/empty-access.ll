; An access of no bytes goes, even through a pointer that cannot be resolved.
define void @f(i1 %c, ptr %other, i64 %i) {
  %a = alloca i32
  %p = select i1 %c, ptr %a, ptr %other
  %q = getelementptr i8, ptr %p, i64 %i
  store {} zeroinitializer, ptr %q
  ret void
}
