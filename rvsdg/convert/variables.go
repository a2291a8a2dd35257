package convert

// A phi is a variable that each edge into its block assigns and that the block consumes. While a
// jump is pending, its variables leave each region that closes through a port. The value returned
// and the choice of a dispatch are variables too.
//
// Any other value is made once, and gets its ports when something uses it: out of the regions that
// have closed since, and into those that have opened. No loop need carry it to the next iteration,
// since an iteration starts at a block that can be reached without passing anything in the loop.

import (
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
)

// returnVar is the variable for the value returned. A phi's variable has its ID, and choices follow.
const returnVar ir.ID = 0

type variables struct {
	numIDs     int
	values     []rvsdg.Output // by ID or variable, in whichever region last had them
	current    []assignment   // by variable
	moves      []move
	firstMoves []int32 // by block, until its edges get them

	undo     []undo
	yields   []yield
	ends     []end
	loopVars []rvsdg.Variable
	ids      []ir.ID
}

type assignment struct {
	origin rvsdg.Output
	depth  int32 // the number of frames when it was made
}

// An undo is what a variable was before a region first assigned it.
type undo struct {
	variable ir.ID
	assignment
}

// A yield is a variable that is assigned at the end of a region.
type yield struct {
	variable ir.ID
	region   rvsdg.Region
	origin   rvsdg.Output
}

// An end is a finished region of a gamma that is still open.
type end struct {
	region rvsdg.Region
	flow
}

// A move is the value of a phi for one edge.
type move struct {
	phi, value ir.ID
	next       int32
}

func (b *builder) resetVariables() {
	b.numIDs = b.f.NumIDs()
	count := b.numIDs + len(b.vertices) - len(b.blocks)
	b.values, b.current = scratch.Zeroed(b.values, count), scratch.Zeroed(b.current, count)
	b.undo, b.yields, b.ends, b.loopVars = b.undo[:0], b.yields[:0], b.ends[:0], b.loopVars[:0]

	// Searching a phi for each edge would be quadratic in its operands.
	b.moves, b.firstMoves = append(b.moves[:0], move{}), scratch.Zeroed(b.firstMoves, len(b.blocks))
	for _, block := range b.blocks {
		for phi := range block.Phis() {
			for k := range phi.NumIncoming() {
				value, from := phi.Incoming(k)
				first := &b.firstMoves[b.numbers[from.ID()]]
				b.moves = append(b.moves, move{phi.ID(), value.ID(), *first})
				*first = int32(len(b.moves) - 1)
			}
		}
	}
}

// numberEdges lets edgeTo answer for the edges of v, and hands them their moves.
func (b *builder) numberEdges(v int32) {
	first := b.vertices[v].firstEdge
	for k, e := range b.edgesOf(v) {
		b.vertices[e.block].lastEdge = first + int32(k) + 1
	}
	for id := b.firstMoves[v]; id != 0; {
		m := &b.moves[id]
		k := b.edgeTo(v, b.f.Instr(m.phi).Block())
		if k < 0 || k >= b.vertices[v].numEdges {
			b.obstacle = Malformed
			return
		}
		e := &b.edges[first+k]
		id, m.next, e.moves = m.next, e.moves, id
	}
}

func (b *builder) edgeTo(from int32, to ir.Block) int32 {
	return b.vertices[b.numbers[to.ID()]].lastEdge - 1 - b.vertices[from].firstEdge
}

// move assigns the variables of an edge's target.
func (b *builder) move(e edge) {
	for id := e.moves; id != 0; id = b.moves[id].next {
		b.assign(b.moves[id].phi, b.use(b.f.Value(b.moves[id].value)))
	}
	if e.to != e.block {
		b.assign(b.choiceVar(e.to), b.g.Alternative(int(b.vertices[e.block].choice)))
	}
}

func (b *builder) choiceVar(dispatch int32) ir.ID {
	return ir.ID(b.numIDs + int(dispatch) - len(b.blocks))
}

func (b *builder) typeOf(variable ir.ID) rvsdg.Type {
	switch {
	case variable == returnVar:
		return rvsdg.Value(b.f.ValueType.Result())
	case int(variable) >= b.numIDs:
		return rvsdg.Control
	}
	return rvsdg.Value(b.f.Value(variable).Type())
}

// name tells a port which phi it is.
func (b *builder) name(port rvsdg.Output, variable ir.ID) {
	if int(variable) < b.numIDs && port.ID() != 0 {
		port.SetSource(b.f.Value(variable))
	}
}

// variablesOf returns what the edges into v assign, valid until the next call.
func (b *builder) variablesOf(v int32) []ir.ID {
	b.ids = b.ids[:0]
	addPhis := func(block int32) {
		for phi := range b.blocks[block].Phis() {
			b.ids = append(b.ids, phi.ID())
		}
	}
	if !b.isDispatch(v) {
		addPhis(v)
		return b.ids
	}
	b.ids = append(b.ids, b.choiceVar(v))
	for _, e := range b.edgesOf(v) {
		addPhis(e.block)
	}
	return b.ids
}

// receive gives the phis of v what the edges into it have assigned.
func (b *builder) receive(v int32) {
	for _, id := range b.variablesOf(v) {
		b.values[id] = b.consume(id)
		if me := &b.vertices[v]; me.ways > 1 && !me.isHeader {
			b.name(b.values[id], id)
		}
	}
}

// assigned returns what the open region has assigned to a variable. What outer regions have is for
// jumps that did not come this way.
func (b *builder) assigned(variable ir.ID) rvsdg.Output {
	if a := b.current[variable]; int(a.depth) == len(b.frames) {
		return a.origin
	}
	return rvsdg.Output{}
}

func (b *builder) assign(variable ir.ID, origin rvsdg.Output) {
	a := &b.current[variable]
	if int(a.depth) != len(b.frames) {
		b.undo = append(b.undo, undo{variable, *a})
	}
	*a = assignment{origin, int32(len(b.frames))}
}

func (b *builder) consume(variable ir.ID) rvsdg.Output {
	origin := b.assigned(variable)
	b.assign(variable, rvsdg.Output{})
	return origin
}

// yieldAssigned notes the variables that the open region leaves assigned, and takes that back.
func (b *builder) yieldAssigned() {
	first := b.top().undo
	for _, u := range b.undo[first:] {
		if origin := b.current[u.variable].origin; !origin.IsNil() {
			b.yields = append(b.yields, yield{u.variable, b.region, origin})
		}
		b.current[u.variable] = u.assignment
	}
	b.undo = b.undo[:first]
}

// use returns the origin of an operand in the open region.
func (b *builder) use(v ir.Value) rvsdg.Output {
	o := b.find(v)
	if o.IsNil() && b.obstacle == 0 {
		b.obstacle = Malformed
	}
	return o
}

// find is like use, but returns the zero Output for a value that no path has defined.
func (b *builder) find(v ir.Value) rvsdg.Output {
	if !v.IsLocal() {
		return b.constant(v)
	}
	o := b.values[v.ID()]
	if o.ID() == 0 || o.Region() == b.region {
		return o
	}
	if b.checkBudget(); b.obstacle != 0 {
		return rvsdg.Output{}
	}
	for outermost := b.frames[0].region.Depth(); ; o = o.RouteOut() {
		r := o.Region()
		if depth := r.Depth() - outermost; depth < len(b.frames) {
			if open := b.frames[depth].region; open == r {
				break
			} else if open.Node() == r.Node() {
				return rvsdg.Output{}
			}
		}
	}
	b.values[v.ID()] = o
	return b.region.Route(o)
}
