// Package aggregate splits allocas of structs and arrays on an RVSDG, as AggregateAllocaSplitting
// does in the jlm compiler. Package slot drives the splitting, and this package tells it what each
// node does with an address.
//
// The pass promotes nothing. It leaves scalar allocas in the form that mem2reg takes.
package aggregate

import (
	"time"

	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
	"github.com/sroa/sroa/rvsdg/convert"
)

// A Pass transforms one function at a time, reusing its memory, so each goroutine needs its own.
// The zero Pass is ready to use.
type Pass struct {
	// MaxArray is the length of the longest array to split. Zero means slot.DefaultMaxArray.
	MaxArray int
	Stats    Stats

	converter convert.Converter
	graph     rvsdg.Graph
	splitter  splitter
}

// Run converts f to a graph, splits its allocas and converts it back. It does not look at optnone.
// If f has no graph, Run leaves it as it is and returns a [convert.Obstacle], which is a remark
// and not a failure.
func (p *Pass) Run(f *ir.Func) error {
	lambda, err := p.converter.ToGraph(&p.graph, f)
	if err != nil {
		p.Stats.CopiedThrough++
		return err
	}
	p.Stats.Converted++
	p.Split(lambda)
	p.converter.ToFunc(lambda)
	return nil
}

// Graph returns a new graph of f, as it is before the pass or after. What f does is unchanged, and
// the graph is valid for as long as the body of f is. Any error is a [convert.Obstacle].
func (p *Pass) Graph(f *ir.Func, after bool) (*rvsdg.Graph, error) {
	g := new(rvsdg.Graph)
	lambda, err := p.converter.ToGraph(g, f)
	if err != nil {
		return nil, err
	}
	if after {
		p.Split(lambda)
	}
	return g, nil
}

// Split splits the allocas of a lambda, and prunes its graph if there were any.
func (p *Pass) Split(lambda rvsdg.Node) {
	start := time.Now()
	if p.splitter.run(lambda, p.MaxArray, &p.Stats) {
		lambda.Region().Graph().Prune()
	}
	p.Stats.Time += time.Since(start)
}
