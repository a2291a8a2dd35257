package cfg

import (
	"math"
	"slices"

	"github.com/sroa/sroa/internal/scratch"
)

// frontiers enumerates dominance frontiers without storing them, since together they can be
// quadratic in the graph.
//
// The target of an edge is in the frontier of a node when the edge leaves from the node's subtree
// and the target's dominator lies strictly above the node. With edges sorted by the preorder of
// their source, a subtree is a range, and a tree of minima over the edges finds each match in
// logarithmic time. The key of an edge is the preorder position of that dominator, raised to the
// deepest node that also dominates the previous edge to the same target, so that a target
// matches once however many edges lead to it.
type frontiers struct {
	dom     *DomTree
	first   []int32 // by preorder position: the first edge from there on
	least   []int32 // by preorder position: the least key in that subtree
	targets []int32
	keys    []int32 // a complete binary tree of minima; the leaves are the edges
	leaves  int32

	// By preorder position: the last source of an edge to it, other than its dominator, and the first
	// position from it on that no later one has an edge back across.
	back, horizons []int32

	found          []int32
	undo           []keyChange
	path, previous []int32
	edgeKeys       []int32
}

type keyChange struct{ at, key int32 }

const noKey = math.MaxInt32

func (f *frontiers) build(g *Graph, dom *DomTree) {
	n := len(dom.preorder)
	f.dom = dom
	f.first, f.targets, f.edgeKeys, f.path = f.first[:0], f.targets[:0], f.edgeKeys[:0], f.path[:0]
	f.least = scratch.Filled(f.least, n, noKey)
	f.back, f.horizons = scratch.Zeroed(f.back, n), scratch.Zeroed(f.horizons, n)
	f.previous = scratch.Filled(f.previous, g.Len(), None)
	for at, node := range dom.preorder {
		for len(f.path) > 0 && dom.preorder[f.path[len(f.path)-1]] != dom.idom[node] {
			f.path = f.path[:len(f.path)-1]
		}
		f.path = append(f.path, int32(at))
		f.first = append(f.first, int32(len(f.targets)))
		for _, to := range g.Succs(node) {
			if dom.idom[to] == node {
				continue
			}
			key := None
			if prev := f.previous[to]; prev != None {
				below, _ := slices.BinarySearch(f.path, prev+1)
				key = f.path[below-1]
			}
			if up := dom.idom[to]; up != None {
				key = max(key, dom.pre[up])
			}
			f.previous[to], f.back[dom.pre[to]] = int32(at), int32(at)
			f.targets, f.edgeKeys = append(f.targets, to), append(f.edgeKeys, key)
			f.least[at] = min(f.least[at], key)
		}
	}
	f.first = append(f.first, int32(len(f.targets)))
	for at := n - 1; at > 0; at-- {
		up := dom.pre[dom.idom[dom.preorder[at]]]
		f.least[up] = min(f.least[up], f.least[at])
	}
	f.leaves = 0
	f.findHorizons()
}

func (f *frontiers) findHorizons() {
	var furthest int32
	for at, from := range f.back {
		furthest = max(furthest, from, int32(at))
		f.horizons[at] = furthest
	}
	for at, next := range slices.Backward(f.horizons) {
		f.horizons[at] = f.horizons[next]
	}
}

// plant builds the tree of minima, which most graphs are too small to need.
func (f *frontiers) plant() {
	for f.leaves = 1; int(f.leaves) < len(f.targets); {
		f.leaves *= 2
	}
	f.keys = scratch.Filled(f.keys, int(2*f.leaves), noKey)
	copy(f.keys[f.leaves:], f.edgeKeys)
	for i := f.leaves - 1; i > 0; i-- {
		f.keys[i] = min(f.keys[2*i], f.keys[2*i+1])
	}
}

// scanLimit is the longest range of edges that is cheaper to scan than to search.
const scanLimit = 24

// horizonLimit is the most positions that horizon looks at for one variable.
const horizonLimit = 96

// horizon returns a position past which no path leads back to those after top and up to last,
// unless through top. The stored horizons also count the loops around top, so they are a last resort.
func (f *frontiers) horizon(top, last int32) int32 {
	for at := top + 1; at <= last; at++ {
		if f.horizons[last] == last || at-top > horizonLimit {
			return f.horizons[last]
		}
		last = max(last, f.back[at])
	}
	return last
}

// take returns the frontier of the node at a preorder position, valid until the next call.
// It may leave out nodes that it has returned since restore, and what only positions from end on lead to.
func (f *frontiers) take(at, end int32) []int32 {
	f.found = f.found[:0]
	if f.least[at] >= at {
		return nil
	}
	lo, hi := f.first[at], f.first[min(end, at+f.dom.size[f.dom.preorder[at]])]
	if hi-lo > scanLimit {
		if f.leaves == 0 {
			f.plant()
		}
		f.search(1, 0, f.leaves, lo, hi, at)
		return f.found
	}
	for e := lo; e < hi; e++ {
		if f.edgeKeys[e] < at {
			f.found = append(f.found, f.targets[e])
		}
	}
	return f.found
}

// search removes the edges in [lo, hi) with a key under limit from tree node i, which covers [from, to).
func (f *frontiers) search(i, from, to, lo, hi, limit int32) {
	if f.keys[i] >= limit || to <= lo || hi <= from {
		return
	}
	f.undo = append(f.undo, keyChange{i, f.keys[i]})
	if i >= f.leaves {
		f.found = append(f.found, f.targets[from])
		f.keys[i] = noKey
		return
	}
	mid := (from + to) / 2
	f.search(2*i, from, mid, lo, hi, limit)
	f.search(2*i+1, mid, to, lo, hi, limit)
	f.keys[i] = min(f.keys[2*i], f.keys[2*i+1])
}

// restore puts back the edges that take removed.
func (f *frontiers) restore() {
	for _, c := range slices.Backward(f.undo) {
		f.keys[c.at] = c.key
	}
	f.undo = f.undo[:0]
}
