package rvsdg

import (
	"iter"

	"github.com/sroa/sroa/llvm/ir"
)

// An Output is where edges start: an output of a node, an argument of a region or a constant.
// As an origin, the zero Output is undefined.
type Output struct {
	g  *Graph
	id int32
}

// rec returns the unused record for a constant, which so has no node, region or users.
func (o Output) rec() *output { return &o.g.outputs[max(o.id, 0)] }

// ID returns a number below [Graph.NumOutputs], or 0 for a constant or the zero Output.
func (o Output) ID() int32 { return max(o.id, 0) }

// IsNil reports whether o is the zero Output.
func (o Output) IsNil() bool { return o.id == 0 }

// IsConstant reports whether o came from [Graph.Const] or [Graph.Alternative].
func (o Output) IsConstant() bool { return o.id < 0 }

// Const returns the value given to [Graph.Const], or else the zero Value.
func (o Output) Const() ir.Value {
	if o.id >= 0 {
		return ir.Value{}
	}
	return o.g.constants[-o.id].value
}

// Alternative returns the number given to [Graph.Alternative], if o came from there.
func (o Output) Alternative() (k int, ok bool) {
	if o.id >= 0 {
		return 0, false
	}
	c := &o.g.constants[-o.id]
	return int(c.alternative), c.value.IsNil()
}

// Type returns what o carries.
func (o Output) Type() Type {
	if o.id > 0 {
		r := o.rec()
		return Type{r.class, r.typ}
	}
	if v := o.Const(); !v.IsNil() {
		return Value(v.Type())
	}
	return Control
}

// IsArgument reports whether o is an argument of a region.
func (o Output) IsArgument() bool { return o.id > 0 && o.rec().isArgument }

// Node returns the node that has the output, or whose region has the argument, or else the zero Node.
func (o Output) Node() Node {
	if o.id <= 0 {
		return Node{}
	}
	return o.g.node(o.rec().node)
}

// Region returns the region whose nodes can use o, which must not be a constant.
func (o Output) Region() Region { return Region{o.g, o.rec().region} }

// Source returns the LLVM parameter, phi or global that a port stands for, or the zero Value.
func (o Output) Source() ir.Value { return o.g.constants[o.rec().source].value }

// SetSource sets what Source returns. It lends a name and has no effect on meaning, except that
// conversion takes the arguments of a lambda for their sources.
func (o Output) SetSource(v ir.Value) { o.rec().source = o.g.addConstant(constant{value: v}) }

// Input returns the input of a structural node that feeds an argument, or else the zero Input.
func (o Output) Input() Input {
	if !o.IsArgument() {
		return Input{}
	}
	return o.g.Input(o.rec().link)
}

// Argument returns the argument that belongs with an output of a theta or a phi, or else the zero Output.
func (o Output) Argument() Output {
	if o.id <= 0 || o.rec().isArgument {
		return Output{}
	}
	return o.g.Output(o.rec().link)
}

// Results iterates over the results that feed o: one from each region that defines an output of a
// gamma, and one for the argument or the output of a loop or recursion variable.
func (o Output) Results() iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for id := o.rec().result; id != 0 && yield(Input{o.g, id}); {
			id = o.g.inputs[id].sibling
		}
	}
}

// IsRouted reports whether o is an argument that always has the value of its input: one of a gamma,
// a context variable, or a loop variable that each iteration passes on unchanged.
func (o Output) IsRouted() bool {
	if !o.IsArgument() {
		return false
	}
	r := o.rec()
	return r.link != 0 && (r.result == 0 || o.g.inputs[r.result].origin == o.id)
}

// HasUsers reports whether anything has o as its origin.
func (o Output) HasUsers() bool { return o.rec().firstUse != 0 }

// Users iterates over the inputs and results whose origin is o. The loop may change the origin of
// the one that it is at. Constants do not know their users.
func (o Output) Users() iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for id := o.rec().firstUse; id != 0; {
			next := o.g.inputs[id].nextUse
			if !yield(Input{o.g, id}) {
				return
			}
			id = next
		}
	}
}

// Divert gives every user of o another origin.
func (o Output) Divert(to Output) {
	if o != to {
		for in := range o.Users() {
			in.SetOrigin(to)
		}
	}
}

func (g *Graph) outputChain(first int32) iter.Seq[Output] {
	return func(yield func(Output) bool) {
		for id := first; id != 0 && yield(Output{g, id}); {
			id = g.outputs[id].next
		}
	}
}

// An Input is where an edge ends: an input of a node or a result of a region.
type Input struct {
	g  *Graph
	id int32
}

func (in Input) rec() *input { return &in.g.inputs[in.id] }

// ID returns a number below [Graph.NumInputs].
func (in Input) ID() int32 { return in.id }

// IsNil reports whether in is the zero Input.
func (in Input) IsNil() bool { return in.id == 0 }

// IsResult reports whether in is a result of a region.
func (in Input) IsResult() bool { return in.rec().isResult }

// Node returns the node that has the input, or whose region has the result.
func (in Input) Node() Node { return in.g.node(in.rec().node) }

// Region returns the region that the origin of in must belong to.
func (in Input) Region() Region { return Region{in.g, in.rec().region} }

// Index returns the position of an input of a simple node.
func (in Input) Index() int { return int(in.id - in.Node().rec().inputs.first) }

// Origin returns where the edge starts.
func (in Input) Origin() Output { return in.g.Output(in.rec().origin) }

// Port returns where the edge goes on: the argument that an input of a structural node feeds, or
// the output that a result feeds. Otherwise it returns the zero Output.
func (in Input) Port() Output { return in.g.Output(in.rec().port) }

// SetOrigin makes the edge start at o.
func (in Input) SetOrigin(o Output) {
	g, r := in.g, in.rec()
	if port := &g.outputs[r.port]; r.port != 0 {
		if r.isResult {
			port = &g.outputs[port.link]
		}
		g.routes.changed(port)
	}
	g.detach(in.id)
	g.attach(in.id, o.id)
}

func (g *Graph) attach(id, origin int32) {
	r := &g.inputs[id]
	if r.origin = origin; origin > 0 {
		o := &g.outputs[origin]
		r.prevUse, r.nextUse = 0, o.firstUse
		g.inputs[o.firstUse].prevUse = id // harmless for input 0
		o.firstUse = id
	}
}

func (g *Graph) detach(id int32) {
	r := &g.inputs[id]
	if r.origin > 0 {
		if r.prevUse == 0 {
			g.outputs[r.origin].firstUse = r.nextUse
		} else {
			g.inputs[r.prevUse].nextUse = r.nextUse
		}
		g.inputs[r.nextUse].prevUse = r.prevUse
	}
	r.origin = 0
}

func (g *Graph) inputChain(first int32) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for id := first; id != 0 && yield(Input{g, id}); {
			id = g.inputs[id].next
		}
	}
}
