; An address that is poison on the way is not loaded from early.
@g = global [4 x i32] zeroinitializer, align 4

define i32 @f(i1 %c) {
  %a = alloca [2 x i32]
  %a1 = getelementptr i8, ptr %a, i64 4
  store i32 7, ptr %a1
  %b = getelementptr inbounds i8, ptr @g, i64 -4
  %p = select i1 %c, ptr %a, ptr %b
  %q = getelementptr i8, ptr %p, i64 4
  %v = load i32, ptr %q
  ret i32 %v
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
