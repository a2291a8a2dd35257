package split

import (
	"math/bits"
	"strings"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/ir"
)

// A span is the signed numbers lo, lo+step, ... hi. The step of a single number is 0.
type span struct{ lo, hi, step int64 }

// far stands for an unknown bound. It is beyond every alloca by more than the offsets added to it.
const far = 1 << 44

func point(n int64) span { return span{n, n, 0} }

func between(lo, hi int64) span {
	if lo == hi {
		return point(lo)
	}
	return span{lo, hi, 1}
}

// anyMultiple returns the numbers that differ from n by a multiple of step.
func anyMultiple(n, step int64) span {
	if step > small {
		step = gcd(step, small)
	}
	reach := far / step * step
	return span{n%step - reach, n%step + reach, step}
}

func (s span) isPoint() bool   { return s.lo == s.hi }
func (s span) isBounded() bool { return -maxSize < s.lo && s.hi < maxSize }

// isModest reports whether s is either well within far or unbounded, and so can be added to another.
func (s span) isModest() bool { return s.isBounded() || s.lo <= -far/2 && s.hi >= far/2 }

func (s span) add(t span) span {
	sum := span{s.lo + t.lo, s.hi + t.hi, gcd(s.step, t.step)}
	if !sum.isBounded() && !sum.isPoint() {
		return anyMultiple(sum.lo, sum.step)
	}
	return sum
}

func (s span) times(n int64) span {
	return span{min(s.lo*n, s.hi*n), max(s.lo*n, s.hi*n), s.step * max(n, -n)}
}

func (s span) union(t span) span {
	return span{min(s.lo, t.lo), max(s.hi, t.hi), gcd(gcd(s.step, t.step), s.lo-t.lo)}
}

// widened returns all that s can become when more of its steps are added in arithmetic that wraps.
func (s span) widened() span { return anyMultiple(s.lo, min(s.step&-s.step, 1<<12)) }

func (s span) fits(width uint64) bool {
	return analysis.SignExtend(s.lo, width) == s.lo && analysis.SignExtend(s.hi, width) == s.hi
}

// wrapped returns s as arithmetic of a width computes it.
func (s span) wrapped(width uint64) span {
	switch {
	case s.isPoint():
		return point(analysis.SignExtend(s.lo, width))
	case s.fits(width):
		return s
	}
	return s.widened()
}

// within returns the members of s from lo to hi, if there are any.
func (s span) within(lo, hi int64) (span, bool) {
	if s.hi < lo || hi < s.lo || hi < lo {
		return s, false
	}
	if s.lo < lo {
		s.lo += (lo - s.lo + s.step - 1) / s.step * s.step
	}
	if s.hi > hi {
		s.hi -= (s.hi - hi + s.step - 1) / s.step * s.step
	}
	if s.isPoint() {
		s.step = 0
	}
	return s, s.lo <= s.hi
}

func (s span) count() int64 { return (s.hi-s.lo)/max(s.step, 1) + 1 }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// offsetSpan returns the offsets that a getelementptr with run-time indices can add. The length of
// an array type is no bound: an index may reach the fields around it.
func offsetSpan(gep ir.Instr) (span, bool) {
	var sum span
	width := analysis.IndexBits(gep.Type())
	offset, ok := analysis.Terms(gep, func(index ir.Value, scale int64) {
		switch values := valueSpan(index, gep.Block()); {
		case scale == 0:
		case scale >= small:
			sum = anyMultiple(0, 1)
		case values.isSmall() && values.fits(width):
			sum = sum.add(values.times(scale))
		case gep.Has(ir.InBounds):
			sum = sum.add(anyMultiple(0, scale))
		default:
			sum = sum.add(span{0, scale, scale}.widened())
		}
	})
	if !ok || !point(offset).isBounded() {
		return sum, false
	}
	return sum.add(point(offset)), true
}

// small bounds the numbers that are multiplied, so that products stay within int64.
const small = 1 << 30

func (s span) isSmall() bool { return -small < s.lo && s.hi < small }

// valueSpan returns the values that an integer can have in a block, unless it is poison.
func valueSpan(v ir.Value, at ir.Block) span {
	r := ranger{fuel: 24, at: at}
	return r.of(v)
}

// maxEdges bounds the inputs of a phi, and the uses of a block, that a ranger looks at.
const maxEdges = 128

// A ranger looks at a bounded number of instructions, which also ends its way round a loop.
type ranger struct {
	fuel int
	at   ir.Block
	phi  ir.Instr // the innermost that is being merged
}

func (r *ranger) of(v ir.Value) span {
	if n, ok := v.Int(); ok && point(n).isBounded() {
		return point(n)
	}
	width := v.Type().Width()
	all := anyMultiple(0, 1)
	if width <= 30 {
		all = between(-1<<(width-1), 1<<(width-1)-1)
	}
	if r.fuel--; r.fuel < 0 {
		return all
	}
	s, ok := r.computed(v)
	if !ok || !s.isSmall() || !s.fits(width) {
		s = all
	}
	if limit, ok := r.limit(v); ok {
		if narrowed, ok := s.within(0, limit); ok {
			return narrowed
		}
	}
	return s
}

func (r *ranger) computed(v ir.Value) (span, bool) {
	if a := analysis.ValueAttrs(v).Get("range"); a != nil && len(a.Bounds) == 2 {
		return halfOpen(a.Bounds[0], a.Bounds[1])
	}
	switch i := v.Instr(); v.Op() {
	case ir.OpLoad:
		if bounds := i.Attachment(ir.MDRange).Node().Fields; len(bounds) == 2 {
			return halfOpen(bounds[0].Value, bounds[1].Value)
		}
	case ir.OpSExt, ir.OpTrunc:
		return r.of(i.Operand(0)), true
	case ir.OpZExt:
		s, width := r.of(i.Operand(0)), i.Operand(0).Type().Width()
		if s.lo >= 0 || width >= 30 {
			return s, s.lo >= 0
		}
		if s.hi < 0 {
			return s.add(point(1 << width)), true
		}
		return between(0, 1<<width-1), true
	case ir.OpSelect:
		return r.of(i.Operand(1)).union(r.of(i.Operand(2))), true
	case ir.OpPhi:
		return r.merged(i)
	case ir.OpCall:
		if f := i.CalledFunc(); f != nil && strings.HasPrefix(f.Name(), "llvm.umin.") && i.NumArgs() == 2 {
			return lesserBound(r.of(i.Operand(0)), r.of(i.Operand(1)))
		}
	default:
		if v.Op().IsBinary() {
			return binarySpan(v.Op(), r.of(i.Operand(0)), r.of(i.Operand(1)), v.Type().Width())
		}
	}
	return span{}, false
}

// merged takes each input of a phi as it is on its own edge: what holds where the index is used
// may be about a later round of a loop.
func (r *ranger) merged(phi ir.Instr) (s span, ok bool) {
	if phi.NumIncoming() > maxEdges {
		return s, false
	}
	if phi == r.phi { // a loop counter, which would only use up the fuel
		r.fuel = -1
		return s, false
	}
	at, outer := r.at, r.phi
	defer func() { r.at, r.phi = at, outer }()
	r.phi = phi
	for n := range phi.NumIncoming() {
		var v ir.Value
		v, r.at = phi.Incoming(n)
		if n == 0 {
			s = r.of(v)
		} else {
			s = s.union(r.of(v))
		}
		if !s.isSmall() || r.fuel < 0 {
			return s, false
		}
	}
	return s, phi.NumIncoming() > 0
}

func halfOpen(from, to ir.Value) (span, bool) {
	lo, okLo := from.Int()
	hi, okHi := to.Int()
	return between(lo, hi-1), okLo && okHi && lo < hi
}

// lesserBound bounds a result that is, unsigned, no more than either operand.
func lesserBound(x, y span) (span, bool) {
	if x.lo < 0 || y.lo >= 0 && y.hi < x.hi {
		x = y
	}
	return between(0, x.hi), x.lo >= 0
}

func binarySpan(op ir.Op, x, y span, width uint64) (span, bool) {
	both := x.isSmall() && y.isSmall()
	positive := both && x.lo >= 0 && y.lo >= 0
	if x.isPoint() && !y.isPoint() && (op == ir.OpMul || op == ir.OpAnd) {
		x, y = y, x
	}
	k, constant := y.lo, y.isPoint()
	switch {
	case op == ir.OpAdd:
		return x.add(y), both
	case op == ir.OpSub:
		return x.add(y.times(-1)), both
	case op == ir.OpMul && constant && both:
		return x.times(k), true
	case op == ir.OpShl && constant && both && uint64(k) < 30:
		return x.times(1 << k), true
	case op == ir.OpAnd && constant && x.isPoint():
		return point(x.lo & k), true
	case op == ir.OpAnd && constant && k > 0:
		return span{0, k, k & -k}, true
	case op == ir.OpAnd:
		return lesserBound(x, y)
	case (op == ir.OpOr || op == ir.OpXor) && positive:
		if op == ir.OpXor && constant && x.isPoint() {
			return point(x.lo ^ k), true
		}
		return between(0, 1<<bits.Len64(uint64(x.hi|y.hi))-1), true
	case (op == ir.OpLShr || op == ir.OpAShr) && constant && positive:
		return between(x.lo>>k, x.hi>>k), true
	case op == ir.OpLShr && constant && width-uint64(k) < 30:
		return between(0, 1<<(width-uint64(k))-1), true
	case (op == ir.OpUDiv || op == ir.OpSDiv) && constant && positive && k > 0:
		return between(x.lo/k, x.hi/k), true
	case y.lo > 0 && (op == ir.OpURem || op == ir.OpSRem && x.lo >= 0):
		return between(0, y.hi-1), true
	case y.lo > 0 && op == ir.OpSRem:
		return between(1-y.hi, y.hi-1), true
	}
	return span{}, false
}

// limit returns the unsigned bound that a branch just above the block puts on v, as a bounds check does.
func (r *ranger) limit(v ir.Value) (int64, bool) {
	block := r.at
	for range 4 {
		pred := solePred(block)
		if pred.IsNil() || v.Op() != ir.OpNone && v.Instr().Block() == block {
			break
		}
		if br := pred.Last(); br.Op() == ir.OpBr && br.Operand(0).Op() == ir.OpICmp {
			if test := br.Operand(0).Instr(); test.Operand(0) == v {
				k, ok := test.Operand(1).Int()
				switch taken, p := br.Operand(1) == block.Value, test.Predicate(); {
				case !ok || k < 0:
				case taken && p == ir.IntULT, !taken && p == ir.IntUGE:
					return k - 1, true
				case taken && p == ir.IntULE, !taken && p == ir.IntUGT:
					return k, true
				}
			}
		}
		block = pred
	}
	return 0, false
}

// solePred returns the block that the only edge into another comes from, if it can tell.
func solePred(block ir.Block) (pred ir.Block) {
	fuel := maxEdges // phis use the block too
	for u := range block.Uses() {
		isEdge := u.User().Op().IsTerminator()
		if fuel--; fuel < 0 || isEdge && !pred.IsNil() {
			return ir.Block{}
		}
		if isEdge {
			pred = u.User().Block()
		}
	}
	return pred
}
