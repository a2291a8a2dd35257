; A choice of addresses may be compared with null or with the slot, but not with other memory.
define i1 @null(i1 %c, ptr %other) {
  %a = alloca i32
  %p = select i1 %c, ptr %a, ptr %other
  %r = icmp eq ptr %p, null
  ret i1 %r
}

define i1 @field(i1 %c) {
  %a = alloca [2 x i32]
  %a4 = getelementptr i8, ptr %a, i64 4
  %p = select i1 %c, ptr %a, ptr %a4
  %r = icmp ne ptr %p, %a4
  ret i1 %r
}

define i1 @elsewhere(ptr %other) {
  %a = alloca i32
  %r = icmp eq ptr %a, %other
  ret i1 %r
}
