package rvsdg

import "github.com/sroa/sroa/llvm/ir"

// A Builder adds nodes at one place in a region. It checks nothing: see [Graph.Check].
type Builder struct {
	region Region
	before int32 // or 0, for the end
}

// AtEnd returns a builder that adds nodes after all that r has.
func (r Region) AtEnd() Builder { return Builder{region: r} }

// Before returns a builder that adds nodes just before n.
func (n Node) Before() Builder { return Builder{n.Region(), n.id} }

// Instr adds a node for an instruction, which no other node may have. The origins are its operands
// and then the states that it takes, each of which it also yields. An alloca that takes no state
// yields a memory state of its own.
func (b Builder) Instr(i ir.Instr, origins ...Output) Node {
	n := b.add(Instr, i.Value, origins...)
	if t := i.Type(); !t.IsVoid() {
		n.addOutput(Value(t))
	}
	states := len(origins)
	for states > 0 && origins[states-1].id > 0 && origins[states-1].Type().IsState() {
		states--
	}
	for _, state := range origins[states:] {
		n.addOutput(state.Type())
	}
	if states == len(origins) && i.Op() == ir.OpAlloca {
		n.addOutput(Memory)
	}
	return n
}

// Constant adds a node for a constant, with the origins of the globals that it mentions.
func (b Builder) Constant(v ir.Value, globals ...Output) Output {
	return b.add(Constant, v, globals...).addOutput(Value(v.Type()))
}

// Merge returns a memory state that follows all the given ones. A single state needs no node.
func (b Builder) Merge(states ...Output) Output {
	if len(states) == 1 {
		return states[0]
	}
	return b.add(Merge, ir.Value{}, states...).addOutput(Memory)
}

// Match adds a node that decides as a conditional br or a switch would, given the operand. It yields
// alternatives[k] where the instruction would go to its successor k, and can only be a predicate.
func (b Builder) Match(branch ir.Instr, operand Output, alternatives ...int32) Output {
	n := b.add(Match, branch.Value, operand)
	g := n.g
	n.rec().first = int32(len(g.tables))
	g.tables = append(append(g.tables, int32(len(alternatives))), alternatives...)
	return n.addOutput(Control)
}

// Test adds a node that yields 1 if control is k and otherwise 0. It can only be a predicate.
func (b Builder) Test(control Output, k int) Output {
	n := b.add(Test, ir.Value{}, control)
	n.rec().first = int32(k)
	return n.addOutput(Control)
}

// Gamma adds a gamma with a number of empty regions.
func (b Builder) Gamma(predicate Output, regions int) Node {
	return b.add(Gamma, ir.Value{}, predicate).addRegions(regions)
}

// Theta adds a theta with an empty region, which runs once until its [Node.Predicate] is set.
func (b Builder) Theta() Node {
	n := b.add(Theta, ir.Value{}).addRegions(1)
	n.Subregion(0).AddResult(n.g.Alternative(0))
	return n
}

// Lambda adds a lambda for f, with an empty region.
func (b Builder) Lambda(f *ir.Func) Node { return b.global(Lambda, &f.Global) }

// Delta adds a delta for a global that is not a function, with an empty region.
func (b Builder) Delta(v *ir.Global) Node { return b.global(Delta, v) }

func (b Builder) global(kind Kind, v *ir.Global) Node {
	n := b.add(kind, v.Addr()).addRegions(1)
	n.addOutput(Value(v.Addr().Type()))
	return n
}

// Phi adds a phi with an empty region.
func (b Builder) Phi() Node { return b.add(Phi, ir.Value{}).addRegions(1) }

func (b Builder) add(kind Kind, v ir.Value, origins ...Output) Node {
	g := b.region.g
	n := Node{g, extend(&g.nodes)}
	ends := &b.region.rec().nodes
	first, last := &ends.first, &ends.last
	if b.before != 0 {
		last = &g.nodes[b.before].prev
	}
	if *last != 0 {
		first = &g.nodes[*last].next
	}
	r := n.rec()
	r.value, r.kind, r.region, r.prev, r.next = v, kind, b.region.id, *last, b.before
	*first, *last = n.id, n.id
	for _, o := range origins {
		g.addInput(&r.inputs, n.id, r.region, o)
	}
	return n
}

func (n Node) addRegions(count int) Node {
	r, depth := n.rec(), n.Region().rec().depth+1
	r.first, r.numRegions = int32(len(n.g.regions)), int32(count)
	for range count {
		id := extend(&n.g.regions)
		n.g.regions[id] = region{node: n.id, depth: depth}
	}
	return n
}

func (g *Graph) addInput(to *list, node, region int32, origin Output) Input {
	in := Input{g, extend(&g.inputs)}
	r := in.rec()
	r.node, r.region = node, region
	g.appendInput(to, in.id)
	g.attach(in.id, origin.id)
	return in
}

func (g *Graph) appendInput(to *list, id int32) {
	if to.last == 0 {
		to.first = id
	} else {
		g.inputs[to.last].next = id
	}
	to.last = id
}

func (g *Graph) addOutput(to *list, node, region int32, t Type) Output {
	o := Output{g, extend(&g.outputs)}
	r := o.rec()
	r.typ, r.class, r.node, r.region = t.LLVM, t.Class, node, region
	g.appendOutput(to, o.id)
	return o
}

func (g *Graph) appendOutput(to *list, id int32) {
	if to.last == 0 {
		to.first = id
	} else {
		g.outputs[to.last].next = id
	}
	to.last = id
}

func (n Node) addOutput(t Type) Output {
	r := n.rec()
	return n.g.addOutput(&r.outputs, n.id, r.region, t)
}

// AddArgument adds a parameter to the region of a lambda, or an import to the root.
func (r Region) AddArgument(t Type) Output {
	o := r.g.addOutput(&r.rec().arguments, r.rec().node, r.id, t)
	o.rec().isArgument = true
	return o
}

// AddResult adds a result to the region of a lambda or a delta, or an export to the root.
func (r Region) AddResult(origin Output) Input {
	in := r.g.addInput(&r.rec().results, r.rec().node, r.id, origin)
	in.rec().isResult = true
	return in
}

// addEntry gives the node around r an input, and r the argument that it feeds.
func (r Region) addEntry(t Type, origin Output) Output {
	n := r.Node()
	arg, in := r.AddArgument(t), r.g.addInput(&n.rec().inputs, n.id, n.rec().region, origin)
	arg.rec().link, in.rec().port = in.id, arg.id
	return arg
}

// AddExit gives a gamma an output, which is undefined until [Region.Define] says otherwise.
func (n Node) AddExit(t Type) Output { return n.addOutput(t) }

// Define makes origin the value of an output of the gamma around r when r is the region that runs.
func (r Region) Define(exit, origin Output) Input {
	in := r.AddResult(origin)
	in.rec().port, in.rec().sibling, exit.rec().result = exit.id, exit.rec().result, in.id
	return in
}

// A Variable is a value that the region of a theta or a phi takes and yields.
type Variable struct {
	Argument Output
	Result   Input
	Output   Output
}

// AddLoopVar gives a theta a loop variable with a first value. Each iteration passes it on
// unchanged until its result is given another origin.
func (n Node) AddLoopVar(t Type, first Output) Variable {
	return n.closeVariable(n.Subregion(0).addEntry(t, first))
}

// AddRecursionVar gives a phi a variable, whose result is to be given its definition as origin.
func (n Node) AddRecursionVar(t Type) Variable {
	return n.closeVariable(n.Subregion(0).AddArgument(t))
}

func (n Node) closeVariable(arg Output) Variable {
	out := n.addOutput(arg.Type())
	result := arg.Region().Define(out, arg)
	arg.rec().result, out.rec().link = result.id, arg.id
	return Variable{arg, result, out}
}
