package split

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// split partitions the alloca at hand and moves every use to the new allocas. It reports false if
// it has only changed some uses, and must be called again.
func (p *Pass) split() bool {
	s, t := &p.slicing, &p.partitioner
	s.pinRoots()
	t.build(s, p.holding)
	if why := p.overspends(); why.cause != remark.None {
		p.keep(why)
		return true
	}
	t.chooseTypes(s)
	if p.expandPointerVectors() {
		return false
	}
	if p.opts.Explain {
		p.planSplit()
	}
	for n := range t.list {
		if part := &t.list[n]; part.stays() && (part.size() == s.size || s.size == toEnd) {
			p.note(s.alloca.ID(), part.obstacle, part.fate == copied)
			return true
		}
	}
	if why := p.misalignedAtomic(); why.cause != remark.None {
		p.keep(why)
		return true
	}
	p.allocatePartitions()
	clear(p.assignments)
	clear(p.edges)
	for _, sl := range s.slices {
		user := p.f.Instr(sl.user)
		p.Before(user)
		switch parts := t.overlapping(sl.begin, sl.end); {
		case sl.pin != remark.None, sl.kind.typed() && len(parts) == 1 && (parts[0].stays() || parts[0].typ == analysis.AccessType(user)):
			p.retarget(sl, &parts[0])
		case sl.kind == load:
			p.rewriteLoad(user, sl, parts)
		case sl.kind == store:
			p.rewriteStore(user, sl, parts)
		default:
			p.rewriteBulk(user, sl, parts)
		}
	}
	p.loosenWebs()
	p.rewriteMarkers()
	p.rewriteRecords()
	p.dropHints()
	for n := len(s.pointers) - 1; n >= 0; n-- {
		p.erase(p.f.Instr(s.pointers[n].id))
	}
	return true
}

// misalignedAtomic finds an access that must stay atomic, in a piece that would be less aligned than
// it claims. It would become a call into a library, which may use a lock where other accesses do not.
func (p *Pass) misalignedAtomic() obstacle {
	s := &p.slicing
	suffers := func(user ir.ID, kind sliceKind, begin, at uint64) bool {
		access := p.f.Instr(user)
		if !kind.typed() || access.Ordering() == ir.NotAtomic {
			return false
		}
		part := &p.partitioner.overlapping(begin, begin+1)[0]
		return layout.AlignAt(s.alloca.Align(), part.begin|at) < access.Align()
	}
	for _, sl := range s.slices {
		if sl.pin != remark.None && suffers(sl.user, sl.kind, sl.begin, sl.begin) {
			return obstacle{sl.pin, sl.user}
		}
	}
	for _, access := range s.reached {
		if r := &s.list[access.root]; r.begin < r.end && suffers(access.user, access.kind, r.begin, 0) {
			return obstacle{r.cause(), access.user}
		}
	}
	return obstacle{}
}

func (p *Pass) allocatePartitions() {
	s, list := &p.slicing, p.partitioner.list
	p.Stats.Partitions += int64(len(list))
	p.Stats.MaxPartitions = max(p.Stats.MaxPartitions, int64(len(list)))
	for n := range list {
		part := &list[n]
		p.Stats.UsesRewritten += part.uses
		p.Stats.MaxUsesRewritten = max(p.Stats.MaxUsesRewritten, part.uses)
		if part.typ == nil {
			continue
		}
		part.alloca = p.newAlloca(s.alloca, part.typ, layout.AlignAt(s.alloca.Align(), part.begin), part.stays())
		id := part.alloca.ID()
		if part.stays() {
			p.note(id, part.obstacle, part.fate == copied)
			if part.fate == pinned {
				p.enqueue(id) // a copy within the old alloca may now be one between two
			}
			continue
		}
		p.markReady(id)
		if part.typ.IsVector() {
			p.Stats.Vectorised++
		}
	}
}

// address returns a pointer of type t to an offset in the old alloca, which lies in or near a partition.
func (p *Pass) address(part *partition, offset int64, t *ir.Type) (ptr ir.Value, align uint64) {
	delta := offset - int64(part.begin)
	ptr = p.offset(part.alloca.Value, delta, uint64(delta) <= part.size())
	if part.stays() {
		ptr = p.cast(ir.OpAddrSpaceCast, ptr, t)
	}
	return ptr, layout.AlignAt(part.alloca.Align(), uint64(delta))
}

// retarget points a use at the partition that holds all of its bytes.
func (p *Pass) retarget(sl slice, part *partition) {
	user, operand := p.f.Instr(sl.user), int(sl.operand)
	if user.Op() == ir.OpPhi {
		p.retargetPhi(user, sl, part)
		return
	}
	ptr, align := p.address(part, sl.offset, user.Operand(operand).Type())
	user.SetOperand(operand, ptr)
	if sl.kind == varying {
		return
	}
	p.setAccessAlign(user, operand, align)
	dropInvariantGroup(user)
	if !sl.kind.reads() {
		p.relink(user, user, part)
	}
	if sl.kind.typed() && user.Ordering() != ir.NotAtomic && !user.Has(ir.Volatile) {
		user.SetAtomic(ir.NotAtomic, ir.NotAtomic, "") // no other thread can see the slot
	}
}

// retargetPhi is retarget for a phi, which must have one value for all edges from a block.
func (p *Pass) retargetPhi(phi ir.Instr, sl slice, part *partition) {
	edge := [2]ir.ID{phi.ID(), phi.Operand(int(sl.operand) + 1).ID()}
	if p.edges[edge].IsNil() {
		p.Before(p.slicing.alloca)
		p.edges[edge], _ = p.address(part, sl.offset, phi.Type())
	}
	phi.SetOperand(int(sl.operand), p.edges[edge])
}

// loosenWebs withdraws what instructions past a root claim about bounds and alignment, where the
// new alloca does not bear it out. A root that reaches no bytes becomes poison, which an empty fill or
// copy accepts only without noundef.
func (p *Pass) loosenWebs() {
	s := &p.slicing
	for _, access := range s.reached {
		user := p.f.Instr(access.user)
		align := accessAlign(user, int(access.operand))
		if r := &s.list[access.root]; r.begin < r.end {
			align = min(align, p.partitioner.overlapping(r.begin, r.end)[0].alloca.Align())
		}
		dropInvariantGroup(user)
		p.setAccessAlign(user, int(access.operand), align)
	}
	for _, node := range s.nodes {
		if i := p.f.Instr(node.id); i.Op() == ir.OpGEP {
			i.SetFlags(0)
		}
	}
}

// read returns size bytes at an offset of the old alloca, as a value of type t.
func (p *Pass) read(part *partition, offset, size uint64, t *ir.Type) ir.Value {
	if part.stays() {
		ptr, align := p.address(part, int64(offset), part.alloca.Type())
		return p.load(t, ptr, align).Value
	}
	return p.extract(p.load(part.typ, part.alloca.Value, part.alloca.Align()).Value, offset-part.begin, size, t)
}

// write stores v at an offset of the old alloca, in place of all or part of origin.
func (p *Pass) write(part *partition, offset uint64, v ir.Value, origin ir.Instr) {
	ptr, align := part.alloca.Value, part.alloca.Align()
	switch {
	case part.stays():
		ptr, align = p.address(part, int64(offset), ptr.Type())
	case v.Type().StoreSize() == part.size():
		v = p.pack(v, part.typ)
	default:
		v = p.insert(p.load(part.typ, ptr, align).Value, offset-part.begin, v)
	}
	p.relink(p.store(v, ptr, align), origin, part)
}

// clip returns the bytes that a slice and a partition share.
func clip(sl slice, part *partition) (offset, size uint64) {
	offset = max(sl.begin, part.begin)
	return offset, min(sl.end, part.end) - offset
}

func (p *Pass) rewriteLoad(load ir.Instr, sl slice, parts []partition) {
	var v ir.Value
	if size := sl.end - sl.begin; len(parts) == 1 {
		v = p.read(&parts[0], sl.begin, size, load.Type())
	} else if !p.presplit(load, sl, parts) {
		v = p.m.Zero(p.m.Int(8 * size))
		for n := range parts {
			offset, length := clip(sl, &parts[n])
			bits := p.read(&parts[n], offset, length, p.m.Int(8*length))
			if p.carriers.Has(load.ID()) {
				bits = p.freeze(bits) // a copy keeps poison to its own bytes
			}
			v = p.binary(ir.OpOr, v, p.place(bits, offset-sl.begin, size))
		}
		v = p.convert(v, load.Type())
	}
	if !v.IsNil() {
		load.ReplaceAllUses(v)
	}
	p.erase(load)
}

// presplit replaces a load across partitions, and the one store that uses it, by a load and a store
// for each partition. The fields then keep their types instead of being packed into an integer.
func (p *Pass) presplit(load ir.Instr, sl slice, parts []partition) bool {
	var store ir.Instr
	for u := range load.Uses() {
		if !store.IsNil() || u.User().Op() != ir.OpStore || u.Index() != 0 {
			return false
		}
		store = u.User()
	}
	if store.IsNil() || store.Has(ir.Volatile) || store.Ordering() != ir.NotAtomic || load.Type().Bits()%8 != 0 {
		return false
	}
	// Stores to other memory stay as wide as the program made them.
	target := analysis.Object(store.Pointer())
	otherLocal := target.Op() == ir.OpAlloca && target != p.slicing.alloca.Value && p.slots.Get(target.ID()).open
	if isSwiftError(target) || !otherLocal && (!p.carriers.Has(load.ID()) || target.Op() != ir.OpNone && target.Op() != ir.OpLoad) {
		return false
	}
	for n := range parts {
		offset, size := clip(sl, &parts[n])
		p.Before(load)
		v := p.read(&parts[n], offset, size, p.partType(&parts[n], size))
		p.Before(store)
		at := offset - sl.begin
		part := p.store(v, p.offset(store.Pointer(), int64(at), true), layout.AlignAt(store.Align(), at))
		p.inherit(part, store, at, size)
		part.SetAttachment(ir.MDAssignID, store.Attachment(ir.MDAssignID))
	}
	p.touch(store.Pointer())
	p.erase(store)
	return true
}

// isSwiftError reports whether an address allows nothing but loads and stores of itself.
func isSwiftError(ptr ir.Value) bool {
	return ptr.Op() == ir.OpAlloca && ptr.Instr().Has(ir.SwiftError) || analysis.ValueAttrs(ptr).Has("swifterror")
}

func (p *Pass) rewriteStore(store ir.Instr, sl slice, parts []partition) {
	v := store.Operand(0)
	for n := range parts {
		offset, size := clip(sl, &parts[n])
		if len(parts) > 1 {
			v = p.extract(store.Operand(0), offset-sl.begin, size, p.m.Int(8*size))
		}
		p.write(&parts[n], offset, v, store)
	}
	p.erase(store)
}

// partType returns the natural type for size bytes of a partition.
func (p *Pass) partType(part *partition, size uint64) *ir.Type {
	switch {
	case part.stays():
	case size == part.size():
		return part.typ
	case part.typ.IsVector():
		return p.lanesType(part.typ, size)
	}
	return p.m.Int(8 * size)
}

// rewriteBulk splits a memset, memcpy or memmove. The other side of a copy is not in this alloca,
// so the parts are independent.
func (p *Pass) rewriteBulk(call ir.Instr, sl slice, parts []partition) {
	for n := range parts {
		part := &parts[n]
		offset, size := clip(sl, part)
		switch {
		case part.fate == unread, part.fate == blank && sl.kind == erase:
		case part.fate == blank:
			to, align := p.otherSide(call, sl, offset)
			p.undefine(to, size, align).SetAttachment(ir.MDAssignID, call.Attachment(ir.MDAssignID))
		case part.fate == promoted:
			p.transfer(call, sl, part, offset, size)
		case sl.kind == fill && size == part.size() && size <= 8 && isBits(part.typ):
			p.write(part, offset, p.splat(call.Operand(1), part.typ), call)
		default:
			p.shorten(call, sl, part, offset, size)
		}
	}
	if sl.kind.isCopy() {
		other := call.Operand(1 - int(sl.operand))
		p.touch(other)
		p.maybeDead(other)
	}
	p.erase(call)
}

// otherSide returns the address in the other side of a copy that matches an offset in the alloca.
func (p *Pass) otherSide(call ir.Instr, sl slice, offset uint64) (ptr ir.Value, align uint64) {
	other, at := 1-int(sl.operand), offset-sl.begin
	return p.offset(call.Operand(other), int64(at), true), layout.AlignAt(accessAlign(call, other), at)
}

// transfer does the part of a bulk operation that falls in a promoted partition.
func (p *Pass) transfer(call ir.Instr, sl slice, part *partition, offset, size uint64) {
	t := p.partType(part, size)
	switch {
	case !sl.kind.isCopy():
		p.write(part, offset, p.splat(call.Operand(1), t), call)
	case sl.kind == copyOut:
		to, align := p.otherSide(call, sl, offset)
		store := p.store(p.read(part, offset, size, t), to, align)
		p.inherit(store, call, offset-sl.begin, size)
		store.SetAttachment(ir.MDAssignID, call.Attachment(ir.MDAssignID))
	case part.read:
		from, align := p.otherSide(call, sl, offset)
		load := p.load(t, from, align)
		p.inherit(load, call, offset-sl.begin, size)
		p.carriers.Set(load.ID(), struct{}{})
		p.write(part, offset, load.Value, call)
	case len(p.slicing.records) > 0:
		p.write(part, offset, p.m.Poison(t), call) // only a debugger would look, and must not see the old value
	}
}

// shorten does the part of a bulk operation that falls in a partition that stays.
func (p *Pass) shorten(call ir.Instr, sl slice, part *partition, offset, size uint64) {
	mine := int(sl.operand)
	var align, otherAlign uint64
	sides := [2]ir.Value{1: call.Operand(1)}
	sides[mine], align = p.address(part, int64(offset), call.Operand(mine).Type())
	if sl.kind.isCopy() {
		sides[1-mine], otherAlign = p.otherSide(call, sl, offset)
	}
	short := p.resized(call, sides[0], sides[1], size)
	p.setAccessAlign(short, mine, align)
	if sl.kind.isCopy() {
		p.setAccessAlign(short, 1-mine, otherAlign)
	}
	p.inherit(short, call, offset-sl.begin, size)
	if sl.kind == copyOut {
		short.SetAttachment(ir.MDAssignID, call.Attachment(ir.MDAssignID))
	} else {
		p.relink(short, call, part)
	}
}

// rewriteMarkers gives each partition the lifetime of the alloca. Markers for only a part of it,
// as LLVM had before version 22, are dropped with all the others: the slot just lives longer.
func (p *Pass) rewriteMarkers() {
	s := &p.slicing
	whole := s.markersAreWhole()
	for _, id := range s.markers {
		marker := p.f.Instr(id)
		p.Before(marker)
		for n := 0; whole && n < len(p.partitioner.list); n++ {
			switch part := &p.partitioner.list[n]; {
			case part.stays():
				p.mark(marker, part.alloca, part.size())
			case part.fate == promoted && marker.Intrinsic() == ir.LifetimeStart:
				p.store(p.m.Undef(part.typ), part.alloca.Value, part.alloca.Align())
			}
		}
		p.erase(marker)
	}
}

func (s *slicing) markersAreWhole() bool {
	for _, id := range s.markers {
		if marker := s.instr(id); marker.NumArgs() > 1 {
			base, offset := analysis.Base(marker.Operand(1))
			if offset != 0 || analysis.Object(base) != s.alloca.Value || !analysis.CoversAlloca(marker, s.size) {
				return false
			}
		}
	}
	return true
}

func (p *Pass) dropHints() {
	for _, hint := range p.slicing.hints {
		analysis.DropHint(p.f.Instr(hint.user), int(hint.operand))
	}
}
