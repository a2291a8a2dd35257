; An argument block is not hoisted when the entry block is cut.
target triple = "i686-pc-windows-msvc"

declare void @g(ptr inalloca(<{ i32 }>))

declare void @other(i32)

declare ptr @llvm.stacksave.p0()

declare void @llvm.stackrestore.p0(ptr)

define i32 @f(i1 %c, ptr %q) {
  %a = alloca i32
  store i32 0, ptr %a
  %p = select i1 %c, ptr %a, ptr %q
  store i32 1, ptr %p
  %s1 = call ptr @llvm.stacksave.p0()
  %m1 = alloca inalloca <{ i32 }>
  store i32 1, ptr %m1
  call void @g(ptr inalloca(<{ i32 }>) %m1)
  call void @llvm.stackrestore.p0(ptr %s1)
  %s2 = call ptr @llvm.stacksave.p0()
  %m2 = alloca inalloca <{ i32 }>
  store i32 2, ptr %m2
  call void @g(ptr inalloca(<{ i32 }>) %m2)
  call void @llvm.stackrestore.p0(ptr %s2)
  %v = load i32, ptr %a
  ret i32 %v
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
