%list = type { i32, %list* }

@head = global %list { i32 1, %list* @head }
@bytes = global i8* bitcast (%list* @head to i8*)

define i32 addrspace(1)* @f(i32 (i8*, ...)* %callback, i32 addrspace(1)** %p) {
  %raw = bitcast i32 addrspace(1)** %p to i8*
  call void @llvm.memset.p0i8.i64(i8* %raw, i8 0, i64 8, i32 4, i1 false)
  %n = call i32 (i8*, ...) %callback(i8* %raw)
  %q = load i32 addrspace(1)*, i32 addrspace(1)** %p
  ret i32 addrspace(1)* %q
}

declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i32, i1)

!roots = !{!0}
!0 = !{%list* @head}
