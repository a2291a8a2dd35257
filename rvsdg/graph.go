// Package rvsdg is the Regionalized Value State Dependence Graph of Reissmann, Meyer, Bahmann and
// Själander, over the types and instructions of LLVM IR. Package convert makes one from a function
// or a module and turns it back.
//
// A [Region] is an acyclic graph of nodes between its arguments and its results. A simple [Node] is
// one operation. A structural node holds regions: a gamma runs one of several, a theta runs its one
// until told to stop, and lambda, delta and phi nodes define functions, variables and groups of them
// that refer to each other. An edge leads from an [Output] to an [Input] of the same region, and
// carries a value or a state. States hold nothing: they order the nodes that have effects.
//
// Three things differ from the paper, to keep a graph in proportion to its function:
//
//   - A constant is an Output that belongs to no region and can be used in any.
//   - An input of a gamma feeds one argument of one of its regions, not one of each.
//   - An input may have no origin, and a region of a gamma no result for some output. The value is
//     then undefined, and nothing that runs may depend on it.
//
// The nodes of a region are kept in an order in which each follows those it depends on.
//
// Nodes, regions, inputs and outputs are small comparable handles, and the zero handle means none.
// Their IDs are dense, for facts kept in slices.
package rvsdg

import "github.com/sroa/sroa/llvm/ir"

// A Graph owns a tree of regions. The zero Graph is empty. It is for one goroutine.
type Graph struct {
	// Each pool leaves index 0 unused. Nothing is freed singly.
	nodes     []node
	regions   []region
	inputs    []input
	outputs   []output
	constants []constant
	tables    []int32 // the alternatives of match nodes, each list behind its length

	routes routes
	live   liveness
}

// A list is the ends of a chain of records.
type list struct{ first, last int32 }

type node struct {
	value      ir.Value // the instruction, constant or global that it stands for
	kind       Kind
	region     int32
	prev, next int32
	inputs     list
	outputs    list
	// The regions of a structural node are consecutive. A match keeps its place in tables in first,
	// and a test its alternative.
	first, numRegions int32
}

type region struct {
	node, depth               int32
	nodes, arguments, results list
}

// An input is an input of a node or a result of a region.
type input struct {
	origin           int32 // an output, the negated index of a constant, or 0
	node, region     int32
	next             int32 // in its node or region
	prevUse, nextUse int32
	port             int32 // the argument that an input feeds, or the output that a result does
	sibling          int32 // the next result for the same output
	isResult         bool
}

// An output is an output of a node or an argument of a region.
type output struct {
	typ          *ir.Type
	node, region int32
	next         int32 // in its node or region
	firstUse     int32
	link         int32 // the input of an argument, or the argument of a loop or recursion variable
	result       int32 // the first result that feeds it
	source       int32 // in constants
	routed       uint32
	class        Class
	isArgument   bool
}

// A constant is an LLVM value or, without one, an alternative.
type constant struct {
	value       ir.Value
	alternative int32
}

// Reset empties g and keeps its storage. Every handle becomes invalid.
func (g *Graph) Reset() {
	g.nodes = append(g.nodes[:0], node{})
	g.regions = append(g.regions[:0], region{}, region{})
	g.inputs = append(g.inputs[:0], input{})
	g.outputs = append(g.outputs[:0], output{})
	g.constants = append(g.constants[:0], constant{})
	g.tables = g.tables[:0]
	g.routes.forget()
}

// Root returns the outermost region. Its arguments are imports and its results exports.
func (g *Graph) Root() Region {
	if len(g.regions) == 0 {
		g.Reset()
	}
	return Region{g, 1}
}

// NumInputs returns a bound on the IDs of inputs and results.
func (g *Graph) NumInputs() int { return len(g.inputs) }

// NumOutputs returns a bound on the IDs of outputs and arguments.
func (g *Graph) NumOutputs() int { return len(g.outputs) }

// Input returns the input or result that has an ID.
func (g *Graph) Input(id int32) Input {
	if id == 0 {
		return Input{}
	}
	return Input{g, id}
}

// Output returns the output or argument that has an ID.
func (g *Graph) Output(id int32) Output {
	if id == 0 {
		return Output{}
	}
	return Output{g, id}
}

func (g *Graph) node(id int32) Node {
	if id == 0 {
		return Node{}
	}
	return Node{g, id}
}

// Const returns an origin for a constant or for metadata.
func (g *Graph) Const(v ir.Value) Output { return Output{g, -g.addConstant(constant{value: v})} }

// Alternative returns the constant k of type [Control].
func (g *Graph) Alternative(k int) Output {
	return Output{g, -g.addConstant(constant{alternative: int32(k)})}
}

func (g *Graph) addConstant(c constant) int32 {
	if len(g.constants) == 0 {
		g.Reset()
	}
	id := extend(&g.constants)
	g.constants[id] = c
	return id
}

// extend adds a zero record to a pool and returns its index. It doubles a full pool, because
// append's smaller steps would copy that of a large function five times over.
func extend[T any](pool *[]T) int32 {
	n := len(*pool)
	if n == cap(*pool) {
		*pool = append(make([]T, 0, 2*n+64), *pool...)
	}
	var zero T
	*pool = append(*pool, zero)
	return int32(n)
}

// A Class is the sort of thing that an edge carries.
type Class uint8

// The classes.
const (
	ValueClass Class = iota
	MemoryClass
	IOClass
	ControlClass
)

// A Type is what an edge carries. LLVM is nil except for a value.
type Type struct {
	Class Class
	LLVM  *ir.Type
}

// The types that are not values.
var (
	// Memory orders the nodes that read or write memory.
	Memory = Type{Class: MemoryClass}
	// IO orders the nodes that the outside world can see, that may trap or that may not end.
	IO = Type{Class: IOClass}
	// Control is a number that selects a region of a gamma, or repeats a theta if it is 1.
	Control = Type{Class: ControlClass}
)

// Value returns the type of an edge that carries a value of type t.
func Value(t *ir.Type) Type { return Type{LLVM: t} }

// IsState reports whether t is Memory or IO.
func (t Type) IsState() bool { return t.Class == MemoryClass || t.Class == IOClass }
