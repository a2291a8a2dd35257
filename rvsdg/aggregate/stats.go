package aggregate

import (
	"time"

	"github.com/sroa/sroa/remark"
)

// Stats are the counters of a [Pass], over all the functions that it has run on. Allocas are
// counted as the input has them, so the elements of one that is split do not count again.
type Stats struct {
	Converted, CopiedThrough int64 // functions

	Aggregates int64 // allocas of a struct or an array
	Structs    int64 // those of a struct
	Splittable int64 // aggregates whose type and count allow a split
	Split      int64 // those whose uses allow it too

	Time time.Duration // spent splitting, without conversion
}

// Add adds the counters of another pass to s.
func (s *Stats) Add(other Stats) {
	s.Converted += other.Converted
	s.CopiedThrough += other.CopiedThrough
	s.Aggregates += other.Aggregates
	s.Structs += other.Structs
	s.Splittable += other.Splittable
	s.Split += other.Split
	s.Time += other.Time
}

// List returns the counters, under jlm's names where it has them.
func (s *Stats) List() []remark.Statistic {
	const pass = "rvsdg-sroa"
	return []remark.Statistic{
		{Pass: pass, Name: "functions converted", Value: s.Converted},
		{Pass: pass, Name: "functions copied through", Value: s.CopiedThrough},
		{Pass: pass, Name: "#AggregateAllocaNodes", Value: s.Aggregates},
		{Pass: pass, Name: "#AggregateStructAllocaNodes", Value: s.Structs},
		{Pass: pass, Name: "#SplitableTypeAggregateAllocaNodes", Value: s.Splittable},
		{Pass: pass, Name: "#SplitAggregateAllocaNodes", Value: s.Split},
		{Pass: pass, Name: "AggregateAllocaSplittingTime[ns]", Value: s.Time.Nanoseconds()},
	}
}
