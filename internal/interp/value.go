package interp

import (
	"slices"

	"github.com/sroa/sroa/llvm/ir"
)

// A value is the scalars of a first-class value, in order.
type value []lane

// A lane is one scalar. Its bits are zero where they are undef, and above its width.
type lane struct {
	bits, undef word
	poison      bool
	local       bool // it is a whole address within a local, in the run of an input
}

var poison = lane{poison: true}

func number(n uint64) lane { return lane{bits: word{low: n}} }

func undef(width uint64) lane { return lane{undef: ones(width)} }

func (a *lane) isDefined() bool { return !a.poison && a.undef.isZero() }

// mayBeSet returns the bits that are one or undef.
func (a *lane) mayBeSet() word { return a.bits.or(a.undef) }

// blurred forgets the address of a local, which a pass need not keep.
func (a lane) blurred(width uint64) lane {
	if a.local {
		return undef(width)
	}
	return a
}

func countLanes(t *ir.Type) int {
	switch t.Kind() {
	case ir.VoidType:
		return 0
	case ir.VectorType, ir.ArrayType:
		return int(t.Len()) * countLanes(t.Elem())
	case ir.StructType:
		n := 0
		for _, field := range t.Fields() {
			n += countLanes(field)
		}
		return n
	}
	return 1
}

// newValue returns n lanes, every one of which the caller must set.
func (x *Machine) newValue(n int) value {
	at := len(x.lanes)
	x.lanes = slices.Grow(x.lanes, n)[:at+n]
	return x.lanes[at : at+n : at+n]
}

func (x *Machine) scalar(a lane) value { return append(x.newValue(1)[:0], a) }

func (x *Machine) clone(v value) value { return append(x.newValue(len(v))[:0], v...) }

// width returns the bits in a lane of a scalar or vector type.
func (x *Machine) width(t *ir.Type) uint64 {
	if t.IsScalableVector() {
		panic(x.unsupported("scalable vectors"))
	}
	return t.Scalar().Bits()
}

// build returns a value of type t whose lanes come from a function of their width.
func (x *Machine) build(t *ir.Type, next func(width uint64) lane) value {
	return x.appendLanes(x.newValue(countLanes(t))[:0], t, next)
}

func (x *Machine) appendLanes(v value, t *ir.Type, next func(uint64) lane) value {
	switch {
	case t.IsAggregate() || t.IsVector():
		for n := range t.Len() {
			v = x.appendLanes(v, t.Member(n), next)
		}
	case !t.IsVoid():
		v = append(v, next(x.width(t)))
	}
	return v
}

func (x *Machine) fill(t *ir.Type, a lane) value { return x.build(t, func(uint64) lane { return a }) }

func (x *Machine) eval(v ir.Value) value {
	if v.IsLocal() {
		return x.registers[v.ID()]
	}
	t := v.Type()
	if n, ok := v.Uint(); ok {
		return x.scalar(number(n))
	}
	switch v.Kind() {
	case ir.KindInt:
		return x.scalar(lane{bits: fromBig(v.BigInt(), x.width(t))})
	case ir.KindFloat:
		return x.scalar(lane{bits: word{low: v.Constant().High}.shl(64).or(word{low: v.Constant().Bits})})
	case ir.KindUndef:
		return x.build(t, undef)
	case ir.KindPoison:
		return x.fill(t, poison)
	case ir.KindZero:
		return x.fill(t, lane{})
	case ir.KindGlobal:
		return x.scalar(number(x.globals[v.Global()]))
	case ir.KindAggregate, ir.KindBytes, ir.KindSplat:
		whole := x.newValue(countLanes(t))[:0]
		for n := range t.Len() {
			whole = append(whole, x.eval(v.Element(n))...)
		}
		return whole
	}
	switch c := v.Constant(); {
	case c.Op.IsBinary():
		return x.binary(c.Op, c.Flags, c.Operands[0], c.Operands[1])
	case c.Op.IsCast():
		return x.cast(c.Op, c.Flags, c.Operands[0], t)
	case c.Op == ir.OpGEP:
		return x.gep(c.Flags, c.ElemType, len(c.Operands), func(n int) ir.Value { return c.Operands[n] })
	}
	panic(x.unsupported("this kind of constant"))
}

// defined returns a condition, a length or an address, for which undef and poison are undefined
// behaviour.
func (x *Machine) defined(v ir.Value) uint64 {
	a := &x.eval(v)[0]
	x.require(a.isDefined() && (!a.local || v.Type().IsPointer()), "a condition, length or address is undef or poison")
	return a.bits.low
}

// member runs an instruction that takes a vector or an aggregate apart, or puts one together.
func (x *Machine) member(i ir.Instr) value {
	whole := x.eval(i.Operand(0))
	first := 0
	switch i.Op() {
	case ir.OpShuffleVector:
		both := append(append(x.newValue(2 * len(whole))[:0], whole...), x.eval(i.Operand(1))...)
		result := x.clone(x.eval(i.Operand(2)))
		for n, index := range result {
			if result[n] = poison; index.isDefined() {
				result[n] = both[index.bits.low]
			}
		}
		return result
	case ir.OpExtractElement, ir.OpInsertElement:
		index := x.eval(i.Operand(i.NumOperands() - 1))[0]
		if !index.isDefined() || index.bits.low >= uint64(len(whole)) {
			return x.fill(i.Type(), poison)
		}
		first = int(index.bits.low)
	default:
		t := i.Operand(0).Type()
		for _, index := range i.Indices() {
			for n := range uint64(index) {
				first += countLanes(t.Member(n))
			}
			t = t.Member(uint64(index))
		}
	}
	if i.Op() == ir.OpExtractElement || i.Op() == ir.OpExtractValue {
		return whole[first:][:countLanes(i.Type())]
	}
	result := x.clone(whole)
	copy(result[first:], x.eval(i.Operand(1)))
	return result
}

func (x *Machine) choose(i ir.Instr) value {
	conditions, then, result := x.eval(i.Operand(0)), x.eval(i.Operand(1)), x.clone(x.eval(i.Operand(2)))
	for n := range result {
		switch c, a, b := &conditions[n%len(conditions)], &then[n], &result[n]; {
		case c.poison:
			*b = poison
		case !c.isDefined():
			x.require(x.side == Output, "the result depends on an undef condition")
			either := a.undef.or(b.undef).or(a.bits.xor(b.bits))
			*b = lane{bits: a.bits.andNot(either), undef: either, poison: a.poison || b.poison}
		case c.bits.low == 1:
			*b = *a
		}
	}
	return result
}

func (x *Machine) freeze(v ir.Value) value {
	rest := x.eval(v)
	return x.build(v.Type(), func(width uint64) lane {
		a := rest[0]
		if rest = rest[1:]; a.poison {
			a = undef(width)
		}
		if !a.isDefined() {
			x.require(x.side == Output, "the result depends on the choice of a freeze")
			a = lane{bits: a.bits.or(randomWord(&x.frozen, width).and(a.undef))}
		}
		return a
	})
}
