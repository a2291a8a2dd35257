package split

import (
	"cmp"
	"slices"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// The cost model for accesses through roots. Its unit is a compare with a select or a branch.
const (
	// maxTargets is the most offsets that one access is expanded for.
	maxTargets = 8
	// maxSpan is the most offsets that are looked at to find those that are aligned.
	maxSpan = 8 * maxTargets
	// maxBlindTargets applies to an index that only the size of the alloca bounds. That is
	// usually a loop counter, and memory serves a loop better than a chain of selects.
	maxBlindTargets = 2
	// maxCost is for all the accesses of one alloca that are not plain two-way choices.
	maxCost = 32
	// maxInputs bounds the selects and phi edges of a web, which each alloca in it would repeat.
	maxInputs = 32
	// maxBranchingCopy is the most bytes that a copy or fill may have to be repeated in branches.
	maxBranchingCopy = 64
)

// A dispatcher holds what resolveRoots works out about the webs of one alloca.
type dispatcher struct {
	webs     []web // by the root that stands for each
	sites    []site
	targets  []int64
	foreign  scratch.Map[ir.ID, struct{}] // nodes that may point elsewhere
	offsets  scratch.Map[ir.ID, int64]    // of the exact pointers
	tags     scratch.Map[ir.ID, ir.ID]
	firstTag ir.ID // instructions from here on are not the program's
	pins     ranges
	fuel     int // for searches among the slices
	work     []ir.ID
}

type web struct {
	indexed bool
	cost    int
	inputs  int
	pin     remark.Cause // why it is not resolved
	useful  bool         // it reaches bytes that nothing else pins
}

// A site is one access through a web, with the offsets at which it may touch the alloca.
type site struct {
	reached
	targets  []int64
	foreign  bool
	branches bool // it needs a block for each target
	// For a load that can be done in any case: its address if that is not in the alloca.
	elsewhere ir.Value
	offset    int64
	align     uint64
	// For an access of a lane: the vector, which is at offset.
	vector *ir.Type
}

// resolveRoots replaces accesses through phis, selects and run-time indices by accesses at fixed
// offsets, where that is cheap and frees something. It reports whether it changed anything.
func (p *Pass) resolveRoots() bool {
	s, d := &p.slicing, &p.dispatcher
	if len(s.list) == 0 {
		return false
	}
	speculated := false
	for _, r := range s.list {
		if user := p.f.Instr(r.user); user.Op() == ir.OpPhi && !user.IsErased() && !r.indexed && p.speculate(user) {
			speculated = true
		}
	}
	if speculated {
		return true
	}
	d.webs = scratch.Zeroed(d.webs, len(s.list))
	for n, r := range s.list {
		w := &d.webs[s.webOf(int32(n))]
		w.indexed, w.pin = w.indexed || r.indexed, cmp.Or(w.pin, r.pin)
	}
	p.findForeign()
	p.pinComparisons()
	p.listSites()
	if !p.chooseWebs() {
		return p.unfoldRoots()
	}
	p.dispatchWebs()
	return true
}

// pointerOperands calls visit for the operands of a node that its result may be derived from.
func pointerOperands(node ir.Instr, visit func(v ir.Value)) {
	for _, v := range node.Operands() {
		if v.Type().IsPointer() {
			visit(v)
		}
	}
}

// findForeign marks the nodes that may point outside the alloca.
func (p *Pass) findForeign() {
	s, d := &p.slicing, &p.dispatcher
	d.offsets.Clear()
	d.foreign.Clear()
	for _, ptr := range s.pointers {
		d.offsets.Set(ptr.id, ptr.at.lo)
	}
	d.work = d.work[:0]
	for _, node := range s.nodes {
		i, w := p.f.Instr(node.id), &d.webs[s.webOf(node.root)]
		if i.Op() == ir.OpPhi || i.Op() == ir.OpSelect {
			if w.inputs += i.NumOperands() / 2; w.inputs > maxInputs {
				w.pin = cmp.Or(w.pin, remark.TooCostly)
				continue
			}
		}
		pointerOperands(i, func(v ir.Value) {
			if !s.nodeOf.Has(v.ID()) && p.isForeign(v) {
				d.work = append(d.work, node.id)
			}
		})
	}
	for len(d.work) > 0 {
		id := d.work[len(d.work)-1]
		d.work = d.work[:len(d.work)-1]
		if s.nodeOf.Has(id) && !d.foreign.Has(id) {
			d.foreign.Set(id, struct{}{})
			for u := range p.f.Value(id).Uses() {
				d.work = append(d.work, u.User().ID())
			}
		}
	}
	for _, node := range s.nodes {
		w, i := &d.webs[s.webOf(node.root)], p.f.Instr(node.id)
		switch {
		case w.pin != remark.None:
		case w.indexed && (d.foreign.Has(node.id) || i.Op() == ir.OpAddrSpaceCast || analysis.IndexBits(i.Type()) < analysis.IndexBits(s.alloca.Type())):
			w.pin = remark.RuntimeIndex
		case !w.indexed && (node.at.lo < -small/4 || node.at.hi > small/4): // see foreignTag
			w.pin = remark.TooCostly
		case i.Op() == ir.OpPhi && !p.canHoist():
			w.pin = remark.PointerMerge
		}
	}
}

// isForeign reports whether an operand of a node may point outside the alloca.
func (p *Pass) isForeign(v ir.Value) bool {
	if p.slicing.nodeOf.Has(v.ID()) {
		return p.dispatcher.foreign.Has(v.ID())
	}
	return !p.dispatcher.offsets.Has(v.ID()) && !v.IsPoison() && !v.IsUndef()
}

// listSites gathers, for each access, the offsets that all roots give it, and prices it.
func (p *Pass) listSites() {
	s, d := &p.slicing, &p.dispatcher
	d.sites, d.targets, d.fuel = d.sites[:0], d.targets[:0], baseFuel
	slices.SortStableFunc(s.reached, func(a, b reached) int { return cmp.Or(cmp.Compare(a.user, b.user), cmp.Compare(a.operand, b.operand)) })
	for rest := s.reached; len(rest) > 0; {
		site, first := site{reached: rest[0]}, len(d.targets)
		w := &d.webs[s.webOf(site.root)]
		for ; len(rest) > 0 && rest[0].user == site.user && rest[0].operand == site.operand; rest = rest[1:] {
			if access := rest[0]; access.hits && w.pin == remark.None && !p.addTargets(access) {
				w.pin = s.list[access.root].cause()
			}
		}
		slices.Sort(d.targets[first:])
		d.targets = d.targets[:first+len(slices.Compact(d.targets[first:]))]
		site.targets = d.targets[first:]
		if w.pin == remark.None {
			w.pin = p.price(&site, w)
		}
		d.sites = append(d.sites, site)
	}
}

// addTargets lists the offsets of an access, if they are few enough to look at.
func (p *Pass) addTargets(access reached) bool {
	if access.at.count() > maxSpan {
		return false
	}
	for n := range access.at.count() {
		if offset := access.at.lo + n*access.at.step; p.isAligned(access, offset) {
			p.dispatcher.targets = append(p.dispatcher.targets, offset)
		}
	}
	return true
}

// findVector looks for a vector, accessed whole, of which every target of a site is a lane.
func (p *Pass) findVector(site *site, lane *ir.Type) bool {
	s := &p.slicing
	if p.dispatcher.fuel -= len(s.slices); p.dispatcher.fuel < 0 || lane.Bits() != 8*site.size {
		return false
	}
	for _, sl := range s.slices {
		if !sl.kind.typed() || !s.typeOf(sl).IsVector() || s.typeOf(sl).Elem() != lane || s.typeOf(sl).StoreSize() != sl.end-sl.begin {
			continue
		}
		misses := func(target int64) bool {
			at := uint64(target) - sl.begin
			return at >= sl.end-sl.begin || at%site.size != 0
		}
		if !slices.ContainsFunc(site.targets, misses) {
			// A store writes back every lane, and only its targets are known to survive that.
			if site.kind == load || uint64(len(site.targets)) == s.typeOf(sl).Len() {
				site.vector, site.offset = s.typeOf(sl), sl.offset
				return true
			}
		}
	}
	return false
}

// price adds the cost of a site to its web, or returns why it cannot be resolved.
func (p *Pass) price(site *site, w *web) remark.Cause {
	access := p.f.Instr(site.user)
	ptr := access.Operand(int(site.operand))
	site.foreign = p.isForeign(ptr)
	ways := len(site.targets)
	if site.foreign {
		ways++
		if site.kind == load && access.Ordering() == ir.NotAtomic {
			if site.elsewhere, site.offset = p.foreignAddress(ptr, 8); !site.elsewhere.IsNil() {
				site.align = p.safeAlign(site.elsewhere, site.offset, access, access, selectDepth)
			}
		}
	}
	if ways <= 1 {
		return remark.None
	}
	site.branches = !site.kind.typed() || site.foreign && site.align == 0 || site.kind == store && !p.canRewrite(site)
	limit := maxTargets
	if !p.slicing.nodes[p.slicing.nodeOf.Get(ptr.ID())].at.isBounded() {
		limit = maxBlindTargets
	}
	switch {
	case w.indexed && ways > 2 && !site.branches && p.findVector(site, analysis.AccessType(access)):
		w.cost++
	case len(site.targets) > limit:
		return p.slicing.list[site.root].cause()
	case site.branches && !p.mayBranch():
		return remark.PointerMerge
	case !site.kind.typed() && site.size > maxBranchingCopy:
		return remark.TooCostly
	case site.kind.typed() && analysis.AccessType(access).IsAggregate() && !isExpandable(analysis.AccessType(access)):
		return remark.TooCostly
	case !site.kind.typed():
		w.cost += 4 * (ways - 1)
	case site.branches && (w.indexed || ways > 2):
		w.cost += 2 * ways
	case site.kind == store && (w.indexed || ways > 2):
		w.cost += ways
	case w.indexed || ways > 2:
		w.cost += ways - 1
	}
	return remark.None
}

// canRewrite reports whether the old bytes at each target of a store survive being loaded and
// stored back in its type, as a select needs. They do if nothing accesses them in a finer way.
func (p *Pass) canRewrite(site *site) bool {
	s, t := &p.slicing, analysis.AccessType(p.f.Instr(site.user))
	if p.dispatcher.fuel -= len(s.slices) + len(s.reached); p.dispatcher.fuel < 0 || t.IsAggregate() {
		return false
	}
	agrees := func(user ir.ID, kind sliceKind, begin, end int64) bool {
		for _, target := range site.targets {
			switch last := target + int64(site.size); {
			case end <= target || last <= begin:
			case kind.typed() && (!isOrHasLanes(analysis.AccessType(p.f.Instr(user)), t) || (target-begin)%int64(site.size) != 0):
				return false
			case !kind.typed() && (target < begin || end < last || t.Bits()%8 != 0):
				return false
			}
		}
		return true
	}
	for _, sl := range s.slices {
		if !agrees(sl.user, sl.kind, int64(sl.begin), int64(sl.end)) {
			return false
		}
	}
	for _, access := range s.reached {
		if access.hits && access.at.count() > maxSpan {
			return false
		}
		for n := int64(0); access.hits && n < access.at.count(); n++ {
			if at := access.at.lo + n*access.at.step; p.isAligned(access, at) && !agrees(access.user, access.kind, at, at+int64(access.size)) {
				return false
			}
		}
	}
	return true
}

func isOrHasLanes(t, lane *ir.Type) bool { return t == lane || hasByteLanes(t) && t.Elem() == lane }

// isAligned reports whether an access can be at an offset without undefined behaviour.
func (p *Pass) isAligned(access reached, offset int64) bool {
	return uint64(offset)%min(accessAlign(p.f.Instr(access.user), int(access.operand)), p.slicing.alloca.Align()) == 0
}

// foreignAddress returns the one address, available wherever ptr is, that ptr has when it is not
// in the alloca.
func (p *Pass) foreignAddress(ptr ir.Value, depth int) (base ir.Value, offset int64) {
	if !p.slicing.nodeOf.Has(ptr.ID()) {
		return ptr, 0
	}
	node, ok := ptr.Instr(), depth > 0
	pointerOperands(node, func(v ir.Value) {
		if ok && p.isForeign(v) {
			b, o := p.foreignAddress(v, min(depth-1, depth/node.NumOperands()*3))
			ok = !b.IsNil() && (base.IsNil() || b == base && o == offset)
			base, offset = b, o
		}
	})
	switch {
	case !ok || base.IsNil():
		return ir.Value{}, 0
	case node.Op() == ir.OpGEP:
		step, constant := analysis.Terms(node, nil)
		offset, ok = offset+step, constant
	case node.Op() == ir.OpPhi:
		var more int64
		base, more = analysis.Base(base)
		offset, ok = offset+more, base.Op() == ir.OpNone || analysis.IsStatic(base) && p.cache.Dominates(base.Instr(), node)
	}
	if !ok {
		return ir.Value{}, 0
	}
	return base, offset
}

// chooseWebs leaves a pin on each web that is not to be resolved, and reports whether any is.
func (p *Pass) chooseWebs() (chosen bool) {
	s, d := &p.slicing, &p.dispatcher
	total := 0
	for _, w := range d.webs {
		if w.pin == remark.None {
			total += w.cost
		}
	}
	d.pins = d.pins[:0]
	for n := range s.list {
		r, w := &s.list[n], &d.webs[s.webOf(int32(n))]
		if w.pin == remark.None && w.cost > 0 && total > maxCost {
			w.pin = r.cause()
		}
		if r.pin = w.pin; r.pin != remark.None && r.begin < r.end {
			d.pins.add(r.begin, r.end)
		}
	}
	for _, sl := range s.slices {
		if sl.pin != remark.None && sl.pin != remark.PointerMerge {
			d.pins.add(sl.begin, sl.end)
		}
	}
	d.pins.seal()
	for n, r := range s.list {
		if w := &d.webs[s.webOf(int32(n))]; w.pin == remark.None && (r.begin >= r.end || !d.pins.overlaps(r.begin, r.end)) {
			w.useful, chosen = true, true
		}
	}
	return chosen
}
