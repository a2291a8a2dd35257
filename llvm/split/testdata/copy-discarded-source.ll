; A call that only reads the source of a copy may still declare it dead.
declare void @consume(ptr readonly dead_on_return) memory(argmem: read)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @f(ptr %to, ptr %from) {
  %tmp = alloca [100 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %tmp, ptr %from, i64 100, i1 false)
  call void @consume(ptr %from)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %tmp, i64 100, i1 false)
  ret void
}
