// Package analysis answers the questions that the passes ask about a function: control flow, the
// order of instructions, what pointers point to and what calls may do.
package analysis

import (
	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/llvm/ir"
)

// A Cache computes facts about one function when they are first asked for. Most functions never
// need a dominator tree.
type Cache struct {
	F *ir.Func

	flow    *ir.Flow // nil until it is known
	ownFlow ir.Flow
	reach   cfg.Reach
	cycles  cfg.Components
	have    struct{ reach, cycles, twice bool }
	twice   bool
	order
}

// Reset starts on f, whose control-flow graph is given or is nil. It appends the allocas of f to a
// list, in the order in which they were made.
func (c *Cache) Reset(f *ir.Func, flow *ir.Flow, allocas []ir.ID) []ir.ID {
	c.F, c.have.twice, c.byID = f, false, 0
	c.positions.Clear()
	c.BlocksChanged()
	c.flow = flow
	if f.Entry().IsNil() {
		return allocas
	}
	end, rising := ir.ID(f.NumIDs()), true
	for id := ir.ID(1); id < end; id++ {
		i := f.Instr(id)
		if i.Prev().ID() > id && i.Op() != ir.OpNone {
			rising = false
		}
		if i.Op() == ir.OpAlloca && !i.Block().IsNil() {
			allocas = append(allocas, id)
		}
	}
	if rising {
		c.byID = end
	}
	return allocas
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
	var above bool
	c.Positions(func() { above = c.Position(a) < c.Position(b) })
	return above
}
