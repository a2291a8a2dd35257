; The snapshot must not share the bytes of the box, which may change while it is still to be read.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @share(ptr)

; Another thread may write once it sees the flag.
define i8 @released(i64 %i) {
  %snapshot = alloca [200 x i8]
  %box = alloca { [200 x i8], i32 }
  call void @share(ptr %box)
  call void @llvm.memcpy.p0.p0.i64(ptr %snapshot, ptr %box, i64 200, i1 false)
  %flag = getelementptr i8, ptr %box, i64 200
  store atomic i32 1, ptr %flag release, align 4
  %p = getelementptr i8, ptr %snapshot, i64 %i
  %v = load i8, ptr %p
  ret i8 %v
}

; The other side of the select may be the address that was kept.
define i8 @selected(i64 %i, i1 %c, ptr %from) {
  %snapshot = alloca [200 x i8]
  %box = alloca { [200 x i8], i32 }
  call void @share(ptr %box)
  call void @llvm.memcpy.p0.p0.i64(ptr %snapshot, ptr %box, i64 200, i1 false)
  %flag = getelementptr i8, ptr %box, i64 200
  %kept = load ptr, ptr %from
  %either = select i1 %c, ptr %flag, ptr %kept
  store i32 1, ptr %either
  %p = getelementptr i8, ptr %snapshot, i64 %i
  %v = load i8, ptr %p
  ret i8 %v
}
