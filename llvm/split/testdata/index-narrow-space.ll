; An index wraps at the width of its own address space.
target datalayout = "e-p270:32:32"

define i32 @f(i32 %i) {
  %a = alloca [2 x i32]
  store i32 1, ptr %a
  %b = getelementptr i8, ptr %a, i64 4
  store i32 2, ptr %b
  %c = addrspacecast ptr %a to ptr addrspace(270)
  %p = getelementptr i32, ptr addrspace(270) %c, i32 %i
  %v = load i32, ptr addrspace(270) %p
  ret i32 %v
}
