package irgen

import (
	"math/big"
	"slices"

	"github.com/sroa/sroa/internal/interp"
	"github.com/sroa/sroa/llvm/ir"
)

func (g *generator) scalarType() *ir.Type {
	m := g.m
	switch {
	case g.sometimes(OddWidths, 16):
		return m.Primitive(ir.FP80Type)
	case g.sometimes(OddWidths, 3):
		return m.Int(pick[uint64](g, 1, 1, 1, 7, 12, 20, 24, 24, 33, 40, 48, 56, 96))
	case g.oneIn(5):
		return m.Primitive(pick(g, ir.FloatType, ir.FloatType, ir.FloatType, ir.DoubleType, ir.DoubleType, ir.HalfType))
	case g.oneIn(7):
		return g.ptr
	case g.oneIn(24):
		return m.Int(128)
	}
	return m.Int(pick[uint64](g, 8, 16, 32, 32, 64))
}

// leafType returns a scalar or a vector of up to 32 bytes.
func (g *generator) leafType() *ir.Type {
	t := g.scalarType()
	if !g.sometimes(Vectors, 3) || t.Bits() > 64 {
		return t
	}
	n := pick[uint64](g, 1, 2, 2, 2, 3, 4, 4, 4, 8)
	return g.m.Vector(min(n, 32/t.Size()), t)
}

// smallType returns a type that fits behind an argument.
func (g *generator) smallType() *ir.Type {
	for {
		if t := g.nestedType(2); t.Size() > 0 && t.Size() <= interp.ArgumentSize {
			return t
		}
	}
}

func (g *generator) nestedType(levels int) *ir.Type {
	switch {
	case levels == 0 || g.IntN(10) < 8-3*levels:
		return g.leafType()
	case g.sometimes(Punning, 6):
		return g.m.Array(pick[uint64](g, 3, 4, 7, 8, 12, 16, 24, 32), g.i8)
	case g.oneIn(3):
		return g.m.Array(pick[uint64](g, 0, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 8), g.nestedType(levels-1))
	}
	fields := make([]*ir.Type, 1+g.IntN(4))
	for n := range fields {
		fields[n] = g.nestedType(levels - 1)
	}
	if g.oneIn(8) {
		return g.m.PackedStruct(fields...)
	}
	return g.m.Struct(fields...)
}

func (g *generator) objectType() *ir.Type {
	switch t := pick(g, g.palette...); {
	case g.sometimes(Large, 2):
		return g.m.Struct(t, g.m.Array(pick[uint64](g, 20, 70, 300), g.i32), t)
	case g.oneIn(5):
		return g.smallType()
	default:
		return t
	}
}

func (g *generator) int(t *ir.Type, n uint64) ir.Value { return g.m.ConstInt(t, int64(n)) }

func (g *generator) constant(t *ir.Type) ir.Value {
	m := g.m
	switch {
	case g.sometimes(Undefined, 12):
		return pick(g, m.Poison(t), m.Undef(t))
	case t.IsPointer() || t.Size() == 0 || g.oneIn(12):
		return m.Zero(t)
	case t.IsInt() && t.Width() > 64:
		n := new(big.Int).SetUint64(g.Uint64())
		return m.ConstBigInt(t, n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(g.Uint64())))
	case t.IsInt():
		return g.int(t, g.Uint64())
	case t.Kind() == ir.FP80Type:
		return m.Const(&ir.Constant{Kind: ir.KindFloat, Type: t, Bits: g.Uint64() | 1<<63, High: 0x4000})
	case t.IsFloat():
		// Without its top two bits it is no NaN, whose bits need not survive.
		return m.Const(&ir.Constant{Kind: ir.KindFloat, Type: t, Bits: g.Uint64() >> (66 - t.Bits())})
	}
	elements := make([]ir.Value, t.Len())
	for n := range elements {
		elements[n] = g.constant(t.Member(uint64(n)))
	}
	if t.IsVector() && g.sometimes(Undefined, 3) {
		elements[g.IntN(len(elements))] = m.Poison(t.Elem())
	}
	return m.ConstAggregate(t, elements...)
}

// value returns something of type t, by preference one that was loaded earlier.
func (g *generator) value(t *ir.Type) ir.Value {
	for _, v := range slices.Backward(g.values) {
		switch have := v.Type(); {
		case g.oneIn(3):
		case have == t:
			return v
		case isPlain(have) && isPlain(t) && have.Bits() == t.Bits():
			return g.b.Cast(ir.OpBitCast, v, t)
		}
	}
	switch {
	case g.sometimes(Undefined, 5):
		return pick(g, g.m.Poison(t), g.m.Poison(t), g.m.Undef(t))
	case t.IsInt() && g.sometimes(Undefined, 4):
		return g.resize(g.f.Arg(argDoubtful), t)
	case t.IsInt() && g.oneIn(4):
		return g.resize(g.f.Arg(argBits), t)
	case t.IsPointer() && g.sometimes(HeldPointers, 2):
		return g.local().ptr
	case t.IsPointer() && g.oneIn(2):
		return g.f.Arg(g.IntN(argBits))
	case t.IsAggregate() && t.Len() > 0 && g.oneIn(3):
		n := g.Uint64N(t.Len())
		return g.b.InsertValue(g.constant(t), g.value(t.Member(n)), uint32(n))
	case t.IsVector() && g.oneIn(3):
		return g.b.InsertElement(g.constant(t), g.value(t.Elem()), g.int(g.i32, g.Uint64N(t.Len())))
	}
	return g.constant(t)
}

func isPlain(t *ir.Type) bool { return t.Scalar().IsInt() || t.Scalar().IsFloat() }

func (g *generator) resize(v ir.Value, t *ir.Type) ir.Value {
	switch from := v.Type().Width(); {
	case from > t.Width():
		return g.b.Cast(ir.OpTrunc, v, t)
	case from < t.Width():
		return g.b.Cast(ir.OpZExt, v, t)
	}
	return v
}

// unknown returns an i64 that is neither undef nor poison, and that may change within a loop.
func (g *generator) unknown() ir.Value {
	if g.nesting > 0 && g.oneIn(2) {
		return g.below(1 << 62)
	}
	return g.b.Binary(ir.OpLShr, g.f.Arg(argBits), g.int(g.i64, g.Uint64N(56)))
}

func (g *generator) condition() ir.Value {
	switch {
	case len(g.conditions) > 0 && g.oneIn(3):
		return pick(g, g.conditions...)
	case g.oneIn(24):
		return g.m.ConstBool(g.oneIn(2))
	}
	c := g.resize(g.unknown(), g.m.Int(1))
	g.conditions = append(g.conditions, c)
	return c
}

// never returns a condition that is false, though no pass can tell.
func (g *generator) never() ir.Value { return g.b.Compare(ir.IntNE, g.below(1), g.int(g.i64, 0)) }
