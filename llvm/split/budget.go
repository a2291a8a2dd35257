package split

import (
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// Splitting can be quadratic by its nature: n copies of n fields are n*n loads and stores, and a
// change that ripples through n allocas has their common partner sliced n times. These budgets keep
// time and output in proportion to the input. The corpus comes nowhere near them.
const (
	// A function may grow by baseGrowth pieces of uses, and growthPerValue for each value that it had.
	baseGrowth     = 1 << 18
	growthPerValue = 8
	// freeGrowth is what one alloca may add even when that is spent.
	freeGrowth = 64
	// bytesPerPiece is how much of a wide integer or vector counts as a piece, since the masks and
	// constants that take it apart are as wide.
	bytesPerPiece = 64

	// maxLooks is how often one alloca is sliced, before and again after copies are eliminated.
	maxLooks = 64
	// maxBranchRounds is how many rounds of promotion may add branches, since each then needs a new
	// dominator tree.
	maxBranchRounds = 32
)

// A budget is what the function at hand may still spend, or has spent.
type budget struct {
	growth       uint64
	branchRounds int
	branched     bool // since the last promotion
}

// mayLook counts a slicing of an alloca. Past maxLooks the alloca stays, for the last reason found.
func (p *Pass) mayLook(alloca ir.Instr) bool {
	s := p.slots.At(alloca.ID())
	if s.looks < maxLooks {
		s.looks++
		return true
	}
	if s.cause == remark.None {
		s.obstacle = obstacle{remark.TooCostly, alloca.ID()}
		if p.opts.Explain {
			p.slicing.build(alloca, everything)
			p.planKept(s.obstacle)
		}
	}
	return false
}

// mayBranch reports whether blocks may be added.
func (p *Pass) mayBranch() bool { return !p.opts.PreserveCFG && p.branchRounds < maxBranchRounds }

// overspends charges the function for the pieces that the partitions would cut the uses into. If
// they are too many it charges nothing, and blames the alloca.
func (p *Pass) overspends() obstacle {
	s, t := &p.slicing, &p.partitioner
	parts := uint64(len(t.list))
	if s.size < bytesPerPiece && uint64(len(s.slices)+len(s.markers))*parts <= freeGrowth {
		return obstacle{}
	}
	growth := uint64(len(s.markers)) * (max(parts, 1) - 1)
	for _, sl := range s.slices {
		parts := t.overlapping(sl.begin, sl.end)
		pieces, width := uint64(len(parts)), uint64(0)
		if sl.kind.typed() && pieces > 1 {
			width = sl.end - sl.begin
		} else if parts[0].fate == promoted && parts[0].size() > sl.end-sl.begin {
			width = parts[0].size()
		}
		growth += pieces*(1+min(width, maxWidth)/bytesPerPiece) - 1
	}
	if growth > freeGrowth {
		if growth > p.growth {
			return obstacle{remark.TooCostly, s.alloca.ID()}
		}
		p.growth -= growth
	}
	return obstacle{}
}

// maxWidth keeps the sum of the pieces from overflowing.
const maxWidth = 1 << 30
