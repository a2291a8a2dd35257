package explain

import (
	"cmp"
	"fmt"
	"io"
)

// WriteText lists the slots, largest first, and then the totals by cause.
func (r *Report) WriteText(w io.Writer) error {
	out := newPrinter(w)
	names := newNames()
	entries := r.entries(names)
	names.learn(entries, shortSpelling)
	for _, e := range entries {
		says := words(e.Slot, names)
		place := cmp.Or(e.Position.String(), e.file)
		out.line(place, ": ", subject(e.Slot), " (", sizeText(e.Size), ") in ", names.short(e.Function))
		out.line("    why: ", says.reason)
		if at := e.BlamePosition.String(); at != "" {
			out.line("    at:  ", at, ": ", blame(e.Slot))
		} else if e.Blame != "" {
			out.line("    at:  ", blame(e.Slot))
		}
		out.line("    fix: ", says.remedy)
		out.line()
	}
	byCause, all := totals(entries)
	if len(entries) == 0 {
		if r.Function != "" || r.MinSize > 0 {
			out.line("No stack slot that is left matches the filters.")
		} else {
			out.line("No stack slots are left.")
		}
		return out.Flush()
	}
	out.line(fmt.Sprintf("%7s %10s  %s", "slots", "bytes", "cause"))
	for _, t := range byCause {
		out.line(fmt.Sprintf("%7d %10d  %s", t.slots, t.bytes, wordsFor(t.cause).reason))
	}
	out.line(fmt.Sprintf("%7d %10d  in all", all.slots, all.bytes))
	return out.Flush()
}
