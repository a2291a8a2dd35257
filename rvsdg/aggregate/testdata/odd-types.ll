target datalayout = "p1:20:32-ni:2"

; A pointer of 20 bits does not fill its three bytes.
define ptr addrspace(1) @narrow_pointer(i24 %bits) {
  %s = alloca { i24, i32 }
  store i24 %bits, ptr %s
  %p = load ptr addrspace(1), ptr %s
  ret ptr addrspace(1) %p
}

define i64 @non_integral_copy(ptr %in, ptr %out) {
  %s = alloca { ptr addrspace(2) }
  call void @llvm.memcpy.p0.p0.i64(ptr %s, ptr %in, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %s, i64 8, i1 false)
  %bits = load i64, ptr %s
  ret i64 %bits
}

; No integer is as wide as this vector, or as the padding before it.
define <1048576 x i32> @wide_fill(i8 %byte) {
  %s = alloca { <1048576 x i32> }
  call void @llvm.memset.p0.i64(ptr %s, i8 %byte, i64 4194304, i1 false)
  %v = load <1048576 x i32>, ptr %s
  ret <1048576 x i32> %v
}

define void @wide_padding(ptr %out) {
  %s = alloca { i8, <1048576 x i32> }
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %s, i64 8, i1 false)
  ret void
}

define i16 @length_in_range(ptr %in) {
  %s = alloca { i32, i32 }
  call void @llvm.memcpy.p0.p0.i64(ptr %s, ptr %in, i64 noundef range(i64 8, 9) 8, i1 false)
  %half = load i16, ptr %s
  ret i16 %half
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
