package split

import (
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// Stats are the counters of a [Pass], over all the functions that it has run on.
type Stats struct {
	AllocasAnalysed, Partitions, MaxPartitions int64
	UsesRewritten, MaxUsesRewritten            int64
	NewAllocas, Promoted                       int64
	LoadsSpeculated                            int64
	LoadsPredicated, StoresPredicated          int64
	Deleted, Vectorised                        int64
	CopiesForwarded, SlotsMerged               int64
	IndicesResolved                            int64
}

// List returns the counters with their descriptions. [remark.AddStatistics] sums such lists.
func (s *Stats) List() []remark.Statistic {
	return []remark.Statistic{
		{Pass: "sroa", Name: "allocas analysed", Value: s.AllocasAnalysed},
		{Pass: "sroa", Name: "partitions formed", Value: s.Partitions},
		{Pass: "sroa", Name: "most partitions of one alloca", Value: s.MaxPartitions},
		{Pass: "sroa", Name: "uses rewritten", Value: s.UsesRewritten},
		{Pass: "sroa", Name: "most uses of one partition", Value: s.MaxUsesRewritten},
		{Pass: "sroa", Name: "new allocas", Value: s.NewAllocas},
		{Pass: "sroa", Name: "allocas promoted", Value: s.Promoted},
		{Pass: "sroa", Name: "loads speculated", Value: s.LoadsSpeculated},
		{Pass: "sroa", Name: "loads predicated", Value: s.LoadsPredicated},
		{Pass: "sroa", Name: "stores predicated", Value: s.StoresPredicated},
		{Pass: "sroa", Name: "instructions deleted", Value: s.Deleted},
		{Pass: "sroa", Name: "partitions vectorised", Value: s.Vectorised},
		{Pass: "sroa", Name: "copies forwarded", Value: s.CopiesForwarded},
		{Pass: "sroa", Name: "allocas merged", Value: s.SlotsMerged},
		{Pass: "sroa", Name: "accesses at a run-time index resolved", Value: s.IndicesResolved},
	}
}

// Kept is an alloca that remains in a function, with the reason.
type Kept struct {
	Alloca ir.Instr
	Cause  remark.Cause
	// Blame is the instruction at fault: the alloca itself if no use is.
	Blame ir.Instr
	// Plan is the index in [Pass.Plans] of the input's alloca that this one is, or is a piece of.
	Plan int
}

// A Plan is the last decision about one alloca of the input.
type Plan struct {
	// Alloca is the ID that it had when Run began. It may since have been erased.
	Alloca     ir.ID
	Size       int64 // in bytes, or -1 if it is not known
	Slices     []Slice
	Partitions []Partition
}

// A Slice is a range of bytes that one use touches.
type Slice struct {
	Begin, End uint64
	// User is the ID of the instruction: one that the input had if it is below what
	// [ir.Func.NumIDs] was when Run began. It may since have been erased.
	User       ir.ID
	Op         string // "load", "store", "memcpy", "call", ...
	Splittable bool
	Blocking   bool // it is the reason that these bytes stay in memory
}

// A Partition is a range of bytes that share a fate.
type Partition struct {
	Begin, End uint64
	Type       *ir.Type
	Cause      remark.Cause // None if it became SSA values
}
