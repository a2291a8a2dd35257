package cfg

import (
	"slices"

	"github.com/sroa/sroa/internal/scratch"
)

// A DomTree is the dominator tree of the nodes that the entry reaches. It is built by the simple
// algorithm of Lengauer and Tarjan, "A Fast Algorithm for Finding Dominators in a Flowgraph"
// (1979), which unlike the iterative ones has no quadratic case.
type DomTree struct {
	idom     []int32 // by node
	pre      []int32 // by node: position in preorder, or None
	size     []int32 // by node: nodes in its subtree
	preorder []int32
	rpo      []int32

	number []int32 // by node: index into visits, or None
	visits []visit
	stack  []frame
	path   []int32
}

// visit is the working state of a node. Its links are depth-first numbers.
type visit struct {
	node, parent, semi, idom int32
	ancestor, best           int32 // the link-eval forest
	bucket, nextInBucket     int32
}

// Build computes the tree of g, which has at least one node.
func (t *DomTree) Build(g *Graph) {
	t.search(g)
	t.solve(g)
	t.lay(g.Len())
}

// Reachable reports whether the entry reaches n.
func (t *DomTree) Reachable(n int32) bool { return t.pre[n] != None }

// Idom returns the immediate dominator of n, or None for the entry and for unreachable nodes.
func (t *DomTree) Idom(n int32) int32 { return t.idom[n] }

// Dominates reports whether both nodes are reachable and every path to b passes a.
func (t *DomTree) Dominates(a, b int32) bool {
	return uint32(t.pre[b]-t.pre[a]) < uint32(t.size[a])
}

// Preorder lists the reachable nodes so that each subtree is contiguous and starts with its root.
func (t *DomTree) Preorder() []int32 { return t.preorder }

// Below returns the other nodes that a reachable one dominates, in preorder.
func (t *DomTree) Below(n int32) []int32 { return t.preorder[t.pre[n]+1 : t.pre[n]+t.size[n]] }

// Pre returns the position of n in Preorder, or None.
func (t *DomTree) Pre(n int32) int32 { return t.pre[n] }

// ReversePostorder lists the reachable nodes so that only retreating edges lead backwards.
func (t *DomTree) ReversePostorder() []int32 { return t.rpo }

func (t *DomTree) search(g *Graph) {
	t.number = scratch.Filled(t.number, g.Len(), None)
	t.visits, t.rpo, t.stack = t.visits[:0], t.rpo[:0], t.stack[:0]
	enter := func(node, parent int32) {
		i := int32(len(t.visits))
		t.number[node] = i
		t.visits = append(t.visits, visit{node: node, parent: parent, semi: i, ancestor: None, best: i, bucket: None})
		t.stack = append(t.stack, frame{node: node})
	}
	enter(0, None)
	for len(t.stack) > 0 {
		top := &t.stack[len(t.stack)-1]
		succs := g.Succs(top.node)
		if int(top.next) == len(succs) {
			t.rpo = append(t.rpo, top.node)
			t.stack = t.stack[:len(t.stack)-1]
			continue
		}
		to := succs[top.next]
		top.next++
		if t.number[to] == None {
			enter(to, t.number[top.node])
		}
	}
	slices.Reverse(t.rpo)
}

func (t *DomTree) solve(g *Graph) {
	vs := t.visits
	for i := int32(len(vs)) - 1; i > 0; i-- {
		w := &vs[i]
		for _, pred := range g.Preds(w.node) {
			if p := t.number[pred]; p != None {
				w.semi = min(w.semi, vs[t.eval(p)].semi)
			}
		}
		w.nextInBucket, vs[w.semi].bucket = vs[w.semi].bucket, i
		w.ancestor = w.parent
		for v := vs[w.parent].bucket; v != None; v = vs[v].nextInBucket {
			vs[v].idom = w.parent
			if u := t.eval(v); vs[u].semi < vs[v].semi {
				vs[v].idom = u
			}
		}
		vs[w.parent].bucket = None
	}
	for i := 1; i < len(vs); i++ {
		if w := &vs[i]; w.idom != w.semi {
			w.idom = vs[w.idom].idom
		}
	}
}

// eval returns the node of least semidominator on the forest path above v, and compresses the path.
func (t *DomTree) eval(v int32) int32 {
	vs := t.visits
	if vs[v].ancestor == None {
		return v
	}
	t.path = t.path[:0]
	for u := v; vs[vs[u].ancestor].ancestor != None; u = vs[u].ancestor {
		t.path = append(t.path, u)
	}
	for _, u := range slices.Backward(t.path) {
		above := &vs[vs[u].ancestor]
		if vs[above.best].semi < vs[vs[u].best].semi {
			vs[u].best = above.best
		}
		vs[u].ancestor = above.ancestor
	}
	return vs[v].best
}

// lay numbers the tree in preorder. A node follows its dominator in reverse postorder, so sizes
// sum backwards and ranges are handed out forwards.
func (t *DomTree) lay(n int) {
	t.idom = scratch.Filled(t.idom, n, None)
	t.pre = scratch.Filled(t.pre, n, None)
	t.size = scratch.Zeroed(t.size, n)
	t.preorder = scratch.Zeroed(t.preorder, len(t.rpo))
	for _, v := range t.visits[1:] {
		t.idom[v.node] = t.visits[v.idom].node
	}
	for _, node := range slices.Backward(t.rpo) {
		t.size[node]++
		if node != 0 {
			t.size[t.idom[node]] += t.size[node]
		}
	}
	free := t.number // the next unused position under each node
	t.pre[0], free[0] = 0, 1
	for _, node := range t.rpo[1:] {
		at := free[t.idom[node]]
		free[t.idom[node]] += t.size[node]
		t.pre[node], free[node], t.preorder[at] = at, at+1, node
	}
}
