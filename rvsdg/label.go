package rvsdg

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sroa/sroa/llvm/asm"
	"github.com/sroa/sroa/llvm/ir"
)

func (t Type) String() string {
	if t.Class == ValueClass {
		return asm.TypeText(t.LLVM)
	}
	return [...]string{MemoryClass: "memory", IOClass: "io", ControlClass: "control"}[t.Class]
}

// labels has the words that the two printers share. Outputs are numbered as they are first named,
// so that the text does not show how the graph came about.
type labels struct {
	numbers []int32 // by output
	counts  [ControlClass + 1]int32
	printer *asm.Printer
	types   map[*ir.Type]string
}

func newLabels(g *Graph) *labels {
	return &labels{numbers: make([]int32, g.NumOutputs()), types: map[*ir.Type]string{}}
}

func (l *labels) llvm(m *ir.Module) *asm.Printer {
	if l.printer == nil {
		l.printer = asm.NewPrinter(m)
	}
	return l.printer
}

// typeText cuts a long type short, as each port that a value passes repeats it.
func (l *labels) typeText(t *ir.Type) string {
	const longest = 200
	if l.types[t] == "" {
		l.types[t] = shorten(l.llvm(t.Module()).Type(t), longest)
	}
	return l.types[t]
}

// shorten cuts a text after so many characters.
func shorten(text string, longest int) string {
	for at := range text {
		if longest--; longest < 0 {
			return text[:at] + "…"
		}
	}
	return text
}

// source returns an LLVM value as an operand, or "" for none or for a local without a name.
func (l *labels) source(v ir.Value) string {
	switch {
	case v.IsNil() || v.IsLocal() && !v.HasName():
		return ""
	case !v.IsLocal():
		return l.llvm(v.Module()).Name(v)
	}
	// The printer knows only the locals that are in a block.
	name := v.Name()
	if quoted := strconv.Quote(name); len(quoted) > len(name)+2 || strings.Contains(name, " ") {
		name = quoted
	}
	return "%" + name
}

// suffix returns a space and the name of the source of a port, or "".
func (l *labels) suffix(port Output) string {
	if source := l.source(port.Source()); source != "" {
		return " " + source
	}
	return ""
}

// localName returns the name of the instruction of a node, or "".
func (l *labels) localName(n Node) string {
	if !n.Source().IsLocal() {
		return ""
	}
	return l.source(n.Source())
}

func (l *labels) name(o Output) string {
	if k, ok := o.Alternative(); ok {
		return "#" + strconv.Itoa(k)
	}
	switch {
	case o.IsNil():
		return "_"
	case o.IsConstant():
		return l.source(o.Const())
	}
	class := o.Type().Class
	if l.numbers[o.id] == 0 {
		l.counts[class]++
		l.numbers[o.id] = l.counts[class]
	}
	return [...]string{"v", "m", "io", "c"}[class] + strconv.Itoa(int(l.numbers[o.id]))
}

// operation says what a node does, without its inputs.
func (l *labels) operation(n Node) string {
	switch kind := n.Kind(); kind {
	case Instr:
		return l.instr(n.Instr())
	case Match:
		return "match" + l.cases(n)
	case Test:
		return fmt.Sprintf("test[#%d]", n.Tested())
	case Constant:
		return "constant[" + l.source(n.Source()) + "]"
	case Lambda, Delta:
		return kind.String() + " " + l.source(n.Source())
	default:
		return kind.String()
	}
}

func (l *labels) instr(i ir.Instr) string {
	text := i.Op().String()
	if i.Has(ir.Volatile) {
		text += ".volatile"
	}
	switch i.Op() {
	case ir.OpAlloca, ir.OpGEP:
		return text + "[" + l.typeText(i.ElemType()) + "]"
	case ir.OpICmp, ir.OpFCmp:
		return text + "." + i.Predicate().String()
	case ir.OpAtomicRMW:
		return text + "." + i.AtomicOp().String()
	case ir.OpExtractValue, ir.OpInsertValue:
		return text + fmt.Sprint(i.Indices())
	}
	return text
}

// cases lists what a match yields for each value, unless that is 1 for true and 0 for false.
func (l *labels) cases(n Node) string {
	i, alternatives := n.Instr(), n.Alternatives()
	if i.Op() == ir.OpBr {
		if alternatives[0] == 1 && alternatives[1] == 0 {
			return ""
		}
		return fmt.Sprintf("[true: #%d, false: #%d]", alternatives[0], alternatives[1])
	}
	var text strings.Builder
	for k, alternative := range alternatives[1:] {
		fmt.Fprintf(&text, "%s: #%d, ", l.source(i.Operand(2+2*k)), alternative)
	}
	return fmt.Sprintf("[%sdefault: #%d]", &text, alternatives[0])
}
