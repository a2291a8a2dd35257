package split

import (
	"math"
	"slices"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
)

// dispatchWebs resolves the chosen webs. Each pointer in a web gets an integer twin, its tag, which
// is its offset in the alloca. An access compares the tag with each offset that it can have:
//
//	%p = getelementptr i32, ptr %a, i64 %i        %0 = load i32, ptr %a
//	%v = load i32, ptr %p                    =>   %1 = load i32, ptr %a.4
//	                                              %c = icmp eq i64 %i, 0
//	                                              %v = select i1 %c, i32 %0, i32 %1
//
// The pointers remain for as long as they may point elsewhere. A tag is poison or undef only if its
// pointer is, and then the access was undefined behaviour, so it may be compared and branched on.
func (p *Pass) dispatchWebs() {
	s, d := &p.slicing, &p.dispatcher
	chosen := func(root int32) bool { return d.webs[s.webOf(root)].useful }
	if s.alloca.Block() != p.f.Entry() && p.canHoist() {
		s.alloca.Detach() // so that it is available at every access
		p.f.Entry().Prepend(s.alloca)
		p.cache.Moved(s.alloca)
	}
	p.makeTags(chosen)
	p.dispatchComparisons(chosen)
	p.dropHints()
	for n := range d.sites {
		site := &d.sites[n]
		if access := p.f.Instr(site.user); chosen(site.root) && !access.IsErased() {
			p.dispatch(access, site, d.sites[n+1:])
		}
	}
	p.cutWebs(chosen)
}

// maxHoisted is the largest alloca that every call may be made to pay for.
const maxHoisted = 1024

// canHoist reports whether the alloca at hand is in the entry block or may move there, as a web
// with a phi needs. One in a loop may not: the phi could point to the slot of an earlier round.
func (p *Pass) canHoist() bool {
	s := &p.slicing
	return s.alloca.Block() == p.f.Entry() || s.size <= maxHoisted && !p.slots.Get(s.alloca.ID()).repeats && !s.alloca.Has(ir.InAlloca)
}

// foreignTag is the tag of a pointer to something else. No small offset takes it into the alloca.
const foreignTag = math.MinInt32

func (p *Pass) makeTags(chosen func(root int32) bool) {
	s, d := &p.slicing, &p.dispatcher
	d.tags.Clear()
	d.firstTag = ir.ID(p.f.NumIDs())
	typeOf := func(node pointer) *ir.Type {
		if d.webs[s.webOf(node.root)].indexed {
			return p.m.Int(analysis.IndexBits(s.alloca.Type()))
		}
		return p.m.Int(32)
	}
	// Placeholders stand for the tags until all are made, since phis may form cycles.
	for _, node := range s.nodes {
		if chosen(node.root) {
			d.tags.Set(node.id, p.f.NewPlaceholder(typeOf(node)).ID())
		}
	}
	for _, node := range s.nodes {
		if chosen(node.root) {
			placeholder := p.f.Value(d.tags.Get(node.id))
			tag := p.makeTag(p.f.Instr(node.id), placeholder.Type())
			placeholder.ReplaceAllUses(tag)
			d.tags.Set(node.id, tag.ID())
			p.maybeDead(tag)
		}
	}
}

func (p *Pass) tagOf(ptr ir.Value, t *ir.Type) ir.Value {
	switch d := &p.dispatcher; {
	case d.tags.Has(ptr.ID()):
		return p.f.Value(d.tags.Get(ptr.ID()))
	case p.isForeign(ptr):
		return p.m.ConstInt(t, foreignTag)
	default:
		return p.m.ConstInt(t, d.offsets.Get(ptr.ID()))
	}
}

// makeTag adds the tag of a node. It is never another node's placeholder.
func (p *Pass) makeTag(node ir.Instr, t *ir.Type) ir.Value {
	p.Before(node)
	switch node.Op() {
	case ir.OpSelect:
		return p.Select(node.Operand(0), p.tagOf(node.Operand(1), t), p.tagOf(node.Operand(2), t))
	case ir.OpPhi:
		phi := p.Phi(t)
		for n := range node.NumIncoming() {
			ptr, from := node.Incoming(n)
			phi.AddIncoming(p.tagOf(ptr, t), from)
		}
		return phi.Value
	}
	tag, offset := p.tagOf(node.Operand(0), t), int64(0)
	if node.Op() == ir.OpGEP {
		offset, _ = analysis.Terms(node, func(index ir.Value, scale int64) {
			values := valueSpan(index, node.Block())
			if index.Type().Width() > t.Width() {
				index = p.cast(ir.OpTrunc, index, t)
			}
			term := p.Binary(ir.OpMul, p.cast(ir.OpSExt, index, t), p.m.ConstInt(t, scale))
			if node.Has(ir.InBounds) && t.Width() == analysis.IndexBits(node.Type()) || values.isSmall() && scale < small && values.times(scale).fits(t.Width()) {
				term.Instr().SetFlags(ir.NSW)
			}
			tag = p.foldLater(p.Binary(ir.OpAdd, p.foldLater(term), tag))
		})
	}
	return p.foldLater(p.Binary(ir.OpAdd, tag, p.m.ConstInt(t, offset)))
}

// equals returns whether a tag is k, looking through the arithmetic that made it.
func (p *Pass) equals(tag ir.Value, k int64) ir.Value {
	t := tag.Type()
	for n := 0; n < maxInsertions && tag.ID() >= p.dispatcher.firstTag; n++ {
		i := tag.Instr()
		if op := tag.Op(); op != ir.OpAdd && op != ir.OpMul && op != ir.OpSelect {
			break
		}
		c, constant := i.Operand(1).Int()
		switch {
		case i.Op() == ir.OpAdd && constant:
			tag, k = i.Operand(0), analysis.SignExtend(k-c, t.Width())
		case i.Op() == ir.OpMul && constant && c != 0 && k%c == 0 && (i.Has(ir.NSW) || c == 1):
			tag, k = i.Operand(0), k/c
		case i.Op() == ir.OpSelect && constant && i.Operand(2).IsConstant() && i.Operand(1) != i.Operand(2) && c == k:
			return i.Operand(0)
		default:
			n = maxInsertions
		}
	}
	return p.made(p.Compare(ir.IntEQ, tag, p.m.ConstInt(t, k)))
}

// at returns the address of an offset in the alloca, with the type of another pointer.
func (p *Pass) at(offset int64, like ir.Value) (ptr ir.Value, align uint64) {
	alloca := p.slicing.alloca
	return p.cast(ir.OpAddrSpaceCast, p.offset(alloca.Value, offset, true), like.Type()), layout.AlignAt(alloca.Align(), uint64(offset))
}

// dispatch resolves one site.
func (p *Pass) dispatch(access ir.Instr, site *site, later []site) {
	ptr := access.Operand(int(site.operand))
	p.Before(access)
	if p.dispatcher.webs[p.slicing.webOf(site.root)].indexed {
		p.Stats.IndicesResolved++
	}
	if site.kind.isCopy() {
		p.touch(access.Operand(1 - int(site.operand)))
	}
	switch targets := site.targets; {
	case len(targets) == 0 && !site.foreign:
		p.release(access) // it is out of bounds
	case len(targets) == 0:
	case len(targets) == 1 && !site.foreign:
		p.aim(access, site, targets[0])
	case site.branches:
		p.branch(access, site, later)
	case site.vector != nil:
		p.accessLane(access, site, p.tagOf(ptr, nil))
	case site.kind == load:
		p.selectLoad(access, site, p.tagOf(ptr, nil))
	default: // one of the targets is written, so the alloca is live and all may be
		for _, offset := range targets {
			to, align := p.at(offset, ptr)
			old := p.load(analysis.AccessType(access), to, align)
			p.store(p.choose(p.equals(p.tagOf(ptr, nil), offset), access.Operand(0), old.Value), to, align)
		}
		p.Stats.StoresPredicated++
		p.erase(access)
	}
}

// accessLane does an access as one of the whole vector, with its tag as the index of the lane.
func (p *Pass) accessLane(access ir.Instr, site *site, tag ir.Value) {
	ptr, align := p.at(site.offset, access.Pointer())
	whole := p.load(site.vector, ptr, align).Value
	lane := p.Binary(ir.OpUDiv, p.binary(ir.OpAdd, tag, p.m.ConstInt(tag.Type(), -site.offset)), p.m.ConstInt(tag.Type(), int64(site.size)))
	if site.kind == load {
		access.ReplaceAllUses(p.ExtractElement(whole, lane))
	} else {
		p.store(p.InsertElement(whole, access.Operand(0), lane), ptr, align)
	}
	p.erase(access)
}

func (p *Pass) choose(condition, then, otherwise ir.Value) ir.Value {
	return p.made(p.Select(condition, then, otherwise))
}

// aim points an access at an offset in the alloca.
func (p *Pass) aim(access ir.Instr, site *site, offset int64) {
	p.Before(access)
	ptr, align := p.at(offset, access.Operand(int(site.operand)))
	access.SetOperand(int(site.operand), ptr)
	dropInvariantGroup(access)
	p.setAccessAlign(access, int(site.operand), align)
}

func (p *Pass) selectLoad(load ir.Instr, site *site, tag ir.Value) {
	local := func(offset int64) ir.Value {
		from, align := p.at(offset, load.Pointer())
		return p.load(load.Type(), from, align).Value
	}
	targets := site.targets
	var v ir.Value
	if site.foreign {
		v = p.loadSafely(load.Type(), site.elsewhere, site.offset, site.align, selectDepth)
	} else {
		// The last to be tested for is taken untested. Of a select's two, its first is the cheap test.
		if first, ok := firstChoice(tag); ok && targets[len(targets)-1] == first {
			slices.Reverse(targets)
		}
		v, targets = local(targets[len(targets)-1]), targets[:len(targets)-1]
	}
	for _, offset := range slices.Backward(targets) {
		if first, ok := firstChoice(tag); ok && first == foreignTag && tag.Instr().Operand(2) == p.m.ConstInt(tag.Type(), offset) {
			v = p.choose(tag.Instr().Operand(0), v, local(offset))
		} else {
			v = p.choose(p.equals(tag, offset), local(offset), v)
		}
	}
	p.Stats.LoadsSpeculated += int64(len(targets)) + 1
	load.ReplaceAllUses(v)
	p.erase(load)
}

func firstChoice(tag ir.Value) (int64, bool) {
	if tag.Op() != ir.OpSelect {
		return 0, false
	}
	return tag.Instr().Operand(1).Int()
}

// cutWebs takes the alloca out of the webs that have been resolved.
func (p *Pass) cutWebs(chosen func(root int32) bool) {
	s := &p.slicing
	for n, r := range s.list {
		if user := p.f.Instr(r.user); chosen(int32(n)) {
			user.SetOperand(int(r.operand), p.m.Poison(user.Operand(int(r.operand)).Type()))
		}
	}
	for _, node := range s.nodes {
		if !chosen(node.root) {
			continue
		}
		i := p.f.Instr(node.id)
		for u := range i.Uses() {
			if u.User().Op().IsDebug() {
				u.Set(p.m.Poison(i.Type()))
			}
		}
		for _, v := range i.Operands() {
			p.maybeDead(v)
		}
		if !p.dispatcher.foreign.Has(node.id) {
			p.erase(i)
			continue
		}
		pointerOperands(i, p.touch)
		if i.Op() == ir.OpSelect {
			p.foldLater(i.Value)
		} else {
			p.maybeDead(i.Value)
		}
	}
}
