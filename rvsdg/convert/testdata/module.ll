@count = global i32 0
@table = constant [2 x ptr] [ptr @even, ptr getelementptr (i8, ptr @count, i64 4)]
@self = global ptr @self
@unused = external global i32

declare void @print(ptr)

define i1 @even(i32 %n) {
  %r = call i1 @odd(i32 %n)
  ret i1 %r
}

define i1 @odd(i32 %n) {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %base, label %step
base:
  call void @print(ptr @count)
  ret i1 false
step:
  %m = sub i32 %n, 1
  %r = call i1 @even(i32 %m)
  ret i1 %r
}
