package interp

import (
	"math/big"

	"github.com/sroa/sroa/llvm/ir"
)

func (x *Machine) binary(op ir.Op, flags ir.Flags, left, right ir.Value) value {
	result, others, width := x.clone(x.eval(left)), x.eval(right), x.width(left.Type())
	for n := range result {
		a, b := result[n].blurred(width), others[n].blurred(width)
		if ir.OpUDiv <= op && op <= ir.OpSRem {
			x.require(!b.poison && !b.bits.isZero(), "a divisor may be zero")
		}
		switch {
		case a.poison || b.poison:
			result[n] = poison
		case op >= ir.OpAnd:
			result[n] = bitwise(op, flags, a, b)
		case op >= ir.OpShl:
			result[n] = shift(op, flags, a, b, width)
		case a.isDefined() && b.isDefined():
			result[n] = x.arithmetic(op, flags, a.bits, b.bits, width)
		case flags != 0:
			result[n] = poison
		default:
			result[n] = undef(width)
		}
	}
	return result
}

func bitwise(op ir.Op, flags ir.Flags, a, b lane) lane {
	var set, mayBeSet word
	switch op {
	case ir.OpAnd:
		set, mayBeSet = a.bits.and(b.bits), a.mayBeSet().and(b.mayBeSet())
	case ir.OpOr:
		if flags&ir.Disjoint != 0 && !a.mayBeSet().and(b.mayBeSet()).isZero() {
			return poison
		}
		set, mayBeSet = a.bits.or(b.bits), a.mayBeSet().or(b.mayBeSet())
	default:
		either := a.undef.or(b.undef)
		return lane{bits: a.bits.xor(b.bits).andNot(either), undef: either}
	}
	return lane{bits: set, undef: mayBeSet.andNot(set)}
}

func shift(op ir.Op, flags ir.Flags, a, amount lane, width uint64) lane {
	n := amount.bits.low
	if !amount.isDefined() || amount.bits != (word{low: n}) || n >= width {
		return poison
	}
	if op == ir.OpShl {
		if !fits(a, width, width-n, flags) {
			return poison
		}
		return lane{bits: a.bits.shl(n).and(ones(width)), undef: a.undef.shl(n).and(ones(width))}
	}
	if flags&ir.Exact != 0 && !a.mayBeSet().and(ones(n)).isZero() {
		return poison
	}
	a = lane{bits: a.bits.shr(n), undef: a.undef.shr(n)}
	if op == ir.OpAShr {
		a = lane{bits: a.bits.extend(width-n, width), undef: a.undef.extend(width-n, width)}
	}
	return a
}

// fits reports whether a surely keeps its value in fewer bits, in the senses that nuw and nsw ask.
func fits(a lane, from, to uint64, flags ir.Flags) bool {
	if flags&ir.NUW != 0 && !a.mayBeSet().shr(to).isZero() {
		return false
	}
	return flags&ir.NSW == 0 || from == to || a.undef.shr(to-1).isZero() && a.bits.and(ones(to)).extend(to, from) == a.bits
}

func (x *Machine) arithmetic(op ir.Op, flags ir.Flags, a, b word, width uint64) lane {
	exactly := func(signed bool) *big.Int {
		p, q := a.toBig(&x.x, width, signed), b.toBig(&x.y, width, signed)
		switch op {
		case ir.OpAdd:
			return x.z.Add(p, q)
		case ir.OpSub:
			return x.z.Sub(p, q)
		case ir.OpMul:
			return x.z.Mul(p, q)
		case ir.OpUDiv, ir.OpSDiv:
			return x.z.Quo(p, q)
		case ir.OpURem, ir.OpSRem:
			return x.z.Rem(p, q)
		}
		panic(x.unsupported(op.String()))
	}
	result := fromBig(exactly(op == ir.OpSDiv || op == ir.OpSRem), width)
	wraps := func(signed bool) bool { return exactly(signed).Cmp(result.toBig(&x.x, width, signed)) != 0 }
	x.require(op != ir.OpSDiv || !wraps(true), "a division overflows")
	if flags&ir.NUW != 0 && wraps(false) || flags&ir.NSW != 0 && wraps(true) ||
		flags&ir.Exact != 0 && x.arithmetic(ir.OpMul, 0, result, b, width).bits != a {
		return poison
	}
	return lane{bits: result}
}

func (x *Machine) compare(i ir.Instr) value {
	t, p := i.Operand(0).Type(), i.Predicate()
	result, others, width := x.clone(x.eval(i.Operand(0))), x.eval(i.Operand(1)), x.width(t)
	for n, a := range result {
		b := others[n]
		if !t.Scalar().IsPointer() || p > ir.IntNE {
			a, b = a.blurred(width), b.blurred(width)
		}
		switch {
		case a.poison || b.poison:
			result[n] = poison
		case !a.isDefined() || !b.isDefined():
			result[n] = undef(1)
		case x.holds(p, a.bits, b.bits, width):
			result[n] = number(1)
		default:
			result[n] = number(0)
		}
	}
	return result
}

func (x *Machine) holds(p ir.Predicate, a, b word, width uint64) bool {
	order := a.toBig(&x.x, width, p >= ir.IntSGT).Cmp(b.toBig(&x.y, width, p >= ir.IntSGT))
	switch p {
	case ir.IntEQ:
		return order == 0
	case ir.IntNE:
		return order != 0
	case ir.IntUGT, ir.IntSGT:
		return order > 0
	case ir.IntUGE, ir.IntSGE:
		return order >= 0
	case ir.IntULT, ir.IntSLT:
		return order < 0
	}
	return order <= 0
}

func (x *Machine) cast(op ir.Op, flags ir.Flags, v ir.Value, t *ir.Type) value {
	if op == ir.OpBitCast {
		return x.decode(t, x.encoded(v))
	}
	if ir.OpFPToUI <= op && op <= ir.OpFPExt {
		panic(x.unsupported(op.String()))
	}
	from, to := x.width(v.Type()), x.width(t)
	if from == to {
		return x.eval(v)
	}
	result := x.clone(x.eval(v))
	for n, a := range result {
		switch a = a.blurred(from); {
		case a.poison, op == ir.OpTrunc && !fits(a, from, to, flags), flags&ir.NNeg != 0 && a.mayBeSet().bit(from-1):
			result[n] = poison
		case op == ir.OpSExt:
			result[n] = lane{bits: a.bits.extend(from, to), undef: a.undef.extend(from, to)}
		default:
			result[n] = lane{bits: a.bits.and(ones(to)), undef: a.undef.and(ones(to))}
		}
	}
	return result
}

// gep computes an address one index at a time, as each step must keep the promises of the flags.
func (x *Machine) gep(flags ir.Flags, t *ir.Type, operands int, operand func(int) ir.Value) value {
	if operand(0).Type().IsVector() {
		panic(x.unsupported("getelementptr on vectors"))
	}
	p, width := x.eval(operand(0))[0], x.width(operand(0).Type())
	for n := 1; n < operands; n++ {
		bits := x.width(operand(n).Type())
		index := x.eval(operand(n))[0].blurred(bits)
		k := index.bits.extend(bits, 64).low
		step := k * t.Size()
		if n > 1 {
			step, t = t.Offset(k), t.Member(k)
		}
		switch from := p.bits.low; {
		case p.poison || index.poison:
			p = poison
		case step == 0 && index.isDefined():
		case !p.isDefined() || !index.isDefined():
			p = lane{undef: ones(width), poison: flags != 0}
		case flags&ir.NUW != 0 && int64(step) < 0, flags&ir.InBounds != 0 && !x.objectAt(from).spans(from, from+step):
			p = poison
		default:
			p.bits = word{low: from + step}.and(ones(width))
		}
	}
	return x.scalar(p)
}
