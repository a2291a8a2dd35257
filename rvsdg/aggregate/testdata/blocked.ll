; None of these allocas may be split.
target datalayout = "e-i64:64"

define i64 @wider_than_its_field() {
  %s = alloca { i32, i32 }, align 8
  %v = load i64, ptr %s
  ret i64 %v
}

define i32 @gep_of_another_type() {
  %s = alloca { i32, i32, i32 }
  %p = getelementptr { i16, i16, i16, i16 }, ptr %s, i32 0, i32 3
  %v = load i32, ptr %p, align 2
  ret i32 %v
}

define i32 @index_may_reach_neighbour(i64 %i) {
  %s = alloca { i32, [2 x i32], i32 }
  %array = getelementptr i8, ptr %s, i64 4
  %p = getelementptr inbounds [2 x i32], ptr %array, i64 0, i64 %i
  %v = load i32, ptr %p
  ret i32 %v
}

define i64 @more_aligned_than_its_field() {
  %s = alloca { i32, [12 x i8] }, align 8
  %p = getelementptr i8, ptr %s, i64 8
  %v = load i64, ptr %p, align 8
  ret i64 %v
}

define void @overlapping_move() {
  %s = alloca { i32, [2 x i32] }
  %p = getelementptr i8, ptr %s, i64 4
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %s, i64 8, i1 false)
  ret void
}

define void @field_escapes() {
  %s = alloca { i32, i32 }
  %p = getelementptr i8, ptr %s, i64 4
  call void @take(ptr %p)
  ret void
}

define i32 @long_array() {
  %s = alloca [17 x i32]
  %v = load i32, ptr %s
  ret i32 %v
}

declare void @take(ptr)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
