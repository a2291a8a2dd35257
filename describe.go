package sroa

import (
	"strings"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// A describer puts the parts of one function into words.
type describer struct {
	printer *asm.Printer
	symbol  string
}

// start must be called again whenever the function has changed.
func (d *describer) start(f *ir.Func) {
	if d.printer == nil {
		d.printer = asm.NewPrinter(f.Module())
		d.printer.OmitAttachments = true // their numbers mean nothing away from the module
	}
	d.printer.Reset()
	d.symbol = d.symbolOf(f)
}

func (d *describer) symbolOf(f *ir.Func) string {
	if f.Name() == "" {
		return d.printer.Name(f.Addr())
	}
	return f.Name()
}

func (d *describer) name(i ir.Instr) string { return d.printer.Name(i.Value) }

func (d *describer) slot(alloca ir.Instr, cause remark.Cause, blame ir.Instr) remark.Slot {
	v := variableIn(alloca)
	s := remark.Slot{
		Function: d.symbol, Name: d.name(alloca), Size: allocatedSize(alloca),
		Variable: v.name, Position: v.position, Partial: v.partial, Offset: v.offset,
		Cause: cause, Blame: d.instr(blame), BlamePosition: positionIn(blame, v.frame),
	}
	if cause == remark.Passed && blame.Op().IsCall() {
		if g := blame.Callee().Global(); g != nil {
			s.Callee = g.Name()
		}
	}
	return s
}

// instr returns an instruction on one line.
func (d *describer) instr(i ir.Instr) string {
	text := d.printer.Instr(i)
	if strings.Contains(text, "\n") {
		text = strings.Join(strings.Fields(text), " ")
	}
	return text
}

// A listing is a function as lines of text.
type listing struct {
	lines  []string
	lineOf map[ir.ID]int // of each instruction, from 1
}

// listing leaves out debug records, which would bury the instructions.
func (d *describer) listing(f *ir.Func) listing {
	params := make([]string, f.NumArgs())
	for n := range params {
		params[n] = d.printer.Type(f.Arg(n).Type()) + " " + d.printer.Name(f.Arg(n))
	}
	header := "define " + d.printer.Type(f.ValueType.Result()) + " " + d.printer.Name(f.Addr()) + "(" + strings.Join(params, ", ") + ") {"
	l := listing{lines: []string{header}, lineOf: map[ir.ID]int{}}
	for block := range f.Blocks() {
		l.lines = append(l.lines, strings.TrimPrefix(d.printer.Name(block.Value), "%")+":")
		for i := range block.Instrs() {
			if !i.Op().IsDebug() {
				l.lines = append(l.lines, "  "+d.instr(i))
				l.lineOf[i.ID()] = len(l.lines)
			}
		}
	}
	l.lines = append(l.lines, "}")
	return l
}
