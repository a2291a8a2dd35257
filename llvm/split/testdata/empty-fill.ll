; A fill at the end of a slot can only be empty. Its address becomes poison, and must lose noundef.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i32 @atend(i1 %c, ptr %q, i64 %n) {
  %a = alloca i32
  store i32 1, ptr %a
  %end = getelementptr i8, ptr %a, i64 4
  %p = select i1 %c, ptr %end, ptr %q
  call void @llvm.memset.p0.i64(ptr noundef %p, i8 0, i64 %n, i1 false)
  %v = load i32, ptr %a
  ret i32 %v
}
