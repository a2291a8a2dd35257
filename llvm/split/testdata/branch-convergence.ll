; A convergence token stays in the block that is cut.
declare token @llvm.experimental.convergence.entry()

declare void @g() #0

define i32 @f(i1 %c, ptr %q) #0 {
  %a = alloca i32
  store i32 0, ptr %a
  %p = select i1 %c, ptr %a, ptr %q
  store i32 1, ptr %p
  %t = call token @llvm.experimental.convergence.entry()
  call void @g() [ "convergencectrl"(token %t) ]
  %v = load i32, ptr %a
  ret i32 %v
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

attributes #0 = { convergent }
