package ir

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/sroa/sroa/layout"
)

// Readers and passes touch these records for every instruction, so a new field has a price.
func TestRecordSizes(t *testing.T) {
	if got := unsafe.Sizeof(node{}); got != 60 {
		t.Errorf("a node has %d bytes, want 60", got)
	}
	if got := unsafe.Sizeof(use{}); got != 16 {
		t.Errorf("a use has %d bytes, want 16", got)
	}
}

func newTestFunc() (*Module, *Func, *Builder) {
	m := NewModule()
	f := m.NewFunc("f", m.Signature(m.Int(32), m.Int(32), m.Int(32)))
	return m, f, NewBuilder(f.NewBlock("entry"))
}

// The use lists must agree with a plain scan of the operands, whatever the edits.
func TestUseListsFollowEdits(t *testing.T) {
	m, f, b := newTestFunc()
	r := rand.New(rand.NewPCG(1, 2))
	values := []Value{f.Arg(0), f.Arg(1), m.ConstI32(7)}
	value := func() Value { return values[r.IntN(len(values))] }
	for step := range 3000 {
		switch i := value().Instr(); {
		case i.IsNil() || r.IntN(8) == 0:
			values = append(values, b.Instr(OpPhi, m.Int(32), value(), value()).Value)
		case r.IntN(3) == 0:
			i.AddOperand(value())
		case r.IntN(3) == 0 && i.NumOperands() > 0:
			i.SetOperand(r.IntN(i.NumOperands()), value())
		case r.IntN(3) == 0:
			i.Truncate(r.IntN(4))
		case r.IntN(3) == 0:
			i.ReplaceAllUses(value())
		default:
			i.Erase()
			values = slices.DeleteFunc(values, func(v Value) bool { return v == i.Value })
		}
		unlisted := map[Value]int{}
		for i := range f.Instrs() {
			for _, v := range i.Operands() {
				if v.IsLocal() {
					unlisted[v]++
				}
			}
		}
		for _, v := range values {
			for u := range v.Uses() {
				if u.User().Operand(u.Index()) != v {
					t.Fatalf("step %d: a use lists another value", step)
				}
				unlisted[v]--
			}
		}
		for v, n := range unlisted {
			if n != 0 {
				t.Fatalf("step %d: value %d has %d more operands than uses", step, v.ID(), n)
			}
		}
	}
}

func TestIntegerConstants(t *testing.T) {
	m := NewModule()
	for _, width := range []uint64{1, 7, 8, 24, 32, 64, 65, 128} {
		modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
		for _, n := range []int64{0, 1, -1, 1<<26 - 1, 1 << 26, -1 << 26, -1<<26 - 1, math.MaxInt64, math.MinInt64} {
			v := m.ConstInt(m.Int(width), n)
			difference := new(big.Int).Sub(v.BigInt(), big.NewInt(n))
			if v.Type() != m.Int(width) || difference.Mod(difference, modulus).Sign() != 0 {
				t.Errorf("i%d %d comes back as %v", width, n, v.BigInt())
			}
			if v != m.ConstBigInt(m.Int(width), new(big.Int).Add(big.NewInt(n), modulus)) {
				t.Errorf("i%d %d has two handles", width, n)
			}
		}
	}
	if n, ok := m.ConstInt(m.Int(8), -1).Uint(); n != 255 || !ok {
		t.Errorf("i8 -1 is %d unsigned", n)
	}
	if n, ok := m.ConstInt(m.Int(96), -1).Uint(); ok {
		t.Errorf("i96 -1 passes for %d", n)
	}
}

func TestTypeSizes(t *testing.T) {
	m := NewModule()
	i8, i64 := m.Int(8), m.Int(64)
	if got := m.Struct(i8, i64).Size(); got != 12 {
		t.Errorf("by default { i8, i64 } has %d bytes, want 12", got)
	}
	l, err := layout.Parse("e-i64:64-f80:128")
	if err != nil {
		t.Fatal(err)
	}
	m.SetLayout(l)
	for n, c := range []struct {
		t                  *Type
		store, size, align uint64
	}{
		{m.Struct(i8, i64), 16, 16, 8},
		{m.PackedStruct(i8, i64), 9, 9, 1},
		{m.Int(20), 3, 4, 4},
		{m.Primitive(FP80Type), 10, 16, 16},
		{m.Vector(3, m.Int(32)), 12, 16, 16},
		{m.Vector(9, m.Int(1)), 2, 2, 2},
		{m.Array(3, m.Int(20)), 12, 12, 4},
		{m.Array(1<<62, i64), MaxSize, MaxSize, 8},
	} {
		if c.t.StoreSize() != c.store || c.t.Size() != c.size || c.t.Align() != c.align {
			t.Errorf("type %d: store size %d, size %d and alignment %d", n, c.t.StoreSize(), c.t.Size(), c.t.Align())
		}
	}
}

func TestNamesStayUnique(t *testing.T) {
	_, f, b := newTestFunc()
	seen := map[string]bool{}
	for _, name := range []string{"x", "x", "x.7", "x", "entry", "x.8", "x.1"} {
		v := b.Freeze(f.Arg(0)).Named(name)
		derived := b.Freeze(v)
		derived.DeriveName(v)
		for _, got := range []string{v.Name(), derived.Name()} {
			if seen[got] || got == "entry" {
				t.Errorf("%q is given twice", got)
			}
			seen[got] = true
		}
	}
}

func TestSplitBeforeUpdatesPhis(t *testing.T) {
	m, f, b := newTestFunc()
	entry, next := b.Block(), f.NewBlock("next")
	sum := b.Binary(OpAdd, f.Arg(0), f.Arg(1))
	b.Br(next)
	b.AtEnd(next)
	phi := b.Phi(m.Int(32))
	phi.AddIncoming(sum, entry)
	b.Ret(phi.Value)

	tail := sum.Instr().SplitBefore()
	b.AtEnd(entry)
	b.Br(tail)
	if _, from := phi.Incoming(0); from != tail || sum.Instr().Block() != tail {
		t.Error("the tail has not taken the place of the head")
	}
	if err := Verify(m); err != nil {
		t.Error(err)
	}
}

func TestEntryAllocasKeepTheirOrder(t *testing.T) {
	m, f, b := newTestFunc()
	jump := b.Br(f.NewBlock("next"))
	b.AtEnd(f.Entry().Next())
	want := []Instr{b.EntryAlloca(m.Int(8)).Instr(), b.EntryAlloca(m.Int(16)).Instr(), jump}
	if got := slices.Collect(f.Entry().Instrs()); !slices.Equal(got, want) {
		t.Errorf("the entry block has %v, want %v", got, want)
	}
}

func TestTripleNeedsItsLayout(t *testing.T) {
	const triple = "x86_64-unknown-linux-gnu"
	m := NewModule()
	if m.Triple = triple; Verify(m) == nil {
		t.Error("a triple with the default layout verifies")
	}
	if err := m.SetTarget(triple); err != nil || Verify(m) != nil || m.Int(64).Align() != 8 {
		t.Errorf("after SetTarget: error %v, and i64 has alignment %d", err, m.Int(64).Align())
	}
	if m.SetTarget("abacus") == nil || m.Triple != triple {
		t.Error("an unknown target is taken")
	}
}

func TestBuilderRefusesForeignOperand(t *testing.T) {
	m, f, _ := newTestFunc()
	b := NewBuilder(m.NewFunc("g", f.ValueType).NewBlock(""))
	defer func() {
		if recover() == nil {
			t.Error("an argument of f passes for one of g")
		}
	}()
	b.Ret(f.Arg(0))
}
