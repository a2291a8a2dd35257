package mlir

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/slot"
)

// A Report holds the statistics of a pipeline on one module.
type Report struct {
	passes []pass
	counts []counts // for each pass
}

type counts struct {
	slot.DestructureStats
	slot.PromoteStats
}

func (c *counts) add(d counts) {
	c.Destructured += d.Destructured
	c.MemoryBenefit += d.MemoryBenefit
	c.MaxSubelements = max(c.MaxSubelements, d.MaxSubelements)
	c.Promoted += d.Promoted
	c.NewBlockArgs += d.NewBlockArgs
}

type row struct {
	value             int
	name, description string
}

// rows returns the title and the statistics of the ith pass, under mlir-opt's names.
func (r Report) rows(i int) (string, []row) {
	c := r.counts[i]
	if r.passes[i].kind == mem2reg {
		return "Mem2Reg", []row{
			{c.NewBlockArgs, "new block args", "Arguments added to blocks"},
			{c.Promoted, "promoted slots", "Slots turned into SSA values"},
		}
	}
	return "SROA", []row{
		{c.Destructured, "destructured slots", "Slots split into their elements"},
		{c.MaxSubelements, "max subelement number", "Most elements in a slot that was split"},
		{c.MemoryBenefit, "slots with memory benefit", "Split slots of which some element was unused"},
	}
}

// Statistics lists the statistics of each pass in turn.
func (r Report) Statistics() []remark.Statistic {
	var all []remark.Statistic
	for i := range r.passes {
		title, rows := r.rows(i)
		for _, row := range rows {
			all = append(all, remark.Statistic{Pass: strings.ToLower(title), Name: row.name, Value: int64(row.value)})
		}
	}
	return all
}

// String lays the report out as mlir-opt's --mlir-pass-statistics does.
func (r Report) String() string {
	var b strings.Builder
	rule := "===" + strings.Repeat("-", 73) + "===\n"
	fmt.Fprintf(&b, "%s%25s... Pass statistics report ...\n%s", rule, "", rule)
	var open []string
	for i, p := range r.passes {
		shared := 0
		for shared < min(len(open), len(p.anchors)) && open[shared] == p.anchors[shared] {
			shared++
		}
		for open = p.anchors; shared < len(open); shared++ {
			fmt.Fprintf(&b, "%*s'%s' Pipeline\n", 2*shared, "", open[shared])
		}
		title, rows := r.rows(i)
		fmt.Fprintf(&b, "%*s%s\n", 2*shared, "", title)
		digits, letters := 0, 0
		for _, row := range rows {
			digits, letters = max(digits, len(strconv.Itoa(row.value))), max(letters, len(row.name))
		}
		for _, row := range rows {
			fmt.Fprintf(&b, "%*s  (S) %*d %-*s - %s\n", 2*shared, "", digits, row.value, letters, row.name, row.description)
		}
	}
	return b.String() + "\n"
}
