// Package explain tells people and scripts why stack slots stayed in memory.
//
// It presents the remarks that the passes record, and analyses nothing itself. Collect them with
// the option Explain of package sroa, put them in a [Report], and write that as text, JSON, LLVM's
// remark YAML or a web page.
package explain

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/sroa/sroa/remark"
)

// A Module is the remarks about one input file.
type Module struct {
	File      string
	Slots     []remark.Slot
	Functions []remark.Function // only the web page uses these
	Skipped   []remark.Skip     // only the remark YAML has these
}

// A Report is the remarks about some modules, and the choice of which to show.
type Report struct {
	Modules []Module
	// Function, if set, keeps the functions with that symbol or demangled name, with or without
	// parameters. If there are none, it keeps those whose name contains it.
	Function string
	// MinSize keeps the slots of at least so many bytes, and those of unknown size.
	MinSize int64
}

// An entry is a slot with the file that it is in.
type entry struct {
	file string
	*remark.Slot
}

// entries returns the slots that pass the filters, largest first.
func (r *Report) entries(names *names) []entry {
	wanted := r.functionFilter(names)
	var list []entry
	for _, m := range r.Modules {
		for n := range m.Slots {
			if s := &m.Slots[n]; rank(s.Size) >= r.MinSize && wanted(s.Function) {
				list = append(list, entry{m.File, s})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b entry) int { return cmp.Compare(rank(b.Size), rank(a.Size)) })
	return list
}

// rank puts an unknown size above all others.
func rank(size int64) int64 {
	if size < 0 {
		return math.MaxInt64
	}
	return size
}

func (r *Report) functionFilter(names *names) func(symbol string) bool {
	want := strings.TrimPrefix(r.Function, "@")
	if want == "" {
		return func(string) bool { return true }
	}
	exact := func(symbol string) bool {
		return symbol == want || names.full(symbol) == want || names.bare(symbol) == want
	}
	for _, m := range r.Modules {
		if slices.ContainsFunc(m.Slots, func(s remark.Slot) bool { return exact(s.Function) }) ||
			slices.ContainsFunc(m.Functions, func(f remark.Function) bool { return exact(f.Name) }) {
			return exact
		}
	}
	return func(symbol string) bool {
		return strings.Contains(symbol, want) || strings.Contains(names.full(symbol), want)
	}
}

// A total is the slots that share a cause. Those of unknown size add no bytes.
type total struct {
	cause        remark.Cause
	slots, bytes int64
}

func (t *total) add(size int64) {
	t.slots++
	t.bytes += min(max(size, 0), math.MaxInt64-t.bytes)
}

// totals returns the totals by cause, largest first, and their sum.
func totals(entries []entry) (byCause []total, all total) {
	for _, e := range entries {
		at := slices.IndexFunc(byCause, func(t total) bool { return t.cause == e.Cause })
		if at < 0 {
			at, byCause = len(byCause), append(byCause, total{cause: e.Cause})
		}
		byCause[at].add(e.Size)
		all.add(e.Size)
	}
	slices.SortFunc(byCause, func(a, b total) int {
		return cmp.Or(cmp.Compare(b.bytes, a.bytes), cmp.Compare(b.slots, a.slots), cmp.Compare(a.cause, b.cause))
	})
	return byCause, all
}
