target datalayout = "e-i64:64"

%record = type { i8, [2 x float], ptr }

; The copy carries the padding after the first field, and the markers follow the fields.
define void @fill_and_copy(ptr %out, i8 %byte) {
  %s = alloca %record, align 8
  call void @llvm.lifetime.start.p0(ptr %s)
  call void @llvm.memset.p0.i64(ptr align 8 %s, i8 0, i64 24, i1 false)
  %floats = getelementptr %record, ptr %s, i32 0, i32 1
  call void @llvm.memset.p0.i64(ptr align 4 %floats, i8 %byte, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %out, ptr align 8 %s, i64 24, i1 false)
  call void @llvm.lifetime.end.p0(ptr %s)
  ret void
}

; Only the field that is read is copied.
define ptr @copy_in(ptr %in) {
  %s = alloca %record, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %s, ptr align 8 %in, i64 24, i1 false)
  %last = getelementptr i8, ptr %s, i64 16
  %v = load ptr, ptr %last
  ret ptr %v
}

; A union is held as a pointer if it is ever one.
define double @union(ptr %p) {
  %u = alloca { double }
  store ptr %p, ptr %u
  %d = load double, ptr %u
  ret double %d
}

define { i32, i64 } @whole_value({ i32, i64 } %v) {
  %s = alloca { i32, i64 }
  store { i32, i64 } %v, ptr %s
  store i32 7, ptr %s
  %w = load { i32, i64 }, ptr %s
  ret { i32, i64 } %w
}

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
