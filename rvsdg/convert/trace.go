package convert

// The way back has three steps. This one lays out blocks and edges; bind finds the phis, and emit
// moves the instructions.
//
// The end of a gamma or a theta makes no block. The edges that leave its regions stay open, each with
// the constant that it gave to an output of type Control, the carrier. A guard or a theta that tests
// the carrier takes the edges with its constant and lets the others by, so it needs no branch.
// Anything else needs a landing: a block that all the open edges of its region lead to.

import (
	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
)

type recovery struct {
	f      *ir.Func
	blocks []block
	nodes  []rvsdg.Node // of each block in turn
	graph  cfg.Graph
	dom    cfg.DomTree

	current    int32 // the block being filled, or cfg.None while edges are open
	scopes     []scope
	open       []openEdge
	numOpen    int32         // those not yet taken
	byLabel    map[int]int32 // one more than the latest open edge with a label
	unlanded   []rvsdg.Output
	dispatches []dispatch

	binder
	emitter
}

// A block leaves by a jump, a branch or a return, or else ends in unreachable.
type block struct {
	firstNode, numNodes int32
	next                int32      // the target of its jump, or cfg.None
	mark                ir.Instr   // the br or ret that it ends with, if the graph has kept one
	branch              rvsdg.Node // whose predicate decides its branch
	firstArm, numArms   int32      // the targets of its branch, which have no other way in
	returns             bool
	operand             ref // of its branch or return

	firstJump, nextJump int32 // the blocks that jump to it
	assigns             bool  // whether it may be the site of an assignment

	output
}

// A scope is a region being traced.
type scope struct {
	guarded  bool         // it is region 1 of a guard
	landing  int32        // its latest, which dominates all that comes later in it
	carrier  rvsdg.Output // whose value each of its open edges has as label
	open     int          // where its part of recovery.open begins
	numOpen  int32        // of the scopes around it
	unlanded int          // where its part of recovery.unlanded begins

	// Of the structural node in it that is being traced:
	first   int32        // the block of its first region
	guard   bool         // a gamma that needs no branch
	tracked rvsdg.Output // the output that is to be the carrier
}

type openEdge struct {
	from, earlier int32 // earlier is like byLabel
	label         int
	taken         bool
}

const noLabel = -1

func (r *recovery) scope() *scope { return &r.scopes[len(r.scopes)-1] }

func (r *recovery) trace(lambda rvsdg.Node) {
	body := lambda.Subregion(0)
	r.f = lambda.Source().Global().Func()
	r.blocks, r.nodes, r.scopes = r.blocks[:0], r.nodes[:0], r.scopes[:0]
	r.unlanded, r.dispatches = r.unlanded[:0], r.dispatches[:0]
	if r.byLabel == nil {
		r.byLabel = map[int]int32{}
	}
	r.resetValues(body.Graph())
	body.Walk(rvsdg.Visitor{Enter: r.enter, Leave: r.leave, Node: r.node, After: r.after})
	r.link()
	if len(r.dispatches) > 0 {
		for _, d := range r.dispatches {
			r.threadDispatch(d)
		}
		r.link()
	}
}

func (r *recovery) link() {
	r.graph.Reset()
	for k := range r.blocks {
		b := &r.blocks[k]
		r.graph.AddNode()
		if b.next != cfg.None {
			r.graph.AddEdge(b.next)
		}
		for arm := range b.numArms {
			r.graph.AddEdge(b.firstArm + arm)
		}
	}
	r.graph.Seal()
	r.dom.Build(&r.graph)
}

func (r *recovery) newBlock() int32 {
	r.blocks = append(r.blocks, block{next: cfg.None, firstJump: cfg.None})
	return int32(len(r.blocks) - 1)
}

func (r *recovery) connect(from, to int32) {
	source, target := &r.blocks[from], &r.blocks[to]
	source.next, source.nextJump, target.firstJump = to, target.firstJump, from
}

// leaveBlock turns the current block, if any, into an open edge.
func (r *recovery) leaveBlock(label int) {
	if r.current == cfg.None {
		return
	}
	r.open = append(r.open, openEdge{from: r.current, label: label})
	if label != noLabel {
		r.open[len(r.open)-1].earlier, r.byLabel[label] = r.byLabel[label], int32(len(r.open))
	}
	r.current = cfg.None
	r.numOpen++
}

// flows reports whether control can be at this point of the region.
func (r *recovery) flows() bool { return r.current != cfg.None || r.numOpen > r.scope().numOpen }

// takeAll leads all the control of the region to a block.
func (r *recovery) takeAll(to int32) {
	r.leaveBlock(noLabel)
	s := r.scope()
	for len(r.open) > s.open {
		last := len(r.open) - 1
		if e := r.open[last]; !e.taken {
			r.takeEdge(int32(last), to)
		}
		r.open = r.open[:last]
	}
	s.carrier = rvsdg.Output{}
}

// takeLabel leads the open edges of the region that have a label to a block.
func (r *recovery) takeLabel(label int, to int32) {
	for latest := r.byLabel[label]; int(latest) > r.scope().open; latest = r.byLabel[label] {
		r.takeEdge(latest-1, to)
	}
}

// takeEdge takes the latest edge that is open with its label.
func (r *recovery) takeEdge(k, to int32) {
	e := &r.open[k]
	r.connect(e.from, to)
	e.taken = true
	r.numOpen--
	if e.earlier != 0 {
		r.byLabel[e.label] = e.earlier
	} else if e.label != noLabel {
		delete(r.byLabel, e.label)
	}
}

// land makes sure that there is a current block that can take an instruction.
func (r *recovery) land() {
	if r.current != cfg.None && r.blocks[r.current].mark.IsNil() {
		return
	}
	landing, s := r.newBlock(), r.scope()
	r.takeAll(landing)
	r.current, s.landing = landing, landing
	for _, port := range r.unlanded[s.unlanded:] {
		r.values[port.ID()] = r.newRead(port, landing)
	}
	r.unlanded = r.unlanded[:s.unlanded]
}

func (r *recovery) node(n rvsdg.Node) {
	switch n.Kind() {
	case rvsdg.Instr:
		r.instr(n)
	case rvsdg.Constant:
		r.values[n.Output(0).ID()] = ref{id: n.Source().ID()}
	case rvsdg.Gamma:
		r.gamma(n)
	case rvsdg.Theta:
		s := r.scope()
		s.first, s.guard, s.tracked = r.current, false, rvsdg.Output{}
		if !s.guarded || n != n.Region().First() {
			r.noteFirstValues(n, rvsdg.Input.Origin)
			s.first = r.newBlock()
			r.takeAll(s.first)
		}
	}
}

func (r *recovery) noteFirstValues(theta rvsdg.Node, origin func(rvsdg.Input) rvsdg.Output) {
	for in := range theta.Inputs() {
		if !in.Port().IsRouted() {
			r.note(in, origin(in))
		}
	}
}

// outerOrigin returns the origin outside its region of an input that nothing there comes before.
func outerOrigin(in rvsdg.Input) rvsdg.Output {
	if o := in.Origin(); o.IsArgument() {
		return o.Input().Origin()
	}
	return in.Origin()
}

func (r *recovery) instr(n rvsdg.Node) {
	r.land()
	b, i := &r.blocks[r.current], n.Instr()
	if op := i.Op(); op == ir.OpBr || op == ir.OpRet {
		b.mark = i
		return
	}
	if b.numNodes == 0 {
		b.firstNode = int32(len(r.nodes))
	}
	b.numNodes++
	r.nodes = append(r.nodes, n)
	if i.Op() == ir.OpUnreachable {
		r.current = cfg.None
	} else if !i.Type().IsVoid() {
		r.values[n.Output(0).ID()] = ref{id: i.ID()}
	}
}

// testsCarrier returns the label that the predicate of n looks for among the open edges.
func (r *recovery) testsCarrier(n rvsdg.Node) (label int, ok bool) {
	test, carrier := n.Predicate().Origin().Node(), r.scope().carrier
	if test.Kind() != rvsdg.Test || carrier.IsNil() || test.Input(0).Origin() != carrier {
		return 0, false
	}
	return test.Tested(), true
}

func (r *recovery) gamma(n rvsdg.Node) {
	s := r.scope()
	label, tests := r.testsCarrier(n)
	s.guard, s.tracked = tests && n.NumRegions() == 2 && n.Subregion(0).First().IsNil(), rvsdg.Output{}
	if !s.guard {
		s.first = r.branch(n, n.NumRegions())
		for exit := range n.Outputs() {
			if exit.Type() == rvsdg.Control {
				s.tracked = exit
				break
			}
		}
		return
	}
	s.first = r.newBlock() - 1
	r.takeLabel(label, s.first+1)
	for result := range n.Subregion(0).Results() {
		origin := outerOrigin(result)
		if r.note(result, origin); origin == s.carrier {
			s.tracked = result.Port()
		}
	}
	// The edges that a guard takes for a loop go straight to its header.
	if first := n.Subregion(1).First(); first.Kind() == rvsdg.Theta {
		r.noteFirstValues(first, outerOrigin)
	}
}

// branch ends a block with the predicate of n, and returns the first of its targets.
func (r *recovery) branch(n rvsdg.Node, arms int) int32 {
	r.land()
	operand := n.Predicate().Origin()
	switch decider := operand.Node(); decider.Kind() {
	case rvsdg.Match, rvsdg.Test:
		operand = decider.Input(0).Origin()
	case rvsdg.Theta:
		if operand.IsArgument() && n.Kind() == rvsdg.Gamma && n.Region().First() == n {
			r.dispatches = append(r.dispatches, dispatch{r.current, n, len(r.reads)})
		}
	}
	b, first := &r.blocks[r.current], int32(len(r.blocks))
	b.branch, b.firstArm, b.numArms, b.operand = n, first, int32(arms), r.valueOf(operand)
	for range arms {
		r.newBlock()
	}
	r.current = cfg.None
	return first
}

// skips reports whether region is the empty one of a guard in s.
func (s *scope) skips(region rvsdg.Region) bool { return s.guard && region.Index() == 0 }

func (r *recovery) enter(region rvsdg.Region) {
	guarded := false
	if len(r.scopes) == 0 {
		r.current = r.newBlock()
	} else if s := r.scope(); s.skips(region) {
		r.scopes = append(r.scopes, scope{})
		return
	} else {
		r.current, guarded = s.first+int32(region.Index()), s.guard
	}
	for arg := range region.Arguments() {
		switch {
		case arg.Type().IsState():
		case len(r.scopes) == 0:
			r.values[arg.ID()] = ref{id: arg.Source().ID()}
		case guarded && onlyStartsLoop(arg):
		case arg.IsRouted():
			r.values[arg.ID()] = r.valueAt(arg.Input().Origin(), r.current)
		default:
			r.values[arg.ID()] = r.newRead(arg, r.current)
		}
	}
	r.scopes = append(r.scopes, scope{guarded: guarded, landing: r.current, open: len(r.open), numOpen: r.numOpen, unlanded: len(r.unlanded)})
}

// onlyStartsLoop reports whether an argument is no more than the first value of loop variables, in
// a theta at the top of its region.
func onlyStartsLoop(arg rvsdg.Output) bool {
	for user := range arg.Users() {
		if n := user.Node(); n != arg.Region().First() || n.Kind() != rvsdg.Theta || user.Port().IsRouted() {
			return false
		}
	}
	return true
}

func (r *recovery) leave(region rvsdg.Region) {
	if len(r.scopes) == 1 {
		r.leaveLambda(region)
		return
	}
	outer := &r.scopes[len(r.scopes)-2]
	if !outer.skips(region) {
		if region.Node().Kind() == rvsdg.Theta {
			r.leaveTheta(region, outer)
		} else {
			r.leaveArm(region, outer)
		}
		for result := range region.Results() {
			if port := result.Port(); !port.IsNil() && (port.HasUsers() || !port.Argument().IsRouted()) {
				r.note(result, result.Origin())
			}
		}
		r.unlanded = r.unlanded[:r.scope().unlanded]
	}
	r.scopes = r.scopes[:len(r.scopes)-1]
}

// leaveArm labels the edges that leave a region of a gamma, or else gives up on knowing the labels.
func (r *recovery) leaveArm(region rvsdg.Region, outer *scope) {
	if !r.flows() {
		return
	}
	var origin rvsdg.Output
	constants := false
	for result := range region.Results() {
		if result.Port() == outer.tracked {
			origin = result.Origin()
		}
		constants = constants || result.Origin().IsConstant()
	}
	outer.carrier = rvsdg.Output{}
	if !origin.IsNil() && origin == r.scope().carrier {
		return
	}
	// A constant stands for a jump, and should be assigned in the block that makes it.
	if constants && r.current == cfg.None {
		r.land()
	}
	label, known := origin.Alternative()
	if !known {
		label, outer.tracked = noLabel, rvsdg.Output{}
	}
	r.leaveBlock(label)
}

func (r *recovery) leaveTheta(body rvsdg.Region, outer *scope) {
	theta := body.Node()
	repeat, constant := theta.Predicate().Origin().Alternative()
	switch label, tests := r.testsCarrier(theta); {
	case tests:
		r.takeLabel(label, outer.first)
		for result := range body.Results() {
			if result.Origin() == r.scope().carrier {
				outer.tracked = result.Port()
			}
		}
	case !constant:
		exit := r.branch(theta, 2)
		r.connect(exit+1, outer.first)
		r.current = exit
	case repeat == 1:
		r.takeAll(outer.first)
	}
	r.leaveBlock(noLabel)
}

func (r *recovery) after(n rvsdg.Node) {
	// A guard whose block leads nowhere leaves the carrier as it was.
	if s := r.scope(); !s.tracked.IsNil() {
		s.carrier = s.tracked
	}
	for port := range n.Outputs() {
		if !port.Type().IsState() {
			r.unlanded = append(r.unlanded, port)
		}
	}
}

// leaveLambda gives each edge that has the mark of a ret a return of its own, and the rest one.
func (r *recovery) leaveLambda(body rvsdg.Region) {
	var value rvsdg.Output
	for result := range body.Results() {
		if !r.f.ValueType.Result().IsVoid() {
			value = result.Origin()
		}
		break
	}
	r.leaveBlock(noLabel)
	shared := cfg.None
	for k := int32(len(r.open)) - 1; k >= 0; k-- {
		if r.open[k].taken {
			continue
		}
		mark, exit := r.blocks[r.open[k].from].mark, shared
		if mark.Op() == ir.OpRet || shared == cfg.None {
			exit = r.newBlock()
			b := &r.blocks[exit]
			b.returns, b.operand = true, r.valueAt(value, exit)
			if mark.Op() == ir.OpRet {
				b.mark = mark
			} else {
				shared = exit
			}
		}
		r.takeEdge(k, exit)
	}
	r.open = r.open[:0]
}
