; A non-integral pointer never becomes an integer.
target datalayout = "e-i64:64-ni:3"

define i64 @f(ptr addrspace(3) %p) {
  %a = alloca i64
  store ptr addrspace(3) %p, ptr %a
  %r = load i64, ptr %a
  ret i64 %r
}

define void @held(i1 %c, ptr %in, ptr %out) {
  %a = alloca ptr addrspace(3)
  call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 8, i1 false)
  br i1 %c, label %copy, label %done

copy:
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %in, i64 8, i1 false)
  br label %done

done:
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %a, i64 8, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
