package slot

// Destructuring peels one layer off an aggregate:
//
//	s = alloca {a, b, c}             s.b = alloca b
//	p = field s, b           =>      load s.b
//	load p
//
// Every use of the slot must be an accessor, which can be rewired to the elements, or be removable.
// An accessor that yields an element's address asks that it be used safely, that is, within the
// element: the elements will no longer be neighbours.

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/sroa/sroa/remark"
)

// DestructurableIR describes an IR to a [Destructurer]. Each method returns nil for a type or an
// operation that is not of the kind asked about.
type DestructurableIR[O, V, T, K comparable] interface {
	IR[O, V]
	Aggregate(t T) Aggregate[T, K]
	Allocator(op O) Allocator[O, V, T, K]
	Accessor(op O) Accessor[O, V, T, K]
	SafeAccess(op O) SafeAccess[O, V, T, K]
}

// An Aggregate is a type with elements.
type Aggregate[T, K comparable] interface {
	// Len returns the number of elements.
	Len() int
	// IsArray reports whether the limit on the length of arrays applies.
	IsArray() bool
	// Element returns the type at an index that an accessor has asked for.
	Element(index K) T
}

// A Destructurable slot is one whose type has elements.
type Destructurable[V, T, K comparable] struct {
	Slot[V, T]
	Aggregate[T, K]
}

// An Allocator is an operation that allocates slots which may be destructured.
type Allocator[O, V, T, K comparable] interface {
	// AppendSlots appends the slots of op. Those of a type without elements are ignored.
	AppendSlots(slots []Slot[V, T], op O) []Slot[V, T]
	// Subslot allocates the element at one used index.
	Subslot(op O, s Destructurable[V, T, K], index K) Allocation[O, V, T]
	// Finish disposes of the slot, whose uses have all been rewired or removed.
	Finish(op O, s Destructurable[V, T, K], subslots *Subslots[O, V, T, K])
}

// An Accessor is an operation that uses a slot's address to reach its elements.
//
// In both methods s.Ptr is the value used, which may be an alias of the slot.
type Accessor[O, V, T, K comparable] interface {
	// CanRewire returns remark.None if the use can be rewired, having told plan on what terms.
	// Otherwise what it told plan is forgotten, and the use must be removable.
	CanRewire(use Use[O], s Destructurable[V, T, K], plan *Plan[V, T, K]) remark.Cause
	// Rewire makes the use refer to the subslots. Uses are rewired in the reverse of the order in
	// which they were found, so the users of an alias come before the use that declared it.
	Rewire(use Use[O], s Destructurable[V, T, K], subslots *Subslots[O, V, T, K])
}

// A SafeAccess is an operation that can tell whether it stays within a slot.
type SafeAccess[O, V, T, K comparable] interface {
	// StaysWithin returns remark.None if the use of s.Ptr touches nothing outside s and does not let
	// the address escape, provided that the slots it passes to plan.Within are safely used too.
	// Otherwise the use must be removable.
	StaysWithin(use Use[O], s Slot[V, T], plan *Plan[V, T, K]) remark.Cause
}

// A Plan collects the terms on which the users of a slot agree to its destructuring.
type Plan[V, T, K comparable] struct {
	used    set[K]
	aliases set[V]
	within  set[Slot[V, T]]
	// The pieces that this slot's users would be cut into, and those of earlier slots beyond their allowance.
	pieces, spent int
	repeats       int
	asked         struct { // by the user being asked, until it agrees
		used    []K
		aliases []V
		within  []Slot[V, T]
		repeats int
	}
}

// Use asks for a subslot at index.
func (p *Plan[V, T, K]) Use(index K) { p.asked.used = append(p.asked.used, index) }

// Within requires that every use of s.Ptr stay within s.
func (p *Plan[V, T, K]) Within(s Slot[V, T]) { p.asked.within = append(p.asked.within, s) }

// Alias declares that v is always the address of the whole slot, as the result of a cast is. Its uses
// must be accessors or removable, like the slot's own. Aliases may form cycles.
func (p *Plan[V, T, K]) Alias(v V) { p.asked.aliases = append(p.asked.aliases, v) }

// Repeat declares that the user will become one operation for each subslot, as the declaration of a debug
// variable does. All such users but the first count towards the limit on pieces.
func (p *Plan[V, T, K]) Repeat() { p.asked.repeats++ }

// IsSlot reports whether v is the slot's address or one of the aliases found so far. An operation that
// uses the slot twice sees that here by the time it is asked about the second use.
func (p *Plan[V, T, K]) IsSlot(v V) bool { return p.aliases.find(v) >= 0 }

// Cutting users into pieces can multiply a function's size, as when a struct of a thousand fields is copied a
// thousand times. These bound the pieces of one run of a Destructurer.
const (
	basePieces         = 1 << 16
	piecesPerAllocator = 32
)

// afford adds pieces to the plan, and reports whether the run is still within its limit.
func (p *Plan[V, T, K]) afford(pieces int) bool {
	p.pieces += pieces
	return p.spent+p.pieces <= basePieces
}

// settle adopts or forgets the terms of the user just asked.
func (p *Plan[V, T, K]) settle(agreed bool) {
	asked := &p.asked
	if agreed {
		for _, index := range asked.used {
			p.used.add(index)
		}
		for _, v := range asked.aliases {
			p.aliases.add(v)
		}
		for _, s := range asked.within {
			p.within.add(s)
		}
		p.repeats += asked.repeats
	}
	asked.used, asked.aliases, asked.within, asked.repeats = asked.used[:0], asked.aliases[:0], asked.within[:0], 0
}

// Subslots are the slots made for the used indices of one destructured slot.
type Subslots[O, V, T, K comparable] struct {
	indices *set[K]
	made    []Allocation[O, V, T]
}

// At returns the subslot at an index that was passed to [Plan.Use].
func (s *Subslots[O, V, T, K]) At(index K) Allocation[O, V, T] { return s.made[s.indices.find(index)] }

// All yields the subslots in the order in which they were made.
func (s *Subslots[O, V, T, K]) All() iter.Seq2[K, Allocation[O, V, T]] {
	return func(yield func(K, Allocation[O, V, T]) bool) {
		for i, a := range s.made {
			if !yield(s.indices.members[i], a) {
				return
			}
		}
	}
}

// DefaultMaxArray is the length of the longest array that is destructured by default.
const DefaultMaxArray = 16

// DestructureStats counts what a [Destructurer] has done.
type DestructureStats struct {
	Destructured   int // slots destructured
	MemoryBenefit  int // those with fewer used indices than elements
	MaxSubelements int // the most elements that one of them had
}

// A Destructurer replaces slots of aggregate type by slots for their elements. It keeps its storage
// between calls, so a goroutine should have one of its own and reuse it.
type Destructurer[O, V, T, K comparable] struct {
	IR DestructurableIR[O, V, T, K]
	// MaxArray is the length of the longest array to destructure; zero means DefaultMaxArray.
	MaxArray int
	// Compare, if set, orders the subslots of a slot by index. Otherwise they come in the order of first use.
	Compare func(a, b K) int
	Stats   DestructureStats

	plan      Plan[V, T, K]
	accessors []aliasUse[O, V]
	removal   removal[O, V]
	subslots  Subslots[O, V, T, K]
	uses      []Use[O]
	looks     int // at uses, by the current step
	slots     []Slot[V, T]
	work      worklist[O, V, T]
}

// An aliasUse is a use of a slot's address, and the value by which it knows that address.
type aliasUse[O, V comparable] struct {
	Use[O]
	ptr V
}

// Each layer of a slot rewrites its users again, and a type may have hundreds of layers. Having looked at each slot
// that it was given, a run may look at so many more uses, and so many for each that it has seen.
const baseLooks, lookFactor = 1 << 19, 16

// Run destructures the slots of the given allocators, and then their subslots, until none can be or a limit
// is reached. It returns the aggregate slots that remain, valid until the next call. It fails only if
// ctx ends.
func (d *Destructurer[O, V, T, K]) Run(ctx context.Context, allocators []O) ([]Remaining[O, V, T], error) {
	d.work.reset()
	d.plan.spent = -piecesPerAllocator * len(allocators)
	for _, op := range allocators {
		if allocator := d.IR.Allocator(op); allocator != nil {
			d.slots = allocator.AppendSlots(d.slots[:0], op)
			for _, s := range d.slots {
				d.enqueue(Allocation[O, V, T]{op, s})
			}
		}
	}
	given, budget := d.work.len(), baseLooks
	return d.work.run(ctx, func(a Allocation[O, V, T]) Refusal[O] {
		if budget < 0 {
			return Refusal[O]{remark.TooCostly, a.Op}
		}
		d.looks = 0
		subslots, refusal := d.step(a)
		if given--; given >= 0 { // those slots come first
			budget += lookFactor * d.looks
		} else {
			budget -= d.looks
		}
		if !refusal.Refused() {
			for _, sub := range subslots {
				d.enqueue(sub)
			}
			for _, use := range d.accessors {
				d.work.rewritten(use.Op)
			}
		}
		return refusal
	})
}

func (d *Destructurer[O, V, T, K]) enqueue(a Allocation[O, V, T]) {
	if d.IR.Aggregate(a.Elem) != nil {
		d.work.add(a)
	}
}

// Step peels one layer off a slot and returns its subslots, valid until the next call. If it refuses,
// the IR is unchanged.
func (d *Destructurer[O, V, T, K]) Step(a Allocation[O, V, T]) ([]Allocation[O, V, T], Refusal[O]) {
	d.plan.spent = 0
	return d.step(a)
}

func (d *Destructurer[O, V, T, K]) step(a Allocation[O, V, T]) ([]Allocation[O, V, T], Refusal[O]) {
	allocator, aggregate := d.IR.Allocator(a.Op), d.IR.Aggregate(a.Elem)
	if allocator == nil || aggregate == nil {
		return nil, Refusal[O]{remark.NotAttempted, a.Op}
	}
	s := Destructurable[V, T, K]{a.Slot, aggregate}
	// The users are asked first, because a longer limit is no cure for an address that escapes.
	if refusal := d.analyze(s); refusal.Refused() {
		return nil, refusal
	}
	tooLong := aggregate.IsArray() && aggregate.Len() > cmp.Or(d.MaxArray, DefaultMaxArray)
	if tooLong || d.plan.repeats > 1 && !d.plan.afford((d.plan.repeats-1)*len(d.plan.used.members)) {
		return nil, Refusal[O]{remark.TooCostly, a.Op}
	}
	d.rewrite(allocator, a.Op, s)
	return d.subslots.made, Refusal[O]{}
}

func (d *Destructurer[O, V, T, K]) analyze(s Destructurable[V, T, K]) Refusal[O] {
	plan := &d.plan
	plan.pieces, plan.repeats = 0, 0
	plan.used.reset()
	plan.aliases.reset()
	plan.within.reset()
	d.removal.reset()
	d.accessors = d.accessors[:0]

	plan.aliases.add(s.Ptr)
	for i := 0; i < len(plan.aliases.members); i++ {
		s.Ptr = plan.aliases.members[i]
		for _, use := range d.usesOf(s.Ptr) {
			cause := remark.None
			if accessor := d.IR.Accessor(use.Op); accessor != nil {
				cause = accessor.CanRewire(use, s, plan)
				if plan.settle(cause == remark.None); cause == remark.None {
					d.accessors = append(d.accessors, aliasUse[O, V]{use, s.Ptr})
					continue
				}
			}
			if refusal := d.removal.add(d.IR, use, cause); refusal.Refused() {
				return refusal
			}
		}
	}
	for i := 0; i < len(plan.within.members); i++ {
		if refusal := d.checkWithin(plan.within.members[i]); refusal.Refused() {
			return refusal
		}
	}
	return Refusal[O]{}
}

// usesOf returns the uses of v, valid until the next call.
func (d *Destructurer[O, V, T, K]) usesOf(v V) []Use[O] {
	d.uses = d.IR.AppendUses(d.uses[:0], v)
	d.looks += len(d.uses)
	return d.uses
}

func (d *Destructurer[O, V, T, K]) checkWithin(s Slot[V, T]) Refusal[O] {
	for _, use := range d.usesOf(s.Ptr) {
		cause := remark.None
		if access := d.IR.SafeAccess(use.Op); access != nil {
			cause = access.StaysWithin(use, s, &d.plan)
			if d.plan.settle(cause == remark.None); cause == remark.None {
				continue
			}
		}
		if refusal := d.removal.add(d.IR, use, cause); refusal.Refused() {
			return refusal
		}
	}
	return Refusal[O]{}
}

func (d *Destructurer[O, V, T, K]) rewrite(allocator Allocator[O, V, T, K], op O, s Destructurable[V, T, K]) {
	if d.Compare != nil {
		d.plan.used.sort(d.Compare)
	}
	subslots := &d.subslots
	subslots.indices, subslots.made = &d.plan.used, subslots.made[:0]
	for _, index := range d.plan.used.members {
		subslots.made = append(subslots.made, allocator.Subslot(op, s, index))
	}
	d.removal.apply(d.IR)
	for _, use := range slices.Backward(d.accessors) {
		alias := s
		alias.Ptr = use.ptr
		d.IR.Accessor(use.Op).Rewire(use.Use, alias, subslots)
	}
	allocator.Finish(op, s, subslots)

	d.plan.spent += d.plan.pieces
	d.Stats.Destructured++
	if len(subslots.made) < s.Len() {
		d.Stats.MemoryBenefit++
	}
	d.Stats.MaxSubelements = max(d.Stats.MaxSubelements, s.Len())
}
