package explain

import (
	"io"
	"strconv"
	"strings"

	"github.com/sroa/sroa/remark"
)

// WriteRemarks writes each slot and each skipped function as a missed optimisation in LLVM's remark
// YAML, which llvm-remarkutil and opt-viewer read.
func (r *Report) WriteRemarks(w io.Writer) error {
	out := newPrinter(w)
	names := newNames()
	location := func(key string, p remark.Position) {
		if p.Line != 0 {
			out.line(key, "{ File: ", scalar(p.File), ", Line: ", strconv.Itoa(p.Line), ", Column: ", strconv.Itoa(p.Column), " }")
		}
	}
	begin := func(pass, name string, at remark.Position, function string) {
		out.line("--- !Missed")
		out.line("Pass:            ", pass)
		out.line("Name:            ", name)
		location("DebugLoc:        ", at)
		out.line("Function:        ", scalar(unmarked(function)))
		out.line("Args:")
	}
	wanted := r.functionFilter(names)
	for _, m := range r.Modules {
		for _, s := range m.Skipped {
			if wanted(s.Function) {
				begin(s.Pass, "CopiedThrough", remark.Position{}, s.Function)
				out.line("  - String:          'the function is copied through, as '")
				out.line("  - Reason:          ", scalar(s.Reason))
				out.line("...")
			}
		}
	}
	entries := r.entries(names)
	names.learn(entries, shortSpelling)
	for _, e := range entries {
		says, at := words(e.Slot, names), e.Position
		if at.Line == 0 {
			at = e.BlamePosition
		}
		begin("sroa", says.remarkName, at, e.Function)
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
			out.line("  - Inst:            ", scalar(blame(e.Slot)))
			location("    DebugLoc:        ", e.BlamePosition)
		}
		out.line("...")
	}
	return out.Flush()
}

// scalar uses single quotes, the only kind that every version of LLVM's reader takes off.
func scalar(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
