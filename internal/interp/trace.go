package interp

import (
	"fmt"
	"strings"

	"github.com/sroa/sroa/llvm/ir"
)

// A Trace is what a run showed to the world: its external calls, its volatile accesses, its result
// and the memory that it left behind.
type Trace struct {
	events []event
	cells  []cell
}

type event struct {
	what       string
	instr      ir.Instr
	start, end int // in cells
}

func (t *Trace) begin(what string, i ir.Instr) {
	t.events = append(t.events, event{what, i, len(t.cells), len(t.cells)})
}

func (t *Trace) add(cells []cell) {
	t.cells = append(t.cells, cells...)
	t.events[len(t.events)-1].end = len(t.cells)
}

// Refines returns nil if t has the events of the input's trace, and differs only where that has
// poison, or has undef and t does not have poison. Both runs must have ended without a fault.
func (t *Trace) Refines(input *Trace) error {
	// Only the last event of a run ends it, so traces of different lengths differ in a common event.
	for n, got := range t.events {
		want := input.events[n]
		if got.what != want.what || got.end != want.end {
			return fmt.Errorf("%s is a %s of %d bytes, in place of a %s of %d", describe(got.instr), got.what, got.end-got.start, want.what, want.end-want.start)
		}
		for at := got.start; at < got.end; at++ {
			if !t.cells[at].refines(input.cells[at]) {
				from, to := max(got.start, at-8), min(got.end, at+16)
				return fmt.Errorf("%s (%s) shows another byte %d; from byte %d on:\n\tinput  %s\n\toutput %s",
					describe(got.instr), got.what, at-got.start, from-got.start, format(input.cells[from:to]), format(t.cells[from:to]))
			}
		}
	}
	return nil
}

func (c cell) refines(want cell) bool {
	return (c.poison|(c.undef|(c.bits^want.bits))&^want.undef)&^want.poison == 0
}

// String lists the events with their bytes in hexadecimal. A digit with a poison bit is p, and one
// with an undef bit is u.
func (t *Trace) String() string {
	lines := make([]string, len(t.events))
	for n, e := range t.events {
		lines[n] = strings.TrimSpace(e.what + " " + format(t.cells[e.start:e.end]))
	}
	return strings.Join(lines, "\n")
}

func format(cells []cell) string {
	var text []byte
	for _, c := range cells {
		text = append(text, ' ')
		for _, shift := range [...]int{4, 0} {
			switch {
			case c.poison>>shift&15 != 0:
				text = append(text, 'p')
			case c.undef>>shift&15 != 0:
				text = append(text, 'u')
			default:
				text = append(text, "0123456789abcdef"[c.bits>>shift&15])
			}
		}
	}
	return strings.TrimSpace(string(text))
}
