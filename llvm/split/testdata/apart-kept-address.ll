; A call that only reads its argument may write it through an address kept earlier.
@k = global ptr null

define void @keep(ptr %p) #0 {
  store ptr %p, ptr @k
  store i32 1, ptr %p
  ret void
}

define void @bump(ptr byval([200 x i8]) %p) #0 {
  %q = load ptr, ptr @k
  store i32 2, ptr %q
  ret void
}

define void @f(ptr %out) {
  %g = alloca [200 x i8], align 8
  %h = alloca [200 x i8], align 8
  call void @keep(ptr %h)
  call void @llvm.memcpy.p0.p0.i64(ptr %g, ptr %h, i64 200, i1 false)
  call void @bump(ptr byval([200 x i8]) %h)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %g, i64 200, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

attributes #0 = { noinline }
