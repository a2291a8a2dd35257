package convert

// Restructuring decides where each block goes before any node is made.
//
// A loop with several entries first gets a dispatch: a header without code, which every edge to an
// entry now leads to and which branches to that entry. Then every loop has one header, and the
// dominator tree gives the nesting. A block with one way in goes where that edge is. A block with
// several follows the gamma of its immediate dominator, and a block that a loop exits to follows
// the theta of that loop.

import (
	"cmp"
	"slices"

	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// A structure is a function's control-flow graph made reducible. Its vertices are the blocks, in
// their order, and then the dispatches.
type structure struct {
	blocks   []ir.Block
	numbers  []int32 // by ID of a block
	vertices []vertex
	edges    []edge
	graph    cfg.Graph
	dom      cfg.DomTree

	components cfg.Components
	entries    []int32
	members    []int32
}

// A vertex has no link to vertex 0, the entry, so 0 ends each list.
type vertex struct {
	firstEdge, numEdges int32
	ways                int32 // edges into it that close no loop
	loop                int32 // the header of the loop whose body it lies in, or 0
	followers           int32 // what follows its gamma, in topological order
	exits               int32 // what follows its theta
	next                int32 // in one of those lists

	isHeader, isExit, isEntry bool

	owner    int32 // the vertex whose gamma or theta it belongs to
	merged   int32 // towards the header of the outermost loop found so far around it, or 0
	dispatch int32 // for an entry of a loop with several
	choice   int32 // which edge of that dispatch leads to it
	lastEdge int32 // one more than the latest edge into it
}

// An edge stands for all the successors of a terminator that are one block.
type edge struct {
	to    int32 // that block or the dispatch before it
	block int32
	moves int32 // see builder.moves
	cut   bool  // it closes a loop that has been found
}

func (s *structure) edgesOf(v int32) []edge {
	return s.edges[s.vertices[v].firstEdge:][:s.vertices[v].numEdges]
}

func (s *structure) isDispatch(v int32) bool { return int(v) >= len(s.blocks) }

// build restructures f, within a budget for the steps that are not linear.
func (s *structure) build(f *ir.Func, budget int) Obstacle {
	if !s.read(f) {
		return Malformed
	}
	s.link(func(int32, edge) bool { return true })
	s.dom.Build(&s.graph)
	if !s.reducible() {
		for s.addDispatches() {
			if budget -= len(s.edges); budget < 0 {
				return TooLarge
			}
		}
		s.link(func(int32, edge) bool { return true })
		s.dom.Build(&s.graph)
	}
	s.place()
	return 0
}

func (s *structure) read(f *ir.Func) bool {
	s.blocks, s.edges = slices.AppendSeq(s.blocks[:0], f.Blocks()), s.edges[:0]
	s.numbers = scratch.Zeroed(s.numbers, f.NumIDs())
	s.vertices = scratch.Zeroed(s.vertices, len(s.blocks))
	for v, block := range s.blocks {
		s.numbers[block.ID()] = int32(v)
	}
	for v, block := range s.blocks {
		first := int32(len(s.edges))
		for succ := range block.Succs() {
			to := s.numbers[succ.ID()]
			if to == 0 {
				return false
			}
			if target := &s.vertices[to]; target.lastEdge <= first {
				s.edges = append(s.edges, edge{to: to, block: to})
				target.lastEdge = int32(len(s.edges))
			}
		}
		if block.Last().Op() == ir.OpBr {
			slices.Reverse(s.edges[first:]) // so that true selects region 1
		}
		s.vertices[v].firstEdge, s.vertices[v].numEdges = first, int32(len(s.edges))-first
	}
	return true
}

// link fills the graph with some of the edges.
func (s *structure) link(keep func(from int32, e edge) bool) {
	s.graph.Reset()
	for v := range int32(len(s.vertices)) {
		s.graph.AddNode()
		for _, e := range s.edgesOf(v) {
			if keep(v, e) {
				s.graph.AddEdge(e.to)
			}
		}
	}
	s.graph.Seal()
}

// reducible reports whether every edge that leads backwards leads to a dominator.
func (s *structure) reducible() bool {
	s.members = scratch.Zeroed(s.members, len(s.vertices))
	seen := s.members
	for _, v := range s.dom.ReversePostorder() {
		seen[v] = 1
		for _, to := range s.graph.Succs(v) {
			if seen[to] != 0 && !s.dom.Dominates(to, v) {
				return false
			}
		}
	}
	return true
}

// addDispatches finds the outermost loops that are left, gives a dispatch to those with several
// entries, and cuts the edges that repeat them. It reports whether there were any.
func (s *structure) addDispatches() bool {
	whole := func(from int32, e edge) bool { return !e.cut && (s.isDispatch(from) || s.dom.Reachable(from)) }
	s.link(whole)
	loops, count := &s.components, int32(len(s.vertices))
	loops.Build(&s.graph)
	s.entries = s.entries[:0]
	for v := range count {
		outside := func(from int32) bool { return loops.Of(from) != loops.Of(v) }
		if s.vertices[v].isEntry = loops.OnCycle(v) && slices.ContainsFunc(s.graph.Preds(v), outside); s.vertices[v].isEntry {
			s.entries = append(s.entries, v)
		}
	}
	slices.SortStableFunc(s.entries, func(a, b int32) int { return cmp.Compare(loops.Of(a), loops.Of(b)) })
	for rest := s.entries; len(rest) > 0; {
		n := 1
		for n < len(rest) && loops.Of(rest[n]) == loops.Of(rest[0]) {
			n++
		}
		if n > 1 {
			s.addDispatch(rest[:n])
		}
		rest = rest[n:]
	}
	for v := range count {
		edges := s.edgesOf(v)
		for k, e := range edges {
			if target := &s.vertices[e.to]; target.isEntry && whole(v, e) {
				edges[k].to, edges[k].cut = cmp.Or(target.dispatch, e.to), loops.Of(v) == loops.Of(e.to)
			}
		}
	}
	return len(s.entries) > 0
}

func (s *structure) addDispatch(entries []int32) {
	dispatch := int32(len(s.vertices))
	s.vertices = append(s.vertices, vertex{firstEdge: int32(len(s.edges)), numEdges: int32(len(entries))})
	for k, v := range entries {
		s.vertices[v].dispatch, s.vertices[v].choice = dispatch, int32(k)
		s.edges = append(s.edges, edge{to: v, block: v})
	}
}

// place finds the loops from the inside out, merging each into its header as in Tarjan's test of
// reducibility, and lists the followers.
func (s *structure) place() {
	order := s.dom.ReversePostorder()
	for _, v := range slices.Backward(order) {
		s.members = s.members[:0]
		for _, from := range s.graph.Preds(v) {
			if s.dom.Dominates(v, from) {
				s.vertices[v].isHeader = true
				s.addMember(v, from)
			} else if s.dom.Reachable(from) {
				s.vertices[v].ways++
			}
		}
		for k := 0; k < len(s.members); k++ {
			for _, from := range s.graph.Preds(s.members[k]) {
				s.addMember(v, from)
			}
		}
		for _, member := range s.members {
			s.findOwner(member)
		}
		for _, member := range s.members {
			s.vertices[member].merged = v
		}
	}
	for _, v := range slices.Backward(order[1:]) {
		me := &s.vertices[v]
		if me.loop == 0 {
			s.findOwner(v)
		}
		if owner := &s.vertices[me.owner]; me.isExit {
			me.next, owner.exits = owner.exits, v
		} else if me.ways > 1 {
			me.next, owner.followers = owner.followers, v
		}
	}
}

func (s *structure) addMember(header, v int32) {
	if v = s.outermost(v); v != header && s.vertices[v].loop == 0 && s.dom.Reachable(v) {
		s.vertices[v].loop = header
		s.members = append(s.members, v)
	}
}

// findOwner must run when the loops inside that of v are merged, and that of v is not.
func (s *structure) findOwner(v int32) {
	me := &s.vertices[v]
	me.owner = s.outermost(s.dom.Idom(v))
	me.isExit = me.owner != me.loop && s.vertices[me.owner].isHeader
}

func (s *structure) outermost(v int32) int32 {
	root := v
	for s.vertices[root].merged != 0 {
		root = s.vertices[root].merged
	}
	for v != root {
		v, s.vertices[v].merged = s.vertices[v].merged, root
	}
	return root
}
