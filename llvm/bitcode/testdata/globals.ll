source_filename = "globals.c"
target datalayout = "e-m:o-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-apple-macosx14.0.0"

module asm "first:"
module asm "second:"

%0 = type <{ i8, i64 }>
%hidden = type opaque

$group = comdat largest
$own = comdat any

@own = linkonce_odr hidden unnamed_addr global %0 <{ i8 -128, i64 -9223372036854775808 }>, comdat, align 16
@member = weak protected thread_local(initialexec) global [3 x i16] [i16 1, i16 -1, i16 0], section "data", partition "part", comdat($group)
@0 = private constant [4 x i8] c"abc\00", no_sanitize_address
@bytes = internal constant [3 x i8] c"\00\FF\00", code_model "large"
@outside = external dllimport addrspace(3) externally_initialized global %hidden "key"="value"
@wide = global [3 x i129] [i129 -1, i129 18446744073709551616, i129 5], !note !0
@floats = global { half, bfloat, [2 x float], double, x86_fp80, fp128, ppc_fp128 } { half 1.0, bfloat -2.0, [2 x float] [float 0.5, float -0.0], double 0x7FF8000000000001, x86_fp80 0xKC000C000000000000001, fp128 0xL00000000000000014000000000000000, ppc_fp128 0xM40000000000000003C00000000000000 }
@lanes = global { <4 x i32>, <2 x ptr>, <2 x i1> } { <4 x i32> splat (i32 7), <2 x ptr> splat (ptr @own), <2 x i1> <i1 true, i1 poison> }
@distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr dso_local_equivalent @f to i64), i64 ptrtoint (ptr no_cfi @f to i64)) to i32)
@inside = global [3 x ptr] [ptr getelementptr inbounds inrange(-2, 4) (i8, ptr @member, i64 2), ptr getelementptr nuw (i8, ptr @own, i64 1), ptr getelementptr inbounds (i8, ptr @0, i64 1)]
@signed = global [2 x ptr] [ptr ptrauth (ptr @own, i32 2), ptr ptrauth (ptr @own, i32 0, i64 5, ptr @signed)]
@nothing = global { {}, [0 x i32] } { {} {}, [0 x i32] [] }

@other = weak_odr local_unnamed_addr alias i8, ptr @0
@chosen = ifunc void (), ptr @resolver

declare !note !0 extern_weak void @f(target("spirv.Image", i8, 1, 2)) memory(read, argmem: readwrite, errnomem: none) uwtable(sync)

define internal ptr @resolver() section "text" align 32 gc "shadow-stack" prefix i32 1 prologue i8 2 !note !0 {
  ret ptr null
}

define <vscale x 2 x ptr> @scalable() vscale_range(1, 4) {
  ret <vscale x 2 x ptr> splat (ptr @own)
}

!list = !{!0, !0}
!empty = !{}
!0 = !{!"note"}
