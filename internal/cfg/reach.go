package cfg

import (
	"slices"

	"github.com/sroa/sroa/internal/scratch"
)

// A Def is a definition of a variable: the phi at the top of a node, or else the last assignment
// in it. Node is None where the variable has not been assigned.
type Def struct {
	Node int32
	Phi  bool
}

// Reach tells which definition of one variable reaches a node. It places phis at the iterated
// dominance frontier of the assignments (Cytron et al., 1991), but only notionally: a client that
// creates a phi when Entry or Exit first names it, and then asks for the Exit of each predecessor,
// gets pruned SSA form with no liveness analysis.
//
// The cost of a variable follows its assignments and phis, not the size of the graph.
type Reach struct {
	dom      *DomTree
	frontier frontiers
	marks    scratch.Table[int32, mark]
	marked   []int32 // preorder positions of the nodes with a mark

	// From starts[i] on in preorder, the nearest marked dominator is owners[i]. Empty until needed.
	starts, owners []int32
	open           []int32
}

type mark struct{ assigned, phi bool }

// Init prepares r for a graph and its dominator tree, which must not change while r is in use.
func (r *Reach) Init(g *Graph, dom *DomTree) {
	r.dom = dom
	r.frontier.build(g, dom)
}

// Place starts on a new variable, assigned in the given nodes. They may repeat or be unreachable.
//
// A client may list the nodes whose Entry it wants, and then asks only for those and for what their
// phis need. That saves placing phis where the variable is out of scope, as along a shared ladder of
// cleanups, which every variable would otherwise climb.
func (r *Reach) Place(assigned []int32, wanted ...int32) {
	r.marks.Clear()
	r.marked, r.starts = r.marked[:0], r.starts[:0]
	top, end := r.scope(assigned, wanted)
	for _, n := range assigned {
		if at := r.dom.pre[n]; at != None && top <= at && at < end && !r.marks.Has(n) {
			r.marks.Set(n, mark{assigned: true})
			r.marked = append(r.marked, at)
		}
	}
	for i := 0; i < len(r.marked); i++ {
		if r.marked[i] == top {
			continue // nothing below it is in its frontier
		}
		for _, n := range r.frontier.take(r.marked[i], end) {
			if at := r.dom.pre[n]; top < at && at < end {
				m := r.marks.Get(n)
				if m == (mark{}) {
					r.marked = append(r.marked, at)
				}
				r.marks.Set(n, mark{m.assigned, true})
			}
		}
	}
	r.frontier.restore()
}

// scope returns the range of preorder positions that bears on the wanted nodes. Its top is the
// deepest assignment that strictly dominates them all, or None, and past its end nothing leads to them
// but through the top.
func (r *Reach) scope(assigned, wanted []int32) (top, end int32) {
	top, end = None, int32(len(r.dom.preorder))
	first, last := end, None
	for _, n := range wanted {
		if at := r.dom.pre[n]; at != None {
			first, last = min(first, at), max(last, at)
		}
	}
	if last == None {
		return top, end
	}
	for _, n := range assigned {
		if at := r.dom.pre[n]; top < at && at < first && last < at+r.dom.size[n] {
			top, end = at, at+r.dom.size[n]
		}
	}
	return top, min(end, r.frontier.horizon(top, last)+1)
}

// index cuts the preorder into runs that share their nearest marked dominator.
func (r *Reach) index() {
	slices.Sort(r.marked)
	r.starts, r.owners = append(r.starts[:0], 0), append(r.owners[:0], None)
	r.open = append(r.open[:0], None)
	for _, at := range r.marked {
		r.closeBefore(at)
		n := r.dom.preorder[at]
		r.open = append(r.open, n)
		r.starts, r.owners = append(r.starts, at), append(r.owners, n)
	}
	r.closeBefore(int32(len(r.dom.preorder)))
}

func (r *Reach) closeBefore(at int32) {
	for len(r.open) > 1 {
		n := r.open[len(r.open)-1]
		end := r.dom.pre[n] + r.dom.size[n]
		if end > at {
			return
		}
		r.open = r.open[:len(r.open)-1]
		r.starts, r.owners = append(r.starts, end), append(r.owners, r.open[len(r.open)-1])
	}
}

// Entry returns the definition that reaches the top of n.
func (r *Reach) Entry(n int32) Def {
	if r.marks.Get(n).phi {
		return Def{n, true}
	}
	return r.Exit(r.dom.idom[n])
}

// climbLimit is how many dominators are cheaper to try than the index is to build.
const climbLimit = 12

// Exit returns the definition that reaches the bottom of n. Nothing reaches an unreachable node.
func (r *Reach) Exit(n int32) Def {
	for steps := 0; n != None && !r.marks.Has(n); steps++ {
		if steps < climbLimit {
			n = r.dom.idom[n]
			continue
		}
		if len(r.starts) == 0 {
			r.index()
		}
		after, _ := slices.BinarySearch(r.starts, r.dom.pre[n]+1)
		n = r.owners[after-1]
	}
	return Def{n, n != None && !r.marks.Get(n).assigned}
}
