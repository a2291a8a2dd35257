package aggregate

// Splitting alone only multiplies allocas: mem2reg takes none that a memcpy touches or that is
// accessed as two types. So each new scalar whose every use covers it whole gets one type, and only
// loads and stores of that:
//
//	memset(%x, 0, 8)                     store ptr null, ptr %x
//	%d = load double, ptr %x      =>     %p = load ptr, ptr %x
//	%q = load ptr, ptr %x                %d = bitcast (ptrtoint %p)

import (
	"bytes"
	"math/big"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
	"github.com/sroa/sroa/slot"
)

// unifyScalars leaves for last the scalars that are only copied, so that they take the types of
// those that they are copied to and from.
func (s *splitter) unifyScalars() {
	later := s.scalars[:0]
	for _, alloca := range s.scalars {
		if !s.unify(alloca, false) {
			later = append(later, alloca)
		}
	}
	for _, alloca := range later {
		s.unify(alloca, true)
	}
}

// unify rewrites the uses of a scalar if it can. It returns false to be tried again as the last resort.
func (s *splitter) unify(alloca rvsdg.Node, lastResort bool) bool {
	declared := alloca.Instr().ElemType()
	size := declared.StoreSize()
	if size > maxCopy || s.exhausted() || !s.findAccesses(alloca, size) {
		return true
	}
	var t *ir.Type
	transfers := false
	for _, in := range s.accesses {
		switch other := accessOf(in); {
		case other == nil:
			transfers = true
		case t == nil:
			t = other
		default:
			if t = commonType(t, other); t == nil {
				return true
			}
		}
	}
	switch {
	case t == nil && !lastResort:
		return false
	case t == nil && (!transfers || declared.IsPointer() || declared.IsVector()):
		t = declared
	case t == nil:
		t = s.m.Int(8 * size) // and not a float, which x87 code would not copy bit for bit
	}
	// A copy of a non-integral pointer must not pass through an integer, even if only that is read.
	nonIntegral := declared.Scalar().IsPointer() && !isBytes(declared.Scalar())
	if t.IsAggregate() || transfers && (nonIntegral || !isBytes(t)) {
		return true
	}

	alloca.Instr().SetElemType(t)
	for _, in := range s.accesses {
		s.rewriteAccess(in, alloca.Output(0), t)
	}
	return true
}

// findAccesses lists the loads, stores and transfers of a scalar, if all its uses are such and
// cover it, or are markers and debug records.
func (s *splitter) findAccesses(alloca rvsdg.Node, size uint64) bool {
	s.trace(alloca.Output(0))
	if len(s.others) > 0 {
		return false
	}
	s.accesses = s.accesses[:0]
	for _, address := range s.reached {
		for in := range address.Users() {
			i := in.Node().Instr()
			transfer, isTransfer := transferOf(in)
			switch t := accessOf(in); {
			case t != nil && isSimple(i) && t.StoreSize() == size:
			case isTransfer && !transfer.volatile && transfer.length == int64(size) && !s.isSlot.Get(otherSide(in).Origin().ID()):
			case s.isSlot.Get(forwards(in)[0].ID()) || isMarker(i) || i.Op().IsDebug():
				continue
			default:
				return false
			}
			s.accesses = append(s.accesses, in)
		}
	}
	return true
}

// isBytes reports whether a value of type t is exactly its bytes, and converts to others that are.
func isBytes(t *ir.Type) bool {
	if t.IsPointer() {
		return !t.Module().Layout().Pointer(t.AddrSpace()).NonIntegral && t.Bits()%8 == 0
	}
	lane := t.Scalar()
	return (lane.IsInt() || lane.IsFloat() && lane.Kind() != ir.PPCFP128Type) && lane.Bits()%8 == 0 && !t.IsScalable()
}

// commonType returns which of two types of one size can hold the values of both, or nil. Only a
// pointer keeps provenance, and only a vector keeps the poison of one lane from the others.
func commonType(a, b *ir.Type) *ir.Type {
	particular := func(t *ir.Type) bool { return t.IsPointer() || t.IsVector() }
	switch {
	case a == b:
		return a
	case !isBytes(a) || !isBytes(b) || particular(a) && particular(b):
		return nil
	case particular(b) || b.IsInt() && !particular(a):
		return b
	}
	return a
}

func (s *splitter) rewriteAccess(in rvsdg.Input, address rvsdg.Output, t *ir.Type) {
	n, align := in.Node(), address.Node().Instr().Align()
	address = in.Region().Route(address)
	if accessOf(in) == t {
		in.SetOrigin(address)
		return
	}
	s.begin(n)
	i := n.Instr()
	switch transfer, _ := transferOf(in); {
	case i.Op() == ir.OpLoad:
		n.Output(0).Divert(s.convert(s.load(t, address, align), i.Type()))
	case i.Op() == ir.OpStore:
		s.store(s.convert(s.operand(0), t), address, align)
	case transfer.kind == slot.Fill:
		s.store(s.splat(s.operand(1), t), address, align)
	case transfer.kind == slot.CopyIn:
		s.store(s.load(t, s.operand(1), analysis.AlignAttr(i.ArgAttrs(1))), address, align)
	default:
		s.store(s.load(t, address, align), s.operand(0), analysis.AlignAttr(i.ArgAttrs(0)))
	}
	s.replace()
}

// convert returns the value of type t that has the bytes of v.
func (e *editor) convert(v rvsdg.Output, t *ir.Type) rvsdg.Output {
	from, integer := v.Type().LLVM, e.m.Int(t.Bits())
	switch {
	case from == t:
		return v
	case from.IsPointer():
		if v = e.compute(ir.OpPtrToInt, integer, v); t == integer {
			return v
		}
	case t.IsPointer():
		if from != integer {
			// Without the freeze, LLVM 22's fast instruction selector for x86 takes the floating-point
			// register for the address.
			v = e.compute(ir.OpFreeze, integer, e.compute(ir.OpBitCast, integer, v))
		}
		return e.compute(ir.OpIntToPtr, t, v)
	}
	return e.compute(ir.OpBitCast, t, v)
}

// splat returns the value of type t that has b in every byte.
func (e *editor) splat(b rvsdg.Output, t *ir.Type) rvsdg.Output {
	integer := e.m.Int(t.Bits())
	repeated := func(b byte) rvsdg.Output {
		return e.g.Const(e.m.ConstBigInt(integer, new(big.Int).SetBytes(bytes.Repeat([]byte{b}, int(t.StoreSize())))))
	}
	switch n, known := b.Const().Uint(); {
	case known && n == 0:
		return e.g.Const(e.m.Zero(t))
	case known:
		b = repeated(byte(n))
	case t.Bits() > 8:
		b = e.compute(ir.OpMul, integer, e.compute(ir.OpZExt, integer, b), repeated(1))
	}
	return e.convert(b, t)
}
