// Package split is scalar replacement of aggregates for LLVM IR: it cuts allocas into pieces and
// turns the pieces into SSA values.
//
//	%s = alloca { i32, float }
//	store i32 %x, ptr %s                        store i32 %x, ptr %out
//	%f = getelementptr i8, ptr %s, i64 4   =>   %1 = getelementptr inbounds i8, ptr %out, i64 4
//	store float %y, ptr %f                      store float %y, ptr %1
//	call void @llvm.memcpy(%out, %s, 8)
//
// Declared types are ignored. Each use of an alloca is a slice of its bytes, the slices decide the
// partitions, and each partition becomes a value or a smaller alloca. Accesses through pointer phis,
// selects and run-time indices are first resolved to fixed offsets where that is cheap. What
// remains only to be copied is merged with the other side of a copy, forwarded, or held in values.
//
// The output refines the input, with one exception that LLVM shares: bytes that memcpy moves may
// travel in integers and vectors, which hold poison per value and no provenance.
package split

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/internal/ssa"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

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

	opts     Options
	cache    analysis.Cache
	promoter ssa.Promoter
	emitter

	slots      scratch.Map[ir.ID, slot]
	allocas    []ir.ID // those of the input, then new ones that may stay
	queue      []ir.ID // to be visited
	stack      []ir.ID
	ready      []ir.ID // to be promoted
	unfoldings int     // that may still be done: unreachable code can make selects a cycle
	round      int8    // of eliminateCopies
	holding    bool    // copies have had their chance to go, so small ones may be held in values

	budget
	slicing     slicing
	partitioner partitioner
	assignments map[assignmentKey]assignment
	edges       map[[2]ir.ID]ir.Value        // by phi and block
	tried       scratch.Map[ir.ID, struct{}] // large phis that speculate has seen since the last promotion
	belowCut    scratch.Map[ir.ID, struct{}] // blocks; see cutBlock
	dispatcher  dispatcher
	lives       lives

	kept  []Kept
	plans []Plan
}

// A slot is what the pass remembers of an alloca. One that is promoted at first sight needs none.
type slot struct {
	obstacle
	plan     int32
	queued   bool
	visited  bool
	open     bool  // it is not yet to be promoted
	repeats  bool  // it is in a loop, and so is a new slot each time round
	lost     bool  // a call may write or keep it, so splitting need not look again
	changed  int8  // the last round of eliminateCopies that should look at it and its partners
	holdable bool  // it has bytes that are only copied
	crowded  bool  // it has too many uses to be merged
	looks    uint8 // how often it has been sliced; see maxLooks
}

// An obstacle is why bytes stay in memory.
type obstacle struct {
	cause remark.Cause
	blame ir.ID
}

// retryRounds bounds how often every alloca is tried again because promotion may have made an
// index, a length or an address known. Chains of stored addresses are followed without a bound.
const retryRounds = 8

// New returns a pass.
func New(opts Options) *Pass {
	return &Pass{opts: opts, assignments: map[assignmentKey]assignment{}, edges: map[[2]ir.ID]ir.Value{}}
}

// Run transforms f, which must be valid IR. It does not look at optnone.
func (p *Pass) Run(f *ir.Func) { p.RunWith(f, nil) }

// RunWith is Run for a caller that may have the control-flow graph of f, as [ir.Verifier.SSA] gives it.
func (p *Pass) RunWith(f *ir.Func, flow *ir.Flow) {
	p.allocas, p.kept, p.plans = p.cache.Reset(f, flow, p.allocas[:0]), nil, nil
	if len(p.allocas) == 0 {
		return
	}
	p.reset(f)
	p.slots.Clear()
	p.belowCut.Clear()
	p.holding, p.round, p.unfoldings = false, 0, f.NumIDs()
	p.budget = budget{growth: baseGrowth + growthPerValue*uint64(f.NumIDs())}
	p.Stats.AllocasAnalysed += int64(len(p.allocas))
	if p.opts.Explain {
		p.startPlans()
	}

	// Plain scalars go first: they hold the indices and addresses that the others are used through.
	for _, id := range p.allocas {
		if alloca := f.Instr(id); !p.isWhole(alloca) {
			s := p.slots.At(id)
			s.open, s.repeats = true, p.cache.OnCycle(alloca.Block())
			p.enqueue(id)
		} else {
			p.markReady(id)
		}
	}
	p.promote()
	p.collapseChains()
	p.settle()
	if p.eliminateCopies() {
		p.settle()
	}
	p.holding = true
	for _, id := range p.allocas {
		if s := p.slots.Get(id); s.holdable || s.looks == maxLooks {
			p.slots.At(id).looks = 0
			p.enqueue(id)
		}
	}
	p.settle()
	p.tidy()
	p.Stats.Deleted += p.deleted
	if p.opts.Explain {
		p.listKept()
	}
}

// settle splits and promotes until nothing changes.
func (p *Pass) settle() {
	for round := 0; len(p.queue) > 0; round++ {
		for len(p.queue) > 0 {
			p.stack, p.queue = p.queue, p.stack[:0]
			p.visitStack()
		}
		if !p.promote() || round >= retryRounds {
			continue
		}
		for _, id := range p.allocas {
			switch p.slots.Get(id).cause {
			case remark.AddressStored, remark.AddressUsed, remark.RuntimeIndex, remark.RuntimeLength, remark.PointerMerge, remark.DynamicSize:
				p.enqueue(id)
			}
		}
	}
}

func (p *Pass) visitStack() {
	for len(p.stack) > 0 {
		id := p.stack[len(p.stack)-1]
		p.stack = p.stack[:len(p.stack)-1]
		if s := p.slots.At(id); s.queued && !p.f.Instr(id).IsErased() {
			s.queued, s.holdable = false, false
			p.visit(p.f.Instr(id))
		}
	}
}

func (p *Pass) enqueue(id ir.ID) {
	if s := p.slots.Get(id); s.open && !s.queued && !s.lost && !p.f.Instr(id).IsErased() {
		p.slots.At(id).queued = true
		p.queue = append(p.queue, id)
	}
}

// touch has the alloca that ptr points into, if any, visited again.
func (p *Pass) touch(ptr ir.Value) {
	if object := analysis.Object(ptr); object.Op() == ir.OpAlloca {
		p.enqueue(object.ID())
	}
}

// isWhole reports whether an alloca can be promoted without splitting.
func (p *Pass) isWhole(alloca ir.Instr) bool {
	ok, partial, t := ssa.Promotable(alloca)
	if !ok {
		return false
	}
	if partial || t != nil && t.IsAggregate() && isExpandable(t) {
		if _, sized := analysis.AllocaSize(alloca); sized && !t.IsScalable() {
			return false
		}
	}
	if p.opts.Explain {
		p.planWhole(alloca, t)
	}
	return true
}

// markReady has an alloca that is not open promoted.
func (p *Pass) markReady(id ir.ID) {
	if p.opts.SkipPromotion {
		p.slots.At(id).obstacle = obstacle{remark.NotAttempted, id}
	} else {
		p.ready = append(p.ready, id)
	}
}

// promote turns the allocas that are ready into values, and reports whether there were any.
func (p *Pass) promote() bool {
	defer p.tidy()
	p.tried.Clear()
	if len(p.ready) == 0 {
		return false
	}
	if p.branched {
		p.branched = false
		p.branchRounds++
	}
	p.promoter.Promote(&p.cache, p.ready)
	p.Stats.Promoted += int64(len(p.ready))
	p.ready = p.ready[:0]
	for _, id := range p.promoter.Released {
		if ptr := p.f.Instr(id); !ptr.IsErased() {
			p.touch(ptr.Value)
		}
	}
	return true
}

// visit splits one alloca, or records why it stays. Each step that simplifies its uses is followed
// by a fresh look at them.
func (p *Pass) visit(alloca ir.Instr) {
	s := &p.slicing
	extent := untilEscape
	if p.opts.Explain {
		extent = everything
	}
	for p.mayLook(alloca) {
		if p.isWhole(alloca) {
			*p.slots.At(alloca.ID()) = slot{plan: p.slots.Get(alloca.ID()).plan}
			p.markReady(alloca.ID())
			return
		}
		s.build(alloca, extent)
		switch {
		case s.escape.cause != remark.None:
			p.keep(s.escape)
			return
		case p.simplifyUses(), p.unstoreAddress():
		case s.escape.cause != remark.None:
			p.keep(s.escape)
			return
		case s.loan.cause != remark.None:
			p.forwardPastReaders()
			p.keep(s.loan)
			return
		case len(s.compares) > 0:
			if !p.resolveRoots() {
				p.keep(obstacle{remark.AddressUsed, s.compares[len(s.compares)-1].user})
				return
			}
		case p.yieldToDestinations():
			return
		case p.regularise(), p.resolveRoots():
		case p.split():
			return
		}
	}
}

// keep records that all of the alloca at hand stays.
func (p *Pass) keep(why obstacle) {
	p.note(p.slicing.alloca.ID(), why, false)
	if p.opts.Explain {
		p.planKept(why)
	}
}

func (p *Pass) note(id ir.ID, why obstacle, holdable bool) {
	s := p.slots.At(id)
	s.obstacle, s.holdable, s.visited = why, holdable, true
	s.lost = why.cause == remark.Passed && why == p.slicing.escape
}

// yieldToDestinations puts off the alloca at hand until those that it is copied to have been
// visited. They drop the bytes that nothing reads, so a chain of copies carries only what its end needs.
func (p *Pass) yieldToDestinations() bool {
	id := p.slicing.alloca.ID()
	s := p.slots.At(id)
	if s.visited {
		return false
	}
	bottom := len(p.stack)
	p.stack = append(p.stack, id)
	for _, slice := range p.slicing.slices {
		if slice.kind == copyOut {
			to := analysis.Object(p.f.Instr(slice.user).Operand(0)).ID()
			if other := p.slots.Get(to); other.queued && !other.visited {
				p.stack = append(p.stack, to)
			}
		}
	}
	s.visited, s.queued = true, len(p.stack) > bottom+1
	if !s.queued {
		p.stack = p.stack[:bottom]
	}
	return s.queued
}

// newAlloca adds an alloca for a part of another, just before it. Unless it is open, it is to be promoted.
func (p *Pass) newAlloca(from ir.Instr, t *ir.Type, align uint64, open bool) ir.Instr {
	a := p.f.NewInstr(ir.OpAlloca, from.Type(), p.m.ConstInt(p.m.Int(32), 1))
	a.SetElemType(t)
	a.SetAlign(align)
	a.SetLoc(from.Loc())
	a.DeriveName(from.Value)
	a.InsertBefore(from)
	if open || p.opts.Explain {
		parent := p.slots.Get(from.ID())
		p.slots.Set(a.ID(), slot{plan: parent.plan, repeats: parent.repeats, open: open})
	}
	if open {
		p.allocas = append(p.allocas, a.ID())
	}
	p.Stats.NewAllocas++
	return a
}
