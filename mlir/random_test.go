package mlir_test

import (
	"bytes"
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/sroa/sroa/internal/testtool"
	"github.com/sroa/sroa/mlir"
)

var programs = flag.Int("programs", 20, "the number of random programs to run for each dialect")

// TestRandomPrograms runs programs with MLIR's own tools before and after the passes. Nothing else can judge
// promotion through regions, which mlir-opt does not do.
func TestRandomPrograms(t *testing.T) {
	const perModule = 100
	for name, newMemory := range map[string]func(*generator) memory{"memref": newMemrefs, "llvm": newPointers} {
		t.Run(name, func(t *testing.T) {
			before, after := 0, 0
			for first := 0; first < *programs; first += perModule {
				n := min(perModule, *programs-first)
				src := generate(first, n, newMemory)
				want := execute(t, src)
				if len(want) != n {
					t.Fatalf("%d programs printed %d lines", n, len(want))
				}
				out, _ := transform(t, src, mlir.Options{})
				for i, got := range execute(t, out) {
					if !bytes.Equal(got, want[i]) {
						t.Fatalf("the program with seed %d printed %s, want %s", first+i, got, want[i])
					}
				}
				checkGenericForm(t, src, mlir.Options{})
				before, after = before+bytes.Count(src, []byte(".alloca")), after+bytes.Count(out, []byte(".alloca"))
			}
			if t.Logf("%d programs; %d allocas became %d", *programs, before, after); after > before/2 {
				t.Error("too few slots were promoted for the comparison to mean much")
			}
		})
	}
}

// execute lowers a module, runs it and returns the lines that it prints.
func execute(t *testing.T, src []byte) [][]byte {
	t.Helper()
	lowered := testtool.Run(t, src, "mlir-opt-22", "--lower-affine", "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts")
	module := testtool.Run(t, lowered, "mlir-translate-22", "--mlir-to-llvmir")
	return slices.Collect(bytes.Lines(testtool.Run(t, module, "lli-22", "-jit-kind=mcjit", "-O0")))
}

// checkGenericForm checks that the passes give the same module from the generic form as from the custom one.
func checkGenericForm(t *testing.T, src []byte, opts mlir.Options) {
	t.Helper()
	reprint := func(text []byte, flags ...string) []byte {
		return testtool.Run(t, text, "mlir-opt-22", append(flags, "--allow-unregistered-dialect", "--split-input-file")...)
	}
	opts.SplitInputFile = true
	custom, _ := transform(t, reprint(src), opts)
	generic, _ := transform(t, reprint(src, "--mlir-print-op-generic"), opts)
	want, got := strings.Split(string(reprint(custom)), "\n"), strings.Split(string(reprint(generic)), "\n")
	for i := range min(len(want), len(got)) {
		if got[i] != want[i] {
			t.Fatalf("line %d from the generic form is\n%s\nwant\n%s", i+1, got[i], want[i])
		}
	}
}
