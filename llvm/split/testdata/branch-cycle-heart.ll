; The heart of a cycle stays in its header, also in a function that is not convergent.
declare token @llvm.experimental.convergence.anchor()
declare token @llvm.experimental.convergence.loop()

define i32 @anchored(i1 %c, ptr %q) {
entry:
  %a = alloca i32
  %t = call token @llvm.experimental.convergence.anchor()
  br label %loop
loop:
  %p = select i1 %c, ptr %a, ptr %q
  store i32 1, ptr %p
  %l = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %t) ]
  br i1 %c, label %loop, label %exit
exit:
  %v = load i32, ptr %a
  ret i32 %v
}
