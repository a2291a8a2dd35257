source_filename = "dir\\a \22b\22.c"
target datalayout = "E-p:32:32-p4(rom):16:16-A0-ni:2"
target triple = "powerpc-unknown-linux-gnu"

module asm "one"
module asm "two"

%3 = type <{ i8, %later }>
%later = type { [2 x ptr addrspace(2)], {} }
%"never defined" = type opaque

$group = comdat largest
$own = comdat any

@own = linkonce_odr hidden unnamed_addr constant [4 x i8] c"a\00\\\FF", section ".text", comdat, align 2
@4 = private global %3 zeroinitializer, comdat($group), !note !0
@outside = external dllimport thread_local(initialexec) addrspace(1) externally_initialized global %"never defined"
@named = addrspace("rom") global ptr addrspace("A") null
@tagged = global i8 1 "key"="value"
@large = dso_local global i8 1, partition "p", code_model "large", no_sanitize_address #0
@ints = global { i1, i64, i128, i8 } { i1 true, i64 -9223372036854775808, i128 170141183460469231731687303715884105727, i8 u0xFF }
@floats = global { half, bfloat, float, float, double, x86_fp80, fp128, ppc_fp128 } { half -0.5, bfloat 0xR3F80, float 0x36A0000000000000, float 0x7FF4000000000000, double 0.1, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }
@vector = global <2 x i32> splat (i32 7)
@difference = global i32 sub (i32 ptrtoint (ptr @4 to i32), i32 ptrtoint (ptr dso_local_equivalent @f to i32))
@table = global [3 x ptr] [ptr getelementptr inbounds inrange(-1, 2) (i8, ptr @own, i32 1), ptr no_cfi @f, ptr blockaddress(@f, %7)]
@signed = global ptr ptrauth (ptr @f, i32 0, i64 5)

@inner = weak alias i8, getelementptr inbounds inrange(0, 1) (i8, ptr @own, i32 2)
@far = alias i8, addrspacecast (ptr @own to ptr addrspace(3))
@chosen = ifunc void (), ptr @f

define internal coldcc noalias ptr @f(ptr captures(address, ret: provenance) initializes((0, 4), (8, 12)), float nofpclass(nan ninf)) unnamed_addr #1 section "s" align 16 gc "shadow-stack" prefix i32 1 prologue i8 -112 !note !0 {
  br label %7
7:
  ret ptr null
}

declare !note !0 cc 200 target("spirv.Image", void, 1) @g(<vscale x 2 x i8>, i32) allocsize(1) memory(read, argmem: readwrite) vscale_range(1,4)

attributes #0 = { "a" }
attributes #1 = { noinline uwtable(sync) alignstack=8 "frame-pointer"="all" }

!named = !{!0, !DIExpression(DW_OP_deref)}
!\31odd\20name = !{}

!0 = !{null, !"text", ptr @4, !{i8 1}}
