package bitcode_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sroa/sroa/internal/testtool"
	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/bitcode"
	"github.com/sroa/sroa/llvm/ir"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func sample(name string) []byte { return must(os.ReadFile(filepath.Join("testdata", name))) }

func eachSample(t *testing.T, test func(t *testing.T, text []byte)) {
	for _, path := range must(filepath.Glob("testdata/*.ll")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			test(t, sample(filepath.Base(path)))
		})
	}
}

func parseText(t testing.TB, text []byte) *ir.Module {
	return must(asm.Parse(t.Context(), "in.ll", text, asm.Options{}))
}

func open(t testing.TB, src []byte) *ir.Module {
	return must(bitcode.Open(t.Context(), "in.bc", src, bitcode.Options{}))
}

func parse(t testing.TB, src []byte) *ir.Module {
	return must(bitcode.Parse(t.Context(), "in.bc", src, bitcode.Options{}))
}

func write(t testing.TB, m *ir.Module, opts ir.WriteOptions) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := bitcode.Write(t.Context(), &out, m, opts); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func encode(t testing.TB, m *ir.Module) []byte { return write(t, m, ir.WriteOptions{}) }

func show(t testing.TB, m *ir.Module) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := asm.Write(t.Context(), &out, m, ir.WriteOptions{}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func assemble(t *testing.T, version string, text []byte) []byte {
	return testtool.Run(t, text, "llvm-as-"+version, "-o", "-")
}

var remarks = regexp.MustCompile(`(?m)^(;|source_filename).*\n| *; preds.*`)

// disassemble returns what a version of LLVM makes of bitcode, once that has settled.
func disassemble(t *testing.T, version string, src []byte) []byte {
	text := testtool.Run(t, src, "llvm-dis-"+version)
	return remarks.ReplaceAll(testtool.Run(t, assemble(t, version, text), "llvm-dis-"+version), nil)
}

func same(t *testing.T, what string, got, want []byte) {
	t.Helper()
	gotLines, wantLines := strings.Split(string(got)+"\n<end>", "\n"), strings.Split(string(want)+"\n<end>", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Errorf("%s: line %d differs\n got: %s\nwant: %s", what, i+1, gotLines[i], wantLines[i])
			return
		}
	}
}

// rewrite writes m without copying anything, by making it look as though it came from nowhere.
func rewrite(t testing.TB, src []byte) []byte {
	m := parse(t, src)
	m.Source = nil
	return encode(t, m)
}

func TestOwnOutputSurvives(t *testing.T) {
	eachSample(t, func(t *testing.T, text []byte) {
		first := encode(t, parseText(t, text))
		want := show(t, parse(t, first))
		same(t, "copied", show(t, open(t, encode(t, open(t, first)))), want)
		same(t, "decoded", show(t, open(t, rewrite(t, first))), want)
		same(t, "through text", show(t, open(t, encode(t, parseText(t, want)))), want)
	})
}

func TestAgreesWithLLVM(t *testing.T) {
	eachSample(t, func(t *testing.T, text []byte) {
		theirs := assemble(t, "22", text)
		want := disassemble(t, "22", theirs)
		same(t, "text to bitcode", disassemble(t, "22", encode(t, parseText(t, text))), want)
		same(t, "bitcode to bitcode", disassemble(t, "22", encode(t, open(t, theirs))), want)
		same(t, "decoded", disassemble(t, "22", rewrite(t, theirs)), want)
		same(t, "bitcode to text", disassemble(t, "22", assemble(t, "22", show(t, open(t, theirs)))), want)
	})
}

func TestGoesBackInTheVersionItCameFrom(t *testing.T) {
	for _, version := range []string{"16", "19"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			theirs := assemble(t, version, sample("old.ll"))
			want := disassemble(t, version, theirs)
			same(t, "copied", disassemble(t, version, encode(t, open(t, theirs))), want)
			same(t, "decoded", disassemble(t, version, rewrite(t, theirs)), want)
			same(t, "as text", disassemble(t, version, assemble(t, version, show(t, open(t, theirs)))), want)
		})
	}
}

// LLVM 21 renamed this convention, and no version reads the other's name.
func TestKernelConventionSuitsEveryVersion(t *testing.T) {
	for version, name := range map[string]string{"19": "DW_CC_LLVM_OpenCLKernel", "22": "DW_CC_LLVM_DeviceKernel"} {
		text := []byte("!types = !{!0}\n!0 = !DISubroutineType(cc: " + name + ", types: null)")
		back := show(t, open(t, encode(t, parseText(t, text))))
		same(t, name, disassemble(t, version, assemble(t, version, back)), disassemble(t, version, assemble(t, version, text)))
	}
}

func TestTargetTypeWithoutNameGetsNone(t *testing.T) {
	const text = "%t = type { i32 }\n\ndeclare void @f(%t, target(\"\"))\n"
	if got := show(t, open(t, encode(t, parseText(t, []byte(text))))); !bytes.Contains(got, []byte(`target("")`)) {
		t.Errorf("got\n%s", got)
	}
}

func TestFlagsThatAVersionLacksAreDropped(t *testing.T) {
	const body = `define i1 @f(ptr %p, i16 %x) {
  %a = getelementptr[ nuw] i8, ptr %p, i64 1
  %b = zext[ nneg] i16 %x to i32
  %c = trunc[ nuw] i32 %b to i8
  %d = icmp[ samesign] ult i8 %c, 3
  ret i1 %d
}`
	m := parseText(t, []byte(strings.NewReplacer("[", "", "]", "").Replace(body)))
	m.Dialect.Version = 16
	plain := regexp.MustCompile(`\[.*\]`).ReplaceAll([]byte(body), nil)
	same(t, "for LLVM 16", disassemble(t, "16", encode(t, m)), disassemble(t, "16", assemble(t, "16", plain)))
}

func TestLinksWithLTO(t *testing.T) {
	dir := t.TempDir()
	object, program := filepath.Join(dir, "old.bc"), filepath.Join(dir, "old")
	if err := os.WriteFile(object, encode(t, parseText(t, sample("old.ll"))), 0o644); err != nil {
		t.Fatal(err)
	}
	testtool.Run(t, nil, "ld.lld-22", "--entry=main", object, "-o", program)
	if symbols := testtool.Run(t, nil, "llvm-nm-22", program); !bytes.Contains(symbols, []byte(" T main")) {
		t.Errorf("the program lacks main:\n%s", symbols)
	}
}

// llvm-link reads one function at a time, and has to be told who else names its blocks.
func TestBlockAddressInAnotherFunctionLinks(t *testing.T) {
	linked := testtool.Run(t, encode(t, parseText(t, sample("instructions.ll"))), "llvm-link-22", "-S", "-")
	if !bytes.Contains(linked, []byte("blockaddress(@control, %asm)")) {
		t.Errorf("the address is lost:\n%s", linked)
	}
}

func TestWrapperFollowsTheTriple(t *testing.T) {
	for name, want := range map[string]string{"globals.ll": "\xde\xc0\x17\x0b", "old.ll": "BC\xc0\xde"} {
		if out := encode(t, parseText(t, sample(name))); string(out[:4]) != want || !bitcode.Is(out) {
			t.Errorf("%s starts with %q, want %q", name, out[:4], want)
		}
	}
}
