package aggregate

import (
	"cmp"
	"context"
	"math"

	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/rvsdg"
	"github.com/sroa/sroa/slot"
)

// To package slot, an operation is a node and a value is an output. The operand of a use is the ID
// of an input, or of a result of one of the node's regions.
type (
	use            = slot.Use[rvsdg.Node]
	span           = slot.Slot[rvsdg.Output, shape]
	allocation     = slot.Allocation[rvsdg.Node, rvsdg.Output, shape]
	destructurable = slot.Destructurable[rvsdg.Output, shape, int]
	plan           = slot.Plan[rvsdg.Output, shape, int]
	subslots       = slot.Subslots[rvsdg.Node, rvsdg.Output, shape, int]
)

// A shape is the memory behind an address: an alloca, or without a type the rest of an element.
type shape struct {
	t     *ir.Type
	size  int64
	align uint64 // what the address will have once the element is an alloca
}

// from returns the shape of the bytes from an offset on.
func (s shape) from(offset int64) shape {
	return shape{size: s.size - offset, align: layout.AlignAt(s.align, uint64(offset))}
}

// A splitter describes a graph to package slot. It is its own allocator, accessor and safe access.
type splitter struct {
	destructurer slot.Destructurer[rvsdg.Node, rvsdg.Output, shape, int]
	layouts      map[*ir.Type]*elements
	allocas      []rvsdg.Node
	scalars      []rvsdg.Node // the subslots that have no elements
	pieces       []slot.Piece[rvsdg.Output, shape]
	accesses     []rvsdg.Input
	budget       budget

	tracer
	editor
}

// run splits the allocas of a lambda, and reports whether there were any that it could.
func (s *splitter) run(lambda rvsdg.Node, maxArray int, stats *Stats) bool {
	f := lambda.Source().Global().Func()
	if s.m != f.Module() {
		s.layouts = map[*ir.Type]*elements{}
	}
	s.g, s.f, s.m = lambda.Region().Graph(), f, f.Module()
	s.allocas, s.scalars = s.allocas[:0], s.scalars[:0]
	s.destructurer.IR, s.destructurer.MaxArray = s, cmp.Or(maxArray, slot.DefaultMaxArray)
	s.budget, s.steps = newBudget(s.g), 0
	lambda.Subregion(0).Walk(rvsdg.Visitor{Node: func(n rvsdg.Node) {
		i := n.Instr()
		if i.Op() != ir.OpAlloca || !i.ElemType().IsAggregate() {
			return
		}
		t := i.ElemType()
		stats.Aggregates++
		if t.Kind() == ir.StructType {
			stats.Structs++
		}
		count, _ := n.Input(0).Origin().Const().Uint()
		if count == 1 && !i.Has(ir.InAlloca) && s.hasElements(t) {
			stats.Splittable++
			s.allocas = append(s.allocas, n)
		}
	}})

	_, _ = s.destructurer.Run(context.Background(), s.allocas) // which fails only if its context ends
	s.unifyScalars()
	before := stats.Split
	for _, n := range s.allocas {
		if n.Kind() == rvsdg.Removed {
			stats.Split++
		}
	}
	return stats.Split > before
}

// elements are the parts of a struct or an array, and the padding between them.
type elements struct {
	t *ir.Type
	slot.Bytes
}

func (e *elements) Len() int      { return int(min(e.t.Len(), math.MaxInt32)) }
func (e *elements) IsArray() bool { return e.t.Kind() == ir.ArrayType }

func (e *elements) Element(index int) shape {
	m, size := e.t.Module(), e.Extent(index).Size
	switch {
	case index >= 0:
		return shape{t: e.t.Member(uint64(index)), size: size}
	case size > maxCopy: // padding can be wider than the widest integer
		return shape{t: m.Array(uint64(size), m.Int(8)), size: size}
	}
	return shape{t: m.Int(8 * uint64(size)), size: size}
}

func elementsOf(d destructurable) *elements { return d.Aggregate.(*elements) }

// element returns the shape of a subslot.
func element(d destructurable, index int) shape {
	e := d.Element(index)
	e.align = d.Elem.from(elementsOf(d).Extent(index).Offset).align
	return e
}

func (s *splitter) hasElements(t *ir.Type) bool {
	short := t.Kind() == ir.StructType || t.Kind() == ir.ArrayType && int64(min(t.Len(), math.MaxInt32)) <= int64(s.destructurer.MaxArray)
	return short && t.IsSized() && !t.IsScalable() && t.Size() < ir.MaxSize
}

func (s *splitter) Aggregate(of shape) slot.Aggregate[shape, int] {
	t := of.t
	if !s.hasElements(t) || s.exhausted() {
		return nil
	}
	e := s.layouts[t]
	if e != nil {
		return e
	}
	if e = (&elements{t: t}); e.IsArray() {
		e.Bytes = slot.ArrayBytes(e.Len(), int64(t.Elem().Size()), int64(t.Elem().StoreSize()))
	} else {
		fields := make([]slot.Extent, t.Len())
		for k, field := range t.Fields() {
			fields[k] = slot.Extent{Offset: int64(t.Offset(uint64(k))), Size: int64(field.StoreSize())}
		}
		e.Bytes = slot.StructBytes(int64(t.StoreSize()), fields)
	}
	s.layouts[t] = e
	return e
}

func (s *splitter) AppendUses(uses []use, o rvsdg.Output) []use {
	// The uses of an alloca are the first thing that each attempt to split it asks for.
	if o.Node().Instr().Op() == ir.OpAlloca {
		s.trace(o)
		s.budget.startAttempt()
	}
	for in := range o.Users() {
		s.steps++
		uses = append(uses, use{Op: in.Node(), Operand: int(in.ID())})
	}
	return uses
}

func (s *splitter) input(u use) rvsdg.Input { return s.g.Input(int32(u.Operand)) }

// Removable returns nil: lifetime markers and debug records are rewired, so that they survive.
func (s *splitter) Removable(rvsdg.Node) slot.Removable[rvsdg.Node, rvsdg.Output] { return nil }

func (s *splitter) Escape(use) remark.Cause { return remark.UnknownUser }

func (s *splitter) Allocator(rvsdg.Node) slot.Allocator[rvsdg.Node, rvsdg.Output, shape, int] {
	return s
}

func (s *splitter) Accessor(rvsdg.Node) slot.Accessor[rvsdg.Node, rvsdg.Output, shape, int] {
	return s
}

func (s *splitter) SafeAccess(rvsdg.Node) slot.SafeAccess[rvsdg.Node, rvsdg.Output, shape, int] {
	return s
}

func (s *splitter) AppendSlots(slots []span, alloca rvsdg.Node) []span {
	t := alloca.Instr().ElemType()
	return append(slots, span{Ptr: alloca.Output(0), Elem: shape{t, int64(t.StoreSize()), alloca.Instr().Align()}})
}

// Subslot allocates an element where the whole is, so that one in a loop is new on each iteration too.
func (s *splitter) Subslot(alloca rvsdg.Node, d destructurable, index int) allocation {
	e := element(d, index)
	s.begin(alloca)
	n := s.clone(alloca.Input(0).Origin())
	if !s.memory.IsNil() {
		alloca.Input(1).SetOrigin(s.memory)
	}
	i := n.Instr()
	i.SetElemType(e.t)
	i.SetAlign(e.align)
	i.DeriveName(alloca.Source())
	if !e.t.IsAggregate() {
		s.scalars = append(s.scalars, n)
	}
	return allocation{Op: n, Slot: span{Ptr: n.Output(0), Elem: e}}
}

func (s *splitter) Finish(alloca rvsdg.Node, _ destructurable, subs *subslots) {
	if s.begin(alloca); s.memory.IsNil() {
		s.origins = s.origins[:0]
		for _, sub := range subs.All() {
			s.origins = append(s.origins, sub.Op.Output(1))
		}
		s.memory = s.at.Merge(s.origins...)
	}
	s.replace()
}
