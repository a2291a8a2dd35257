package rvsdg

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"iter"
	"slices"
	"strings"
)

// WriteDot prints g for Graphviz. Structural nodes and their regions are nested boxes, with a row of
// arguments at the top of each region and a row of results at the bottom. Ports have the names that
// [Graph.WriteText] gives them. Memory states are red, I/O states green and predicates blue.
func (g *Graph) WriteDot(w io.Writer) error {
	root := g.Root()
	p := dotPrinter{labels: newLabels(g), w: bufio.NewWriter(w)}
	p.printf("digraph rvsdg {\nfontname=Helvetica; fontsize=12; labeljust=l; nodesep=0.2; ranksep=0.25; newrank=true\n")
	p.printf("node [shape=plain, fontname=Helvetica, fontsize=11]\nedge [arrowsize=0.5]\n")
	root.Walk(Visitor{Enter: p.enter, Leave: p.leave, Node: p.node, After: p.after})
	// An edge inside a cluster would pull both its ends into that cluster.
	p.printf("%s}\n", &p.edges)
	return p.w.Flush()
}

type dotPrinter struct {
	*labels
	w     *bufio.Writer
	edges strings.Builder
}

var (
	edgeStyles = [...]string{
		ValueClass:   "",
		MemoryClass:  ` [color="#c0392b", style=dashed]`,
		IOClass:      ` [color="#1e8449", style=dashed]`,
		ControlClass: ` [color="#2158c4"]`,
	}
	nodeColors = [...]string{Gamma: "#d9ecd4", Theta: "#f8dcd9", Lambda: "#dbe6f6", Delta: "#f6ecc9", Phi: "#e6dcf0"}
)

func (p *dotPrinter) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(p.w, format, args...) // Flush reports a failure
}

// escape keeps text from being read as markup, or as one of dot's own escapes, and cuts it short.
func escape(text string) string {
	const longest = 60
	return strings.ReplaceAll(html.EscapeString(shorten(text, longest)), `\`, `\\`)
}

// box draws a table with a row for each list of cells that is not empty.
func (p *dotPrinter) box(id, color string, rows ...string) {
	const table = `<table border="0" cellborder="%d" cellspacing="0" cellpadding="%d" bgcolor="%s">`
	if rows = slices.DeleteFunc(rows, func(row string) bool { return row == "" }); len(rows) == 0 {
		p.printf("%s [shape=point, style=invis]\n", id)
		return
	}
	p.printf("%s [label=<"+table, id, 0, 0, color)
	for _, row := range rows {
		p.printf("<tr><td>"+table+"<tr>%s</tr></table></td></tr>", 1, 2, color, row)
	}
	p.printf("</table>>]\n")
}

func cell(port string, id int32, text string) string {
	return fmt.Sprintf(`<td port="%s%d"><font point-size="9">%s </font></td>`, port, id, escape(text))
}

// inputs returns a row of cells in a box, and draws the edges that end there.
func (p *dotPrinter) inputs(box string, inputs iter.Seq[Input]) string {
	var row strings.Builder
	for in := range inputs {
		row.WriteString(cell("i", in.id, p.name(in.Origin())))
		p.edge(in.Origin(), fmt.Sprintf("%s:i%d", box, in.id))
	}
	return row.String()
}

func (p *dotPrinter) outputs(outputs iter.Seq[Output]) string {
	var row strings.Builder
	for o := range outputs {
		text := p.name(o) + p.suffix(o)
		if in := o.Input(); !in.IsNil() && in.Origin().ID() == 0 {
			text += " = " + p.name(in.Origin())
		}
		row.WriteString(cell("o", o.id, text))
	}
	return row.String()
}

func (p *dotPrinter) edge(from Output, to string) {
	if from.id <= 0 {
		return
	}
	box := fmt.Sprint("n", from.rec().node)
	if from.IsArgument() {
		box = fmt.Sprint("a", from.rec().region)
	}
	fmt.Fprintf(&p.edges, "%s:o%d:s -> %s:n%s\n", box, from.id, to, edgeStyles[from.Type().Class])
}

func (p *dotPrinter) enter(r Region) {
	if r.Node().Kind() == Gamma {
		p.printf("subgraph cluster_r%d {\nlabel=\"#%d\"; fillcolor=white\n", r.id, r.Index())
	}
	box := fmt.Sprint("a", r.id)
	p.box(box, "#eeeeee", p.outputs(r.Arguments()))
	for arg := range r.Arguments() {
		if in := arg.Input(); !in.IsNil() {
			p.edge(in.Origin(), fmt.Sprintf("%s:o%d", box, arg.id))
		}
	}
	if r.Node().Kind() == Gamma {
		fmt.Fprintf(&p.edges, "p%d -> %s [style=invis]\n", r.rec().node, box)
	}
}

func (p *dotPrinter) leave(r Region) {
	box := fmt.Sprint("r", r.id)
	p.box(box, "#eeeeee", p.inputs(box, r.Results()))
	fmt.Fprintf(&p.edges, "a%d -> %s [style=invis]\n", r.id, box)
	n := r.Node()
	if n.Kind() == Gamma {
		p.printf("}\n")
	}
	for result := range r.Results() {
		if port := result.Port(); !port.IsNil() {
			fmt.Fprintf(&p.edges, "%s:i%d:s -> n%d:o%d:n%s\n", box, result.id, n.id, port.id, edgeStyles[port.Type().Class])
		}
	}
	if n.Kind() == Lambda || n.Kind() == Delta {
		fmt.Fprintf(&p.edges, "%s -> n%d [style=invis]\n", box, n.id)
	}
}

func (p *dotPrinter) node(n Node) {
	box := fmt.Sprint("n", n.id)
	if n.Kind() < Gamma {
		title := strings.TrimSpace(p.operation(n) + " " + p.localName(n))
		outputs := p.outputs(n.Outputs())
		p.box(box, "#fffbe6", p.inputs(box, n.Inputs()), "<td>"+escape(title)+"</td>", outputs)
		return
	}
	p.printf("subgraph cluster_n%d {\nlabel=<%s>; style=\"filled,rounded\"; fillcolor=%q\n", n.id, escape(p.operation(n)), nodeColors[n.Kind()])
	p.box(box, "#eeeeee", p.outputs(n.Outputs()))
	if n.Kind() == Gamma {
		box = fmt.Sprint("p", n.id)
		p.box(box, "#eeeeee", p.inputs(box, slices.Values([]Input{n.Predicate()})))
	}
}

func (p *dotPrinter) after(Node) { p.printf("}\n") }
