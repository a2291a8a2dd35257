package layout

import (
	"strings"

	"github.com/sroa/sroa/internal/triple"
)

// ForTriple returns the data layout string that LLVM 22 gives a target triple. It knows the common
// targets, and reports false for the rest.
func ForTriple(target string) (string, bool) {
	t := triple.Parse(target)
	apple := t.IsDarwin() || t.IsMachO()
	switch t.Arch {
	case "x86_64", "x86_64h", "amd64":
		return "e" + mangling(t) + when(t.In("gnux32", "muslx32"), "-p:32:32") + x86Spaces + "-i64:64-i128:128-f80:128-n8:16:32:64-S128", true
	case "i386", "i486", "i586", "i686":
		return x86(t), !t.On("elfiamcu")
	case "aarch64", "arm64", "arm64e", "arm64ec":
		return "e" + aarch64(t), true
	case "aarch64_be":
		return "E" + aarch64(t), true
	case "arm64_32", "aarch64_32":
		return "e-m:o-p:32:32" + x86Spaces + "-i64:64-i128:128-n32:64-S128-Fn32", t.IsMachO()
	case "wasm32", "wasm64":
		bits := t.Arch[len("wasm"):]
		return "e-m:e-p:" + bits + ":" + bits + "-p10:8:8-p20:8:8-i64:64-i128:128" + when(t.On("emscripten"), "-f128:64") + "-n32:64-S128-ni:1:10:20", true
	case "powerpc64le", "ppc64le":
		return "e-m:e-Fn32-i64:64-i128:128-n32:64" + when(t.On("linux"), powerVectors), true
	case "powerpc64", "ppc64":
		return "E-m:e-Fi64-i64:64-i128:128-n32:64" + when(t.On("linux"), powerVectors), (t.On("linux") || t.Vendor == "linux") && !t.In("musl")
	case "spirv64":
		return fixedLayout("spir64"), t.Vendor != "amd" && t.Vendor != "intel"
	}
	if strings.HasPrefix(t.Arch, "arm") || strings.HasPrefix(t.Arch, "thumb") {
		order := "e"
		if strings.Contains(t.Arch, "eb") {
			order = "E"
		}
		// Apple and NetBSD have older ABIs, chosen by more than the triple's names.
		return order + mangling(t) + "-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64", !apple && !t.On("netbsd")
	}
	text := fixedLayout(t.Arch)
	return text, text != "" && !apple && !t.On("aix", "zos") && !t.In("gnuabin32", "muslabin32")
}

const (
	x86Spaces    = "-p270:32:32-p271:32:32-p272:64:64"
	powerVectors = "-S128-v256:256:256-v512:512:512"
)

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func mangling(t triple.Triple) string {
	switch {
	case t.IsMachO():
		return "-m:o"
	case t.IsCOFF() && (t.IsWindows() || t.On("uefi")):
		return "-m:w"
	}
	return "-m:e"
}

func x86(t triple.Triple) string {
	start := "e" + strings.Replace(mangling(t), "w", "x", 1) + "-p:32:32" + x86Spaces
	switch {
	case t.IsDarwin():
		return start + "-i128:128-f64:32:64-f80:128-n8:16:32-S128"
	case !t.IsWindows():
		return start + "-i128:128-f64:32:64-f80:32-n8:16:32-S128"
	case t.In("gnu", "cygnus", "itanium"):
		return start + "-i64:64-i128:128-f80:32-n8:16:32-a:0:32-S32"
	}
	return start + "-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
}

func aarch64(t triple.Triple) string {
	const end = "-i64:64-i128:128-n32:64-S128-Fn32"
	switch {
	case t.IsMachO():
		return "-m:o" + x86Spaces + end
	case t.IsCOFF():
		return "-m:w" + x86Spaces + "-p:64:64-i32:32" + end
	}
	return "-m:e" + when(t.In("gnu_ilp32"), "-p:32:32") + x86Spaces + "-i8:8:32-i16:16:32" + end
}

// fixedLayout returns the layout of an architecture that has the same one on its common systems.
func fixedLayout(arch string) string {
	const (
		gpuVectors = "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
		lp64       = "-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
		mips32     = "-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64"
		mips64     = "-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
	)
	switch arch {
	case "riscv32", "loongarch32":
		return "e-m:e-p:32:32-i64:64-n32-S128"
	case "riscv64", "loongarch64", "bpfel":
		return "e" + lp64
	case "bpfeb":
		return "E" + lp64
	case "powerpc", "ppc":
		return "E-m:e-p:32:32-Fn32-i64:64-n32"
	case "s390x":
		return "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"
	case "mips":
		return "E" + mips32
	case "mipsel":
		return "e" + mips32
	case "mips64":
		return "E" + mips64
	case "mips64el":
		return "e" + mips64
	case "sparc":
		return "E-m:e-p:32:32-i64:64-i128:128-f128:64-n32-S64"
	case "sparcv9", "sparc64":
		return "E-m:e-i64:64-i128:128-n32:64-S128"
	case "nvptx":
		return "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
	case "nvptx64":
		return "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
	case "amdgcn":
		return "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32" +
			gpuVectors + "-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
	case "spir64":
		return "e" + gpuVectors + "-n8:16:32:64-G1"
	case "avr":
		return "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
	case "msp430":
		return "e-m:e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16"
	}
	return ""
}
