// Package split is scalar replacement of aggregates for LLVM IR.
package split

import "github.com/sroa/sroa/llvm/ir"

// Options adjust a [Pass]. The zero Options are those of opt -passes=sroa.
type Options struct {
	// PreserveCFG keeps the pass from adding blocks or edges.
	PreserveCFG bool
	// SkipPromotion splits allocas and leaves the pieces in memory.
	SkipPromotion bool
	// Explain records the reasons that [Pass.Kept] and [Pass.Plans] return.
	Explain bool
}

// A Pass transforms one function at a time, reusing its memory. Each goroutine needs its own.
type Pass struct {
	Stats Stats
	opts  Options
	kept  []Kept
	plans []Plan
}

// New returns a pass.
func New(opts Options) *Pass { return &Pass{opts: opts} }

// Run transforms f, which must be valid IR. It does not look at optnone.
func (p *Pass) Run(f *ir.Func) {}

// Kept returns every alloca that the last Run left, in order, if Options.Explain is set.
func (p *Pass) Kept() []Kept { return p.kept }

// Plans returns what the last Run decided for each alloca of its input, if Options.Explain is set.
func (p *Pass) Plans() []Plan { return p.plans }
