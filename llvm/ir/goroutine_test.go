package ir_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/llvm/split"
)

// This does at once all that the package's documentation allows. Run it with -race.
func TestGoroutinesShareAModule(t *testing.T) {
	const functions = 8
	source := debugNodes + "@table = global [2 x i64] [i64 1, i64 1234567890123]\n"
	for n := range functions {
		source += fmt.Sprintf("define void @f%d(ptr %%p) {\n  ret void, !note !4\n}\n", n)
	}
	build := func(start func(func())) *ir.Module {
		m, err := asm.Open(t.Context(), "shared.ll", []byte(source), asm.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for f := range m.Funcs() {
			start(func() {
				if err := extend(f); err != nil {
					t.Error(err)
				}
			})
		}
		return m
	}
	text := func(m *ir.Module) string {
		var out strings.Builder
		if err := asm.Write(t.Context(), &out, m, ir.WriteOptions{}); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	var wg sync.WaitGroup
	together := build(wg.Go)
	wg.Wait()
	if text(together) != text(build(func(work func()) { work() })) {
		t.Error("the output depends on scheduling")
	}
}

// extend loads f, adds code that reads and creates every kind of shared thing, and transforms it.
func extend(f *ir.Func) error {
	var loader ir.Loader
	if err := loader.Load(f); err != nil {
		return err
	}
	loader.Keep(f)
	m, ret := f.Module(), f.Entry().Last()
	var b ir.Builder
	b.Before(ret)
	for n := range uint64(300) {
		t := m.Struct(m.Int(n+1), m.Array(n, m.Int(8)))
		slot := b.EntryAlloca(t).Named("slot")
		b.Memset(slot, m.Zero(m.Int(8)), m.ConstI64(int64(t.Size())))
		b.Store(m.Lookup("table").Init().Element(1), f.Arg(0))
		store := b.Store(b.Load(m.Int(n+1), slot), f.Arg(0))
		variable := ret.Attachment(m.MDKind("note")).Node()
		store.SetAttachment(m.MDKind(fmt.Sprint("kind", n)), m.Tuple(variable.Ref("type").Value, m.ConstI64(int64(n)<<40)))
		call := b.Call(m.Declare(fmt.Sprint("callee", n), m.Signature(m.Void(), m.Ptr(0))), f.Arg(0)).Instr()
		call.SetArgAttrs(0, m.AttrSet(ir.Attr{Name: "dereferenceable", Int: n + 1}))
	}
	split.New(split.Options{}).Run(f)
	return new(ir.Verifier).Func(f)
}
