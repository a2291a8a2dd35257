// Package cfg holds the graph algorithms that every IR here shares: dominators, strongly
// connected components and the placement of phis.
//
// Nodes are numbered from 0, and node 0 is the entry. Every type keeps its storage between uses,
// and nothing recurses to a depth that follows the input.
package cfg

import "github.com/sroa/sroa/internal/scratch"

// None stands where there is no node.
const None int32 = -1

// A Graph is a directed graph in flat adjacency arrays. To fill one, call Reset, then AddNode for
// each node in turn followed by AddEdge for its successors, then Seal. Parallel edges are kept.
type Graph struct {
	succStart, succs []int32
	predStart, preds []int32
}

// Reset empties the graph.
func (g *Graph) Reset() {
	g.succStart, g.succs = g.succStart[:0], g.succs[:0]
}

// AddNode adds the next node.
func (g *Graph) AddNode() {
	g.succStart = append(g.succStart, int32(len(g.succs)))
}

// AddEdge adds an edge from the node added last. Its target may be added later.
func (g *Graph) AddEdge(to int32) {
	g.succs = append(g.succs, to)
}

// Seal ends construction and derives the predecessors.
func (g *Graph) Seal() {
	n := len(g.succStart)
	g.succStart = append(g.succStart, int32(len(g.succs)))
	g.predStart = scratch.Zeroed(g.predStart, n+2)
	g.preds = scratch.Zeroed(g.preds, len(g.succs))
	for _, to := range g.succs {
		g.predStart[to+2]++
	}
	for i := 2; i < n+2; i++ {
		g.predStart[i] += g.predStart[i-1]
	}
	for from := range int32(n) {
		for _, to := range g.Succs(from) {
			g.preds[g.predStart[to+1]] = from
			g.predStart[to+1]++
		}
	}
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.succStart) - 1 }

// Succs returns the successors of n in the order they were added.
func (g *Graph) Succs(n int32) []int32 { return g.succs[g.succStart[n]:g.succStart[n+1]] }

// Preds returns the predecessors of n in ascending order, once for each edge.
func (g *Graph) Preds(n int32) []int32 { return g.preds[g.predStart[n]:g.predStart[n+1]] }

// frame is a node on an explicit depth-first stack, with the index of its next successor.
type frame struct{ node, next int32 }
