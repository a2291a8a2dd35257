define i32 @sum(i32 %a, i32 %b) {
  %pair = alloca { i32, i32 }
  %second = getelementptr i8, ptr %pair, i64 4
  store i32 %a, ptr %pair
  store i32 %b, ptr %second
  %x = load i32, ptr %pair
  %y = load i32, ptr %second
  %sum = add i32 %x, %y
  ret i32 %sum
}
