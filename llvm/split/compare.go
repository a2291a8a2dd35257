package split

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// A test of a pointer in a web for equality, with null or with another address in the alloca,
// becomes a test of tags. Any other comparison keeps the whole alloca.

func isEquality(i ir.Instr) bool {
	return i.Op() == ir.OpICmp && (i.Predicate() == ir.IntEQ || i.Predicate() == ir.IntNE)
}

// pinComparisons pins the webs whose comparisons tags cannot decide.
func (p *Pass) pinComparisons() {
	s, d := &p.slicing, &p.dispatcher
	for _, u := range s.compares {
		icmp := p.f.Instr(u.user)
		mine, other := icmp.Operand(int(u.operand)), icmp.Operand(1-int(u.operand))
		if !s.nodeOf.Has(mine.ID()) {
			continue
		}
		node := s.nodes[s.nodeOf.Get(mine.ID())]
		w := &d.webs[s.webOf(node.root)]
		inside := node.at.lo >= 0 && uint64(node.at.hi) < s.size
		ok := inside && mine.Type() == s.alloca.Type()
		if other.Kind() == ir.KindZero {
			ok = ok && analysis.NeverNull(s.alloca.Value)
		} else {
			ok = ok && !p.isForeign(mine) && d.offsets.Has(other.ID()) && uint64(d.offsets.Get(other.ID())) <= min(s.size, small)
		}
		if !ok && w.pin == remark.None {
			w.pin = remark.AddressUsed
		}
	}
}

// dispatchComparisons replaces the comparisons of the chosen webs.
func (p *Pass) dispatchComparisons(chosen func(root int32) bool) {
	s, d := &p.slicing, &p.dispatcher
	for _, u := range s.compares {
		icmp := p.f.Instr(u.user)
		if icmp.IsErased() {
			continue
		}
		mine, other := icmp.Operand(int(u.operand)), icmp.Operand(1-int(u.operand))
		if !s.nodeOf.Has(mine.ID()) || !chosen(s.nodes[s.nodeOf.Get(mine.ID())].root) {
			continue
		}
		p.Before(icmp)
		tag := p.tagOf(mine, nil)
		result := p.m.ConstBool(icmp.Predicate() == ir.IntNE)
		if other.Kind() != ir.KindZero {
			result = p.Compare(icmp.Predicate(), tag, p.m.ConstInt(tag.Type(), d.offsets.Get(other.ID())))
		} else if p.isForeign(mine) {
			local := p.Compare(ir.IntULT, tag, p.m.ConstInt(tag.Type(), int64(min(s.size, small))))
			result = p.Select(local, result, p.Freeze(p.Compare(icmp.Predicate(), mine, other)))
		}
		icmp.ReplaceAllUses(result)
		p.erase(icmp)
	}
}
