package explain

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
)

// WriteText lists the slots, largest first, and then the totals by cause.
func (r *Report) WriteText(w io.Writer) error {
	out := newPrinter(w)
	names := newNames()
	entries := r.entries(names)
	names.learn(entries)
	for _, e := range entries {
		says := words(e.Slot, names)
		place := cmp.Or(e.Position.String(), e.file)
		out.line(place, ": ", subject(e.Slot), " (", sizeText(e.Size), ") in ", names.short(e.Function))
		out.line("    why: ", says.reason)
		if at := e.BlamePosition.String(); at != "" {
			out.line("    at:  ", at, ": ", e.Blame)
		} else if e.Blame != "" {
			out.line("    at:  ", e.Blame)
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

// A printer writes lines. Flush reports the first failure of any of them.
type printer struct{ *bufio.Writer }

func newPrinter(w io.Writer) printer { return printer{bufio.NewWriterSize(w, 64<<10)} }

// line keeps each part from breaking the line or driving the terminal.
func (p printer) line(parts ...string) {
	for _, part := range parts {
		p.raw(printable(part))
	}
	p.raw("\n")
}

func (p printer) raw(text string) { _, _ = p.WriteString(text) }
