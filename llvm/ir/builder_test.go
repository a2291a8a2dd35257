package ir_test

import (
	"strings"
	"testing"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
)

func TestBuilderCallsThroughATable(t *testing.T) {
	m := ir.NewModule()
	ptr := m.Ptr(0)
	f := m.NewFunc("dispatch", m.Signature(m.Void(), ptr, m.Int(64)))
	f.Personality = m.NewFunc("personality", m.VariadicSignature(m.Int(32))).Addr()
	b := ir.NewBuilder(f.NewBlock("entry"))
	handler := b.Load(ptr, b.ElementAddr(m.Array(4, ptr), f.Arg(0), f.Arg(1)))
	b.Resume(b.CallIndirect(m.Signature(ptr), handler))
	if err := ir.Verify(m); err != nil {
		t.Fatal(err)
	}
	text := asm.NewPrinter(m).Func(f)
	for _, want := range []string{"[4 x ptr], ptr %0, i64 0, i64 %1", "%4 = call ptr %3()", "resume ptr %4"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}
