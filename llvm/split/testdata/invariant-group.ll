; Without the barrier, the accesses are no longer in an invariant group.
declare ptr @llvm.launder.invariant.group.p0(ptr)

define void @f(i8 %byte) {
  %a = alloca [300 x i8]
  %fresh = call ptr @llvm.launder.invariant.group.p0(ptr %a)
  %i = zext i8 %byte to i64
  %p = getelementptr i8, ptr %fresh, i64 %i
  store i8 1, ptr %p, !invariant.group !0
  ret void
}

!0 = !{}
