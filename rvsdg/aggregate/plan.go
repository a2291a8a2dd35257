package aggregate

// These are the terms on which each user of an address agrees to a split. Pointers have no types, so
// a use is judged by the bytes that it touches. The address of the whole is also that of the first
// element, and a user that needs no more than that is treated so.

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/rvsdg"
	"github.com/sroa/sroa/slot"
)

const (
	// maxCopy is the most bytes that one copy or load may make subslots for. Short arrays nested in
	// each other would otherwise multiply without bound. It also bounds the integers that bytes travel as.
	maxCopy = 1024
	// maxOffsets is how many different places in one slot may reach a port or a select. A pointer
	// that a loop advances would otherwise be followed step by step to the end of its element.
	maxOffsets = 64
)

// A role is what a user does with the address of a whole slot. Those from transferring on concern
// every element.
type role uint8

const (
	firstElement role = iota
	forwarding        // passes it on as a port of which that is the only value
	offsetting
	transferring // memset, memcpy or memmove
	wholeValue   // loads or stores the aggregate
	marking      // starts or ends its lifetime
	describing   // a debug record
)

func (s *splitter) roleOf(in rvsdg.Input, whole shape) role {
	n := in.Node()
	if !in.Port().IsNil() {
		for _, port := range forwards(in) {
			if !port.IsNil() && !s.isSlot.Get(port.ID()) {
				return firstElement
			}
		}
		return forwarding
	}
	if _, ok := offsetOf(n); ok {
		return offsetting
	}
	i := n.Instr()
	if _, ok := transferOf(in); ok {
		return transferring
	}
	switch t := accessOf(in); {
	case t == whole.t && isSimple(i) && whole.size <= maxCopy && t.Len() <= maxCopy:
		return wholeValue
	case isMarker(i) && i.NumBundles() == 0 && analysis.CoversAlloca(i, uint64(whole.size)):
		return marking
	case i.Op().IsDebug():
		return describing
	}
	return firstElement
}

// accessOf returns the type that is loaded or stored through an input, or nil.
func accessOf(in rvsdg.Input) *ir.Type {
	switch i := in.Node().Instr(); {
	case i.Op() == ir.OpLoad:
		return i.Type()
	case i.Op() == ir.OpStore && in.Index() == 1:
		return i.Operand(0).Type()
	}
	return nil
}

func isSimple(access ir.Instr) bool {
	return !access.Has(ir.Volatile) && access.Ordering() == ir.NotAtomic
}

func isMarker(i ir.Instr) bool {
	return i.Intrinsic() == ir.LifetimeStart || i.Intrinsic() == ir.LifetimeEnd
}

// A transfer is a memset, memcpy or memmove as one of its addresses sees it.
type transfer struct {
	kind     slot.Transfer
	length   int64 // or -1 if it is not known
	volatile bool
}

func transferOf(in rvsdg.Input) (t transfer, ok bool) {
	n := in.Node()
	switch i := n.Instr(); i.Intrinsic() {
	case ir.Memset, ir.MemsetInline:
		t.kind = slot.Fill
	case ir.Memcpy, ir.MemcpyInline, ir.Memmove:
		t.kind = [...]slot.Transfer{slot.CopyIn, slot.CopyOut}[in.Index()&1]
	default:
		return t, false
	}
	length, known := n.Input(2).Origin().Const().Uint()
	if t.length = int64(length); !known || t.length < 0 {
		t.length = -1
	}
	flag, known := n.Input(3).Origin().Const().Uint()
	t.volatile = !known || flag != 0
	return t, in.Index() < 2 && n.Instr().NumBundles() == 0
}

// otherSide returns the other address of a copy, or the byte of a fill.
func otherSide(in rvsdg.Input) rvsdg.Input { return in.Node().Input(1 - in.Index()) }

func (s *splitter) CanRewire(u use, d destructurable, p *plan) remark.Cause {
	in, e := s.input(u), elementsOf(d)
	role := s.roleOf(in, d.Elem)
	if role != forwarding && !s.afford(in, role, e.Len()) {
		return remark.TooCostly
	}
	switch role {
	case firstElement:
		index, _, ok := e.Locate(0, 1)
		if !ok {
			return remark.MixedTypes
		}
		p.Use(index)
		return s.StaysWithin(u, span{Ptr: d.Ptr, Elem: element(d, index).from(0)}, p)
	case forwarding:
		for _, port := range forwards(in) {
			if !port.IsNil() {
				p.Alias(port)
			}
		}
	case offsetting:
		offset, _ := offsetOf(u.Op)
		if offset == 0 {
			p.Alias(u.Op.Output(0))
			break
		}
		index, rest, ok := e.Locate(offset, 1)
		if !ok {
			return remark.MixedTypes
		}
		p.Use(index)
		p.Within(span{Ptr: u.Op.Output(0), Elem: element(d, index).from(rest.Offset)})
	case transferring:
		return s.planTransfer(in, e, p)
	case wholeValue:
		for index := range e.Len() {
			if u.Op.Instr().Op() == ir.OpLoad && e.Extent(index).Size > 0 {
				p.Use(index)
			}
		}
	}
	return remark.None
}

func (s *splitter) planTransfer(in rvsdg.Input, e *elements, p *plan) remark.Cause {
	t, _ := transferOf(in)
	other := otherSide(in).Origin()
	switch {
	case t.volatile:
		return remark.Volatile
	case t.length < 0:
		return remark.RuntimeLength
	case t.kind == slot.CopyOut && t.length > maxCopy:
		return remark.TooCostly
	case s.isSlot.Get(other.ID()), in.Node().Instr().Intrinsic() == ir.Memmove && !s.isElsewhere(other):
		return remark.MixedTypes // one piece could overwrite what a later one is to read
	}
	return slot.PlanTransfer(p, &e.Bytes, t.kind, t.length)
}

// isElsewhere reports whether an address is plainly not into the slot being split. Only ports, selects
// and address arithmetic can lead there: anything else that is given its address blocks the split.
func (s *splitter) isElsewhere(o rvsdg.Output) bool {
	const steps = 64
	for range steps {
		n := o.Node()
		switch {
		case o.IsRouted():
			o = o.Input().Origin()
		case n.Kind() == rvsdg.Gamma || n.Kind() == rvsdg.Theta || s.isSlot.Get(o.ID()):
			return false
		case n.Kind() != rvsdg.Instr:
			return true
		case n.Instr().Op() == ir.OpGEP || n.Instr().Op() == ir.OpBitCast:
			o = n.Input(0).Origin()
		default:
			return n.Instr().Op() != ir.OpSelect
		}
	}
	return false
}

func (s *splitter) StaysWithin(u use, part span, p *plan) remark.Cause {
	in, i, room := s.input(u), u.Op.Instr(), part.Elem
	if !in.Port().IsNil() {
		for _, port := range forwards(in) {
			// A port that is the slot has its own uses rewired.
			if !port.IsNil() && !s.isSlot.Get(port.ID()) && !s.passOn(port, room, p) {
				return remark.PointerMerge
			}
		}
		return remark.None
	}
	if t := accessOf(in); t != nil {
		if t.IsScalable() {
			return remark.MixedTypes
		}
		return room.holds(t.StoreSize(), i.Align())
	}
	if t, ok := transferOf(in); ok {
		if t.length < 0 {
			return remark.RuntimeLength
		}
		attrs, size := i.ArgAttrs(in.Index()), uint64(t.length)
		for _, name := range [...]string{"dereferenceable", "dereferenceable_or_null"} {
			if a := attrs.Get(name); a != nil {
				size = max(size, a.Int)
			}
		}
		return room.holds(size, analysis.AlignAttr(attrs))
	}
	switch op := i.Op(); {
	case op == ir.OpGEP || op == ir.OpBitCast:
		offset, ok := offsetOf(u.Op)
		if !ok {
			return remark.RuntimeIndex // even an index that is in bounds may reach the next element
		}
		if offset < 0 || offset > room.size || stepsBack(i) {
			return remark.MixedTypes
		}
		p.Within(span{Ptr: u.Op.Output(0), Elem: room.from(offset)})
	case op == ir.OpSelect:
		if !s.passOn(u.Op.Output(0), room, p) {
			return remark.PointerMerge
		}
	case op == ir.OpStore:
		return remark.AddressStored
	case op == ir.OpCall:
		return remark.Passed
	case !op.IsDebug():
		return remark.AddressUsed
	}
	return remark.None
}

// passOn requires that an output which may be an address in room stay in it.
func (s *splitter) passOn(o rvsdg.Output, room shape, p *plan) bool {
	p.Within(span{Ptr: o, Elem: room})
	if last := s.visits.Get(o.ID()); last.room != room {
		s.visits.Set(o.ID(), visit{room, last.count + 1})
	}
	return s.visits.Get(o.ID()).count <= maxOffsets
}

// holds returns remark.None if an access fits in s, and promises no more alignment than s will have.
func (s shape) holds(size, align uint64) remark.Cause {
	if size > uint64(s.size) || align > s.align {
		return remark.MixedTypes
	}
	return remark.None
}

// stepsBack reports whether a getelementptr has a negative index, and so may leave its element on
// the way to an address inside it. That would be poison once the element is an alloca.
func stepsBack(gep ir.Instr) bool {
	for _, v := range gep.Operands() {
		if n, _ := v.Int(); n < 0 {
			return true
		}
	}
	return false
}
