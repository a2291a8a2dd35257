package asm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/internal/golden"
	"github.com/sroa/sroa/internal/testtool"
	"github.com/sroa/sroa/llvm/ir"
)

type reader func(context.Context, string, []byte, Options) (*ir.Module, error)

func rewrite(read reader, src []byte) ([]byte, error) {
	m, err := read(context.Background(), "in.ll", src, Options{})
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = Write(context.Background(), &out, m, ir.WriteOptions{})
	return out.Bytes(), err
}

func mustRewrite(t testing.TB, read reader, src []byte) []byte {
	t.Helper()
	out, err := rewrite(read, src)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func mustRead(t testing.TB, read reader, src string) *ir.Module {
	t.Helper()
	m, err := read(t.Context(), "in.ll", []byte(src), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func same(t testing.TB, what string, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Fatalf("%s gives\n%s\nand not\n%s", what, got, want)
	}
}

func samples(t testing.TB) map[string][]byte {
	paths, _ := filepath.Glob("testdata/*.ll")
	all := map[string][]byte{}
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[filepath.Base(path)] = src
	}
	return all
}

// asIfLarge runs f with the chunks and patterns that the reader otherwise keeps for large modules.
func asIfLarge(chunk int, f func()) {
	defer func(size, from int) { chunkSize, learnFrom = size, from }(chunkSize, learnFrom)
	chunkSize, learnFrom = chunk, 0
	f()
}

func TestRoundTrip(t *testing.T) {
	golden.Each(t, "testdata/*.ll", func(t *testing.T, _ string, src []byte) []byte {
		want := mustRewrite(t, Parse, src)
		same(t, "a second trip", mustRewrite(t, Parse, want), want)
		streamed := mustRewrite(t, Open, src)
		same(t, "a trip through Open", mustRewrite(t, Parse, streamed), want)
		for _, chunk := range []int{1, 7, 50, 300} {
			asIfLarge(chunk, func() { same(t, fmt.Sprint("chunks of ", chunk), mustRewrite(t, Open, src), streamed) })
		}
		return want
	})
}

func TestLLVMSeesTheSameModule(t *testing.T) {
	noise := regexp.MustCompile(`(?m)^(;|\^).*\n| +; preds.*`)
	for name, src := range samples(t) {
		version := "22"
		if name == "llvm16.ll" {
			version = "16"
		}
		canonical := func(text []byte) []byte {
			return noise.ReplaceAll(testtool.Run(t, text, "opt-"+version, "-S"), nil)
		}
		for _, read := range []reader{Open, Parse} {
			same(t, name, canonical(mustRewrite(t, read, src)), canonical(src))
		}
	}
}

func TestSavedByOtherEditors(t *testing.T) {
	for name, src := range samples(t) {
		if name == "by-hand.ll" { // whose string spans lines
			continue
		}
		text := string(src)
		for change, variant := range map[string]string{
			"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
			"CR":               strings.ReplaceAll(text, "\n", "\r"),
			"a BOM":            "\ufeff" + text,
			"tabs":             strings.ReplaceAll(text, "\n  ", "\n\t"),
			"no final newline": strings.TrimSpace(text),
			"comments":         strings.ReplaceAll(text, "\n", " ; { \"\n"),
			"trailing spaces":  strings.ReplaceAll(text, "\n", "  \n"),
		} {
			same(t, name+" with "+change, mustRewrite(t, Open, []byte(variant)), mustRewrite(t, Open, src))
		}
	}
}

func TestErrors(t *testing.T) {
	// Each case is a paragraph, and is followed in the golden file by its error.
	golden.Each(t, "testdata/errors.txt", func(t *testing.T, _ string, src []byte) []byte {
		var out bytes.Buffer
		for text := range strings.SplitSeq(strings.TrimSpace(string(src)), "\n\n") {
			_, err := rewrite(Parse, []byte(text))
			if _, ok := errors.AsType[*diag.Error](err); !ok {
				t.Fatalf("got %v for\n%s", err, text)
			}
			asIfLarge(16, func() {
				if _, again := rewrite(Parse, []byte(text)); fmt.Sprint(again) != err.Error() {
					t.Errorf("as a large module got %v, and not %v", again, err)
				}
			})
			fmt.Fprintf(&out, "%s\n  => %v\n\n", text, err)
		}
		return out.Bytes()
	})
}

func TestCutOffFileIsRefused(t *testing.T) {
	src := bytes.TrimSpace(mustRewrite(t, Parse, append([]byte("@table = global ptr @f\n"), samples(t)["debug.ll"]...)))
	for end := 1; end < len(src); end++ {
		if _, err := rewrite(Open, src[:end:end]); err == nil {
			t.Fatalf("accepted:\n%s", src[:end])
		}
	}
}

func TestCopiedTextNamesNoTypeAlias(t *testing.T) {
	got := mustRewrite(t, Open, []byte("%int = type i8\n@g = global [1 x %int] [%int 1]\n!n = !{!0}\n!0 = !{%int 2}\n"))
	same(t, "an alias", got, []byte("\n@g = global [1 x i8] [i8 1]\n\n!n = !{!0}\n\n!0 = !{i8 2}\n"))
}

func TestNestingIsLimited(t *testing.T) {
	nest := func(before, middle, after string) func(int) string {
		return func(n int) string { return strings.Repeat(before, n) + middle + strings.Repeat(after, n) }
	}
	chain := func(line string) func(int) string {
		return func(n int) string {
			var text strings.Builder
			for i := range n {
				fmt.Fprintf(&text, line, i, i+1)
			}
			return text.String()
		}
	}
	for name, module := range map[string]func(int) string{
		"type": func(n int) string { return "@g = external global " + nest("[1 x ", "i8", "]")(n) },
		"constant": func(n int) string {
			return "@g = global ptr " + nest("getelementptr (i8, ptr ", "@g", ", i8 1)")(n)
		},
		"metadata":       func(n int) string { return "!n = !{!0}\n!0 = " + nest("!{", "", "}")(n) },
		"falling chain":  func(n int) string { return chain("%%s%d = type { %%s%d }\n")(n) + fmt.Sprintf("%%s%d = type {}", n) },
		"climbing chain": func(n int) string { return "%s0 = type {}\n" + chain("%%s%[2]d = type { %%s%[1]d }\n")(n) },
	} {
		if _, err := rewrite(Parse, []byte(module(MaxDepth-2))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := rewrite(Parse, []byte(module(MaxDepth+1))); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%s: got %v past the limit", name, err)
		}
	}
}

func TestMergingIsLimited(t *testing.T) {
	for _, src := range []string{
		"define void @f() { ret void" + strings.Repeat(", !a !{}", MaxMerged+1) + " }",
		strings.Repeat(`attributes #0 = { "a" } `, MaxMerged+1),
		`attributes #0 = { "a" } declare void @f()` + strings.Repeat(" #0", MaxMerged+1),
	} {
		if _, err := rewrite(Parse, []byte(src)); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("got %v for %.50s", err, src)
		}
	}
}

func TestTarget(t *testing.T) {
	const i686 = `target triple = "i686-linux-gnu"` + "\n"
	for _, c := range []struct {
		src  string
		opts Options
		size uint64
		want string
	}{
		{"", Options{}, 8, ""},
		{i686, Options{}, 4, i686},
		{"", Options{Triple: "i686-linux-gnu"}, 4, i686},
		{`target datalayout = "nonsense" target triple = "z80"`, Options{DataLayout: "p:16:8"}, 2, "target datalayout = \"p:16:8\"\ntarget triple = \"z80\"\n"},
	} {
		m, err := Open(t.Context(), "in.ll", []byte(c.src), c.opts)
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := Write(t.Context(), &out, m, ir.WriteOptions{}); err != nil || out.String() != c.want || m.Ptr(0).Size() != c.size {
			t.Errorf("%q with %v: pointers of %d bytes in %q, %v", c.src, c.opts, m.Ptr(0).Size(), &out, err)
		}
	}
}

func TestWhatPassesAddDoesNotDependOnScheduling(t *testing.T) {
	var src strings.Builder
	for n := range 600 {
		fmt.Fprintf(&src, "define void @f%d() {\n ; %s\n call void @f0(), !old !7\n ret void\n}\n", n, strings.Repeat("x", 2000))
	}
	src.WriteString("!7 = !{}\n")
	transform := func(f *ir.Func) error {
		m, call := f.Module(), f.Entry().First()
		call.SetAttachment(m.MDKind("new"), m.NewNode(&ir.Node{Distinct: true, Fields: []ir.Field{{Kind: ir.FieldValue, Value: m.Tuple(f.Addr()).Value}}}))
		info := call.CallInfo()
		info.Attrs = m.AttrSet(ir.Attr{Name: f.Name(), Quoted: true})
		call.SetCallInfo(info)
		m.Declare("new."+f.Name(), f.ValueType)
		return nil
	}
	var outputs [2]bytes.Buffer
	for n, jobs := range []int{1, 8} {
		opts := ir.WriteOptions{Jobs: jobs, NewTransform: func() func(*ir.Func) error { return transform }}
		if err := Write(t.Context(), &outputs[n], mustRead(t, Open, src.String()), opts); err != nil {
			t.Fatal(err)
		}
	}
	same(t, "8 jobs", outputs[1].Bytes(), outputs[0].Bytes())
	if want := "call void @f0() #599, !old !7, !new !607\n"; !strings.Contains(outputs[0].String(), want) {
		t.Errorf("no %q in the output", want)
	}
	mustRewrite(t, Parse, outputs[0].Bytes())
}

func TestDebugIntrinsicIsDeclaredWhenFirstNeeded(t *testing.T) {
	m := mustRead(t, Parse, string(samples(t)["llvm16.ll"]))
	f := m.Lookup("f").Func()
	ret := f.Entry().Last()
	var b ir.Builder
	b.Before(ret)
	b.Loc = ret.Prev().Loc()
	b.DbgValue(f.Arg(0), ret.Prev().DebugVariable(), m.Expression())
	var out strings.Builder
	if err := Write(t.Context(), &out, m, ir.WriteOptions{}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"call void @llvm.dbg.value(metadata ptr %p, ", "declare void @llvm.dbg.value(metadata, metadata, metadata)"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestEditedNodeIsNotCopied(t *testing.T) {
	m := mustRead(t, Open, "!n = !{!3}\n!3 = !{i8 1}\n")
	m.NamedMetadata[0].Nodes[0].SetNode(&ir.Node{Distinct: true})
	var out strings.Builder
	if err := Write(t.Context(), &out, m, ir.WriteOptions{}); err != nil || !strings.HasSuffix(out.String(), "!3 = distinct !{}\n") {
		t.Errorf("got %q, %v", &out, err)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteReportsFailures(t *testing.T) {
	m := mustRead(t, Open, "define void @f() { ret void }")
	if err := Write(t.Context(), fullDisk{}, m, ir.WriteOptions{}); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("a full disk gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Write(ctx, io.Discard, m, ir.WriteOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled context gives %v", err)
	}
}

func TestErrorAt(t *testing.T) {
	m := mustRead(t, Parse, "!0 = !{}\n@g = global i8 0, !a !0\ndefine void @f() {\n  br label %b\nb:\n   ret void\n}")
	f, g := m.Lookup("f").Func(), m.Lookup("g")
	for want, v := range map[string]ir.Value{
		"in.ll:1:1: here": g.Attachments[0].Node.Value,
		"in.ll:2:1: here": g.Addr(),
		"in.ll:3:1: here": f.NewBlock("new").Value,
		"in.ll:5:1: here": f.Entry().Next().Value,
		"in.ll:6:4: here": f.Entry().Next().Last().Value,
		"in.ll: here":     m.ConstBool(true),
	} {
		if got := ErrorAt(v, "here").Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLongTablesOfNumbers(t *testing.T) {
	for _, c := range []struct {
		elem, first, rest string
		kind              ir.Kind
	}{
		{"i16", "-32768", "7", ir.KindBytes},
		{"i64", "-9223372036854775807", "9223372036854775807", ir.KindBytes},
		{"float", "0x7FF8000020000000", "-1.500000e+00", ir.KindBytes},
		{"half", "0xH3C00", "0xH8000", ir.KindBytes},
		{"i32", "1", "poison", ir.KindAggregate},
		{"i24", "1", "2", ir.KindAggregate},
	} {
		src := fmt.Sprintf("\n@g = global [%d x %s] [%[2]s %s%s]\n", longTable, c.elem, c.first, strings.Repeat(", "+c.elem+" "+c.rest, longTable-1))
		same(t, "a table", mustRewrite(t, Parse, []byte(src)), []byte(src))
		if got := mustRead(t, Parse, src).Lookup("g").Init().Kind(); got != c.kind {
			t.Errorf("a table of %s has kind %v", c.elem, got)
		}
		if _, err := rewrite(Parse, []byte(strings.Replace(src, ", "+c.elem+" "+c.rest, "", 1))); err == nil {
			t.Errorf("a short table of %s is accepted", c.elem)
		}
	}
}

func TestLongDecimal(t *testing.T) {
	src := []byte("\n@g = global i40000 -" + strings.Repeat("1234567000", 901) + "\n")
	same(t, "a long number", mustRewrite(t, Parse, src), src)
}
