package slot

// Promotion turns a slot into SSA values, with block arguments where definitions meet (Cytron et al.,
// 1991). Accesses in the regions of an operation that opts in are promoted too, and the operation
// carries the value if they change it:
//
//	store x, s
//	loop { v = load s; store f(v), s }     =>     r = loop (v = x) { yield f(v) }
//	r = load s
//
// This file has the interfaces and the rewriting; reaching.go has the analysis.

import (
	"context"

	"github.com/sroa/sroa/remark"
)

// PromotableIR describes one function to a [Promoter]. The methods that return an interface return
// nil for an operation that is not of the kind asked about.
type PromotableIR[O, V, T comparable] interface {
	IR[O, V]
	// Position returns the block of op and a number that grows along that block. An access that replaces
	// another must take its place in that order.
	Position(op O) (block, order int)
	PromotableAllocator(op O) PromotableAllocator[O, V, T]
	Access(op O) Access[O, V, T]
	RegionOp(op O) RegionOp[O, V, T]
	// Observer describes a removable user that wants to know the slot's values.
	Observer(op O) Observer[O, V]
	// View returns the result of a use that yields the same address, as a cast does. Such an operation
	// must also be Removable.
	View(use Use[O]) (V, bool)
	// Erase deletes an access or an allocator whose results are no longer used.
	Erase(op O)
}

// Flow is a function's control flow. The blocks of all its regions, nested ones too, are numbered
// together from 0, which is the function's entry. No branch leads to the entry of a region.
type Flow[O, V, T comparable] interface {
	NumBlocks() int
	// AppendSuccessors appends the targets of a block's terminator, once for each edge.
	AppendSuccessors(blocks []int, block int) []int
	// Region returns the entry of the region that holds a block. Unless that is 0, it also returns the
	// operation that owns the region.
	Region(block int) (entry int, owner O)
	// Terminator returns the last operation of a block, and whether it can pass a value of type t to its successors.
	Terminator(block int, t T) (op O, passes bool)
	// AddArgument appends an argument to a block.
	AddArgument(block int, t T) V
	// Pass appends v to the values that a block passes along its nth edge.
	Pass(block, n int, v V)
}

// A PromotableAllocator is an operation that allocates one slot which may be promoted.
type PromotableAllocator[O, V, T comparable] interface {
	// PromotableSlot returns the slot of op, if it has one.
	PromotableSlot(op O) (Slot[V, T], bool)
	// Default creates, where op is, the value that the slot holds before it is written.
	Default(op O, s Slot[V, T]) V
}

// An Effect is what an access does to a slot.
type Effect uint8

// The effects, which combine.
const (
	Reads  Effect = 1 << iota // needs the slot's value, as a load or a partial store does
	Writes                    // changes the slot's value
	// Raw marks a copy of bytes that a value of the slot's type does not hold, such as padding. A slot
	// that is both written and read that way stays in memory.
	Raw
)

// An Access is an operation that reads or writes a slot. In both methods s.Ptr is the value used,
// which may be a view of the slot.
type Access[O, V, T comparable] interface {
	// CanPromote returns the effect of the use and remark.None, or why it needs the slot in memory.
	CanPromote(use Use[O], s Slot[V, T]) (Effect, remark.Cause)
	// Promote does the work of the access on values, leaving the operation ready to be erased. It gets
	// the slot's current value if it reads, and returns the new one if it writes.
	Promote(use Use[O], s Slot[V, T], current V) V
}

// A RegionKind says how a slot's value can get through the regions of an operation.
type RegionKind uint8

// The kinds of operations with regions.
const (
	ReadOnly RegionKind = iota // the regions run before the operation ends, but cannot yield a value
	Branch                     // exactly one region runs, once, and yields the results
	Loop                       // each region takes arguments, and yields them to a region or the results
)

// A RegionOp is an operation that lets slots be promoted through its regions.
type RegionOp[O, V, T comparable] interface {
	Kind() RegionKind
	// Blocks returns the entry block of each region, and the blocks that leave the regions.
	Blocks(op O) (entries, exits []int)
	// AddResult appends a result to op.
	AddResult(op O, t T) V
	// AddOperand appends v to the operands of a Loop, or of the terminator of an exit block.
	AddOperand(op O, v V)
}

// An Observer, such as the declaration of a debug variable, is told each value that a slot takes.
type Observer[O, V comparable] interface {
	// AfterOp says that the slot holds v once the operation at has run.
	AfterOp(op O, v V, at O)
	// AtEntry says that the slot holds v at the top of a block.
	AtEntry(op O, v V, block int)
}

// PromoteStats counts what a [Promoter] has done.
type PromoteStats struct {
	Promoted     int // slots promoted
	NewBlockArgs int // arguments added to blocks, those of loops included
}

// A Promoter replaces slots by SSA values. It keeps its storage between calls, so a goroutine should
// have one of its own and reuse it.
type Promoter[O, V, T comparable] struct {
	IR PromotableIR[O, V, T]
	// Flow is the function's control flow; nil means that it is a single block.
	Flow  Flow[O, V, T]
	Stats PromoteStats

	flow      flowGraph
	reaching  reaching[O, V, T]
	removal   removal[O, V]
	observers []O
	views     []V
	uses      []Use[O]
	work      worklist[O, V, T]
}

// Run promotes the slots of the given allocators until none can be or a limit is reached. It returns the
// slots that remain, valid until the next call. It fails only if ctx ends.
func (p *Promoter[O, V, T]) Run(ctx context.Context, allocators []O) ([]Remaining[O, V, T], error) {
	p.work.reset()
	for _, op := range allocators {
		if allocator := p.IR.PromotableAllocator(op); allocator != nil {
			if s, ok := allocator.PromotableSlot(op); ok {
				p.work.add(Allocation[O, V, T]{op, s})
			}
		}
	}
	flow := p.Flow
	if flow == nil {
		flow = singleBlock[O, V, T]{}
	}
	p.reaching.outlines, p.reaching.budget = nil, baseCarried+carriedFactor*len(allocators)
	p.flow.built, p.reaching.ir, p.reaching.blocks, p.reaching.flow = false, p.IR, flow, &p.flow
	return p.work.run(ctx, func(a Allocation[O, V, T]) Refusal[O] {
		refusal := p.collect(a)
		if refusal.Refused() {
			return refusal
		}
		if !p.flow.built {
			buildFlow(&p.flow, flow, p.IR.Position)
			p.reaching.budget += carriedFactor * (flow.NumBlocks() + len(p.flow.all))
		}
		if refusal = p.reaching.solve(a.Op, a.Elem); refusal.Refused() {
			return refusal
		}
		if refusal = p.findObservers(); !refusal.Refused() {
			p.rewrite(a)
		}
		return refusal
	})
}

// SSA form can be quadratic in a function, as when thousands of slots are live through thousands of nested loops.
// One run may plan to carry a value over so many edges and region boundaries, and so many more for each allocator,
// block and edge. One slot costs no more than the function has, so the budget is checked between slots.
const baseCarried, carriedFactor = 1 << 21, 32

// maxFanOut bounds the smaller of a slot's observers and its values. Each observer is told each value, so the work
// is their product. Leaving the slot in memory, unlike dropping observers, loses nothing.
const maxFanOut = 256

func (p *Promoter[O, V, T]) findObservers() Refusal[O] {
	p.observers = p.observers[:0]
	for _, use := range p.removal.uses {
		if p.IR.Observer(use.Op) != nil {
			p.observers = append(p.observers, use.Op)
		}
	}
	if len(p.observers) > maxFanOut && p.reaching.numValues() > maxFanOut {
		return Refusal[O]{remark.TooCostly, p.observers[maxFanOut]}
	}
	return Refusal[O]{}
}

// collect sorts the uses of a slot into accesses and uses to remove.
func (p *Promoter[O, V, T]) collect(a Allocation[O, V, T]) Refusal[O] {
	p.reaching.events = p.reaching.events[:0]
	p.removal.reset()
	p.views = append(p.views[:0], a.Ptr)
	var weak Refusal[O] // one that another pass might lift, so any other is the better reason to give
	for i := 0; i < len(p.views); i++ {
		s := Slot[V, T]{p.views[i], a.Elem}
		p.uses = p.IR.AppendUses(p.uses[:0], s.Ptr)
		for _, use := range p.uses {
			switch refusal := p.classify(use, s); refusal.Cause {
			case remark.None:
			case remark.NotAttempted, remark.MixedTypes:
				if !weak.Refused() {
					weak = refusal
				}
			default:
				return refusal
			}
		}
	}
	return weak
}

func (p *Promoter[O, V, T]) classify(use Use[O], s Slot[V, T]) Refusal[O] {
	if access := p.IR.Access(use.Op); access != nil {
		effect, cause := access.CanPromote(use, s)
		if cause != remark.None {
			return p.removal.add(p.IR, use, cause)
		}
		p.reaching.events = append(p.reaching.events, event[O, V]{kind: accessEvent, use: use, ptr: s.Ptr, effect: effect})
		return Refusal[O]{}
	}
	if view, ok := p.IR.View(use); ok {
		p.views = append(p.views, view)
		p.removal.keep(use)
		return Refusal[O]{}
	}
	return p.removal.add(p.IR, use, remark.None)
}

// rewrite applies what reaching.solve found. Block arguments come first, so that every
// definition has its value by the time a walk in dominance order reaches a use of it.
func (p *Promoter[O, V, T]) rewrite(a Allocation[O, V, T]) {
	r := &p.reaching
	if r.wantsDefault {
		r.initial = p.IR.PromotableAllocator(a.Op).Default(a.Op, a.Slot)
	}
	for i := range r.phis {
		r.phis[i].value = p.addArgument(int(r.phis[i].block), a.Elem)
	}
	for i := range r.events {
		p.define(&r.events[i], a.Elem)
	}
	for _, edge := range r.edges {
		p.Flow.Pass(int(edge.from), int(edge.n), r.value(edge.def))
	}
	for _, y := range r.yields {
		y.region.AddOperand(y.op, r.value(y.def))
	}
	p.removal.apply(p.IR)
	p.IR.Erase(a.Op)
	p.Stats.Promoted++
}

// define rewrites one event, and records the value that the slot has after it.
func (p *Promoter[O, V, T]) define(e *event[O, V], elem T) {
	r, op := &p.reaching, e.use.Op
	switch e.kind {
	case allocEvent:
		e.value = r.initial
	case accessEvent:
		var current V
		if e.effect&Reads != 0 {
			current = r.value(e.before)
		}
		e.value = p.IR.Access(op).Promote(e.use, Slot[V, T]{e.ptr, elem}, current)
		if e.effect&Writes != 0 && e.rank != unreachable {
			p.observeAfter(op, e.value)
		}
		p.IR.Erase(op)
		p.work.rewritten(op)
	case regionEvent:
		if region := &r.regions[e.region]; region.carries {
			e.value = region.op.AddResult(op, elem)
			p.observeAfter(op, e.value)
		}
	}
}

func (p *Promoter[O, V, T]) addArgument(block int, t T) V {
	v := p.Flow.AddArgument(block, t)
	p.Stats.NewBlockArgs++
	for _, op := range p.observers {
		p.IR.Observer(op).AtEntry(op, v, block)
	}
	return v
}

func (p *Promoter[O, V, T]) observeAfter(at O, v V) {
	for _, op := range p.observers {
		p.IR.Observer(op).AfterOp(op, v, at)
	}
}
