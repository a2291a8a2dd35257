package slot_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/slot"
)

func (p *program) emit(kind, field string, args ...*node) *node {
	return p.add(len(p.nodes), &node{name: fmt.Sprint("v", len(p.nodes)), kind: kind, field: field, args: args})
}

func (p *program) variable(t *record) *node {
	v := p.emit("var", "")
	v.typ = t
	return v
}

func (p *program) String() (text string) {
	for _, n := range p.nodes {
		text += fmt.Sprintln(n.name, n.kind, n.field, n.args)
	}
	return text
}

func nested() *record {
	return &record{map[string]*record{"inner": {map[string]*record{"x": {}, "y": {}}}, "unused": {}}}
}

func TestStepPeelsOneLayer(t *testing.T) {
	p := &program{}
	v := p.variable(nested())
	p.emit("get", "", p.emit("field", "x", p.emit("field", "inner", v)))
	d := slot.Destructurer[*node, *node, *record, string]{IR: p}
	made, refusal := d.Step(allocation{Op: v, Slot: memory{Ptr: v, Elem: v.typ}})
	if refusal.Refused() || len(made) != 1 || made[0].Elem != v.typ.fields["inner"] || p.nodes[1].field != "x" {
		t.Errorf("got %v and\n%v", refusal, p)
	}
}

func TestRefusalChangesNothing(t *testing.T) {
	p := &program{}
	v := p.variable(nested())
	p.emit("get", "", p.emit("field", "unused", v))
	escape := p.emit("print", "", p.emit("field", "y", p.emit("field", "inner", v)))
	before := p.String()
	d := slot.Destructurer[*node, *node, *record, string]{IR: p}
	remaining, err := d.Run(t.Context(), p.vars())
	if err != nil || len(remaining) != 1 || remaining[0].Refusal != (slot.Refusal[*node]{Cause: remark.Passed, Blame: escape}) {
		t.Errorf("got %v, %v", remaining, err)
	}
	if p.String() != before || d.Stats != (slot.DestructureStats{}) {
		t.Errorf("the program became\n%v", p)
	}
}

// counting counts how often a pass looks at a slot.
type counting struct {
	*program
	looks int
}

func (c *counting) AppendUses(uses []use, v *node) []use {
	c.looks++
	return c.program.AppendUses(uses, v)
}

// Each slot holds the address of the next, so each can be promoted only after the one before it.
func TestChainOfAddressesIsLinear(t *testing.T) {
	const n = 300
	p := &program{}
	var vars []*node
	for range n {
		vars = append(vars, p.variable(&record{}))
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(n, func(i, j int) { vars[i], vars[j] = vars[j], vars[i] })
	for i := range n - 1 {
		p.emit("set", "", vars[i], vars[i+1])
	}
	ctx, cancel := context.WithCancel(t.Context())
	c := &counting{program: p}
	promoter := slot.Promoter[*node, *node, *record]{IR: c}
	if remaining, err := promoter.Run(ctx, p.vars()); err != nil || len(remaining) > 0 || c.looks > 2*n {
		t.Errorf("%d slots remain after %d looks; error %v", len(remaining), c.looks, err)
	}

	cancel()
	for range n {
		p.variable(&record{})
	}
	if _, err := promoter.Run(ctx, p.vars()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestBytes(t *testing.T) {
	// struct { i8; i32; i16 }, and three 10-byte floats that are 16 bytes apart.
	structure := slot.StructBytes(12, []slot.Extent{{Size: 1}, {Offset: 4, Size: 4}, {Offset: 8, Size: 2}})
	array := slot.ArrayBytes(3, 16, 10)
	for _, b := range []*slot.Bytes{&structure, &array} {
		owner := map[int64]int{}
		for _, index := range []int{0, ^0, 1, ^1, 2, ^2} {
			e := b.Extent(index)
			if e.Offset != int64(len(owner)) {
				t.Fatalf("index %d starts at %d, after %d bytes", index, e.Offset, len(owner))
			}
			for i := e.Offset; i < e.End(); i++ {
				owner[i] = index
			}
		}
		for offset := int64(-2); offset < 50; offset++ {
			for size := int64(1); size < 12; size++ {
				first, inside := owner[offset]
				last, endsInside := owner[offset+size-1]
				want := inside && endsInside && first == last && first >= 0
				if index, rest, ok := b.Locate(offset, size); ok != want || ok && (index != first || rest.End() != b.Extent(index).Size) {
					t.Errorf("Locate(%d, %d) = %d, %v, %v", offset, size, index, rest, ok)
				}
			}
		}
	}

	var agreed []int64
	for length := range int64(14) {
		if slot.PlanTransfer(&slot.Plan[int, int, int]{}, &structure, slot.CopyOut, length) == remark.None {
			agreed = append(agreed, length)
		}
	}
	if want := []int64{0, 1, 2, 3, 4, 8, 10, 11, 12}; !slices.Equal(agreed, want) {
		t.Errorf("copies of %v bytes can be split, want %v", agreed, want)
	}
}
