// Package promote turns allocas that are only loaded and stored into SSA values.
package promote

import "github.com/sroa/sroa/llvm/ir"

// Stats are the counters of a [Pass], over all the functions that it has run on.
type Stats struct{ Promoted, Phis int64 }

// A Pass is mem2reg. It transforms one function at a time, reusing its memory, so each goroutine
// needs its own. The zero Pass is ready to use.
type Pass struct {
	Stats Stats
}

// Run promotes what it can in f, which must be valid IR. It does not look at optnone.
func (p *Pass) Run(f *ir.Func) {}
