%pair = type { i32, <2 x float> }

declare i32 @personality(...)
declare void @sink(...)
declare i64 @llvm.read_register.i64(metadata)

define i64 @arithmetic(i32 %a, i32 %b, float %x, <4 x i16> %v) {
  %1 = add nuw nsw i32 %a, %b
  %2 = sub i32 %1, -7
  %3 = udiv exact i32 %2, 4
  %4 = or disjoint i32 %3, 1
  %5 = icmp samesign ult i32 %4, %a
  %6 = fmul nnan arcp float %x, 2.5
  %7 = fneg fast float %6
  %8 = fcmp nsz une float %7, 0x7FF8000000000000
  %9 = select i1 %8, i1 %5, i1 false
  %10 = zext nneg i32 %4 to i64
  %11 = trunc nuw i64 %10 to i16
  %12 = insertelement <4 x i16> %v, i16 %11, i64 3
  %13 = shufflevector <4 x i16> %12, <4 x i16> poison, <2 x i32> <i32 3, i32 poison>
  %14 = extractelement <2 x i16> %13, i32 0
  %"a name" = freeze i16 %14
  %bits = bitcast <4 x i16> %12 to i64
  ret i64 %bits
}

define void @memory(ptr %p, ptr addrspace(1) %q, i64 %n, <2 x i64> %lanes) {
entry:
  %slot = alloca %pair, align 16
  %many = alloca i8, i64 %n
  %far = alloca i8, align 1, addrspace(5)
  %field = getelementptr inbounds nuw %pair, ptr %slot, i32 0, i32 1
  %spread = getelementptr i16, ptr %p, <2 x i64> %lanes
  %0 = load <2 x float>, ptr %field, align 8, !nontemporal !0
  %1 = load <2 x float>, ptr %p, align 8, !nontemporal !0
  %2 = load <2 x float>, ptr %many, align 8, !nontemporal !0
  %3 = load atomic volatile i32, ptr addrspace(1) %q syncscope("agent") acquire, align 4
  store ptr %p, ptr %p, align 8
  store ptr %p, ptr %p, align 8
  store ptr %slot, ptr %p, align 8
  store ptr %many, ptr %field, align 8
  store atomic i32 %3, ptr %p release, align 4
  fence syncscope("singlethread") seq_cst
  %4 = cmpxchg weak volatile ptr %p, i32 %3, i32 0 acq_rel monotonic, align 4
  %5 = extractvalue { i32, i1 } %4, 0
  %6 = atomicrmw uinc_wrap ptr %p, i32 %5 monotonic
  %7 = insertvalue { [2 x i32] } undef, i32 %6, 0, 1
  %8 = va_arg ptr %p, double
  %9 = ptrtoaddr ptr %p to i64
  ret void
}

define i32 @flow(i32 %n, ptr %to) {
  switch i32 %n, label %loop [
    i32 0, label %1
    i32 -1, label %"the end"
  ]

1:
  indirectbr ptr blockaddress(@flow, %2), [label %2, label %"the end"]

2:
  callbr void asm sideeffect "jmp ${0:l}", "!i"() to label %loop [label %"the end"]

loop:
  %i = phi i32 [ 0, %0 ], [ 1, %2 ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %"the end", !llvm.loop !1

"the end":
  unreachable
}

define void @calls(ptr %f, ptr byval({ i32, i32 }) align 4 %s, ...) {
  %1 = tail call fastcc noundef range(i8 0, 2) i8 %f(ptr noundef nonnull align 8 dereferenceable(16) %s, i1 zeroext true) nounwind
  %2 = notail call reassoc float %f() [ "deopt"(i8 %1, ptr null), "cold"() ]
  %3 = call i64 @llvm.read_register.i64(metadata !{!"sp"})
  call void (...) @sink(i32 1, double 1.0e+300)
  call void @llvm.assume(i1 true)
  musttail call void (ptr, ptr, ...) @calls(ptr %f, ptr byval({ i32, i32 }) align 4 %s, ...)
  ret void
}

define void @landing() personality ptr @personality {
  invoke void (...) @sink() to label %done unwind label %pad

pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e

done:
  ret void
}

define void @funclets() personality ptr @personality {
  invoke void (...) @sink() to label %done unwind label %clean

clean:
  %c = cleanuppad within none []
  cleanupret from %c unwind label %dispatch

dispatch:
  %s = catchswitch within none [label %handler] unwind to caller

handler:
  %h = catchpad within %s [ptr null, i32 64]
  catchret from %h to label %done

done:
  ret void
}

!0 = !{i32 1}
!1 = distinct !{!1}
