package asm

// A definition must dominate its uses, except those in unreachable blocks and in graph regions. Most uses follow
// their definition in its block, or name a value of an entry block. Only the rest are kept until the region of
// the definition ends, so most regions need no dominator tree.

import (
	"slices"

	"github.com/sroa/sroa/mlir/ir"
)

// A crossing is a use that the order of the text does not justify.
type crossing struct {
	def, use int32    // places in the region of the definition; use is of the block around the user
	inner    ir.Block // the user's own block, perhaps in a nested region
	name     string
	offset   int
}

// noteForward records a use of the value that is being defined in the current block.
func (p *parser) noteForward(use *forwardUse) {
	home := p.scope.current()
	if use.offset < home.start || use.isolation > home.number {
		failAt(use.offset, "'%s' is defined in a region that this use cannot see", use.name)
	}
	if p.depth == 0 {
		return
	}
	block := use.block
	for region, _ := block.Region(); region != home.region; region, _ = block.Region() {
		block = region.Owner().Block()
	}
	home.crossings = append(home.crossings, crossing{home.place, p.label(block).place, use.block, use.name, use.offset})
}

// checkDominance checks the uses of the values of the current region, whose blocks have all been read.
func (p *parser) checkDominance() {
	home := p.scope.current()
	if home.region.NumBlocks() <= 1 {
		if len(home.crossings) == 0 {
			return
		}
		if home.owner.Index == 0 || home.owner.Graph { // an unknown region may be a graph
			p.label(home.region.Block(0)).unordered = true
			return
		}
	} else if len(home.crossings) == 0 && home.owner.Isolated { // otherwise outer regions ask what is reachable
		return
	}
	p.graph.Reset()
	for block := range home.region.Blocks() {
		p.graph.AddNode()
		if last := block.Last(); last.Valid() {
			for i := range last.NumSuccessors() {
				p.graph.AddEdge(p.label(last.Successor(i).To()).place)
			}
		}
	}
	p.graph.Seal()
	p.dom.Build(&p.graph)
	for block := range home.region.Blocks() {
		label := p.label(block)
		label.unreachable = !p.dom.Reachable(label.place)
	}
	faulty := slices.DeleteFunc(home.crossings, func(c crossing) bool {
		return c.def != c.use && p.dom.Dominates(c.def, c.use) || !p.dom.Reachable(c.use) || p.label(c.inner).unreachable
	})
	if len(faulty) == 0 {
		return
	}
	first := slices.MinFunc(faulty, func(a, b crossing) int { return a.offset - b.offset })
	if first.def == first.use {
		failAt(first.offset, "'%s' is used before its definition", first.name)
	}
	failAt(first.offset, "the definition of '%s' does not dominate this use", first.name)
}
