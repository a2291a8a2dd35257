; An inline copy never becomes a memset that may be a call.
declare void @llvm.memcpy.inline.p0.p0.i64(ptr, ptr, i64, i1)

define void @f(ptr %o) {
  %a = alloca [4096 x i8]
  store i32 1, ptr %a
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %o, ptr %a, i64 4096, i1 false)
  ret void
}
