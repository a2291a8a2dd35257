package irgen

import (
	"slices"

	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
)

// row returns the first of a run of elements in a local, and their number. The run may go beyond
// the array that is declared there.
func (g *generator) row() (first place, n uint64) {
	s := g.descend(g.local(), func(t *ir.Type) bool { return t.Kind() == ir.ArrayType && !g.oneIn(6) })
	elem := s.typ
	if elem.Kind() == ir.ArrayType {
		elem, n = elem.Elem(), elem.Len()
	}
	if elem.Size() == 0 || elem.Size() > s.room {
		s.typ = g.i8
		return g.address(s), min(s.room, 8)
	}
	if n == 0 || g.oneIn(4) {
		n = s.room / elem.Size()
	}
	first = g.address(s)
	if first.typ = elem; g.oneIn(3) {
		n = 1 + g.Uint64N(n)
	}
	return first, n
}

// element describes any one of the n elements of a row.
func element(first place, n uint64, ptr ir.Value) place {
	stride := first.typ.Size()
	first.ptr, first.room, first.align = ptr, first.room-(n-1)*stride, layout.AlignAt(first.align, stride)
	return first
}

func (g *generator) indexPlace() {
	first, n := g.row()
	if n == 0 {
		return
	}
	var ptr ir.Value
	switch index := g.index(n); g.IntN(5) {
	case 0:
		last := g.gep(first.typ, first.ptr, g.int(g.i64, n-1))
		ptr = g.b.GEP(first.typ, last, g.b.Binary(ir.OpSub, g.int(index.Type(), 0), index))
	case 1:
		ptr = g.gep(g.i8, first.ptr, g.b.Binary(ir.OpMul, index, g.int(index.Type(), first.typ.Size())))
	case 2:
		ptr = g.gep(first.typ, first.ptr, index)
	default:
		// The length of this array promises nothing.
		ptr = g.gep(g.m.Array(pick(g, n, n, 1), first.typ), first.ptr, g.int(g.i64, 0), index)
	}
	g.use(element(first, n, ptr))
}

// checkedIndex accesses an element behind a bounds check, and its neighbours where that fails.
func (g *generator) checkedIndex() {
	first, n := g.row()
	if n < 2 {
		return
	}
	index, limit := g.below(n), g.Uint64N(n)
	p := pick(g, ir.IntULT, ir.IntULE, ir.IntUGT, ir.IntUGE, ir.IntSLT, ir.IntEQ)
	then, otherwise, j := g.newBlock("then"), g.newBlock("else"), g.newJoin("join")
	g.b.CondBr(g.b.Compare(p, index, g.int(g.i64, limit)), then, otherwise)
	both := g.oneIn(2)
	for _, block := range [...]ir.Block{then, otherwise} {
		outer := g.scope
		if g.b.AtEnd(block); both || (block == then) == (p != ir.IntUGT && p != ir.IntUGE) {
			g.use(element(first, n, g.gep(first.typ, first.ptr, index)))
		}
		g.arm(block, j, false)
		g.scope = outer
	}
	g.arrive(j, true)
}

// index returns an integer below n, in a way that a pass may or may not see through.
func (g *generator) index(n uint64) ir.Value {
	t := pick(g, g.i64, g.i64, g.i32)
	known := func() ir.Value { return g.int(t, g.Uint64N(n)) }
	switch g.IntN(13) {
	case 0, 1:
		mask := g.Uint64N(n)
		return g.b.Binary(ir.OpAnd, g.resize(g.unknown(), t), g.int(t, pick(g, mask, n-1)))
	case 2:
		return g.b.Binary(ir.OpURem, g.resize(g.unknown(), t), g.int(t, n))
	case 3:
		if n >= 2 {
			return g.b.Cast(ir.OpZExt, g.condition(), t)
		}
	case 4:
		return g.b.Select(g.condition(), known(), known())
	case 5:
		return g.below(n)
	case 6:
		least := g.Uint64N(n)
		rest := g.index(n - least)
		sum := g.b.Binary(ir.OpAdd, rest, g.int(rest.Type(), least))
		sum.Instr().SetFlags(pick(g, 0, ir.NSW, ir.NUW))
		return sum
	case 8, 9, 10:
		return g.computedIndex(n, t)
	case 11:
		umin := g.declare("llvm.umin.i64", g.m.Signature(g.i64, g.i64, g.i64))
		return g.b.Call(umin, g.below(2*n), g.int(g.i64, n-1))
	case 7:
		return g.b.Cast(pick(g, ir.OpZExt, ir.OpSExt), g.resize(g.index(n), g.m.Int(16)), t)
	}
	v := known()
	if g.oneIn(2) {
		v = g.resize(g.index(n), t)
	}
	slot := g.b.EntryAlloca(t)
	g.b.Store(v, slot)
	v = g.b.Load(t, slot)
	if g.has(Metadata) {
		v.Instr().SetAttachment(ir.MDRange, g.m.Tuple(g.int(t, 0), g.int(t, n)))
		v.Instr().SetAttachment(ir.MDNoUndef, g.m.Tuple())
	}
	return v
}

// A step is arithmetic with a positive constant.
type step struct {
	op ir.Op
	k  int8
}

var stepOps = [...]ir.Op{
	ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem,
}

func (s step) apply(x int8) int8 {
	u, k := uint8(x), uint8(s.k)
	results := [len(stepOps)]int8{
		x + s.k, x - s.k, x * s.k, x << k, int8(u >> k), x >> k, x & s.k, x | s.k, x ^ s.k, int8(u / k), x / s.k, int8(u % k), x % s.k,
	}
	return results[slices.Index(stepOps[:], s.op)]
}

// computedIndex returns an index made by arithmetic on an i8, which may be negative or wrap on the
// way. Trying every input shows its exact bounds, so any that a pass finds too narrow are caught.
func (g *generator) computedIndex(n uint64, t *ir.Type) ir.Value {
	for {
		steps := make([]step, 1+g.IntN(3))
		for k := range steps {
			steps[k] = step{pick(g, stepOps[:]...), 1 + int8(g.IntN(7))}
			if op := steps[k].op; (op < ir.OpShl || op > ir.OpAShr) && g.oneIn(4) {
				steps[k].k = 127 - int8(g.IntN(70))
			}
		}
		width, signed, extension := 1+g.IntN(3), g.IntN(2), pick(g, ir.OpSExt, ir.OpZExt)
		least, most := 255, -128
		for input := range 1 << width {
			x := int8(input - signed<<(width-1))
			for _, s := range steps {
				x = s.apply(x)
			}
			result := int(x)
			if extension == ir.OpZExt {
				result = int(uint8(x))
			}
			least, most = min(least, result), max(most, result)
		}
		if uint64(most-least) >= n || most == least && n > 1 {
			continue
		}
		v := g.b.Cast([...]ir.Op{ir.OpZExt, ir.OpSExt}[signed], g.resize(g.unknown(), g.m.Int(uint64(width))), g.i8)
		for _, s := range steps {
			v = g.b.Binary(s.op, v, g.int(g.i8, uint64(s.k)))
		}
		return g.b.Binary(ir.OpSub, g.b.Cast(extension, v, t), g.int(t, uint64(least)))
	}
}
