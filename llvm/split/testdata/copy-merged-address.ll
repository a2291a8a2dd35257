; While %a is alive its address differs from that of %later, so the slot that it shares must not end early.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @fill(ptr captures(none))
declare i64 @address(ptr captures(address))

define i1 @compared(ptr %out, i64 %i) {
  %a = alloca [200 x i8]
  %b = alloca [200 x i8]
  %later = alloca [200 x i8]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @fill(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 200, i1 false)
  %p = getelementptr i8, ptr %b, i64 %i
  %v = load i8, ptr %p
  store i8 %v, ptr %out
  call void @llvm.lifetime.end.p0(ptr %b)
  call void @llvm.lifetime.start.p0(ptr %later)
  call void @fill(ptr %later)
  %same = icmp eq ptr %a, %later
  call void @llvm.lifetime.end.p0(ptr %later)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i1 %same
}

define i1 @captured(ptr %out, i64 %i) {
  %a = alloca [200 x i8]
  %b = alloca [200 x i8]
  %later = alloca [200 x i8]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %x = call i64 @address(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 200, i1 false)
  %p = getelementptr i8, ptr %b, i64 %i
  %v = load i8, ptr %p
  store i8 %v, ptr %out
  call void @llvm.lifetime.end.p0(ptr %b)
  call void @llvm.lifetime.start.p0(ptr %later)
  %y = call i64 @address(ptr %later)
  call void @llvm.lifetime.end.p0(ptr %later)
  call void @llvm.lifetime.end.p0(ptr %a)
  %same = icmp eq i64 %x, %y
  ret i1 %same
}
