package asm

import (
	"strings"

	"github.com/sroa/sroa/llvm/ir"
)

// TypeText returns a type as the text format spells it.
func TypeText(t *ir.Type) string {
	p := printer{names: &names{m: t.Module()}}
	p.typ(t)
	return string(p.text)
}

// A Printer gives the text of parts of a module, for messages and reports. It is for one goroutine,
// and has no effect on what [Write] prints. Making one takes time in proportion to the number of
// globals. Metadata that was not read from text is numbered in the order that the Printer meets it.
type Printer struct {
	// OmitAttachments leaves out the metadata after an instruction, such as !dbg and !tbaa.
	OmitAttachments bool

	p       *printer
	numbers numbering
}

// NewPrinter returns a printer for m.
func NewPrinter(m *ir.Module) *Printer {
	n := newNames(m)
	if n.source != nil {
		n.copied = n.source.metadata
	}
	p := &Printer{p: newPrinter(n)}
	p.p.undeclared = 0
	p.numbers.start(n)
	return p
}

// Reset must be called after a function has changed or been loaded again, since p remembers the
// numbers of the unnamed values of the last function that it saw.
func (p *Printer) Reset() { p.p.f = nil }

// Type returns the text of a type.
func (p *Printer) Type(t *ir.Type) string {
	p.p.typ(t)
	return p.take()
}

// Func returns the text of a function. One whose body is not in memory is shown as a declaration.
func (p *Printer) Func(f *ir.Func) string {
	p.p.bare = p.OmitAttachments
	p.p.function(f)
	return p.take()
}

// Instr returns the text of an instruction, without indentation.
func (p *Printer) Instr(i ir.Instr) string {
	p.enter(i.Value)
	p.p.instruction(i)
	return strings.TrimLeft(p.take(), " ")
}

// Name returns a value as an operand without its type: "%x", "%5", "@g" or a constant.
func (p *Printer) Name(v ir.Value) string {
	p.enter(v)
	p.p.value(v)
	return p.take()
}

func (p *Printer) enter(v ir.Value) {
	p.p.bare = p.OmitAttachments
	if v.IsLocal() && (v.Func() != p.p.f || v.Func().NumIDs() != len(p.p.locals)) {
		p.p.numberValues(v.Func())
	}
}

func (p *Printer) take() string {
	var text strings.Builder
	p.numbers.fill(&text, &p.p.draft)
	return text.String()
}
