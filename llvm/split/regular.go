package split

import (
	"cmp"
	"slices"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
)

const (
	// maxMembers is the most fields and elements, at any depth, of a value that is accessed one by one.
	maxMembers = 2048
	// maxSelfCopy is the longest copy within one alloca that becomes loads and stores.
	maxSelfCopy = 128
)

// regularise rewrites the accesses that partitioning does not handle in terms of those that it
// does, and reports whether there were any.
func (p *Pass) regularise() bool {
	s := &p.slicing
	var cuts map[uint64]*ir.Type
	if slices.ContainsFunc(s.irregular, func(u use) bool { return p.f.Instr(u.user).Op() == ir.OpCall }) {
		cuts = s.cuts()
	}
	for _, u := range s.irregular {
		access := p.f.Instr(u.user)
		p.Before(access)
		if access.Op() == ir.OpCall {
			p.expandSelfCopy(access, u, cuts)
		} else if t := analysis.AccessType(access); t.IsAggregate() {
			p.expandAggregate(access, t)
		} else if t.IsScalable() {
			p.fixLength(access, t)
		} else {
			// The bytes past the end may be anything.
			size, total := s.size-uint64(u.offset), t.StoreSize()
			inside := p.load(p.m.Int(8*size), access.Pointer(), access.Align())
			access.ReplaceAllUses(p.convert(p.place(inside.Value, 0, total), t))
		}
		p.erase(access)
	}
	return len(s.irregular) > 0
}

// isExpandable reports whether an aggregate has few enough members to be accessed one by one.
func isExpandable(t *ir.Type) bool {
	fuel := maxMembers
	var count func(t *ir.Type) bool
	count = func(t *ir.Type) bool {
		for n := uint64(0); t.IsAggregate() && n < t.Len(); n++ {
			if fuel--; fuel < 0 || !count(t.Member(n)) {
				return false
			}
		}
		return true
	}
	return !t.IsScalable() && count(t)
}

// leaves calls visit for each scalar of t, in order.
func leaves(t *ir.Type, path []uint32, offset uint64, visit func(leaf *ir.Type, path []uint32, offset uint64)) {
	if !t.IsAggregate() {
		visit(t, path, offset)
		return
	}
	for n := range t.Len() {
		leaves(t.Member(n), append(path, uint32(n)), offset+t.Offset(n), visit)
	}
}

// expandAggregate replaces a load or store of an aggregate by one for each scalar in it.
func (p *Pass) expandAggregate(access ir.Instr, t *ir.Type) {
	at := func(offset uint64) (ir.Value, uint64) {
		return p.offset(access.Pointer(), int64(offset), true), layout.AlignAt(access.Align(), offset)
	}
	path := make([]uint32, 0, 8)
	if access.Op() == ir.OpLoad {
		whole := p.m.Poison(t)
		leaves(t, path, 0, func(leaf *ir.Type, path []uint32, offset uint64) {
			ptr, align := at(offset)
			load := p.load(leaf, ptr, align)
			p.inherit(load, access, offset, leaf.StoreSize())
			whole = p.made(p.InsertValue(whole, load.Value, path...))
		})
		if whole.IsPoison() {
			whole = p.m.Zero(t)
		}
		access.ReplaceAllUses(whole)
		for u := range whole.Uses() {
			if user := u.User(); user.Op() == ir.OpExtractValue {
				p.ours.Set(user.ID(), struct{}{})
				p.maybeDead(user.Value)
			}
		}
		return
	}
	var written uint64
	pad := func(to uint64) {
		if written < to { // the store makes padding undefined
			ptr, align := at(written)
			p.undefine(ptr, to-written, align)
		}
	}
	leaves(t, path, 0, func(leaf *ir.Type, path []uint32, offset uint64) {
		pad(offset)
		ptr, align := at(offset)
		store := p.store(p.made(p.ExtractValue(access.Operand(0), path...)), ptr, align)
		p.inherit(store, access, offset, leaf.StoreSize())
		store.SetAttachment(ir.MDAssignID, access.Attachment(ir.MDAssignID))
		written = offset + leaf.StoreSize()
	})
	pad(t.StoreSize())
	p.maybeDead(access.Operand(0))
}

// expandPointerVectors replaces by their lanes the accesses of vectors of pointers that would be
// held as integers, and reports whether there were any. Lanes that are left whole then keep their provenance.
func (p *Pass) expandPointerVectors() (expanded bool) {
	s := &p.slicing
	if !slices.ContainsFunc(p.partitioner.list, func(part partition) bool { return part.vector != nil && part.pointer != nil }) {
		return false
	}
	for _, sl := range s.slices {
		if !sl.kind.typed() {
			continue
		}
		access, t, part := p.f.Instr(sl.user), s.typeOf(sl), &p.partitioner.overlapping(sl.begin, sl.end)[0]
		if !hasByteLanes(t) || !t.Elem().IsPointer() || t.Len() > maxMembers || part.fate != promoted || part.typ.Scalar().IsPointer() {
			continue
		}
		p.Before(access)
		whole := p.m.Poison(t)
		for n := range t.Len() {
			at := n * t.Elem().StoreSize()
			ptr, align := p.offset(access.Pointer(), int64(at), true), layout.AlignAt(access.Align(), at)
			if sl.kind == load {
				whole = p.withLane(whole, n, p.load(t.Elem(), ptr, align).Value)
			} else {
				p.store(p.lane(access.Operand(0), n), ptr, align)
			}
		}
		access.ReplaceAllUses(whole)
		p.erase(access)
		expanded = true
	}
	return expanded
}

// fixLength replaces an access of a scalable vector, in a function whose vscale is known, by one
// of the fixed vector that it then is.
func (p *Pass) fixLength(access ir.Instr, scalable *ir.Type) {
	fixed := p.m.Vector(scalable.Len()*knownVScale(p.f), scalable.Elem())
	zero := p.m.Zero(p.m.Int(64))
	if access.Op() == ir.OpLoad {
		insert := p.m.Declare("llvm.vector.insert."+mangle(scalable)+"."+mangle(fixed), p.m.Signature(scalable, scalable, fixed, zero.Type()))
		access.ReplaceAllUses(p.Call(insert, p.m.Poison(scalable), p.load(fixed, access.Pointer(), access.Align()).Value, zero))
		return
	}
	extract := p.m.Declare("llvm.vector.extract."+mangle(fixed)+"."+mangle(scalable), p.m.Signature(fixed, scalable, zero.Type()))
	p.store(p.Call(extract, access.Operand(0), zero), access.Pointer(), access.Align())
}

// expandSelfCopy replaces a copy within the alloca, whose sides may overlap, by loads of all its
// parts and then stores. The parts follow the other accesses of either side.
func (p *Pass) expandSelfCopy(call ir.Instr, u use, cuts map[uint64]*ir.Type) {
	s := &p.slicing
	other := s.slices[s.copies.Get(u.user)]
	var begins [2]uint64
	begins[u.operand], begins[other.operand] = uint64(u.offset), other.begin
	size := min(other.end-other.begin, s.size-uint64(u.offset))
	isCut := func(at uint64) bool {
		_, inTarget := cuts[begins[0]+at]
		_, inSource := cuts[begins[1]+at]
		return inTarget || inSource || at == size
	}
	var parts []ir.Value
	for at := uint64(0); at < size; at += parts[len(parts)-1].Type().StoreSize() {
		end := at + 1
		for !isCut(end) {
			end++
		}
		t := cmp.Or(cuts[begins[1]+at], cuts[begins[0]+at])
		if t == nil || t.Bits() != 8*(end-at) {
			t = carrier(s.alloca, begins[1]+at, end-at)
		}
		load := p.load(t, p.offset(call.Operand(1), int64(at), true), layout.AlignAt(accessAlign(call, 1), at))
		p.carriers.Set(load.ID(), struct{}{})
		parts = append(parts, load.Value)
	}
	var at uint64
	for _, v := range parts {
		store := p.store(v, p.offset(call.Operand(0), int64(at), true), layout.AlignAt(accessAlign(call, 0), at))
		store.SetAttachment(ir.MDAssignID, call.Attachment(ir.MDAssignID))
		at += v.Type().StoreSize()
	}
}

// cuts returns the offsets at which a slice begins or ends, each with the type of a scalar or
// vector that is accessed there, if one is.
func (s *slicing) cuts() map[uint64]*ir.Type {
	cuts := map[uint64]*ir.Type{}
	for _, sl := range s.slices {
		cuts[sl.begin], cuts[sl.end] = nil, nil
	}
	for _, sl := range s.slices {
		if old := cuts[sl.begin]; sl.kind.typed() && (old == nil || !old.IsPointer()) {
			if t := s.typeOf(sl); !t.IsAggregate() && !t.IsScalable() {
				cuts[sl.begin] = t
			}
		}
	}
	return cuts
}
