target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i32, [2 x float] }

declare i32 @personality(...)
declare i32 @print(ptr, ...)
declare void @use(ptr byval(%pair) align 8, i8 range(i8 -3, 9), i128 range(i128 -1, 36893488147419103232), ptr initializes((0, 4), (8, 12)))
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)

define i32 @arithmetic(i32 %x, float %f, <4 x i32> %v, ptr %list) strictfp {
  %a = add nuw nsw i32 %x, -7
  %b = udiv exact i32 %a, 3
  %c = or disjoint i32 %b, 1024
  %d = zext nneg i32 %c to i64
  %e = trunc nuw i64 %d to i8
  %g = fmul nnan arcp float %f, 2.5
  %h = fneg fast float %g
  %i = fcmp ninf uno float %g, %h
  %j = icmp samesign ult i8 %e, 9
  %k = select nsz i1 %j, float %g, float 0.0
  %l = insertelement <4 x i32> %v, i32 %x, i64 1
  %m = shufflevector <4 x i32> %l, <4 x i32> poison, <2 x i32> <i32 3, i32 poison>
  %n = extractelement <2 x i32> %m, i8 0
  %o = insertvalue %pair undef, float %k, 1, 1
  %p = extractvalue %pair %o, 0
  %q = va_arg ptr %list, i32
  %r = call contract float @llvm.experimental.constrained.fadd.f32(float %f, float %k, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %s = freeze i32 %q
  ret i32 %s
}

define void @memory(ptr %p, i64 %n, <2 x i64> %lanes) {
  %slot = alloca %pair, align 4294967296
  %many = alloca i8, i64 %n, align 1
  %far = alloca i8, align 1, addrspace(5)
  %field = getelementptr inbounds nuw %pair, ptr %slot, i64 0, i32 1, i64 %n
  %all = getelementptr nusw i8, ptr %p, <2 x i64> %lanes
  store volatile float 1.0, ptr %field, align 4, !nontemporal !0
  %x = load atomic i32, ptr %p syncscope("agent") acquire, align 4, !custom !1
  store atomic i32 %x, ptr %p syncscope("singlethread") release, align 8
  %old = cmpxchg weak volatile ptr %p, i32 %x, i32 0 acq_rel monotonic, align 4
  %sum = atomicrmw fminimum ptr %p, float 1.0 seq_cst, align 4
  fence syncscope("agent") seq_cst
  call void @use(ptr byval(%pair) align 8 %slot, i8 0, i128 1, ptr %p) [ "deopt"(i32 %x, ptr %p), "mine"() ]
  %count = notail call coldcc noundef i32 (ptr, ...) @print(ptr nonnull %p, i64 %n, double 1.0) nounwind "key"="value"
  ret void
}

define i32 @control(i32 %x, ptr %target) personality ptr @personality {
entry:
  br label %define
use:
  %early = add i32 %late, 1
  switch i32 %early, label %define [ i32 -1, label %jump
                                     i32 70000, label %call ]
define:
  %late = phi i32 [ 0, %entry ], [ %early, %use ], [ %next, %define ]
  %next = add i32 %late, 1
  %again = icmp slt i32 %next, %x
  br i1 %again, label %define, label %use
jump:
  indirectbr ptr %target, [label %call, label %asm]
asm:
  callbr void asm sideeffect inteldialect "jmp $0", "!i"() to label %call [label %dead]
call:
  %got = invoke fastcc i32 %target(i32 %x) to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @print]
  resume { ptr, i32 } %caught
dead:
  unreachable
done:
  ret i32 %got
}

define ptr @"takes an address"() {
  ret ptr getelementptr (i8, ptr blockaddress(@control, %asm), i64 1)
}

define void @funclets(ptr %f) personality ptr @personality {
  invoke void %f() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind label %cleanup
catch:
  %pad = catchpad within %switch [ptr null, i32 64]
  call void %f() [ "funclet"(token %pad) ]
  catchret from %pad to label %done
cleanup:
  %last = cleanuppad within none []
  cleanupret from %last unwind to caller
done:
  ret void
}

!0 = !{i32 1}
!1 = distinct !{!1, null, !"text", ptr @print, !0}
