package rvsdg

import (
	"fmt"
	"slices"

	"github.com/sroa/sroa/llvm/ir"
)

// Check returns the first breach of these invariants, or nil:
//
//   - An origin is in the graph, in the region of its user, and before it. So there is no cycle.
//   - Both ends of an edge have one type, and a state is never undefined.
//   - An output knows exactly its users.
//   - A predicate has type Control and cannot select a region that is missing. A match or a test is
//     used as nothing else.
//   - Every region of a gamma defines each of its states, and none defines an output twice.
//   - An instruction has one node, whose inputs fit its operands.
//   - A lambda yields what its function returns and the two states; a delta yields one value.
func (g *Graph) Check() error {
	root := g.Root()
	c := checker{
		defined: make([]bool, len(g.outputs)),
		users:   make([]int32, len(g.outputs)),
		wrapped: map[ir.Value]bool{},
	}
	root.Walk(Visitor{Enter: c.enter, Leave: c.leave, Node: c.node, After: c.after})
	for id, defined := range c.defined {
		o := Output{g, int32(id)}
		if defined && len(slices.Collect(o.Users())) != int(c.users[id]) {
			c.fail(o.Node(), "output %d has a user that is not in the graph", id)
		}
	}
	return c.err
}

type checker struct {
	defined []bool  // by output
	users   []int32 // by output
	wrapped map[ir.Value]bool
	err     error
}

func (c *checker) fail(n Node, format string, args ...any) {
	if c.err != nil {
		return
	}
	where := "root"
	if !n.IsNil() {
		where = fmt.Sprint(n.Kind(), " node ", n.id)
	}
	c.err = fmt.Errorf("rvsdg: %s: %s", where, fmt.Sprintf(format, args...))
}

func (c *checker) enter(r Region) {
	for arg := range r.Arguments() {
		c.defined[arg.id] = true
		if in := arg.Input(); !in.IsNil() {
			c.expect(in, arg.Type())
		}
	}
}

func (c *checker) leave(r Region) {
	for result := range r.Results() {
		c.edge(result)
		if port := result.Port(); !port.IsNil() {
			c.expect(result, port.Type())
			if port.Node() != r.Node() {
				c.fail(r.Node(), "a result feeds an output of another node")
			}
		}
	}
}

func (c *checker) edge(in Input) {
	o := in.Origin()
	if o.id <= 0 {
		return
	}
	c.users[o.id]++
	n, from := in.Node(), o.Node().Kind()
	switch {
	case o.Region() != in.Region():
		c.fail(n, "an origin is in another region")
	case !c.defined[o.id]:
		c.fail(n, "an origin is removed or does not come before its user")
	case (from == Match || from == Test) && (n.Kind() != Gamma && n.Kind() != Theta || in != n.Predicate()):
		c.fail(n, "a %s is used as a value", from)
	}
}

func (c *checker) expect(in Input, t Type) {
	switch o := in.Origin(); {
	case o.IsNil() && t.IsState():
		c.fail(in.Node(), "a state is undefined")
	case !o.IsNil() && o.Type() != t:
		c.fail(in.Node(), "an origin has type %s, not %s", o.Type(), t)
	}
}

func (c *checker) node(n Node) {
	for in := range n.Inputs() {
		c.edge(in)
		if n.Kind() == Merge {
			c.expect(in, Memory)
		}
	}
	switch n.Kind() {
	case Instr:
		c.instr(n)
	case Match:
		c.expect(n.Input(0), Value(n.Instr().Operand(0).Type()))
	case Test:
		c.expect(n.Input(0), Control)
	}
	if n.Kind() < Gamma {
		c.define(n)
	}
}

func (c *checker) define(n Node) {
	for o := range n.Outputs() {
		c.defined[o.id] = true
	}
}

func (c *checker) instr(n Node) {
	i := n.Instr()
	if c.wrapped[i.Value] {
		c.fail(n, "its instruction has another node")
	}
	c.wrapped[i.Value] = true
	var want []Type
	for _, v := range i.Operands() {
		if !i.Op().IsTerminator() {
			want = append(want, Value(v.Type()))
		}
	}
	for o := range n.Outputs() {
		if o.Type().IsState() {
			want = append(want, o.Type())
		}
	}
	inputs := slices.Collect(n.Inputs())
	if i.Op() == ir.OpAlloca && len(inputs) == 1 {
		want = want[:1]
	}
	c.expectAll(n, "inputs", inputs, want)
}

func (c *checker) expectAll(n Node, what string, inputs []Input, want []Type) {
	if len(inputs) != len(want) {
		c.fail(n, "it has %d %s, not %d", len(inputs), what, len(want))
		return
	}
	for k, in := range inputs {
		c.expect(in, want[k])
	}
}

func (c *checker) after(n Node) {
	c.define(n)
	switch n.Kind() {
	case Gamma:
		c.predicate(n, n.NumRegions())
		c.exits(n)
	case Theta:
		c.predicate(n, 2)
	case Lambda:
		want := []Type{Value(n.Source().Global().ValueType.Result()), IO, Memory}
		if want[0].LLVM.IsVoid() {
			want = want[1:]
		}
		c.expectAll(n, "results", slices.Collect(n.Subregion(0).Results()), want)
	case Delta:
		if results := slices.Collect(n.Subregion(0).Results()); len(results) != 1 {
			c.fail(n, "it has %d results, not 1", len(results))
		}
	}
}

func (c *checker) predicate(n Node, choices int) {
	c.expect(n.Predicate(), Control)
	o := n.Predicate().Origin()
	highest, _ := o.Alternative()
	switch from := o.Node(); {
	case o.IsNil():
		c.fail(n, "its predicate is undefined")
	case from.Kind() == Test:
		highest = 1
	case from.Kind() == Match:
		highest = int(slices.Max(from.Alternatives()))
	}
	if highest >= choices {
		c.fail(n, "its predicate can be %d", highest)
	}
}

func (c *checker) exits(n Node) {
	for exit := range n.Outputs() {
		var regions []int32
		for result := range exit.Results() {
			regions = append(regions, result.rec().region)
		}
		slices.Sort(regions)
		switch count := len(regions); {
		case len(slices.Compact(regions)) < count:
			c.fail(n, "a region defines an output twice")
		case exit.Type().IsState() && count < n.NumRegions():
			c.fail(n, "a state is undefined")
		}
	}
}
