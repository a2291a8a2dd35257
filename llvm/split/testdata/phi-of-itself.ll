; A phi whose other input is itself is the alloca.
define i32 @f(i1 %c, i32 %x) {
entry:
  %a = alloca i32
  br label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %p, %loop ]
  store i32 %x, ptr %p
  br i1 %c, label %loop, label %done
done:
  %r = load i32, ptr %a
  ret i32 %r
}
