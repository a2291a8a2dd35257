package split

import (
	"slices"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/debuginfo"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// eliminateCopies removes the allocas that stay and are copied whole, where they can share the
// memory of the other side of the copy. It reports whether any went.
func (p *Pass) eliminateCopies() (changed bool) {
	if p.opts.SkipPromotion {
		return false
	}
	// A slot that has taken in another, or lost a reader, may go in the next round.
	for p.round = 0; p.round < 4; p.round++ {
		before := p.Stats.SlotsMerged + p.Stats.CopiesForwarded
		for _, id := range p.allocas {
			p.eliminate(p.f.Instr(id))
		}
		if p.Stats.SlotsMerged+p.Stats.CopiesForwarded == before {
			break
		}
		changed = true
	}
	return changed
}

// minChainSize is the size from which splitting each link of a chain of copies costs more than
// removing the links first.
const minChainSize = 1024

// collapseChains removes large allocas that only pass their bytes on, before anything is split.
func (p *Pass) collapseChains() {
	for _, id := range slices.Backward(p.queue) {
		alloca := p.f.Instr(id)
		if size, _ := analysis.AllocaSize(alloca); size >= minChainSize && !alloca.IsErased() && !p.opts.SkipPromotion {
			if p.slicing.build(alloca, untilEscape); len(p.slicing.slices) == 2 && p.slicing.isPrivate() {
				p.eliminate(alloca)
			}
		}
	}
}

// maxCandidates bounds the copies of one alloca that are tried.
const maxCandidates = 8

func (p *Pass) eliminate(alloca ir.Instr) {
	if alloca.IsErased() || alloca.Has(ir.SwiftError) || !analysis.IsStatic(alloca.Value) {
		return
	}
	size, _ := analysis.AllocaSize(alloca)
	candidates := make([]use, 0, maxCandidates)
	for u := range alloca.Uses() {
		if user := u.User(); user.Op() == ir.OpCall && u.Index() < 2 && len(candidates) < maxCandidates {
			if id := user.Intrinsic(); id == ir.Memcpy || id == ir.MemcpyInline || id == ir.Memmove {
				if length, _ := user.Operand(2).Uint(); length == size && size > 0 {
					candidates = append(candidates, use{user: user.ID(), operand: int32(u.Index())})
				}
			}
		}
	}
	// Liveness sees neither the way back from a longjmp nor what runs while a coroutine is suspended.
	if len(candidates) == 0 || p.f.Attrs.Has("presplitcoroutine") || p.cache.ReturnsTwice() {
		return
	}
	slices.SortStableFunc(candidates, func(a, b use) int { return int(a.operand - b.operand) })
	for _, c := range candidates {
		host, offset := analysis.Base(p.f.Instr(c.user).Operand(1 - int(c.operand)))
		if host != alloca.Value && analysis.IsStatic(host) && (p.isChanged(alloca.Value) || p.isChanged(host)) && p.merge(alloca, host.Instr(), offset) {
			p.Stats.SlotsMerged++
			p.change(host)
			return
		}
	}
	if p.isChanged(alloca.Value) && !p.slots.Get(alloca.ID()).lost && p.forward(alloca) {
		p.Stats.CopiesForwarded++
	}
}

// change has the alloca that ptr points into, if any, looked at again by every step.
func (p *Pass) change(ptr ir.Value) {
	if id := analysis.Object(ptr).ID(); p.slots.Has(id) {
		p.slots.At(id).changed = p.round + 1
		p.enqueue(id)
	}
}

func (p *Pass) isChanged(alloca ir.Value) bool { return p.slots.Get(alloca.ID()).changed >= p.round }

// isPrivate reports whether the slices are all that ever touches the alloca.
func (s *slicing) isPrivate() bool {
	return s.escape.cause == remark.None && len(s.exposures)+len(s.compares)+len(s.list)+len(s.inward)+len(s.foldable)+len(s.dead) == 0
}

// forward removes an alloca that is written once, whole, by a copy or a fill. Its readers go to the
// source of the copy, if nothing can change that in between.
//
//	memcpy(%tmp, %src, 200)
//	memcpy(%dst, %tmp, 200)   =>   memmove(%dst, %src, 200)
func (p *Pass) forward(alloca ir.Instr) bool {
	s, l := &p.slicing, &p.lives
	if s.build(alloca, untilEscape); !s.isPrivate() || !s.markersAreWhole() {
		return false
	}
	var origin ir.Instr
	for _, sl := range s.slices {
		if sl.pin != remark.None || sl.kind == load && len(s.irregular) > 0 || p.f.Instr(sl.user).Intrinsic() == ir.MemcpyInline {
			return false
		}
		if !sl.kind.reads() {
			if !origin.IsNil() || sl.kind != copyIn && sl.kind != fill || sl.end-sl.begin != s.size {
				return false
			}
			origin = p.f.Instr(sl.user)
		}
	}
	if origin.IsNil() || !p.sourceLasts(origin) {
		return false
	}
	// Every path to a reader passes the origin, so its operands are available there.
	if l.entry&guestLive != 0 || slices.ContainsFunc(l.events, func(e event) bool { return e.kind >= starts && e.after&guestLive != 0 }) {
		return false
	}
	if p.opts.Explain {
		p.planDissolved(alloca)
	}
	source := origin.Operand(1)
	for _, sl := range s.slices {
		if sl.kind.reads() {
			p.readFromOrigin(p.f.Instr(sl.user), sl, origin)
		}
	}
	p.describeForwarded(origin)
	p.dropHints()
	for _, id := range s.markers {
		p.erase(p.f.Instr(id))
	}
	p.erase(origin)
	for _, ptr := range slices.Backward(s.pointers) {
		p.erase(p.f.Instr(ptr.id))
	}
	p.change(source)
	return true
}

// sourceLasts reports whether what origin wrote can be had from its source while the alloca is live.
func (p *Pass) sourceLasts(origin ir.Instr) bool {
	s, l := &p.slicing, &p.lives
	l.events = l.events[:0]
	p.addEvents(true, 0, s.size)
	if !l.order(&p.cache) || !l.solve(guestLive) {
		return false
	}
	source := origin.Operand(1)
	if !source.Type().IsPointer() {
		return !slices.ContainsFunc(s.slices, func(sl slice) bool { return sl.kind == load })
	}
	object := analysis.Object(source)
	if object == s.alloca.Value {
		return false
	}
	changes := func(e event) bool {
		return e.kind == reads && e.after&guestLive != 0 && mayWrite(p.f.Instr(e.instr), object)
	}
	return analysis.Immutable(object) || !slices.ContainsFunc(l.events, changes) && !l.mayChange(object, guestLive)
}

func (p *Pass) readFromOrigin(reader ir.Instr, sl slice, origin ir.Instr) {
	p.Before(reader)
	source, size := origin.Operand(1), sl.end-sl.begin
	if sl.kind == copyOut {
		p.change(reader.Operand(0))
	}
	if !source.Type().IsPointer() {
		p.setAccessAlign(p.Memset(reader.Operand(0), source, p.length(size)), 0, accessAlign(reader, 0))
		p.erase(reader)
		return
	}
	from, align := p.offset(source, sl.offset, true), layout.AlignAt(accessAlign(origin, 1), sl.begin)
	if sl.kind == load {
		reader.ReplaceAllUses(p.load(reader.Type(), from, align).Value)
		p.erase(reader)
		return
	}
	transfer := p.Memmove
	if analysis.Distinct(analysis.Object(source), analysis.Object(reader.Operand(0))) || analysis.Immutable(analysis.Object(source)) {
		transfer = p.Memcpy
	}
	call := transfer(reader.Operand(0), from, p.length(size))
	p.setAccessAlign(call, 0, accessAlign(reader, 0))
	p.setAccessAlign(call, 1, align)
	call.SetAttachment(ir.MDAssignID, reader.Attachment(ir.MDAssignID))
	p.erase(reader)
}

// describeForwarded places the variables of the alloca in the source of its copy. That is right
// while the alloca is live; after a read that ends that, they are only shown if the source cannot change.
func (p *Pass) describeForwarded(origin ir.Instr) {
	source := origin.Operand(1)
	for _, u := range p.slicing.records {
		record := p.f.Instr(u.user)
		if record.IsErased() {
			continue
		}
		place, ok := debuginfo.Locate(record, int(u.operand))
		if place.Offset += u.offset; ok && source.Type().IsPointer() && place.Offset >= 0 {
			p.Before(origin)
			p.Loc = record.Loc()
			p.DbgValue(source, record.DebugVariable(), place.InMemory(ir.OpDbgValue))
			if !analysis.Immutable(analysis.Object(source)) {
				p.hideWhenChanged(origin, record, place.Fragment())
			}
		}
		if ok || record.Op() == ir.OpDbgDeclare {
			record.Erase()
		}
	}
}
