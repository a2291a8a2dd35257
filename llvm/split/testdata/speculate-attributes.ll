; Attributes and harmless offsets do not keep a slot.
define i32 @md(i1 %c, ptr %pp) {
  %a = alloca i32
  store i32 1, ptr %a
  %q = load ptr, ptr %pp, !dereferenceable !0, !align !0, !noundef !1
  %p = select i1 %c, ptr %a, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @ornull(i1 %c, ptr nonnull noundef align 4 dereferenceable_or_null(4) %q) {
  %a = alloca i32
  store i32 1, ptr %a
  %p = select i1 %c, ptr %a, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

define void @sret2(ptr sret(i32) align 4 %q, i1 %c) {
  %a = alloca i32
  store i32 1, ptr %a
  %p = select i1 %c, ptr %a, ptr %q
  %v = load i32, ptr %p
  store volatile i32 %v, ptr null
  ret void
}

declare align 4 dereferenceable(4) ptr @get()

define i32 @decl(i1 %c) {
  %a = alloca i32
  store i32 1, ptr %a
  %q = call ptr @get()
  %p = select i1 %c, ptr %a, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @vgep() {
  %a = alloca [2 x i32]
  %g = getelementptr i32, ptr %a, i64 1
  store i32 1, ptr %g
  %d = getelementptr i32, ptr %a, <2 x i64> <i64 0, i64 1>
  %v = load i32, ptr %g
  ret i32 %v
}

define i1 @vi1(<8 x i1> %x) {
  %a = alloca <8 x i1>
  store <8 x i1> %x, ptr %a
  %g = getelementptr <8 x i1>, ptr %a, i64 0, i64 0
  %v = load i1, ptr %g
  ret i1 %v
}

define i24 @v24(<4 x i24> %x) {
  %a = alloca <4 x i24>
  store <4 x i24> %x, ptr %a
  %g = getelementptr <4 x i24>, ptr %a, i64 0, i64 0
  %v = load i24, ptr %g
  ret i24 %v
}

define i32 @scal(<vscale x 4 x i32> %x) #0 {
  %a = alloca [8 x i32]
  %g = getelementptr <vscale x 4 x i32>, ptr %a, i64 0
  store <vscale x 4 x i32> %x, ptr %g
  %v = load i32, ptr %a
  ret i32 %v
}

define <vscale x 4 x i32> @scal2(<vscale x 4 x i32> %x) {
  %a = alloca <vscale x 4 x i32>
  %g = getelementptr <vscale x 4 x i32>, ptr %a, i64 0
  store <vscale x 4 x i32> %x, ptr %g
  %v = load <vscale x 4 x i32>, ptr %a
  ret <vscale x 4 x i32> %v
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

attributes #0 = { vscale_range(1,1) }

!0 = !{i64 4}
!1 = !{}
