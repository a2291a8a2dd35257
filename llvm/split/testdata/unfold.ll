; Accesses that must stay pin only their own bytes, not those between them.
define void @f(i1 %c, ptr %other) {
  %a = alloca [100 x i32]
  %p = select i1 %c, ptr %a, ptr %other
  store volatile i32 0, ptr %p
  %last = getelementptr i32, ptr %p, i64 99
  store volatile i32 1, ptr %last
  ret void
}

define i32 @index(i32 %k, i32 %x) {
entry:
  %a = alloca [100 x i32]
  store i32 %x, ptr %a
  switch i32 %k, label %join [ i32 1, label %near  i32 2, label %far ]
near:
  br label %join
far:
  br label %join
join:
  %i = phi i64 [ 0, %entry ], [ 1, %near ], [ 99, %far ]
  %p = getelementptr i32, ptr %a, i64 %i
  %r = load i32, ptr %p
  ret i32 %r
}
