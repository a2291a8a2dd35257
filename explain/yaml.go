package explain

import (
	"io"
	"strconv"
	"strings"

	"github.com/sroa/sroa/remark"
)

// WriteRemarks writes each slot as a missed optimisation in LLVM's remark YAML, which
// llvm-remarkutil and opt-viewer read.
func (r *Report) WriteRemarks(w io.Writer) error {
	out := newPrinter(w)
	names := newNames()
	location := func(key string, p remark.Position) {
		if p.Line != 0 {
			out.line(key, "{ File: ", scalar(p.File), ", Line: ", strconv.Itoa(p.Line), ", Column: ", strconv.Itoa(p.Column), " }")
		}
	}
	for _, e := range r.entries(names) {
		says := words(e.Slot, names)
		out.line("--- !Missed")
		out.line("Pass:            sroa")
		out.line("Name:            ", says.remarkName)
		if e.Position.Line != 0 {
			location("DebugLoc:        ", e.Position)
		} else {
			location("DebugLoc:        ", e.BlamePosition)
		}
		out.line("Function:        ", scalar(e.Function))
		out.line("Args:")
		out.line("  - Variable:        ", scalar(subject(e.Slot)))
		if e.Size >= 0 {
			out.line("  - String:          ' of '")
			out.line("  - Bytes:           '", strconv.FormatInt(e.Size, 10), "'")
			out.line("  - String:          ' bytes'")
		}
		out.line("  - String:          ' stays in memory: '")
		out.line("  - Reason:          ", scalar(says.reason))
		if e.Blame != "" {
			out.line("  - String:          ', at '")
			out.line("  - Inst:            ", scalar(e.Blame))
			location("    DebugLoc:        ", e.BlamePosition)
		}
		out.line("...")
	}
	return out.Flush()
}

// scalar uses single quotes, the only kind that every version of LLVM's reader takes off.
func scalar(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
