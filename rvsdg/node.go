package rvsdg

import (
	"iter"

	"github.com/sroa/sroa/llvm/ir"
)

// A Kind says what a node does.
type Kind uint8

// The kinds of node. Those from Gamma on are structural.
const (
	Removed Kind = iota
	// Instr does what an LLVM instruction does. Its inputs are the operands and then any states; its
	// outputs the result, unless that is void, and then any states. The instruction's own operands
	// play no part. A br or ret has no operands here and does nothing: it marks where a block ended,
	// and keeps that location and metadata.
	Instr
	// Constant is an LLVM constant that mentions globals, which are its inputs.
	Constant
	// Merge joins memory states into one that follows them all.
	Merge
	// Match turns the operand of a conditional br or a switch into a predicate.
	Match
	// Test is the predicate 1 if its input is a given alternative, and otherwise 0.
	Test
	// Gamma runs the region that its first input selects.
	Gamma
	// Theta runs its region, and again while the first result of that is 1.
	Theta
	// Lambda is a function. Its region takes the parameters, and yields any value returned, each
	// followed by the I/O and the memory state.
	Lambda
	// Delta is a global variable or an alias. Its region yields the initialiser.
	Delta
	// Phi holds lambdas and deltas that refer to each other.
	Phi
)

func (k Kind) String() string {
	return [...]string{"removed", "instr", "constant", "merge", "match", "test", "gamma", "theta", "lambda", "delta", "phi"}[k]
}

// A Node is an operation in a region.
type Node struct {
	g  *Graph
	id int32
}

func (n Node) rec() *node { return &n.g.nodes[n.id] }

// IsNil reports whether n is the zero Node.
func (n Node) IsNil() bool { return n.id == 0 }

// Kind returns what n does, or Removed for the zero Node.
func (n Node) Kind() Kind {
	if n.id == 0 {
		return Removed
	}
	return n.rec().kind
}

// Region returns the region that n is in.
func (n Node) Region() Region { return Region{n.g, n.rec().region} }

// Next returns the node after n in its region, or the zero Node.
func (n Node) Next() Node { return n.g.node(n.rec().next) }

// Source returns what n stands for in LLVM IR: an instruction, a constant or a global.
func (n Node) Source() ir.Value { return n.rec().value }

// Instr returns the instruction of an Instr or Match node, and otherwise the zero Instr.
func (n Node) Instr() ir.Instr { return n.rec().value.Instr() }

// Alternatives returns, for each successor of a match's instruction in the order of its operands,
// the predicate that stands for it. The caller must not change them.
func (n Node) Alternatives() []int32 {
	at := n.rec().first
	return n.g.tables[at+1:][:n.g.tables[at]]
}

// Tested returns the alternative that a test looks for.
func (n Node) Tested() int { return int(n.rec().first) }

// NumRegions returns the number of regions in n.
func (n Node) NumRegions() int { return int(n.rec().numRegions) }

// Subregion returns region i of a structural node.
func (n Node) Subregion(i int) Region { return Region{n.g, n.rec().first + int32(i)} }

// Predicate returns the input that steers a gamma, or the result that steers a theta.
func (n Node) Predicate() Input {
	if n.Kind() == Theta {
		return Input{n.g, n.Subregion(0).rec().results.first}
	}
	return Input{n.g, n.rec().inputs.first}
}

// Inputs iterates over the inputs of n.
func (n Node) Inputs() iter.Seq[Input] { return n.g.inputChain(n.rec().inputs.first) }

// Outputs iterates over the outputs of n.
func (n Node) Outputs() iter.Seq[Output] { return n.g.outputChain(n.rec().outputs.first) }

// Input returns input i of a simple node.
func (n Node) Input(i int) Input { return Input{n.g, n.rec().inputs.first + int32(i)} }

// Output returns output i of a simple node, or the only output of a lambda or a delta.
func (n Node) Output(i int) Output { return Output{n.g, n.rec().outputs.first + int32(i)} }

// Remove takes a simple node out of the graph. Its remaining users are left with no origin.
func (n Node) Remove() {
	for o := range n.Outputs() {
		o.Divert(Output{})
	}
	for in := range n.Inputs() {
		in.SetOrigin(Output{})
	}
	n.unlink()
}

func (n Node) unlink() {
	r := n.rec()
	ends := &n.g.regions[r.region].nodes
	first, last := &ends.first, &ends.last
	if r.prev != 0 {
		first = &n.g.nodes[r.prev].next
	}
	if r.next != 0 {
		last = &n.g.nodes[r.next].prev
	}
	*first, *last, r.kind = r.next, r.prev, Removed
}

// A Region is a graph of nodes with arguments and results.
type Region struct {
	g  *Graph
	id int32
}

func (r Region) rec() *region { return &r.g.regions[r.id] }

// Graph returns the graph that r is part of.
func (r Region) Graph() *Graph { return r.g }

// Node returns the structural node that holds r, or the zero Node for the root.
func (r Region) Node() Node { return r.g.node(r.rec().node) }

// Index returns the position of r among the regions of its node.
func (r Region) Index() int { return int(r.id - r.Node().rec().first) }

// Depth returns the number of nodes around r.
func (r Region) Depth() int { return int(r.rec().depth) }

// First returns the first node of r, or the zero Node.
func (r Region) First() Node { return r.g.node(r.rec().nodes.first) }

// Nodes iterates over the nodes of r, each after those it depends on. The loop may remove the node
// that it is at.
func (r Region) Nodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for n := r.First(); n.id != 0; {
			next := n.Next()
			if !yield(n) {
				return
			}
			n = next
		}
	}
}

// Arguments iterates over the arguments of r.
func (r Region) Arguments() iter.Seq[Output] { return r.g.outputChain(r.rec().arguments.first) }

// Results iterates over the results of r.
func (r Region) Results() iter.Seq[Input] { return r.g.inputChain(r.rec().results.first) }

// A Visitor is told of the parts of a graph in order. Any of its functions may be nil.
type Visitor struct {
	// Enter and Leave come before and after the nodes of each region.
	Enter, Leave func(Region)
	// Node comes before the regions of a node, and After after those of a structural one.
	Node, After func(Node)
}

// Walk visits r and everything in it, in constant space however deep that is. The visitor may add
// nodes but not remove them.
func (r Region) Walk(v Visitor) {
	call(v.Enter, r)
	for at, n := r, r.First(); ; {
		switch {
		case n.id != 0:
			call(v.Node, n)
			if n.NumRegions() == 0 {
				n = n.Next()
				continue
			}
			at = n.Subregion(0)
		default:
			if call(v.Leave, at); at == r {
				return
			}
			if owner := at.Node(); at.Index()+1 == owner.NumRegions() {
				call(v.After, owner)
				at, n = owner.Region(), owner.Next()
				continue
			}
			at.id++
		}
		call(v.Enter, at)
		n = at.First()
	}
}

func call[T Node | Region](f func(T), part T) {
	if f != nil {
		f(part)
	}
}
