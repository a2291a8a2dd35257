package convert

// The builder goes through the restructured blocks once, opening and closing regions.
//
// An edge to a block that is placed elsewhere is a jump: it sets the label, an auxiliary predicate,
// to the number of that block, and stays pending until the block's turn. If other jumps are pending
// then, the block goes under a guard:
//
//	gamma (test label, 7) { region 0: nothing; region 1: block 7 and what it dominates }
//
// The paper dispatches to all pending blocks in one gamma, and again to those that remain, which is
// quadratic for a switch whose cases fall through. A row of guards is linear.
//
// A value costs a port in every region that it enters, and a row of early returns would nest as deep
// as it is long. So a block that would lie too deep is put off: it gets a guard at the top of its
// loop's body or of the function, once every jump to it has been seen.

import (
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
)

const (
	// maxBranchDepth is how deep gammas nest within one theta or lambda.
	maxBranchDepth = 24

	// Loops nest as they do in the input. A function may have so many edges in its graph, and so many
	// steps to find irreducible loops, for each of its instructions and operands, and in any case.
	budgetFactor = 64
	leastBudget  = 1 << 21
)

type builder struct {
	structure
	g        *rvsdg.Graph
	f        *ir.Func
	globals  map[*ir.Global]rvsdg.Output // nil if globals are constants
	limit    int                         // of g.NumInputs
	obstacle Obstacle

	tasks    []task
	frames   []frame // the open regions, from that of the lambda inwards
	region   rvsdg.Region
	flow     flow
	pending  int32 // jumps
	arrivals []arrival

	variables
	origins      []rvsdg.Output
	alternatives []int32
}

// flow is what every path through a region carries.
type flow struct {
	states [2]rvsdg.Output // which may still have to be routed in
	label  rvsdg.Output
}

const (
	ioState = iota
	memoryState
)

// A frame is an open region.
type frame struct {
	region  rvsdg.Region
	outer   flow  // before the node
	pending int32 // jumps that were pending when the region opened
	body    int   // the frame of the nearest theta or lambda

	undo, yields, ends, loopVars int // where the frame's part of those stacks begins
}

// An arrival counts the jumps to a vertex that have been seen.
type arrival struct {
	jumps, repeats int32
	putOff         bool
	ready, next    int32 // for a header, the first block in its loop that was put off and is ready
}

// A task is a step that waits on an explicit stack, because regions nest as deep as the input likes.
type task struct {
	step   step
	vertex int32
	index  int32
}

type step uint8

const (
	stepEnter  step = iota
	stepFollow      // a follower, and then those after it
	stepResume      // the blocks of a loop that were put off
	stepArm         // the next region of a gamma
	stepEndGuard
	stepEndLoop
)

func (b *builder) push(s step, vertex, index int32) {
	b.tasks = append(b.tasks, task{s, vertex, index})
}

func (b *builder) top() *frame { return &b.frames[len(b.frames)-1] }

// lambda adds a lambda for f to a region. After an obstacle the graph is of no use.
func (b *builder) lambda(in rvsdg.Region, f *ir.Func, globals map[*ir.Global]rvsdg.Output) (rvsdg.Node, Obstacle) {
	size, obstacle := survey(f)
	budget := max(budgetFactor*size, leastBudget)
	if obstacle == 0 {
		obstacle = b.build(f, budget)
	}
	if obstacle != 0 {
		return rvsdg.Node{}, obstacle
	}
	b.g, b.f, b.globals, b.obstacle = in.Graph(), f, globals, 0
	b.limit, b.tasks, b.frames, b.pending = b.g.NumInputs()+budget, b.tasks[:0], b.frames[:0], 0
	b.arrivals = scratch.Zeroed(b.arrivals, len(b.vertices))
	b.resetVariables()

	lambda := in.AtEnd().Lambda(f)
	b.open(lambda.Subregion(0))
	b.prologue()
	b.push(stepResume, 0, 0)
	b.push(stepEnter, 0, 0)
	for len(b.tasks) > 0 && b.obstacle == 0 {
		t := b.tasks[len(b.tasks)-1]
		b.tasks = b.tasks[:len(b.tasks)-1]
		b.run(t)
		b.checkBudget()
	}
	if b.obstacle == 0 {
		b.epilogue()
	}
	return lambda, b.obstacle
}

func (b *builder) checkBudget() {
	if b.g.NumInputs() > b.limit {
		b.obstacle = TooLarge
	}
}

func (b *builder) run(t task) {
	switch v := t.vertex; t.step {
	case stepEnter:
		b.enter(v)
	case stepFollow:
		b.pushFollowers(b.vertices[v].next)
		if b.tooDeep() || b.arrivals[v].jumps < b.vertices[v].ways {
			b.putOff(v)
		} else {
			b.follow(v)
		}
	case stepResume:
		if ready := b.arrivals[v].ready; ready != 0 {
			b.arrivals[v].ready = b.arrivals[ready].next
			b.push(stepResume, v, 0)
			b.follow(ready)
		}
	case stepArm:
		b.nextArm(v, t.index)
	case stepEndGuard:
		b.endArm()
		b.endGamma(true)
	case stepEndLoop:
		b.endLoop(v)
	}
}

func (b *builder) pushFollowers(first int32) {
	if first != 0 {
		b.push(stepFollow, first, 0)
	}
}

// open starts on the first region of a node.
func (b *builder) open(r rvsdg.Region) {
	f := frame{region: r, outer: b.flow, pending: b.pending, body: len(b.frames)}
	f.undo, f.yields, f.ends, f.loopVars = len(b.undo), len(b.yields), len(b.ends), len(b.loopVars)
	if r.Node().Kind() == rvsdg.Gamma {
		f.body = b.top().body
	}
	b.frames = append(b.frames, f)
	b.region, b.flow.label = r, rvsdg.Output{}
}

// close returns to the region around the node.
func (b *builder) close() frame {
	f := *b.top()
	b.frames = b.frames[:len(b.frames)-1]
	b.region, b.flow = b.top().region, f.outer
	return f
}

func (b *builder) tooDeep() bool { return len(b.frames)-b.top().body > maxBranchDepth }

// enter adds a vertex and what it dominates to the open region. Its phis have their values.
func (b *builder) enter(v int32) {
	me := &b.vertices[v]
	if me.isHeader {
		b.pushFollowers(me.exits)
		b.push(stepEndLoop, v, 0)
		b.push(stepResume, v, 0)
		b.beginLoop(v)
	}
	b.pushFollowers(me.followers)
	var predicate rvsdg.Output
	if b.isDispatch(v) {
		predicate = b.values[b.choiceVar(v)]
	} else {
		predicate = b.block(v)
	}
	if !predicate.IsNil() {
		b.open(b.region.AtEnd().Gamma(predicate, int(me.numEdges)).Subregion(0))
		b.push(stepArm, v, 1)
	}
	if me.numEdges > 0 {
		b.take(v, 0)
	}
}

// nextArm ends a region of the gamma of v, and goes on with region k if there is one.
func (b *builder) nextArm(v, k int32) {
	b.endArm()
	if k == b.vertices[v].numEdges {
		b.endGamma(false)
		return
	}
	f := b.top()
	f.region, f.pending = f.region.Node().Subregion(int(k)), b.pending
	b.region, b.flow = f.region, flow{states: f.outer.states}
	b.push(stepArm, v, k+1)
	b.take(v, k)
}

// take goes along edge k of a vertex.
func (b *builder) take(from, k int32) {
	e := b.edgesOf(from)[k]
	if b.isDispatch(from) {
		b.push(stepEnter, e.to, 0)
		return
	}
	b.move(e)
	to, arrived := &b.vertices[e.to], &b.arrivals[e.to]
	repeats := b.dom.Dominates(e.to, from)
	inPlace := !repeats && to.ways == 1 && !to.isExit
	if inPlace && !b.tooDeep() {
		b.receive(e.to)
		b.push(stepEnter, e.to, 0)
		return
	}
	b.jump(e.to)
	if repeats {
		arrived.repeats++
	} else if arrived.jumps++; inPlace || arrived.putOff {
		b.putOff(e.to)
	}
}

func (b *builder) jump(label int32) {
	b.flow.label = b.g.Alternative(int(label))
	b.pending++
}

func (b *builder) putOff(v int32) {
	arrived := &b.arrivals[v]
	if arrived.putOff = true; arrived.jumps == b.vertices[v].ways {
		loop := &b.arrivals[b.vertices[v].loop]
		arrived.next, loop.ready = loop.ready, v
	}
}

// follow ends the jumps to v, and enters it under a guard if other jumps are pending.
func (b *builder) follow(v int32) {
	b.receive(v)
	if b.pending -= b.vertices[v].ways; b.pending == b.top().pending {
		b.flow.label = rvsdg.Output{}
	} else {
		at := b.region.AtEnd()
		b.open(at.Gamma(at.Test(b.flow.label, int(v)), 2).Subregion(1))
		b.push(stepEndGuard, v, 0)
	}
	b.push(stepEnter, v, 0)
}

func (b *builder) beginLoop(header int32) {
	outer := b.region
	theta := outer.AtEnd().Theta()
	b.open(theta.Subregion(0))
	for k, state := range b.flow.states {
		v := theta.AddLoopVar(state.Type(), outer.Route(state))
		b.flow.states[k], b.loopVars = v.Argument, append(b.loopVars, v)
	}
	for _, id := range b.variablesOf(header) {
		v := theta.AddLoopVar(b.typeOf(id), outer.Route(b.values[id]))
		b.values[id], b.loopVars = v.Argument, append(b.loopVars, v)
		b.name(v.Argument, id)
	}
}

func (b *builder) endLoop(header int32) {
	body, inner := b.region, b.flow
	predicate := b.g.Alternative(1)
	b.pending -= b.arrivals[header].repeats
	exits := b.pending > b.top().pending
	if exits {
		predicate = body.AtEnd().Test(inner.label, int(header))
	}
	body.Node().Predicate().SetOrigin(predicate)
	loopVars := b.loopVars[b.top().loopVars:]
	for k, id := range b.variablesOf(header) {
		loopVars[len(inner.states)+k].Result.SetOrigin(body.Route(b.consume(id)))
	}
	b.yieldAssigned()

	f := b.close()
	for k, state := range inner.states {
		loopVars[k].Result.SetOrigin(state)
		b.flow.states[k] = loopVars[k].Output
	}
	export := func(t rvsdg.Type, origin rvsdg.Output) rvsdg.Output {
		v := body.Node().AddLoopVar(t, rvsdg.Output{})
		v.Result.SetOrigin(origin)
		return v.Output
	}
	if exits {
		b.flow.label = export(rvsdg.Control, inner.label)
	}
	for _, y := range b.yields[f.yields:] {
		b.assign(y.variable, export(b.typeOf(y.variable), y.origin))
	}
	b.yields, b.loopVars = b.yields[:f.yields], b.loopVars[:f.loopVars]
}

func (b *builder) endArm() {
	b.ends = append(b.ends, end{b.region, b.flow})
	b.yieldAssigned()
}

// endGamma gives the open gamma an output for each thing that one of its regions has changed.
// Region 0 of a guard passes on what the jumps that it lets by have assigned.
func (b *builder) endGamma(guard bool) {
	gamma := b.region.Node()
	f := b.close()
	if guard {
		b.ends = append(b.ends, end{gamma.Subregion(0), flow{states: f.outer.states}})
	}
	addExit := func(t rvsdg.Type, before rvsdg.Output) rvsdg.Output {
		exit := gamma.AddExit(t)
		if skip := gamma.Subregion(0); guard && !before.IsNil() {
			skip.Define(exit, skip.Route(before))
		}
		return exit
	}
	ends := b.ends[f.ends:]
	for _, e := range ends {
		if !e.label.IsNil() {
			if b.flow.label == f.outer.label {
				b.flow.label = addExit(rvsdg.Control, f.outer.label)
			}
			e.region.Define(b.flow.label, e.label)
		}
	}
	for _, y := range b.yields[f.yields:] {
		exit := b.assigned(y.variable)
		if exit.Node() != gamma {
			exit = addExit(b.typeOf(y.variable), exit)
			b.assign(y.variable, exit)
		}
		y.region.Define(exit, y.origin)
	}
	for k, state := range f.outer.states {
		for _, e := range ends {
			if e.states[k] != state {
				b.flow.states[k] = gamma.AddExit(state.Type())
				break
			}
		}
		for _, e := range ends {
			if exit := b.flow.states[k]; exit != state {
				e.region.Define(exit, e.region.Route(e.states[k]))
			}
		}
	}
	b.yields, b.ends = b.yields[:f.yields], b.ends[:f.ends]
}
