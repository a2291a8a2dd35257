// Package convert turns LLVM functions and modules into RVSDGs, and functions back again.
//
// The way there follows Bahmann, Reissmann, Jahre and Meyer, "Perfect Reconstructability of Control
// Flow from Demand Dependence Graphs" (2015). No code is duplicated. Where control flow does not
// nest, a jump becomes an assignment to an auxiliary predicate, which later gammas and thetas test.
// The way back follows those predicates wherever they are constant, which removes the tests again.
//
// Nodes wrap the function's own instructions, so flags, attributes, metadata and locations survive.
// Unreachable blocks and unused instructions without effects do not.
package convert

import (
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
)

// A Converter converts one function at a time, reusing its memory, so each goroutine needs its own.
// The zero Converter is ready to use.
type Converter struct {
	builder  builder
	recovery recovery
}

// ToGraph empties g and gives it one exported lambda for f, whose body must be in memory. Globals
// are constants there. It does not change f. Any error is an [Obstacle].
func (c *Converter) ToGraph(g *rvsdg.Graph, f *ir.Func) (rvsdg.Node, error) {
	g.Reset()
	lambda, obstacle := c.builder.lambda(g.Root(), f, nil)
	if obstacle != 0 {
		return rvsdg.Node{}, obstacle
	}
	g.Root().AddResult(lambda.Output(0))
	g.Prune()
	return lambda, nil
}

// ToFunc replaces the body of a lambda's function by what the lambda does. The graph must pass
// [rvsdg.Graph.Check], and the lambda is of no further use: its instructions move into the new body.
func (c *Converter) ToFunc(lambda rvsdg.Node) {
	r := &c.recovery
	r.trace(lambda)
	r.bind()
	r.emit()
}
