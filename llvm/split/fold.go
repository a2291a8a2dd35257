package split

import (
	"math/big"
	"slices"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/ir"
)

// fold returns an existing value or a constant that refines an instruction that the emitter made,
// or the zero Value. It knows only the shapes that the emitter makes.
func (e *emitter) fold(i ir.Instr) ir.Value {
	switch op := i.Op(); {
	case op.IsCast():
		return e.foldCast(i, i.Operand(0), i.Type())
	case op.IsBinary():
		return e.foldBinary(op, i.Operand(0), i.Operand(1))
	case op == ir.OpFreeze:
		if v := i.Operand(0); v.IsUndef() || v.IsPoison() {
			return e.m.Zero(v.Type())
		} else if analysis.NeverPoison(v) {
			return v
		}
	case op == ir.OpSelect:
		return soleChoice(i, 0)
	case op == ir.OpExtractValue, op == ir.OpExtractElement:
		if v, found := inserted(i); found {
			return v
		}
	}
	return ir.Value{}
}

func (e *emitter) foldCast(cast ir.Instr, v ir.Value, t *ir.Type) ir.Value {
	op := cast.Op()
	switch kind := v.Kind(); {
	case kind == ir.KindPoison:
		return e.m.Poison(t)
	case op == ir.OpAddrSpaceCast:
	case kind == ir.KindUndef && op != ir.OpZExt && op != ir.OpSExt:
		return e.m.Undef(t)
	case kind == ir.KindUndef, kind == ir.KindZero, kind == ir.KindInt && v == e.m.Zero(v.Type()):
		return e.m.Zero(t)
	case kind == ir.KindInt && t.IsInt():
		if n, ok := v.Uint(); ok && op != ir.OpSExt && t.Width() <= 64 {
			return e.m.ConstInt(t, int64(n))
		} else if op == ir.OpSExt {
			return e.m.ConstBigInt(t, v.BigInt())
		}
		return e.m.ConstBigInt(t, unsigned(v))
	case kind == ir.KindInt && t.IsFloat() && t.Bits() <= 64:
		n, _ := v.Uint()
		return e.m.Const(&ir.Constant{Kind: ir.KindFloat, Type: t, Bits: n})
	case kind == ir.KindFloat && t.IsInt() && t.Width() <= 64:
		return e.m.ConstInt(t, int64(v.Constant().Bits))
	case kind == ir.KindInstr && e.ours.Has(v.ID()):
		inner := v.Instr().Operand(0)
		if op == ir.OpTrunc {
			fuel := maxInsertions
			return e.bitField(v, 0, t, &fuel)
		}
		if inner.Type() == t && undoes(op, v.Op()) {
			return inner
		}
	}
	return ir.Value{}
}

// undoes reports whether a conversion of ours gives back what went into an earlier one. For a
// pointer that holds only because both stand for a trip through memory.
func undoes(second, first ir.Op) bool {
	return second == ir.OpBitCast && first == ir.OpBitCast ||
		second == ir.OpIntToPtr && first == ir.OpPtrToInt || second == ir.OpPtrToInt && first == ir.OpIntToPtr
}

// bitField returns the value of type t that was packed into v from a bit on, if it finds one.
// With it a load and a store of a wide integer move the fields that they span one by one.
func (e *emitter) bitField(v ir.Value, from uint64, t *ir.Type, fuel *int) ir.Value {
	width, to := v.Type().Width(), from+t.Width()
	switch *fuel--; {
	case to > width || *fuel < 0:
		return ir.Value{}
	case v.Type() == t:
		return v
	case v.IsUndef():
		return e.m.Undef(t)
	case v.Kind() == ir.KindInt:
		return e.m.ConstBigInt(t, new(big.Int).Rsh(v.BigInt(), uint(from)))
	case !e.ours.Has(v.ID()):
		return ir.Value{}
	}
	i, zero := v.Instr(), e.m.Zero(t)
	switch x := i.Operand(0); v.Op() {
	case ir.OpZExt:
		if from >= x.Type().Width() {
			return zero
		}
		return e.bitField(x, from, t, fuel)
	case ir.OpLShr:
		by, _ := i.Operand(1).Uint()
		return e.bitField(x, from+by, t, fuel)
	case ir.OpShl:
		if by, _ := i.Operand(1).Uint(); from >= by {
			return e.bitField(x, from-by, t, fuel)
		} else if to <= by {
			return zero
		}
	case ir.OpAnd:
		if mask := e.bitField(i.Operand(1), from, t, fuel); mask == zero {
			return zero
		} else if mask == e.m.ConstInt(t, -1) {
			return e.bitField(x, from, t, fuel)
		}
	case ir.OpOr:
		if right := e.bitField(i.Operand(1), from, t, fuel); right == zero {
			return e.bitField(x, from, t, fuel)
		} else if !right.IsNil() && e.bitField(x, from, t, fuel) == zero {
			return right
		}
	}
	return ir.Value{}
}

func unsigned(v ir.Value) *big.Int {
	n := v.BigInt()
	if n.Sign() < 0 {
		n.Add(n, new(big.Int).Lsh(big.NewInt(1), uint(v.Type().Width())))
	}
	return n
}

func (e *emitter) foldBinary(op ir.Op, x, y ir.Value) ir.Value {
	t := x.Type()
	zero := e.m.Zero(t)
	switch {
	case x.IsPoison() || y.IsPoison():
		return e.m.Poison(t)
	case (op == ir.OpOr || op == ir.OpAdd) && x == zero:
		return y
	case (op == ir.OpOr || op == ir.OpAdd) && y == zero, op == ir.OpMul && y == e.m.ConstInt(t, 1):
		return x
	case x.Kind() != ir.KindInt || y.Kind() != ir.KindInt:
		return ir.Value{}
	}
	a, b := unsigned(x), unsigned(y)
	switch op {
	case ir.OpAdd:
		a.Add(a, b)
	case ir.OpMul:
		a.Mul(a, b)
	case ir.OpAnd:
		a.And(a, b)
	case ir.OpOr:
		a.Or(a, b)
	case ir.OpXor:
		a.Xor(a, b)
	case ir.OpShl:
		a.Lsh(a, uint(b.Uint64()))
	case ir.OpLShr:
		a.Rsh(a, uint(b.Uint64()))
	default:
		return ir.Value{}
	}
	return e.m.ConstBigInt(t, a)
}

// maxInsertions bounds a walk down a chain of insertions.
const maxInsertions = 64

// inserted looks through insertions for what an extractvalue or extractelement reads. If that is
// not found, it returns the innermost aggregate or vector that is known to hold it.
func inserted(extract ir.Instr) (v ir.Value, found bool) {
	v = extract.Operand(0)
	path, ok := pathOf(extract)
	for n := 0; ok && n < maxInsertions && v.Op() == insertion(extract.Op()); n++ {
		other, known := pathOf(v.Instr())
		common := min(len(path), len(other))
		if known && slices.Equal(path, other) {
			return v.Instr().Operand(1), true
		}
		if !known || slices.Equal(path[:common], other[:common]) {
			break
		}
		v = v.Instr().Operand(0)
	}
	element := v
	for n := 0; ok && n < len(path) && !element.IsNil(); n++ {
		element = element.Element(uint64(path[n]))
	}
	if ok && !element.IsNil() {
		return element, true
	}
	return v, false
}

// insertion returns the opcode that puts in what an extraction takes out.
func insertion(extraction ir.Op) ir.Op {
	switch extraction {
	case ir.OpExtractValue:
		return ir.OpInsertValue
	case ir.OpExtractElement:
		return ir.OpInsertElement
	}
	return ir.OpNone
}

// pathOf returns the constant position that an insertion or extraction names.
func pathOf(i ir.Instr) ([]uint32, bool) {
	if i.Op() == ir.OpExtractValue || i.Op() == ir.OpInsertValue {
		return i.Indices(), true
	}
	n, ok := i.Operand(i.NumOperands() - 1).Uint()
	return []uint32{uint32(n)}, ok && n < i.Operand(0).Type().Len()
}
