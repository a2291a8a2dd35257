package rvsdg

import "github.com/sroa/sroa/internal/scratch"

// liveness is the working state of Prune.
type liveness struct {
	nodes, inputs, outputs []bool
	work                   []int32 // outputs
}

// Prune removes the nodes and ports that no export depends on. Effects survive because their states
// reach the results of a lambda. A lambda that stays keeps its parameters.
func (g *Graph) Prune() {
	root, live := g.Root(), &g.live
	g.routes.forget()
	live.nodes = scratch.Zeroed(live.nodes, len(g.nodes))
	live.inputs = scratch.Zeroed(live.inputs, len(g.inputs))
	live.outputs = scratch.Zeroed(live.outputs, len(g.outputs))
	g.markChain(root.rec().results.first)
	for len(live.work) > 0 {
		last := len(live.work) - 1
		id := live.work[last]
		live.work = live.work[:last]
		g.markSources(id)
	}
	g.sweep()
}

func (g *Graph) markInput(id int32) {
	g.live.inputs[id] = true
	if origin := g.inputs[id].origin; origin > 0 && !g.live.outputs[origin] {
		g.live.outputs[origin] = true
		g.live.work = append(g.live.work, origin)
	}
}

func (g *Graph) markChain(first int32) {
	for id := first; id != 0; id = g.inputs[id].next {
		g.markInput(id)
	}
}

// markSources marks what a live output needs.
func (g *Graph) markSources(id int32) {
	o := &g.outputs[id]
	for result := o.result; result != 0; result = g.inputs[result].sibling {
		g.markInput(result)
	}
	if o.isArgument {
		g.markInput(o.link)
		return
	}
	if g.live.nodes[o.node] {
		return
	}
	g.live.nodes[o.node] = true
	switch n := (Node{g, o.node}); n.Kind() {
	case Gamma, Theta:
		g.markInput(n.Predicate().id)
	case Lambda, Delta:
		g.markChain(n.Subregion(0).rec().results.first)
	case Phi:
	default:
		g.markChain(n.rec().inputs.first)
	}
}

func (g *Graph) sweep() {
	live := &g.live
	for id := range int32(len(g.inputs)) {
		if !live.inputs[id] {
			g.detach(id)
		}
	}
	for id := range int32(len(g.nodes)) {
		switch n := &g.nodes[id]; {
		case n.kind == Removed:
		case !live.nodes[id]:
			Node{g, id}.unlink()
		case n.kind >= Gamma:
			g.sweepPorts(Node{g, id})
		}
	}
	g.keepOutputs(&g.Root().rec().arguments)
}

func (g *Graph) sweepPorts(n Node) {
	live := &g.live
	for i := range n.NumRegions() {
		r := n.Subregion(i)
		for arg := range r.Arguments() {
			switch rec := arg.rec(); {
			case rec.result != 0:
				// The parts of a variable stay or go together. An unused argument has lost its origin.
				if live.inputs[rec.result] {
					live.outputs[arg.id], live.inputs[rec.link], live.outputs[g.inputs[rec.result].port] = true, true, true
				}
			case rec.link == 0:
				live.outputs[arg.id] = true
			}
		}
		g.keepOutputs(&r.rec().arguments)
		g.keepInputs(&r.rec().results)
	}
	g.keepInputs(&n.rec().inputs)
	g.keepOutputs(&n.rec().outputs)
}

func (g *Graph) keepInputs(l *list) {
	id := l.first
	for *l = (list{}); id != 0; {
		next := g.inputs[id].next
		if g.inputs[id].next = 0; g.live.inputs[id] {
			g.appendInput(l, id)
		}
		id = next
	}
}

func (g *Graph) keepOutputs(l *list) {
	id := l.first
	for *l = (list{}); id != 0; {
		next := g.outputs[id].next
		if g.outputs[id].next = 0; g.live.outputs[id] {
			g.appendOutput(l, id)
		}
		id = next
	}
}
