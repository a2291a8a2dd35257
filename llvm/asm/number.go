package asm

import (
	"io"
	"maps"
	"slices"

	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// Metadata nodes and attribute groups are written as numbers. Passes make new ones while workers
// print, and their handles depend on scheduling. So a worker leaves a gap for each number that was
// not fixed beforehand, and the gaps are filled in the order of the output.

// A draft is text with gaps.
type draft struct {
	text []byte
	gaps []gap
}

// A gap is a place for the number of a node or else of a group.
type gap struct {
	offset int
	node   ir.Metadata
	group  *ir.AttrSet
}

// names are the numbers that are fixed before printing starts. Workers share them.
type names struct {
	m      *ir.Module
	source *source // or nil
	// copied are the nodes that keep their numbers, as their text is copied.
	copied ir.MetadataRange

	structs map[*ir.Type]uint32
	globals map[*ir.Global]uint32
	groups  []*ir.AttrSet
	group   scratch.Table[uint32, uint32] // by the ID of a set
	blocks  map[*ir.Func][]string         // by anchor
}

func newNames(m *ir.Module) *names {
	n := &names{m: m, structs: structNumbers(m), globals: map[*ir.Global]uint32{}, blocks: map[*ir.Func][]string{}}
	n.source, _ = m.Source.(*source)
	s := n.source
	if s != nil {
		for _, number := range slices.Sorted(maps.Keys(s.groups)) {
			n.addGroup(s.groups[number].set)
		}
		if !s.loaded {
			n.copied = s.metadata
		}
	}
	var next uint32
	for _, g := range m.Globals {
		n.addGroup(g.Attrs)
		if g.Name() == "" {
			if def := s.definitionOf(g); def != nil {
				next = max(next, def.number)
			}
			n.globals[g] = next
			next++
		}
		if f := g.Func(); f != nil && f.AddressTaken && !f.Deferred {
			n.blocks[f] = anchorNames(f)
		}
	}
	return n
}

// structNumbers numbers the structs that have no name. Those from text keep their numbers.
func structNumbers(m *ir.Module) map[*ir.Type]uint32 {
	numbers := map[*ir.Type]uint32{}
	var next uint32
	if s, ok := m.Source.(*source); ok {
		for name, t := range s.types {
			if name.name == "" && t != nil && t.IsIdentified() && t.Name() == "" {
				numbers[t], next = name.number, max(next, name.number+1)
			}
		}
	}
	for _, t := range m.Structs {
		if _, ok := numbers[t]; t.Name() == "" && !ok {
			numbers[t] = next
			next++
		}
	}
	return numbers
}

func anchorNames(f *ir.Func) (names []string) {
	var p printer
	p.numberValues(f)
	for n := 0; !f.Anchor(n).IsNil(); n++ {
		p.text = p.text[:0]
		p.local(f.Anchor(n).Value)
		names = append(names, string(p.text))
	}
	return names
}

func (n *names) addGroup(set *ir.AttrSet) {
	if set != nil && !n.group.Has(set.ID()) {
		n.group.Set(set.ID(), uint32(len(n.groups)))
		n.groups = append(n.groups, set)
	}
}

// A numbering fills gaps. It gives each new node and group the next number.
type numbering struct {
	firstNode uint64
	nodes     []ir.Metadata
	node      scratch.Table[uint32, uint32]
	groups    []*ir.AttrSet
	group     map[*ir.AttrSet]int
	digits    []byte
}

func (b *numbering) start(n *names) {
	b.groups, b.group = slices.Clone(n.groups), map[*ir.AttrSet]int{}
	if count := n.copied.Len(); count > 0 {
		b.firstNode = uint64(n.source.nodes[count-1].number) + 1
	}
}

// fill writes a draft with its numbers, and empties it. The writer must keep its own errors.
func (b *numbering) fill(w io.Writer, d *draft) {
	done := 0
	for _, gap := range d.gaps {
		b.digits = appendUint(b.digits[:0], b.of(gap))
		_, _ = w.Write(d.text[done:gap.offset])
		_, _ = w.Write(b.digits)
		done = gap.offset
	}
	_, _ = w.Write(d.text[done:])
	d.text, d.gaps = d.text[:0], d.gaps[:0]
}

func (b *numbering) of(g gap) uint64 {
	if g.group != nil {
		n, ok := b.group[g.group]
		if !ok {
			n = len(b.groups)
			b.group[g.group], b.groups = n, append(b.groups, g.group)
		}
		return uint64(n)
	}
	index := g.node.ID().Index()
	if !b.node.Has(index) {
		b.node.Set(index, uint32(len(b.nodes)))
		b.nodes = append(b.nodes, g.node)
	}
	return b.firstNode + uint64(b.node.Get(index))
}
