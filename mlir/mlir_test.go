package mlir_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sroa/sroa/internal/golden"
	"github.com/sroa/sroa/internal/testtool"
	"github.com/sroa/sroa/mlir"
)

func transform(t testing.TB, src []byte, opts mlir.Options) ([]byte, *mlir.Result) {
	t.Helper()
	var out bytes.Buffer
	result, err := mlir.Transform(t.Context(), &out, "in.mlir", src, opts)
	if err != nil {
		t.Fatal(err)
	}
	return out.Bytes(), result
}

func pipeline(t testing.TB, text string) *mlir.Pipeline {
	t.Helper()
	p, err := mlir.ParsePipeline(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// samples returns the test files in the folders that match pattern, by path.
func samples(t testing.TB, pattern string) map[string][]byte {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", pattern, "*.mlir"))
	if len(paths) == 0 {
		t.Fatalf("no files in testdata/%s", pattern)
	}
	files := map[string][]byte{}
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[path] = src
	}
	return files
}

func TestPasses(t *testing.T) {
	golden.Each(t, "testdata/passes/*.mlir", func(t *testing.T, _ string, src []byte) []byte {
		out, _ := transform(t, src, mlir.Options{})
		return out
	})
}

func TestRemarks(t *testing.T) {
	golden.Each(t, "testdata/remarks/*.mlir", func(t *testing.T, _ string, src []byte) (text []byte) {
		out, result := transform(t, src, mlir.Options{Remarks: true})
		if n := bytes.Count(out, []byte(".alloca")); n != len(result.Slots) {
			t.Errorf("%d allocas are left, but %d are reported", n, len(result.Slots))
		}
		if plain, result := transform(t, src, mlir.Options{}); !bytes.Equal(plain, out) || result.Slots != nil {
			t.Error("asking for remarks changes the result")
		}
		for _, s := range result.Slots {
			text = fmt.Appendf(text, "%s %s %q %v, part %v at %d, %d bytes: %v %s\n\t%v %s\n",
				s.Function, s.Name, s.Variable, s.Position, s.Partial, s.Offset, s.Size, s.Cause, s.Callee, s.BlamePosition, s.Blame)
		}
		return text
	})
}

// mlir-opt must accept every result, and the generic form of each file must lead to the same one.
func TestAgainstMLIROpt(t *testing.T) {
	var src, custom []byte
	for path, text := range samples(t, "*") {
		if src = fmt.Appendf(src, "%s// -----\n", text); !strings.Contains(path, "generic") {
			custom = fmt.Appendf(custom, "%s// -----\n", text)
		}
	}
	reprint := func(text []byte) []byte {
		return testtool.Run(t, text, "mlir-opt-22", "--allow-unregistered-dialect", "--split-input-file")
	}
	out, _ := transform(t, src, mlir.Options{SplitInputFile: true})
	reprint(out)
	copied, _ := transform(t, src, mlir.Options{SplitInputFile: true, Pipeline: pipeline(t, "builtin.module()")})
	if !bytes.Equal(reprint(copied), reprint(src)) {
		t.Error("reading and writing changed a module")
	}
	checkGenericForm(t, custom, mlir.Options{})
}

func TestEverySampleIsRead(t *testing.T) {
	for path, src := range samples(t, "*") {
		out, result := transform(t, src, mlir.Options{})
		if len(result.Warnings) > 0 {
			t.Errorf("%s: %v", path, result.Warnings[0])
		}
		saved := append([]byte("\ufeff"), bytes.ReplaceAll(bytes.TrimSpace(src), []byte("\n"), []byte("\r\n"))...)
		if got, _ := transform(t, saved, mlir.Options{}); !bytes.Equal(got, out) {
			t.Errorf("%s: a byte order mark and CRLF change the output", path)
		}
		if again, _ := transform(t, out, mlir.Options{}); !bytes.Equal(again, out) {
			t.Errorf("%s: a second run changes the output", path)
		}
	}
}

func TestJobsDoNotShow(t *testing.T) {
	src := generate(0, 40, newPointers)
	want, wantResult := transform(t, src, mlir.Options{Jobs: 1, Remarks: true})
	got, gotResult := transform(t, src, mlir.Options{Jobs: 5, Remarks: true})
	if !bytes.Equal(got, want) || fmt.Sprint(gotResult) != fmt.Sprint(wantResult) {
		t.Error("five jobs give another result than one")
	}
}

func TestUnknownSyntaxIsCopied(t *testing.T) {
	const unread = "func.func @a() {\n  %s = memref.alloca() : memref<i1> // stays\n  gpu.barrier <- a\n  return\n}\n"
	out, result := transform(t, []byte(unread+"func.func @b() { %s = memref.alloca() : memref<i1> return }"), mlir.Options{})
	if want := unread + "func.func @b() {\n  return\n}\n"; string(out) != want {
		t.Errorf("got\n%swant\n%s", out, want)
	}
	warnings := fmt.Sprint(result.Warnings)
	for _, want := range []string{"in.mlir:3:3", "'gpu.barrier'", "--mlir-print-op-generic"} {
		if len(result.Warnings) != 1 || !strings.Contains(warnings, want) {
			t.Errorf("got warnings %s, want one with %s", warnings, want)
		}
	}
}

func TestAliasesAmongUnreadOperationsAreWrittenOnce(t *testing.T) {
	const src = "#a = 1\n%x = index.sizeof\n#b = 2\ngpu.barrier\n"
	out, _ := transform(t, []byte(src), mlir.Options{})
	if got, want := strings.Join(strings.Fields(string(out)), " "), "#a = 1 #b = 2 %x = index.sizeof gpu.barrier"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnchors(t *testing.T) {
	const body = "{ %s = memref.alloca() : memref<20xi1> return }\n"
	inner := "func.func @outer() " + body + "module { func.func @inner() " + body + "}"
	for text, want := range map[string]int{
		"builtin.module()":        0,
		"sroa":                    0,
		"sroa{max-array-size=20}": 2,
		"builtin.module(llvm.func(sroa{max-array-size=20}))":                 0,
		"builtin.module(func.func(sroa{max-array-size=20}))":                 1,
		"any( builtin.module( any( mem2reg, sroa {max-array-size=20} ) ) ) ": 1,
	} {
		for _, src := range []string{inner, "module {" + inner + "}"} {
			out, _ := transform(t, []byte(src), mlir.Options{Pipeline: pipeline(t, text)})
			if got := 2 - bytes.Count(out, []byte("alloca")); got != want {
				t.Errorf("%s removed %d slots, want %d", text, got, want)
			}
		}
	}
	if out, _ := transform(t, []byte(inner), mlir.Options{MaxArray: 20}); bytes.Contains(out, []byte("alloca")) {
		t.Error("MaxArray has no effect")
	}
}

func TestBadPipelines(t *testing.T) {
	for text, want := range map[string]string{
		"func.func(sroa)":                "write builtin.module(func.func(...))",
		"builtin.module(cse)":            `unknown pass "cse"`,
		"builtin.module(sroa":            "expected ')' at the end",
		"sroa,":                          "expected a pass",
		"sroa)":                          "expected ',' or the end",
		"mem2reg{region-simplify=maybe}": "bad option",
		"sroa{max-array-size=0}":         "bad option",
	} {
		if _, err := mlir.ParsePipeline(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestReports(t *testing.T) {
	files := samples(t, "passes")
	src := fmt.Appendf(nil, "%s// -----\n%s",
		files[filepath.FromSlash("testdata/passes/for-carries-a-slot.mlir")], files[filepath.FromSlash("testdata/passes/memref-indices.mlir")])
	_, result := transform(t, src, mlir.Options{SplitInputFile: true,
		Pipeline: pipeline(t, "builtin.module(func.func(sroa,mem2reg{region-simplify=false}),mem2reg)")})
	var text []byte
	for _, report := range result.Reports {
		text = fmt.Appendln(text, report, report.Statistics())
	}
	golden.Check(t, "testdata/reports.golden", text)
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := mlir.Transform(ctx, io.Discard, "in.mlir", []byte(prelude), mlir.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

// mlir-opt 22 would read a value passed to ^end as the operand of the bundle, and the other way round.
func TestNoValueIsPassedBesideABundle(t *testing.T) {
	const src = `llvm.func @f(%x: i32) -> i32 {
  %s = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
  llvm.invoke @g() to ^end unwind ^pad ["tag"(%x : i32)] : () -> ()
^pad:
  llvm.store %x, %s : i32, !llvm.ptr
  llvm.br ^end
^end:
  %r = llvm.load %s : !llvm.ptr -> i32
  llvm.return %r : i32
}
`
	if out, _ := transform(t, []byte(src), mlir.Options{}); string(out) != src {
		t.Errorf("got\n%s", out)
	}
}

// The attribute may be a layout that puts both indices in one place.
func TestUnknownMemRefAttributeIsNotSplit(t *testing.T) {
	const src = `func.func @f(%x: i32) -> i32 {
  %s = memref.alloca() : memref<2xi32, #toy.broadcast>
  affine.store %x, %s[1] : memref<2xi32, #toy.broadcast>
  %v = affine.load %s[0] : memref<2xi32, #toy.broadcast>
  return %v : i32
}
`
	if out, _ := transform(t, []byte(src), mlir.Options{}); string(out) != src {
		t.Errorf("got\n%s", out)
	}
}

func TestLongText(t *testing.T) {
	long := "!llvm.struct<(" + strings.Repeat("i32, ", 2000) + "i8)>"
	src := fmt.Sprintf("!t = %s\nllvm.func @f() {\n  %%0 = llvm.mlir.undef : %[1]s\n  %%1 = llvm.freeze %%0 : %[1]s\n  llvm.return\n}\n", long)
	if out, _ := transform(t, []byte(src), mlir.Options{}); string(out) != src {
		t.Errorf("%d bytes became %d others", len(src), len(out))
	}
}
