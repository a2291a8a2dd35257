// Package promote is mem2reg: it turns allocas that are only loaded and stored, whole and in one
// type, into pruned SSA form.
//
// An alloca is undefined after llvm.lifetime.start, so no value is carried round a loop in which
// it is born. A load with !nonnull and !noundef leaves an llvm.assume. Variables that debug records
// place in an alloca get a #dbg_value at each store and phi. The control-flow graph is not changed.
package promote

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/internal/ssa"
	"github.com/sroa/sroa/llvm/ir"
)

// Stats are the counters of a [Pass], over all the functions that it has run on.
type Stats struct{ Promoted, Phis int64 }

// A Pass is mem2reg. It transforms one function at a time, reusing its memory, so each goroutine
// needs its own. The zero Pass is ready to use.
type Pass struct {
	Stats Stats

	cache    analysis.Cache
	promoter ssa.Promoter
	allocas  []ir.ID
	batch    []ir.ID
	asked    scratch.Map[ir.ID, struct{}] // since the last batch
}

// Run promotes what it can in f, which must be valid IR. It does not look at optnone.
func (p *Pass) Run(f *ir.Func) {
	p.allocas = p.cache.Reset(f, nil, p.allocas[:0])
	p.asked.Clear()
	for _, id := range p.allocas {
		p.consider(f.Value(id))
	}
	// Promoting a slot that held the address of another may free that one.
	for len(p.batch) > 0 {
		phis := p.promoter.Phis
		p.promoter.Promote(&p.cache, p.batch)
		p.Stats.Promoted += int64(len(p.batch))
		p.Stats.Phis += p.promoter.Phis - phis
		p.batch = p.batch[:0]
		p.asked.Clear()
		for _, id := range p.promoter.Released {
			p.consider(f.Value(id))
		}
	}
}

func (p *Pass) consider(v ir.Value) {
	if v.Op() != ir.OpAlloca || v.Instr().IsErased() || p.asked.Has(v.ID()) {
		return
	}
	p.asked.Set(v.ID(), struct{}{})
	if ok, _, _ := ssa.Promotable(v.Instr()); ok {
		p.batch = append(p.batch, v.ID())
	}
}
