; The lowest address holds the top of an integer.
target datalayout = "E-n32"

define i32 @f(i32 %word, i8 %flag) {
  %a = alloca i32
  store i32 %word, ptr %a
  %a1 = getelementptr inbounds i8, ptr %a, i64 1
  store i8 %flag, ptr %a1
  %r = load i32, ptr %a
  ret i32 %r
}
