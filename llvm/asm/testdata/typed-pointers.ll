%list = type { i32, %list* }

@head = global %list { i32 1, %list* @head }
@bytes = global i8* bitcast (%list* @head to i8*)

define i32 addrspace(1)* @f(i32 (i8*, ...)* %callback, i32 addrspace(1)** %p) {
  %raw = bitcast i32 addrspace(1)** %p to i8*
  %n = call i32 (i8*, ...) %callback(i8* %raw)
  %q = load i32 addrspace(1)*, i32 addrspace(1)** %p
  ret i32 addrspace(1)* %q
}

!roots = !{!0}
!0 = !{%list* @head}
