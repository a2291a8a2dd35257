package split

import (
	"slices"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// ranges is a set of bytes.
type ranges [][2]uint64

func (r *ranges) add(begin, end uint64) { *r = append(*r, [2]uint64{begin, end}) }

// seal readies r for overlaps.
func (r *ranges) seal() {
	slices.SortFunc(*r, func(a, b [2]uint64) int { return slices.Compare(a[:], b[:]) })
	for n := 1; n < len(*r); n++ {
		(*r)[n][1] = max((*r)[n][1], (*r)[n-1][1])
	}
}

func (r ranges) overlaps(begin, end uint64) bool {
	before, _ := slices.BinarySearchFunc(r, end, func(a [2]uint64, end uint64) int { return int(int64(a[0] - end)) })
	return before > 0 && r[before-1][1] > begin
}

// forwardPastReaders serves the loads of an alloca from its stores, when it stays only because
// calls read it. Loads of bytes that are copied in would only move, and are left.
func (p *Pass) forwardPastReaders() {
	s := &p.slicing
	if p.opts.SkipPromotion || !slices.ContainsFunc(s.slices, func(sl slice) bool { return sl.kind == load }) {
		return
	}
	var unknown, wanted ranges
	for _, access := range s.reached {
		if !access.kind.reads() {
			unknown.add(s.list[access.root].begin, s.list[access.root].end)
		}
	}
	for _, sl := range s.slices {
		// A shadow must be sure to be promoted, or it would only add to the stack.
		if sl.pin != remark.None || sl.kind == copyIn || sl.kind.typed() && !p.shadowable(s.typeOf(sl)) {
			unknown.add(sl.begin, sl.end)
		}
	}
	unknown.seal()
	var loads []slice
	for _, sl := range s.slices {
		if sl.kind == load && !unknown.overlaps(sl.begin, sl.end) {
			loads = append(loads, sl)
			wanted.add(sl.begin, sl.end)
		}
	}
	if wanted.seal(); len(loads) > 0 {
		p.shadow(loads, wanted)
	}
}

// shadowable reports whether accesses of type t never keep a slot in memory. Non-integral pointers
// do if they meet another type or a fill.
func (p *Pass) shadowable(t *ir.Type) bool {
	ok := !t.IsAggregate() || isExpandable(t)
	if ok {
		leaves(t, nil, 0, func(leaf *ir.Type, _ []uint32, _ uint64) { ok = ok && isBits(leaf) })
	}
	return ok
}

// shadow moves loads to a new alloca, and repeats there each store and fill of the bytes that they read.
func (p *Pass) shadow(loads []slice, wanted ranges) {
	s := &p.slicing
	shadow := p.newAlloca(s.alloca, allocatedType(s.alloca), s.alloca.Align(), true)
	p.enqueue(shadow.ID())
	at := func(sl slice) (ir.Value, uint64) {
		p.Before(p.f.Instr(sl.user))
		return p.offset(shadow.Value, sl.offset, true), layout.AlignAt(shadow.Align(), sl.begin)
	}
	for _, sl := range s.slices {
		if user := p.f.Instr(sl.user); !sl.kind.reads() && wanted.overlaps(sl.begin, sl.end) {
			if ptr, align := at(sl); sl.kind == store {
				p.store(user.Operand(0), ptr, align)
			} else {
				p.Memset(ptr, user.Operand(1), p.length(sl.end-sl.begin))
			}
		}
	}
	whole := s.markersAreWhole()
	for _, id := range s.markers {
		if marker := p.f.Instr(id); whole && marker.Intrinsic() == ir.LifetimeStart {
			p.Before(marker)
			p.mark(marker, shadow, s.size)
		}
	}
	for _, sl := range loads {
		load := p.f.Instr(sl.user)
		p.maybeDead(load.Pointer())
		ptr, _ := at(sl)
		load.SetOperand(0, ptr)
	}
}

// unstoreAddress handles an alloca that holds its own address, as an object with inline storage
// does. If the pointers that come back out are only used for accesses, and none of those touches
// the fields that hold them, then all accesses of the fields are known and they can be promoted.
// It reports whether it has done that, and otherwise records an escape.
func (p *Pass) unstoreAddress() bool {
	s := &p.slicing
	if len(s.inward) == 0 {
		return false
	}
	loads, fields, ok := s.followStoredAddresses()
	if !ok || p.opts.SkipPromotion {
		s.escape = obstacle{remark.AddressStored, s.inward[0].user}
		return false
	}
	if len(loads) > 0 {
		p.shadow(loads, fields)
	}
	for _, u := range s.inward {
		store := p.f.Instr(u.user)
		store.SetOperand(0, p.m.Poison(store.Operand(0).Type()))
	}
	return true
}

// maxInward bounds the stores of its own address in one alloca, each of which is followed from every load.
const maxInward = 16

func (s *slicing) followStoredAddresses() (loads []slice, fields ranges, ok bool) {
	if len(s.inward) > maxInward || s.loan.cause != remark.None || s.alloca.Block() != s.alloca.Func().Entry() {
		return nil, nil, false
	}
	for _, u := range s.inward {
		store := s.instr(u.user)
		t := store.Operand(0).Type()
		_, offset := analysis.Base(store.Pointer())
		begin, end := uint64(offset), uint64(offset)+t.StoreSize()
		first := !slices.Contains(fields, [2]uint64{begin, end})
		fields.add(begin, end)
		for _, sl := range s.slices {
			if sl.end <= begin || end <= sl.begin {
				continue
			}
			if sl.pin != remark.None || sl.kind.isCopy() || sl.kind.typed() && (sl.begin != begin || s.typeOf(sl) != t) || !isBits(t) {
				return nil, nil, false
			}
			if sl.kind == load {
				if first {
					loads = append(loads, sl)
				}
				s.derive(sl.use, pointer{root: exact}, point(u.offset), false)
				s.follow(int32(len(s.list)) - 1)
			}
		}
	}
	fields.seal()
	for _, r := range s.list {
		if r.begin < r.end && fields.overlaps(r.begin, r.end) {
			return nil, nil, false
		}
	}
	return loads, fields, s.escape.cause == remark.None && s.loan.cause == remark.None
}
