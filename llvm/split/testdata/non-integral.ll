; A non-integral pointer never becomes an integer.
target datalayout = "e-i64:64-ni:3"

define i64 @f(ptr addrspace(3) %p) {
  %a = alloca i64
  store ptr addrspace(3) %p, ptr %a
  %r = load i64, ptr %a
  ret i64 %r
}
