package slot

// The analysis behind promotion finds the definition that reaches each read of one slot. It works on
// demand from the reads, so a block argument or a loop-carried value is planned only if it is live.
//
// To the region around it, an operation whose regions access the slot is one more access, which writes if
// they do. A region starts with the value from before that operation or, in a loop that writes, with an
// argument, which is planned like a phi.

import (
	"cmp"
	"slices"

	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/remark"
)

type eventKind uint8

const (
	allocEvent  eventKind = iota // the allocation
	accessEvent                  // an Access
	regionEvent                  // a RegionOp with accesses inside
)

const unreachable = cfg.None

// An event is a point that reads or defines the slot.
type event[O, V comparable] struct {
	use    Use[O]
	ptr    V
	value  V // once rewritten, the slot's value after the event
	order  int
	block  int32
	rank   int32 // the block's place in dominance order, or unreachable
	region int32 // for a region event, an index in regions
	before def   // the definition that reaches the event; at first, only one in its block
	kind   eventKind
	effect Effect
	wanted bool // whether value is needed
}

// A def is a definition: event i is i+1, phi i is -i-1, and the slot's default value is 0.
type def int32

type phi[V comparable] struct {
	block int32
	value V
}

// An outline lists the blocks at which the regions of an operation are entered and left.
type outline struct{ entries, exits []int }

// A region holds what is known about one RegionOp.
type region[O, V, T comparable] struct {
	op      RegionOp[O, V, T]
	event   int32
	writes  bool
	carries bool // whether it gets a new result
}

// An edge is a value to pass along a branch.
type edge struct {
	branch
	def def
}

// A yield is an operand to add to a loop, or to a terminator that leaves a region.
type yield[O, V, T comparable] struct {
	region RegionOp[O, V, T]
	op     O
	def    def
}

type reaching[O, V, T comparable] struct {
	ir     PromotableIR[O, V, T]
	blocks Flow[O, V, T]
	flow   *flowGraph

	events       []event[O, V] // given as the accesses; then all events, in dominance order
	regions      []region[O, V, T]
	phis         []phi[V]
	edges        []edge
	yields       []yield[O, V, T]
	wantsDefault bool
	initial      V
	elem         T

	owners   set[O] // the operation of each of regions
	last     scratch.Table[int32, def]
	phiAt    scratch.Table[int32, def]
	assigned []int32
	starts   []int32 // see place
	pending  []def
	left     []int32 // the events of the regions that searchOutwards has left
	placed   bool    // whether flow.reach knows of assigned
	home     int     // the entry of the region that allocates the slot

	// Kept for all the slots of a function:
	outlines map[O]outline
	budget   int // see baseCarried
}

// solve plans the promotion of the slot that alloc allocates, given its accesses in r.events.
func (r *reaching[O, V, T]) solve(alloc O, elem T) Refusal[O] {
	refusal := r.plan(alloc, elem)
	r.budget -= len(r.phis) + len(r.edges) + len(r.regions) + len(r.yields)
	return refusal
}

func (r *reaching[O, V, T]) plan(alloc O, elem T) Refusal[O] {
	r.elem, r.wantsDefault = elem, false
	r.regions, r.phis, r.edges, r.yields = r.regions[:0], r.phis[:0], r.edges[:0], r.yields[:0]
	r.pending = r.pending[:0]
	r.owners.reset()
	r.phiAt.Clear()

	accesses := len(r.events)
	r.events = append(r.events, event[O, V]{kind: allocEvent, use: Use[O]{Op: alloc}, effect: Writes})
	r.locate(&r.events[accesses])
	r.home, _ = r.blocks.Region(int(r.events[accesses].block))
	var raw Effect
	for i := range accesses {
		e := &r.events[i]
		if e.effect&Raw != 0 {
			if raw |= e.effect; raw&(Reads|Writes) == Reads|Writes {
				return Refusal[O]{remark.MixedTypes, e.use.Op}
			}
		}
		if r.locate(e); r.budget < 0 && e.block != r.events[accesses].block {
			return Refusal[O]{remark.TooCostly, alloc}
		}
		if refusal := r.enclose(*e); refusal.Refused() {
			return refusal
		}
	}
	if refusal := r.order(); refusal.Refused() {
		return refusal
	}
	for i := range r.events {
		if r.events[i].effect&Reads != 0 {
			r.wantBefore(int32(i))
		}
	}
	for i := 0; i < len(r.pending); i++ {
		if refusal := r.provide(r.pending[i]); refusal.Refused() {
			return refusal
		}
	}
	return Refusal[O]{}
}

func (r *reaching[O, V, T]) locate(e *event[O, V]) {
	block, order := r.ir.Position(e.use.Op)
	e.block, e.order, e.rank = int32(block), order, r.flow.dom.Pre(int32(block))
}

// enclose adds events for the operations between an access and the slot's region.
func (r *reaching[O, V, T]) enclose(access event[O, V]) Refusal[O] {
	writes := access.effect&Writes != 0
	for block := int(access.block); ; {
		entry, owner := r.blocks.Region(block)
		if entry == r.home {
			return Refusal[O]{}
		}
		if entry == 0 { // the allocation is not in scope, which valid IR rules out
			return Refusal[O]{remark.UnknownUser, access.use.Op}
		}
		op := r.ir.RegionOp(owner)
		if op == nil || writes && op.Kind() == ReadOnly {
			return Refusal[O]{remark.UnknownUser, owner}
		}
		isNew := r.owners.add(owner)
		if isNew {
			r.addRegion(op, owner)
		}
		region := &r.regions[r.owners.find(owner)]
		if !isNew && (region.writes || !writes) {
			return Refusal[O]{}
		}
		region.writes = writes
		block, _ = r.ir.Position(owner)
	}
}

func (r *reaching[O, V, T]) addRegion(op RegionOp[O, V, T], owner O) {
	e := event[O, V]{kind: regionEvent, use: Use[O]{Op: owner}, region: int32(len(r.regions))}
	r.regions = append(r.regions, region[O, V, T]{op: op})
	r.locate(&e)
	r.events = append(r.events, e)
}

// order sorts the events and links each to the definition before it in its block.
func (r *reaching[O, V, T]) order() Refusal[O] {
	slices.SortFunc(r.events, func(a, b event[O, V]) int {
		if a.block != b.block {
			return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.block, b.block))
		}
		return cmp.Compare(a.order, b.order)
	})
	r.last.Clear()
	r.assigned = r.assigned[:0]
	for i := range r.events {
		e := &r.events[i]
		if e.kind == accessEvent && i > 0 && e.use.Op == r.events[i-1].use.Op {
			return Refusal[O]{remark.MixedTypes, e.use.Op} // such as a copy from the slot to itself
		}
		if e.kind == regionEvent {
			region := &r.regions[e.region]
			if region.event = int32(i); region.writes {
				e.effect = Writes
			}
		}
		// Unreachable code may use values before it defines them, so it reads only the default.
		if e.rank == unreachable {
			continue
		}
		e.before = r.last.Get(e.block)
		if e.effect&Writes != 0 {
			if e.before == 0 {
				r.assigned = append(r.assigned, e.block)
			}
			r.last.Set(e.block, def(i+1))
		}
	}
	r.placed = false
	return Refusal[O]{}
}

// wantBefore asks for the definition that reaches an event.
func (r *reaching[O, V, T]) wantBefore(i int32) def {
	e := &r.events[i]
	if e.before == 0 && e.rank != unreachable {
		e.before = r.atTop(e.block)
	}
	return r.want(e.before)
}

// wantExit asks for the definition that reaches the end of a block.
func (r *reaching[O, V, T]) wantExit(block int32) def {
	d := r.last.Get(block)
	if d == 0 && r.flow.dom.Reachable(block) {
		d = r.atTop(block)
	}
	return r.want(d)
}

// atTop returns the definition that reaches the top of a reachable block.
func (r *reaching[O, V, T]) atTop(block int32) def {
	r.left = r.left[:0]
	d := r.searchOutwards(block)
	for _, i := range r.left { // so that no other read deep in these regions has as far to go
		r.events[i].before = d
	}
	return d
}

func (r *reaching[O, V, T]) searchOutwards(block int32) def {
	for {
		entry, owner := r.blocks.Region(int(block))
		if d := r.dominating(block); d.Node != cfg.None && r.flow.dom.Dominates(int32(entry), d.Node) {
			if d.Phi {
				return r.phi(d.Node)
			}
			return r.last.Get(d.Node)
		}
		if entry == r.home {
			return 0
		}
		region := &r.regions[r.owners.find(owner)]
		if region.writes && region.op.Kind() == Loop {
			return r.phi(int32(entry))
		}
		e := &r.events[region.event]
		if e.before != 0 {
			return e.before
		}
		block, r.left = e.block, append(r.left, region.event)
	}
}

// dominating returns the nearest definition above a block in the dominator tree, perhaps outside its region.
// Most slots are assigned in one block beside their allocation's, and read below it. Placing phis for those
// would cost as much as their dominance frontiers, which in a function with many cleanups are large.
func (r *reaching[O, V, T]) dominating(block int32) cfg.Def {
	if n := len(r.assigned); n == 1 || n == 2 && r.flow.dom.Dominates(r.assigned[0], r.assigned[1]) {
		if last := r.assigned[n-1]; last != block && r.flow.dom.Dominates(last, block) {
			return cfg.Def{Node: last}
		}
	}
	if !r.placed {
		r.place()
	}
	return r.flow.reach.Entry(block)
}

// place places the phis, having listed where searches can start. None is needed where the slot is out of scope:
// in the loops around it, or along a ladder of cleanups that all slots share.
func (r *reaching[O, V, T]) place() {
	r.starts = r.starts[:0]
	for i := range r.events {
		e := &r.events[i]
		if e.rank == unreachable || e.kind != regionEvent && e.effect&Reads == 0 {
			continue
		}
		if e.before == 0 {
			r.starts = append(r.starts, e.block)
		}
		if e.kind == regionEvent { // any block of its regions may have to yield the value
			below := r.flow.dom.Below(e.block)
			r.starts = append(r.starts, below[0], below[len(below)-1])
		}
	}
	r.flow.reach.Place(r.assigned, r.starts...)
	r.placed = true
}

// phi returns the argument of a block, planning it if it is new.
func (r *reaching[O, V, T]) phi(block int32) def {
	if !r.phiAt.Has(block) {
		r.phis = append(r.phis, phi[V]{block: block})
		r.phiAt.Set(block, def(-len(r.phis)))
		r.pending = append(r.pending, def(-len(r.phis)))
	}
	return r.phiAt.Get(block)
}

func (r *reaching[O, V, T]) want(d def) def {
	if d == 0 {
		r.wantsDefault = true
	} else if d > 0 && !r.events[d-1].wanted {
		r.events[d-1].wanted = true
		r.pending = append(r.pending, d)
	}
	return d
}

// provide asks for the definitions that a wanted one is made from.
func (r *reaching[O, V, T]) provide(d def) Refusal[O] {
	if d > 0 {
		if e := &r.events[d-1]; e.kind == regionEvent {
			r.carry(&r.regions[e.region])
		} else if e.kind == allocEvent {
			r.wantsDefault = true
		}
		return Refusal[O]{}
	}
	block := r.phis[-d-1].block
	if entry, owner := r.blocks.Region(int(block)); entry == int(block) {
		r.carry(&r.regions[r.owners.find(owner)])
	}
	for _, b := range r.flow.branchesTo(block) {
		if terminator, passes := r.blocks.Terminator(int(b.from), r.elem); !passes {
			return Refusal[O]{remark.UnknownUser, terminator}
		}
		r.edges = append(r.edges, edge{b, r.wantExit(b.from)})
	}
	return Refusal[O]{}
}

// carry plans a new result for a RegionOp.
func (r *reaching[O, V, T]) carry(region *region[O, V, T]) {
	if region.carries {
		return
	}
	region.carries = true
	owner := r.events[region.event].use.Op
	blocks, known := r.outlines[owner]
	if !known {
		if r.outlines == nil {
			r.outlines = map[O]outline{}
		}
		blocks.entries, blocks.exits = region.op.Blocks(owner)
		r.outlines[owner] = blocks
	}
	if region.op.Kind() == Loop {
		r.yields = append(r.yields, yield[O, V, T]{region.op, owner, r.wantBefore(region.event)})
		for _, block := range blocks.entries {
			r.phi(int32(block))
		}
	}
	for _, block := range blocks.exits {
		terminator, _ := r.blocks.Terminator(block, r.elem)
		r.yields = append(r.yields, yield[O, V, T]{region.op, terminator, r.wantExit(int32(block))})
	}
}

// numValues returns the number of values that the slot takes after its default, in the plan just made.
func (r *reaching[O, V, T]) numValues() int {
	n := len(r.phis)
	for _, e := range r.events {
		if e.kind != allocEvent && e.effect&Writes != 0 {
			n++
		}
	}
	return n
}

// value returns the value of a definition that has been rewritten.
func (r *reaching[O, V, T]) value(d def) V {
	switch {
	case d > 0:
		return r.events[d-1].value
	case d < 0:
		return r.phis[-d-1].value
	}
	return r.initial
}
