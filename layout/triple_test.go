package layout

import (
	"strings"
	"testing"

	"github.com/sroa/sroa/internal/testtool"
)

func TestForTripleAgreesWithLLVM(t *testing.T) {
	for triple := range strings.FieldsSeq(`
		x86_64-unknown-linux-gnu x86_64-unknown-linux-gnux32 x86_64-apple-macosx14.0 x86_64-pc-windows-msvc x86_64-unknown-uefi
		i686-pc-linux-gnu i386-apple-darwin i686-pc-windows-msvc i686-w64-windows-gnu
		aarch64-unknown-linux-gnu aarch64-unknown-linux-gnu_ilp32 aarch64_be-none-elf arm64-apple-ios aarch64-pc-windows-msvc arm64_32-apple-watchos
		armv7-unknown-linux-gnueabihf armeb-none-eabi thumbv7-pc-windows-msvc riscv32 riscv64-unknown-linux-gnu
		wasm32-unknown-wasi wasm32-unknown-emscripten wasm64 loongarch32 loongarch64 s390x-ibm-linux
		powerpc-unknown-linux-gnu powerpc64-unknown-linux-gnu powerpc64le-unknown-linux-gnu powerpc64le-unknown-freebsd
		mips mipsel mips64 mips64el sparc sparcv9 bpfel bpfeb nvptx nvptx64-nvidia-cuda amdgcn-amd-amdhsa spir64 spirv64 avr msp430
		x86_64-linux-gnux32 x86_64-w64-mingw32 i686-pc-cygwin i686-unknown-uefi i686-pc-windows-macho aarch64-apple-visionos powerpc64le-linux-gnu powerpc64-linux-gnu`) {
		want := testtool.Run(t, []byte(`target triple = "`+triple+`"`), "opt-22", "-S")
		if got, ok := ForTriple(triple); !ok || !strings.Contains(string(want), `datalayout = "`+got+`"`) {
			t.Errorf("got %q, %v for\n%s", got, ok, want)
		}
	}
}

func TestForTripleDoesNotGuess(t *testing.T) {
	for _, triple := range []string{"", "z80", "armv7-apple-ios", "powerpc-ibm-aix", "mips64-unknown-linux-gnuabin32", "spirv64-amd-amdhsa"} {
		if got, ok := ForTriple(triple); ok {
			t.Errorf("%q gives %q", triple, got)
		}
	}
}
