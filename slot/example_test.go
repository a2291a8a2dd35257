package slot_test

// A small IR with string-keyed records, and the interfaces that let both passes work on it.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/slot"
)

// A record is a type: a scalar if it has no fields.
type record struct{ fields map[string]*record }

func (r *record) Len() int                    { return len(r.fields) }
func (r *record) IsArray() bool               { return false }
func (r *record) Element(name string) *record { return r.fields[name] }

// A node is an operation and also its result. The kinds that matter are var, field, get and set.
type node struct {
	name, kind string
	args       []*node // the address comes first
	field      string
	typ        *record // of a var
}

// A program is one block of nodes.
type program struct{ nodes []*node }

type (
	use        = slot.Use[*node]
	memory     = slot.Slot[*node, *record]
	allocation = slot.Allocation[*node, *node, *record]
	whole      = slot.Destructurable[*node, *record, string]
	plan       = slot.Plan[*node, *record, string]
	subslots   = slot.Subslots[*node, *node, *record, string]
)

func (p *program) add(at int, n *node) *node {
	p.nodes = slices.Insert(p.nodes, at, n)
	return n
}

func (p *program) replace(old, with *node) {
	for _, u := range p.AppendUses(nil, old) {
		u.Op.args[u.Operand] = with
	}
}

// For both passes: the uses of a value, and what an unknown use means.

func (p *program) AppendUses(uses []use, v *node) []use {
	for _, n := range p.nodes {
		for i, arg := range n.args {
			if arg == v {
				uses = append(uses, use{Op: n, Operand: i})
			}
		}
	}
	return uses
}

func (p *program) Erase(n *node) {
	p.nodes = slices.DeleteFunc(p.nodes, func(m *node) bool { return m == n })
}
func (*program) Escape(use) remark.Cause                      { return remark.Passed }
func (*program) Removable(*node) slot.Removable[*node, *node] { return nil }

// when returns the interface i if n is of one of the kinds, and else nil.
func when[I any](n *node, kinds string, i I) (none I) {
	if slices.Contains(strings.Fields(kinds), n.kind) {
		return i
	}
	return none
}

// For destructuring: a var allocates, a field reaches an element, and field, get and set stay within a slot.

func (*program) Aggregate(t *record) slot.Aggregate[*record, string] {
	if t.fields == nil {
		return nil
	}
	return t
}

func (p *program) Allocator(n *node) slot.Allocator[*node, *node, *record, string] {
	return when[slot.Allocator[*node, *node, *record, string]](n, "var", p)
}

func (p *program) Accessor(n *node) slot.Accessor[*node, *node, *record, string] {
	return when[slot.Accessor[*node, *node, *record, string]](n, "field", p)
}

func (p *program) SafeAccess(n *node) slot.SafeAccess[*node, *node, *record, string] {
	return when[slot.SafeAccess[*node, *node, *record, string]](n, "field get set", p)
}

func (*program) AppendSlots(slots []memory, n *node) []memory {
	return append(slots, memory{Ptr: n, Elem: n.typ})
}

func (p *program) Subslot(n *node, s whole, field string) allocation {
	v := p.add(slices.Index(p.nodes, n), &node{name: n.name + "." + field, kind: "var", typ: s.Element(field)})
	return allocation{Op: v, Slot: memory{Ptr: v, Elem: v.typ}}
}

func (p *program) Finish(n *node, _ whole, _ *subslots) { p.Erase(n) }

func (p *program) CanRewire(u use, s whole, terms *plan) remark.Cause {
	terms.Use(u.Op.field)
	return p.StaysWithin(u, s.Slot, terms)
}

func (p *program) Rewire(u use, _ whole, made *subslots) {
	p.replace(u.Op, made.At(u.Op.field).Ptr)
	p.Erase(u.Op)
}

func (*program) StaysWithin(u use, s memory, terms *plan) remark.Cause {
	if u.Operand != 0 {
		return remark.AddressStored
	}
	if u.Op.kind == "field" {
		terms.Within(memory{Ptr: u.Op, Elem: s.Elem.Element(u.Op.field)})
	}
	return remark.None
}

// For promotion: get reads and set writes. With one block, the control flow is trivial.

func (p *program) PromotableAllocator(n *node) slot.PromotableAllocator[*node, *node, *record] {
	return when[slot.PromotableAllocator[*node, *node, *record]](n, "var", p)
}

func (p *program) Access(n *node) slot.Access[*node, *node, *record] {
	return when[slot.Access[*node, *node, *record]](n, "get set", p)
}

func (*program) PromotableSlot(n *node) (memory, bool) { return memory{Ptr: n, Elem: n.typ}, true }
func (*program) Default(*node, memory) *node           { return &node{name: "undefined"} }

func (*program) CanPromote(u use, _ memory) (slot.Effect, remark.Cause) {
	switch {
	case u.Operand != 0:
		return 0, remark.AddressStored
	case u.Op.kind == "get":
		return slot.Reads, remark.None
	}
	return slot.Writes, remark.None
}

func (p *program) Promote(u use, _ memory, current *node) *node {
	if u.Op.kind == "set" {
		return u.Op.args[1]
	}
	p.replace(u.Op, current)
	return current
}

func (*program) RegionOp(*node) slot.RegionOp[*node, *node, *record] { return nil }
func (*program) Observer(*node) slot.Observer[*node, *node]          { return nil }
func (*program) View(use) (*node, bool)                              { return nil, false }
func (p *program) Position(n *node) (block, order int)               { return 0, slices.Index(p.nodes, n) }

// vars returns the allocators.
func (p *program) vars() []*node {
	return slices.DeleteFunc(slices.Clone(p.nodes), func(n *node) bool { return n.kind != "var" })
}

func Example() {
	number := &record{}
	point := &record{map[string]*record{"x": number, "y": number}}
	p := &program{}
	emit := func(name, kind, field string, args ...*node) *node {
		return p.add(len(p.nodes), &node{name: name, kind: kind, field: field, args: args})
	}
	line, kept := emit("line", "var", ""), emit("kept", "var", "")
	line.typ, kept.typ = &record{map[string]*record{"from": point, "to": point}}, point
	x := emit("x", "field", "x", emit("to", "field", "to", line))
	emit("_", "set", "", x, emit("n", "input", ""))
	emit("_", "print", "", emit("got", "get", "", x), kept)

	destructurer := slot.Destructurer[*node, *node, *record, string]{IR: p}
	if _, err := destructurer.Run(context.Background(), p.vars()); err != nil {
		panic(err)
	}
	fmt.Println(p.vars()[0].name, destructurer.Stats)

	promoter := slot.Promoter[*node, *node, *record]{IR: p}
	remaining, err := promoter.Run(context.Background(), p.vars())
	if err != nil {
		panic(err)
	}
	fmt.Println(remaining[0].Op.name, "stays because of", remaining[0].Blame.kind)
	fmt.Println("print", p.nodes[len(p.nodes)-1].args[0].name)
	// Output:
	// line.to.x {2 2 2}
	// kept stays because of print
	// print n
}
