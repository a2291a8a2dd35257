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

// Add adds the counters of another pass to s.
func (s *Stats) Add(other Stats) {
	theirs := other.counters()
	for i, c := range s.counters() {
		if c.isMax {
			*c.value = max(*c.value, *theirs[i].value)
		} else {
			*c.value += *theirs[i].value
		}
	}
}

// List returns the counters with their descriptions.
func (s *Stats) List() []remark.Statistic {
	var list []remark.Statistic
	for _, c := range s.counters() {
		list = append(list, remark.Statistic{Pass: "sroa", Name: c.name, Value: *c.value})
	}
	return list
}

type counter struct {
	value *int64
	name  string
	isMax bool
}

func (s *Stats) counters() []counter {
	return []counter{
		{&s.AllocasAnalysed, "allocas analysed", false},
		{&s.Partitions, "partitions formed", false},
		{&s.MaxPartitions, "most partitions of one alloca", true},
		{&s.UsesRewritten, "uses rewritten", false},
		{&s.MaxUsesRewritten, "most uses of one partition", true},
		{&s.NewAllocas, "new allocas", false},
		{&s.Promoted, "allocas promoted", false},
		{&s.LoadsSpeculated, "loads speculated", false},
		{&s.LoadsPredicated, "loads predicated", false},
		{&s.StoresPredicated, "stores predicated", false},
		{&s.Deleted, "instructions deleted", false},
		{&s.Vectorised, "partitions vectorised", false},
		{&s.CopiesForwarded, "copies forwarded", false},
		{&s.SlotsMerged, "allocas merged", false},
		{&s.IndicesResolved, "accesses at a run-time index resolved", false},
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
