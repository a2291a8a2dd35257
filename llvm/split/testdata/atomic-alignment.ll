; The piece that stays would begin at offset 4, and a misaligned atomic access is a library call.
define i64 @selected(i1 %c, ptr %q) {
  %a = alloca [4 x i32], align 8
  store i32 1, ptr %a
  %h = getelementptr i8, ptr %a, i64 4
  store volatile i64 0, ptr %h, align 4
  %k = getelementptr i8, ptr %a, i64 8
  %p = select i1 %c, ptr %k, ptr %q
  %v = load atomic i64, ptr %p seq_cst, align 8
  ret i64 %v
}

define void @volatile() {
  %a = alloca [4 x i32], align 8
  store i32 1, ptr %a
  %h = getelementptr i8, ptr %a, i64 4
  store volatile i64 0, ptr %h, align 4
  %k = getelementptr i8, ptr %a, i64 8
  %v = load atomic volatile i64, ptr %k seq_cst, align 8
  ret void
}
