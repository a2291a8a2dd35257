// Package analysis answers the questions that the passes ask about a function: control flow, the
// order of instructions, what pointers point to and what calls may do.
package analysis

import (
	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// A Cache computes facts about one function when they are first asked for. Most functions never
// need a dominator tree.
type Cache struct {
	F *ir.Func

	flow      *ir.Flow // nil until it is known
	ownFlow   ir.Flow
	reach     cfg.Reach
	cycles    cfg.Components
	have      struct{ reach, cycles, twice bool }
	twice     bool
	positions scratch.Table[ir.ID, uint64]
}

// Reset starts on f, whose control-flow graph is given or is nil.
func (c *Cache) Reset(f *ir.Func, flow *ir.Flow) {
	c.F, c.have.twice = f, false
	c.positions.Clear()
	c.BlocksChanged()
	c.flow = flow
}

// BlocksChanged forgets the control-flow graph.
func (c *Cache) BlocksChanged() { c.flow, c.have.reach, c.have.cycles = nil, false, false }

// Flow returns the control-flow graph.
func (c *Cache) Flow() *ir.Flow {
	if c.flow == nil {
		c.flow = &c.ownFlow
		c.flow.Build(c.F)
	}
	return c.flow
}

// Reach returns the phi placement for the control-flow graph.
func (c *Cache) Reach() *cfg.Reach {
	if flow := c.Flow(); !c.have.reach {
		c.reach.Init(&flow.Graph, &flow.Dom)
		c.have.reach = true
	}
	return &c.reach
}

// OnCycle reports whether a block can run more than once in a call.
func (c *Cache) OnCycle(block ir.Block) bool {
	if block == c.F.Entry() {
		return false
	}
	if flow := c.Flow(); !c.have.cycles {
		c.cycles.Build(&flow.Graph)
		c.have.cycles = true
	}
	return c.cycles.OnCycle(c.flow.Number(block))
}

// ReturnsTwice is the function of that name, asked once.
func (c *Cache) ReturnsTwice() bool {
	if !c.have.twice {
		c.twice, c.have.twice = ReturnsTwice(c.F), true
	}
	return c.twice
}

// Dominates reports whether every path to b runs a first.
func (c *Cache) Dominates(a, b ir.Instr) bool {
	if a.Block() != b.Block() {
		return a.Block() == c.F.Entry() || c.Flow().Dominates(a.Block(), b.Block())
	}
	c.Number(a)
	c.Number(b)
	return c.Position(a.ID()) < c.Position(b.ID())
}

// Number gives i a position in its block. That may change the positions of others, so number
// all that are to be compared first.
func (c *Cache) Number(i ir.Instr) {
	if !c.positions.Has(i.ID()) {
		c.numberRun(i)
	}
}

// Moved forgets the position of an instruction.
func (c *Cache) Moved(i ir.Instr) { c.positions.Delete(i.ID()) }

// Position returns a number that rises along a block, for an instruction given to Number.
func (c *Cache) Position(id ir.ID) uint64 { return c.positions.Get(id) }

// gap is left between positions, so that new instructions rarely renumber their block.
const gap = 1 << 32

// numberRun numbers the instructions around i that have no position.
func (c *Cache) numberRun(i ir.Instr) {
	first, count := i, uint64(0)
	for prev := i.Prev(); !prev.IsNil() && !c.positions.Has(prev.ID()); prev = prev.Prev() {
		first = prev
		count++
	}
	end := i
	for ; !end.IsNil() && !c.positions.Has(end.ID()); end = end.Next() {
		count++
	}
	at, step := c.positions.Get(first.Prev().ID()), uint64(gap)
	if !end.IsNil() {
		step = (c.positions.Get(end.ID()) - at) / (count + 1)
	}
	if step == 0 {
		first, end, at, step = i.Block().First(), ir.Instr{}, 0, gap
	}
	for ; first != end; first = first.Next() {
		at += step
		c.positions.Set(first.ID(), at)
	}
}
