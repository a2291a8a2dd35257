package sroa

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/llvm/ir"
)

// manyFunctions is large enough for every worker to get some.
func manyFunctions() []byte {
	src := []byte("declare void @use(ptr)\n")
	for n := range 2000 {
		src = fmt.Appendf(src, `define i32 @f%d(i32 %%x) {
  %%kept = alloca [%d x i8]
  %%cell = alloca i32
  store i32 %%x, ptr %%cell
  call void @use(ptr %%kept)
  %%y = load i32, ptr %%cell
  ret i32 %%y
}
`, n, 1+n%7)
	}
	return src
}

func TestEveryRouteGivesTheSameResult(t *testing.T) {
	src, opts := manyFunctions(), Options{Jobs: 1, Explain: Plans, Passes: "sroa,mem2reg"}
	var want, streamed, held bytes.Buffer
	first, err := Transform(t.Context(), &want, "in", src, opts)
	if err != nil || len(first.Slots) != 2000 || len(first.Functions) != 2000 {
		t.Fatal(err)
	}
	check := func(route string, result *Result, err error) {
		t.Helper()
		if err != nil || !reflect.DeepEqual(result, first) {
			t.Errorf("%s gives another result, or %v", route, err)
		}
	}
	opts.Jobs = 5
	result, err := Transform(t.Context(), &streamed, "in", src, opts)
	check("five jobs", result, err)
	result, err = Transform(t.Context(), nil, "in", src, opts)
	check("no output", result, err)
	m, err := Load(t.Context(), "in", src, opts)
	if err != nil {
		t.Fatal(err)
	}
	result, err = Run(t.Context(), m, opts)
	check("Run", result, errors.Join(err, Write(t.Context(), &held, m, opts)))
	if streamed.String() != want.String() || held.String() != want.String() {
		t.Error("the outputs differ")
	}
}

func TestPanicInAPassNamesTheFunction(t *testing.T) {
	m, err := Load(t.Context(), "in", manyFunctions(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i := range m.Lookup("f1500").Func().Instrs() {
		if i.Op() == ir.OpAlloca {
			i.Truncate(0) // no pass expects an alloca without its count
		}
	}
	_, err = Run(t.Context(), m, Options{Jobs: 4})
	if _, ok := errors.AsType[*InternalError](err); !ok || !strings.HasPrefix(err.Error(), "internal error in sroa on @f1500: ") || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}

type panickingWriter struct{}

func (panickingWriter) Write([]byte) (int, error) { panic("broken") }

func TestPanicOnAWorkerIsAnError(t *testing.T) {
	_, err := Transform(t.Context(), panickingWriter{}, "in", manyFunctions(), Options{Jobs: 4})
	if err == nil || err.Error() != "in: internal error: broken" {
		t.Errorf("got %v", err)
	}
}

func TestVerifierFaultHasAPosition(t *testing.T) {
	const src = "define i32 @f() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}\n"
	for _, opts := range []Options{{Passes: "verify"}, {VerifyEach: true}} {
		_, err := Transform(t.Context(), io.Discard, "in.ll", []byte(src), opts)
		if fault, ok := errors.AsType[*diag.Error](err); !ok || fault.File != "in.ll" || fault.Line != 2 {
			t.Errorf("got %v", err)
		}
	}
}

func TestEditedMetadataOfALoadedModuleIsWritten(t *testing.T) {
	m, err := Load(t.Context(), "in.ll", []byte("!list = !{!0}\n!0 = distinct !{i32 1}\n"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	m.NamedMetadata[0].Nodes[0].SetNode(m.Tuple(m.ConstI32(2)).Node())
	var out strings.Builder
	if err := Write(t.Context(), &out, m, Options{}); err != nil || !strings.Contains(out.String(), "!{i32 2}") {
		t.Errorf("got %v:\n%s", err, &out)
	}
}
