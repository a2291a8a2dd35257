package bitcode_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sroa/sroa/llvm/bitcode"
	"github.com/sroa/sroa/llvm/ir"
)

// manyFuncs returns bitcode in which each function has metadata of its own.
func manyFuncs(t *testing.T, n int) []byte {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "define void @f%d(ptr %%p) {\n  ret void, !own !%d\n}\n!%d = distinct !{i32 %d}\n", i, i, i, i)
	}
	// The first transformation gives each function a metadata block.
	return write(t, open(t, encode(t, parseText(t, []byte(text.String())))), transform(1, func(f *ir.Func) {
		m := f.Module()
		f.Entry().Last().SetAttachment(m.MDKind("local"), m.NewNode(&ir.Node{Distinct: true}))
	}))
}

func transform(jobs int, change func(*ir.Func)) ir.WriteOptions {
	return ir.WriteOptions{Jobs: jobs, NewTransform: func() func(*ir.Func) error {
		return func(f *ir.Func) error {
			change(f)
			return nil
		}
	}}
}

// addEverything makes a function use a type, a constant, a declaration, attributes and metadata
// that are new to the module.
func addEverything(f *ir.Func) {
	m, n := f.Module(), len(f.Name())+int(f.Name()[len(f.Name())-1])
	var b ir.Builder
	b.Before(f.Entry().Last())
	call := b.Memset(f.Arg(0), m.ConstInt(m.Int(8), 0), m.ConstInt(m.Int(uint64(n)), 1))
	call.SetArgAttrs(0, m.AttrSet(ir.Attr{Name: "dereferenceable", Int: uint64(n)}))
	call.SetAttachment(m.MDKind(fmt.Sprint("kind", n)), m.Tuple(m.ConstBytes(f.Name()), f.Entry().Last().Attachment(m.MDKind("local")).Value))
}

func TestOutputDoesNotDependOnJobs(t *testing.T) {
	src := manyFuncs(t, 500)
	for name, load := range map[string]func() *ir.Module{
		"bitcode": func() *ir.Module { return open(t, src) },
		"text":    func() *ir.Module { return parseText(t, show(t, open(t, src))) },
	} {
		want := write(t, load(), transform(1, addEverything))
		for range 5 {
			if !bytes.Equal(write(t, load(), transform(8, addEverything)), want) {
				t.Fatalf("from %s, 8 jobs write other bytes than 1", name)
			}
		}
	}
}

func TestLargeFunctionIsDraftedFirst(t *testing.T) {
	text := string(show(t, open(t, manyFuncs(t, 100)))) + "define void @large(ptr %p) {\n" + strings.Repeat("store i8 0, ptr %p\n", 10_000) + "ret void, !local !0\n}"
	src := encode(t, parseText(t, []byte(text)))
	var first string
	want := write(t, open(t, src), transform(1, func(f *ir.Func) {
		first = cmp.Or(first, f.Name())
		addEverything(f)
	}))
	if first != "large" {
		t.Errorf("@%s came first", first)
	}
	if !bytes.Equal(write(t, open(t, src), transform(8, addEverything)), want) {
		t.Error("8 jobs write other bytes than 1")
	}
	m := parse(t, src)
	for f := range m.Funcs() {
		addEverything(f)
	}
	same(t, "out of turn", show(t, open(t, want)), show(t, open(t, encode(t, m))))
}

// Whether or not metadata can still be copied after a change, the result must be that of decoding it.
func TestChangesBesideCopiedMetadata(t *testing.T) {
	attachment := func(m *ir.Module, function, kind string) ir.Metadata {
		return m.Lookup(function).Func().Entry().Last().Attachment(m.MDKind(kind))
	}
	attach := func(m *ir.Module, function string, md ir.Metadata) {
		m.Lookup(function).Func().Entry().Last().SetAttachment(m.MDKind("added"), md)
	}
	src := manyFuncs(t, 3)
	for name, change := range map[string]func(m *ir.Module){
		"new things in a function": func(m *ir.Module) { addEverything(m.Lookup("f1").Func()) },
		"a new global":             func(m *ir.Module) { m.NewVariable("g", m.NewString("text")) },
		"a global removed":         func(m *ir.Module) { m.Globals = m.Globals[1:] },
		"globals reordered":        func(m *ir.Module) { slices.Reverse(m.Globals) },
		"another function's node":  func(m *ir.Module) { attach(m, "f0", attachment(m, "f2", "local")) },
		"a node replaced":          func(m *ir.Module) { attachment(m, "f1", "own").SetNode(&ir.Node{Distinct: true}) },
		"a distinct node shared": func(m *ir.Module) {
			shared := m.NewNode(&ir.Node{Distinct: true})
			attach(m, "f0", shared)
			attach(m, "f1", shared)
		},
		"new named metadata": func(m *ir.Module) {
			m.NamedMetadata = append(m.NamedMetadata, ir.NamedMetadata{Name: "list", Nodes: []ir.Metadata{m.Tuple(attachment(m, "f1", "local").Value)}})
		},
	} {
		m := parse(t, src)
		change(m)
		same(t, name, show(t, open(t, encode(t, m))), show(t, m))
	}
}

func TestBlockAddressFollowsItsBlock(t *testing.T) {
	src := encode(t, parseText(t, sample("instructions.ll")))
	moved := write(t, open(t, src), transform(0, func(f *ir.Func) {
		if f.Name() == "control" {
			tail := f.Entry().Last().SplitBefore()
			ir.NewBuilder(f.Entry()).Br(tail)
		}
	}))
	if text := show(t, open(t, moved)); !bytes.Contains(text, []byte("blockaddress(@control, %asm)")) {
		t.Errorf("the address names another block:\n%s", text)
	}
}

func TestBodyCanBeReadTwice(t *testing.T) {
	m := open(t, sample("llvm22.bc"))
	if !bytes.Equal(encode(t, m), encode(t, m)) || len(m.Lookup("f").Attachments) != 1 {
		t.Error("the second reading differs")
	}
}

func TestOtherProducers(t *testing.T) {
	for name, want := range map[string]ir.Dialect{"zig.bc": {Version: 20}, "llvm16.bc": {Version: 16, DebugCalls: true}, "llvm22.bc": {}} {
		m := parse(t, sample(name))
		if err := ir.Verify(m); err != nil || m.Dialect != want {
			t.Errorf("%s has dialect %+v and fault %v", name, m.Dialect, err)
		}
		same(t, name, show(t, open(t, encode(t, m))), show(t, m))
	}
}

func TestFailedWriteWritesNothing(t *testing.T) {
	for want, change := range map[string]func(m *ir.Module){
		"@get is used but is not in the module": func(m *ir.Module) {
			m.Globals = slices.DeleteFunc(m.Globals, func(g *ir.Global) bool { return g.Name() == "get" })
		},
		`unknown keyword "strong"`: func(m *ir.Module) { m.Globals[0].Linkage = "strong" },
		`unknown attribute "fast"`: func(m *ir.Module) { m.Lookup("get").Attrs = m.AttrSet(ir.Attr{Name: "fast"}) },
		"has a zero byte": func(m *ir.Module) {
			m.Lookup("get").Attrs = m.AttrSet(ir.Attr{Name: "key", Quoted: true, Text: "a\x00b"})
		},
		"@alias has no target": func(m *ir.Module) { m.NewGlobal(ir.Alias, "alias", m.Int(8), 0) },
		"lane by lane": func(m *ir.Module) {
			m.NewVariable("v", m.Const(&ir.Constant{Kind: ir.KindSplat, Type: m.Vector(1<<31, m.Ptr(0)), Operands: []ir.Value{m.Lookup("get").Addr()}}))
		},
		"has no terminator":       func(m *ir.Module) { m.Lookup("get").Func().Entry().Last().Erase() },
		"is not in that function": func(m *ir.Module) { m.Lookup("get").Func().Entry().First().Detach() },
	} {
		m := parse(t, sample("llvm16.bc"))
		change(m)
		var out bytes.Buffer
		if err := bitcode.Write(t.Context(), &out, m, ir.WriteOptions{}); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("got %v and %d bytes, want %q", err, out.Len(), want)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := bitcode.Write(ctx, io.Discard, open(t, manyFuncs(t, 50)), transform(1, func(*ir.Func) { cancel() }))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestLongChainsNeedNoStack(t *testing.T) {
	const length = 100_000
	m := ir.NewModule()
	md := m.Tuple()
	for range length {
		md = m.Tuple(md.Value)
	}
	m.NamedMetadata = []ir.NamedMetadata{{Name: "chain", Nodes: []ir.Metadata{md}}}
	n := 0
	for md = parse(t, encode(t, m)).NamedMetadata[0].Nodes[0]; len(md.Node().Fields) > 0; n++ {
		md = md.Node().Fields[0].Value.Metadata()
	}
	if n != length {
		t.Errorf("the chain has %d links", n)
	}
}

func TestLongStringIsReadAsBytes(t *testing.T) {
	const size = 1 << 20
	m := ir.NewModule()
	m.NewString(strings.Repeat("a", size))
	src := encode(t, m)
	if used := allocated(func() { open(t, src) }); used > 6*size {
		t.Errorf("%d bytes were allocated", used)
	}
}

func allocated(job func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	job()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
