package aggregate

// Rewiring makes each user of a slot use the subslots, whose addresses are routed to it afresh. The
// ports that carried the old address are left without users, for pruning.

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/debuginfo"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
	"github.com/sroa/sroa/slot"
)

func (s *splitter) Rewire(u use, d destructurable, subs *subslots) {
	n, in, e := u.Op, s.input(u), elementsOf(d)
	if n.Kind() == rvsdg.Removed { // a debug record that names the slot twice
		return
	}
	switch s.roleOf(in, d.Elem) {
	case forwarding:
		return
	case firstElement:
		index, _, _ := e.Locate(0, 1)
		in.SetOrigin(in.Region().Route(subs.At(index).Ptr))
		return
	case offsetting:
		s.begin(n)
		if offset, _ := offsetOf(n); offset != 0 {
			index, rest, _ := e.Locate(offset, 1)
			n.Output(0).Divert(s.offset(s.here(subs.At(index).Ptr), rest.Offset))
		}
	case transferring:
		s.begin(n)
		s.splitTransfer(in, e, subs)
	case wholeValue:
		s.begin(n)
		s.splitValue(d, subs)
	case marking:
		s.begin(n)
		for _, sub := range subs.All() {
			if ptr, callee := s.here(sub.Ptr), s.operand(n.Instr().NumArgs()); in.Index() == 0 {
				s.clone(ptr, callee)
			} else {
				s.clone(s.integer(n.Instr().Operand(0).Type(), int64(sub.Elem.t.Size())), ptr, callee)
			}
		}
	case describing:
		s.begin(n)
		if !s.splitRecord(in, d, subs) {
			in.SetOrigin(rvsdg.Output{})
			return
		}
	}
	s.replace()
}

// splitTransfer makes one call for each subslot. They stay calls until the scalars have their types.
func (s *splitter) splitTransfer(in rvsdg.Input, e *elements, subs *subslots) {
	t, _ := transferOf(in)
	call, mine, theirs := s.old.Instr(), in.Index(), otherSide(in).Index()
	aligned := func(align uint64) *ir.AttrSet { return s.m.AttrSet(ir.Attr{Name: "align", Int: align}) }
	s.pieces = slot.AppendPieces(s.pieces[:0], &e.Bytes, subs, t.length)
	for _, piece := range s.pieces {
		origins := [...]rvsdg.Output{2: s.integer(call.Operand(2).Type(), piece.Size), s.operand(3), s.operand(4)}
		origins[mine], origins[theirs] = s.here(piece.Ptr), s.operand(theirs)
		if t.kind != slot.Fill {
			origins[theirs] = s.offset(origins[theirs], piece.Offset)
		}
		part := s.clone(origins[:]...).Instr()
		part.SetArgAttrs(mine, aligned(piece.Elem.align))
		if t.kind != slot.Fill {
			part.SetArgAttrs(theirs, aligned(layout.AlignAt(analysis.AlignAttr(call.ArgAttrs(theirs)), uint64(piece.Offset))))
		}
		part.SetArgAttrs(2, nil) // a range need not hold of the new length
		part.SetAttachment(ir.MDTBAA, ir.Metadata{})
		part.SetAttachment(ir.MDTBAAStruct, ir.Metadata{})
	}
}

// splitValue loads or stores an aggregate one element at a time.
func (s *splitter) splitValue(d destructurable, subs *subslots) {
	if s.old.Instr().Op() == ir.OpLoad {
		whole := s.g.Const(s.m.Poison(d.Elem.t))
		for index := range d.Len() {
			if elementsOf(d).Extent(index).Size > 0 {
				sub := subs.At(index)
				whole = s.compute(ir.OpInsertValue, d.Elem.t, whole, s.load(sub.Elem.t, s.here(sub.Ptr), sub.Elem.align))
				whole.Node().Instr().SetIndices(uint32(index))
			}
		}
		s.old.Output(0).Divert(whole)
		return
	}
	for index, sub := range subs.All() {
		part := s.g.Const(s.m.Undef(sub.Elem.t)) // which is what a store leaves in padding
		if index >= 0 {
			part = s.compute(ir.OpExtractValue, sub.Elem.t, s.operand(0))
			part.Node().Instr().SetIndices(uint32(index))
		}
		s.store(part, s.here(sub.Ptr), sub.Elem.align)
	}
}

// splitRecord describes the fragment of a variable that each subslot holds. It fails if the record
// is about the address itself, which will no longer exist.
func (s *splitter) splitRecord(in rvsdg.Input, d destructurable, subs *subslots) bool {
	record := s.old.Instr()
	place, ok := debuginfo.Locate(record, in.Index())
	if !ok {
		return false
	}
	bits := place.Measure(uint64(d.Elem.size))
	for index, sub := range subs.All() {
		extent := elementsOf(d).Extent(index)
		part, whole, ok := place.Narrow(bits, uint64(extent.Offset), uint64(extent.End()))
		if !ok || index < 0 {
			continue
		}
		variable, address := s.operand(0), s.here(sub.Ptr)
		if record.Op() != ir.OpDbgAssign {
			s.clone(variable, s.g.Const(part.InMemory(record.Op()).Value), address)
			continue
		}
		// The value is that of the whole fragment, and may itself be the address of the slot.
		first := record.FirstDebugLocation()
		expression, value := part.Fragment(), s.g.Const(s.m.Poison(s.m.Int(1)))
		if whole && !record.Has(ir.ArgList) && !s.isSlot.Get(s.operand(first).ID()) {
			expression, value = record.DebugExpression(), s.operand(first)
		}
		id, _, _ := record.DebugAssignment()
		n := s.clone(variable, s.g.Const(expression.Value), s.g.Const(id.Value), address, s.g.Const(part.Address().Value), value)
		n.Instr().SetFlags(record.Flags() &^ ir.ArgList)
	}
	return true
}
