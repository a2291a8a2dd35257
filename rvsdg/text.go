package rvsdg

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strings"
)

// maxIndent keeps the text of deeply nested loops in proportion to the graph.
const maxIndent = 80

// WriteText prints g with one node to a line and regions indented:
//
//	v3: i32, m2 = load v1, m1
//	v6: i32 = gamma c1
//	  region 0 (v4 <- v3)
//	  yield v6 <- v4
//
// Values are v1, v2, ..., memory states m1, ..., I/O states io1, ... and predicates c1, .... An arrow
// joins an argument to the input that feeds it, or a result to the output that it feeds.
func (g *Graph) WriteText(w io.Writer) error {
	root := g.Root()
	p := textPrinter{labels: newLabels(g), w: bufio.NewWriter(w)}
	root.Walk(Visitor{Enter: p.enter, Leave: p.leave, Node: p.node})
	return p.w.Flush()
}

type textPrinter struct {
	*labels
	w *bufio.Writer
}

func (p *textPrinter) line(indent int, text string) {
	_, _ = fmt.Fprintf(p.w, "%*s%s\n", min(indent, maxIndent), "", strings.TrimRight(text, " ")) // Flush reports a failure
}

func join[T any](parts iter.Seq[T], text func(T) string) string {
	var texts []string
	for part := range parts {
		texts = append(texts, text(part))
	}
	return strings.Join(texts, ", ")
}

func (p *textPrinter) definition(o Output) string {
	if t := o.Type(); t.Class == ValueClass {
		return p.name(o) + p.suffix(o) + ": " + p.typeText(t.LLVM)
	}
	return p.name(o)
}

func (p *textPrinter) enter(r Region) {
	arguments := join(r.Arguments(), func(arg Output) string {
		if in := arg.Input(); !in.IsNil() {
			return p.name(arg) + p.suffix(arg) + " <- " + p.name(in.Origin())
		}
		return p.definition(arg)
	})
	switch n := r.Node(); {
	case n.Kind() == Gamma:
		p.line(4*r.Depth()-2, fmt.Sprintf("region %d (%s)", r.Index(), arguments))
	case !n.IsNil():
		p.line(4*r.Depth()-2, "region ("+arguments+")")
	case arguments != "":
		p.line(0, "import "+arguments)
	}
}

func (p *textPrinter) leave(r Region) {
	n := r.Node()
	results := join(r.Results(), func(result Input) string {
		switch origin := p.name(result.Origin()); {
		case !result.Port().IsNil():
			return p.name(result.Port()) + " <- " + origin
		case n.Kind() == Theta:
			return "again <- " + origin
		default:
			return origin
		}
	})
	if !n.IsNil() {
		p.line(4*r.Depth()-2, "yield "+results)
	} else if results != "" {
		p.line(0, "export "+results)
	}
}

func (p *textPrinter) node(n Node) {
	text := p.operation(n)
	if outputs := join(n.Outputs(), p.definition); outputs != "" {
		text = outputs + " = " + text
	}
	switch {
	case n.Kind() == Gamma:
		text += " " + p.name(n.Predicate().Origin())
	case n.Kind() < Gamma:
		text += " " + join(n.Inputs(), func(in Input) string { return p.name(in.Origin()) })
	}
	if name := p.localName(n); name != "" {
		text += "  ; " + name
	}
	p.line(4*n.Region().Depth(), text)
}
