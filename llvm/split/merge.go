package split

import (
	"slices"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// A tenant is one of two allocas that may come to share memory.
type tenant struct {
	alloca  ir.Instr
	guest   bool
	size    uint64
	effects analysis.Effect // of all the uses that expose it
	starts  int
}

// merge moves an alloca, the guest, into the bytes of a host that it is copied from or to, and so
// makes the copy needless. As in register coalescing (Chaitin, 1982), they can share unless one is
// written, other than by a copy from the other, while the other is live.
//
// Only one of them may be seen by other code. That code could compare their addresses, and its
// type-based alias tags, which are out of reach, may give the same bytes two types.
//
//	call void @make(ptr sret %tmp)
//	memcpy(%pair + 8, %tmp, 200)     =>   call void @make(ptr sret %pair + 8)
func (p *Pass) merge(guest, host ir.Instr, offset int64) bool {
	l := &p.lives
	size, _ := analysis.AllocaSize(guest)
	hostSize, _ := analysis.AllocaSize(host)
	if offset < 0 || uint64(offset)+size > hostSize || host.Type() != guest.Type() || host.Has(ir.SwiftError) {
		return false
	}
	if g, h := p.slots.Get(guest.ID()), p.slots.Get(host.ID()); g.lost && h.lost || g.crowded || h.crowded {
		return false
	}
	l.events = l.events[:0]
	h, okHost := p.admit(host, false, uint64(offset), size)
	g, okGuest := p.admit(guest, true, 0, size)
	if !okHost || !okGuest || g.effects != 0 && h.effects != 0 {
		return false
	}
	if uint64(offset)%guest.Align() != 0 && !p.slicing.isPrivate() {
		return false
	}
	p.findLinks(guest, host, offset)
	seen := h
	if g.effects != 0 {
		seen = g
	}
	if !l.order(&p.cache) || !l.solve(guestLive|regionLive|hostLive) || !p.spreadExposure(seen) || p.interfere() {
		return false
	}
	if p.opts.Explain {
		p.planDissolved(guest)
	}
	// An address that is only compared keeps no bytes live, but must stay unlike those of other slots.
	marked := g.starts > 0 && h.starts > 0 && (seen.effects&(analysis.Keeps|analysis.KeepsAddress) != analysis.KeepsAddress || p.solveExposure(seen))
	p.share(g, h, uint64(offset), marked)
	return true
}

// admit slices an alloca and adds its events. The shared region is at an offset in it.
func (p *Pass) admit(alloca ir.Instr, guest bool, offset, size uint64) (t tenant, ok bool) {
	s := &p.slicing
	if s.build(alloca, untilMany); s.stopped() {
		p.slots.At(alloca.ID()).crowded = true
		return t, false
	}
	if s.size == toEnd || len(s.foldable)+len(s.inward)+len(s.hints)+len(s.dead) > 0 || !s.markersAreWhole() ||
		slices.ContainsFunc(s.slices, func(sl slice) bool { return sl.pin == remark.Volatile }) ||
		slices.ContainsFunc(s.list, func(r root) bool { return r.pin == remark.Volatile }) || s.fuel < 0 {
		return t, false
	}
	t = tenant{alloca: alloca, guest: guest, size: s.size}
	if len(s.compares) > 0 {
		t.effects = analysis.KeepsAddress
	}
	for _, e := range s.exposures {
		// Exception pads, bundles and many intrinsics need an alloca itself, or act on all of it.
		user := p.f.Instr(e.user)
		if op := user.Op(); op == ir.OpPhi || op.IsPad() || op.IsCall() && (int(e.operand) >= user.NumArgs() || user.Intrinsic() != ir.NotIntrinsic) {
			return t, false
		}
		t.effects |= e.effect
	}
	for _, id := range s.markers {
		if p.f.Instr(id).Intrinsic() == ir.LifetimeStart {
			t.starts++
		}
	}
	p.addEvents(guest, offset, size)
	return t, true
}

// addEvents adds the events of the alloca at hand.
func (p *Pass) addEvents(guest bool, offset, size uint64) {
	s, l := &p.slicing, &p.lives
	region, whole := regionLive, hostLive
	if guest {
		region, whole = guestLive, guestLive
	}
	add := func(id ir.ID, kind eventKind, begin, end uint64, certain bool) {
		e := event{instr: id, kind: kind, guest: guest, inRegion: begin < offset+size && offset < end}
		switch {
		case kind <= calls && e.inRegion:
			e.gen = region | whole
		case kind <= calls:
			e.gen = whole
		case certain && end-begin == s.size:
			e.kill = region | whole
		case certain && begin <= offset && offset+size <= end:
			e.kill = region
		}
		l.events = append(l.events, e)
	}
	kindOf := func(k sliceKind) eventKind {
		if k.reads() {
			return reads
		}
		return writes
	}
	for _, sl := range s.slices {
		add(sl.user, kindOf(sl.kind), sl.begin, sl.end, sl.pin == remark.None)
	}
	for _, access := range s.reached {
		add(access.user, kindOf(access.kind), s.list[access.root].begin, s.list[access.root].end, false)
	}
	for _, e := range s.exposures {
		if e.effect&(analysis.Writes|analysis.Discards) != 0 {
			add(e.user, calls, 0, s.size, false)
		} else {
			add(e.user, reads, 0, s.size, false)
		}
		if e.effect&(analysis.Keeps|analysis.KeepsAddress) != 0 {
			l.events[len(l.events)-1].gen |= exposed
		}
	}
	for _, u := range s.compares {
		l.events = append(l.events, event{instr: u.user, kind: reads, guest: guest, gen: exposed})
	}
	for _, id := range s.markers {
		if p.f.Instr(id).Intrinsic() == ir.LifetimeStart {
			add(id, starts, 0, s.size, true)
		} else {
			add(id, ends, 0, s.size, true)
		}
	}
}

// findLinks marks the copies whose two sides would be the same bytes.
func (p *Pass) findLinks(guest, host ir.Instr, offset int64) {
	for n := range p.lives.events {
		e := &p.lives.events[n]
		if i := p.f.Instr(e.instr); e.kind == writes && i.Op() == ir.OpCall && i.Operand(1).Type().IsPointer() {
			g, guestOffset := analysis.Base(i.Operand(0))
			h, hostOffset := analysis.Base(i.Operand(1))
			if !e.guest {
				g, guestOffset, h, hostOffset = h, hostOffset, g, guestOffset
			}
			if g == guest.Value && h == host.Value && hostOffset == offset+guestOffset {
				e.kind = links
			}
		}
	}
}

// solveExposure finds where others may use an address of a tenant that they have kept, and reports
// whether the fuel lasted. An address outlasts a lifetime, so in a loop this holds from the start.
func (p *Pass) solveExposure(t tenant) bool {
	l := &p.lives
	for n := range l.events {
		e := &l.events[n]
		if e.guest != t.guest || e.kind < starts {
			continue
		}
		e.kill |= exposed
		start := p.f.Instr(e.instr)
		earlier := func(o event) bool {
			return o.gen&exposed != 0 && o.kind < starts && !p.cache.Dominates(start, p.f.Instr(o.instr))
		}
		if e.kind == starts && (t.starts > 1 || p.cache.OnCycle(start.Block()) || slices.ContainsFunc(l.events, earlier)) {
			e.gen |= exposed
		}
	}
	return l.solve(exposed)
}

// spreadExposure counts a tenant as live wherever others may access it through a kept address. It
// reports whether the other tenant is safe from those accesses.
func (p *Pass) spreadExposure(t tenant) bool {
	if t.effects&analysis.Keeps == 0 {
		return true
	}
	if !p.solveExposure(t) {
		return false
	}
	l, live := &p.lives, regionLive|hostLive
	if t.guest {
		live = guestLive
	}
	for n := range l.events {
		if e := &l.events[n]; e.after&exposed != 0 {
			e.after |= live
		}
	}
	if t.effects&analysis.KeepsToWrite == 0 {
		return true
	}
	// While the other is live, nothing may write through the kept address.
	other := (guestLive | regionLive) &^ live
	return !l.mayChange(t.alloca.Value, other|exposed) && !slices.ContainsFunc(l.events, func(e event) bool {
		i, readsOther := p.f.Instr(e.instr), e.kind <= calls && e.guest != t.guest && e.inRegion
		if e.kind > writes || e.before&exposed == 0 || !readsOther && e.after&other == 0 {
			return false
		}
		// A write beside the region may also release another thread, or go through a choice of addresses.
		ptr, _ := analysis.Written(i)
		return mayWrite(i, t.alloca.Value) && (e.kind != writes || analysis.Object(ptr) != t.alloca.Value)
	})
}

// interfere reports whether a write to one tenant could destroy what the other needs.
func (p *Pass) interfere() bool {
	events := p.lives.events
	for n, e := range events {
		own, other := regionLive, guestLive
		if e.guest {
			own, other = other, own
		}
		switch {
		case !e.inRegion || e.kind == reads || e.kind == links || e.kind == ends:
			continue
		case e.kind == starts && e.after&own == 0:
			continue
		case e.after&other != 0:
			return true
		}
		// One instruction may read the other after it has written this one.
		for k := n - 1; k >= 0 && events[k].instr == e.instr; k-- {
			if events[k].guest != e.guest && events[k].inRegion {
				return true
			}
		}
	}
	return false
}

// share moves the guest, which is the alloca at hand, to an offset in the host.
func (p *Pass) share(g, h tenant, offset uint64, marked bool) {
	s, guest, host := &p.slicing, g.alloca, h.alloca
	host.SetAlign(max(host.Align(), layout.AlignAt(guest.Align(), offset)))
	if offset%guest.Align() != 0 {
		for _, sl := range s.slices {
			p.setAccessAlign(p.f.Instr(sl.user), int(sl.operand), layout.AlignAt(host.Align(), offset+sl.begin))
		}
	}
	if p.cache.Dominates(guest, host) {
		host.Detach()
		host.InsertBefore(guest)
		p.cache.Moved(host)
	}
	p.Before(guest)
	address := p.offset(host.Value, int64(offset), true)
	p.moveRecords(host, offset)
	p.mergeMarkers(g, h, address, offset, marked)
	for _, e := range p.lives.events {
		switch i := p.f.Instr(e.instr); {
		case i.IsErased():
		case e.kind == links:
			p.maybeDead(i.Operand(0))
			p.maybeDead(i.Operand(1))
			p.erase(i)
		default:
			forgetAliasing(i)
		}
	}
	guest.ReplaceAllUses(address)
	p.erase(guest)
}

// mergeMarkers gives the host a lifetime that covers both. A start is kept where the other tenant
// is dead, and an end where no access can follow. If that leaves an access with no start, or the
// slot is not to be marked, all go.
func (p *Pass) mergeMarkers(g, h tenant, address ir.Value, offset uint64, marked bool) {
	l := &p.lives
	keepsStart := func(e *event) bool {
		return e.guest && e.after&hostLive == 0 || !e.guest && e.after&guestLive == 0
	}
	for n := range l.events {
		if e := &l.events[n]; e.kind < starts {
			e.gen |= needed
		} else if e.kind == starts && keepsStart(e) {
			e.kill |= needed
		}
	}
	marked = marked && l.solve(needed) && l.entry&needed == 0
	for n := range l.events {
		e := &l.events[n]
		if e.kind < starts {
			continue
		}
		marker := p.f.Instr(e.instr)
		p.Before(marker)
		switch {
		case marked && (e.kind == starts && keepsStart(e) || e.kind == ends && e.after&(needed|exposed) == 0):
			if !repeatsEnd(marker, h.alloca) {
				p.mark(marker, h.alloca, h.size)
			}
		case e.kind == ends:
		case e.guest && e.after&guestLive != 0:
			p.undefine(address, g.size, layout.AlignAt(h.alloca.Align(), offset))
		case !e.guest && e.after&regionLive != 0:
			p.undefine(h.alloca.Value, h.size, h.alloca.Align())
		case !e.guest && e.after&hostLive != 0 && (h.starts > 1 || p.cache.OnCycle(marker.Block())):
			p.undefineAround(h, offset, offset+g.size)
		}
		p.erase(marker)
	}
}

// repeatsEnd reports whether a lifetime.end follows one of the alloca with only other ends between.
func repeatsEnd(marker, alloca ir.Instr) bool {
	for i, n := marker.Prev(), 0; n < 8 && marker.Intrinsic() == ir.LifetimeEnd && i.Intrinsic() == ir.LifetimeEnd; i, n = i.Prev(), n+1 {
		if i.Operand(i.NumArgs()-1) == alloca.Value {
			return true
		}
	}
	return false
}

// undefineAround makes the bytes of a tenant outside [begin, end) undefined.
func (p *Pass) undefineAround(t tenant, begin, end uint64) {
	if begin > 0 {
		p.undefine(t.alloca.Value, begin, t.alloca.Align())
	}
	if end < t.size {
		p.undefine(p.offset(t.alloca.Value, int64(end), true), t.size-end, layout.AlignAt(t.alloca.Align(), end))
	}
}
