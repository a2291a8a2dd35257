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
@table = global { [65 x i16], [65 x float] } { [65 x i16] [i16 -3, i16 -2, i16 -1, i16 0, i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8, i16 9, i16 10, i16 11, i16 12, i16 13, i16 14, i16 15, i16 16, i16 17, i16 18, i16 19, i16 20, i16 21, i16 22, i16 23, i16 24, i16 25, i16 26, i16 27, i16 28, i16 29, i16 30, i16 31, i16 32, i16 33, i16 34, i16 35, i16 36, i16 37, i16 38, i16 39, i16 40, i16 41, i16 42, i16 43, i16 44, i16 45, i16 46, i16 47, i16 48, i16 49, i16 50, i16 51, i16 52, i16 53, i16 54, i16 55, i16 56, i16 57, i16 58, i16 59, i16 60, i16 61], [65 x float] [float -3.0, float -2.0, float -1.0, float 0.0, float 1.0, float 2.0, float 3.0, float 4.0, float 5.0, float 6.0, float 7.0, float 8.0, float 9.0, float 10.0, float 11.0, float 12.0, float 13.0, float 14.0, float 15.0, float 16.0, float 17.0, float 18.0, float 19.0, float 20.0, float 21.0, float 22.0, float 23.0, float 24.0, float 25.0, float 26.0, float 27.0, float 28.0, float 29.0, float 30.0, float 31.0, float 32.0, float 33.0, float 34.0, float 35.0, float 36.0, float 37.0, float 38.0, float 39.0, float 40.0, float 41.0, float 42.0, float 43.0, float 44.0, float 45.0, float 46.0, float 47.0, float 48.0, float 49.0, float 50.0, float 51.0, float 52.0, float 53.0, float 54.0, float 55.0, float 56.0, float 57.0, float 58.0, float 59.0, float 60.0, float 61.0] }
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
