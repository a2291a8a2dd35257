package cfg

import (
	"slices"

	"github.com/sroa/sroa/internal/scratch"
)

// Components are the strongly connected components of a graph, unreachable nodes included,
// found by Tarjan's algorithm. They are numbered so that no edge leads to a higher number.
type Components struct {
	of     []int32
	cyclic []bool

	index, low, open []int32
	stack            []frame
}

// Build finds the components of g.
func (c *Components) Build(g *Graph) {
	n := g.Len()
	c.of = scratch.Filled(c.of, n, None)
	c.index = scratch.Zeroed(c.index, n)
	c.low = scratch.Zeroed(c.low, n)
	c.cyclic = c.cyclic[:0]
	var visited int32
	enter := func(node int32) {
		visited++
		c.index[node], c.low[node] = visited, visited
		c.open = append(c.open, node)
		c.stack = append(c.stack, frame{node: node})
	}
	for root := range int32(n) {
		if c.index[root] == 0 {
			enter(root)
		}
		for len(c.stack) > 0 {
			top := &c.stack[len(c.stack)-1]
			node, succs := top.node, g.Succs(top.node)
			if int(top.next) == len(succs) {
				c.stack = c.stack[:len(c.stack)-1]
				if c.low[node] == c.index[node] {
					c.close(g, node)
				}
				continue
			}
			// A tree edge is looked at twice: to descend, and again to take the result.
			to := succs[top.next]
			if c.index[to] == 0 {
				enter(to)
				continue
			}
			top.next++
			if c.of[to] == None {
				c.low[node] = min(c.low[node], c.low[to])
			}
		}
	}
}

func (c *Components) close(g *Graph, root int32) {
	first := len(c.open) - 1
	for c.open[first] != root {
		first--
	}
	for _, node := range c.open[first:] {
		c.of[node] = int32(len(c.cyclic))
	}
	c.cyclic = append(c.cyclic, first < len(c.open)-1 || slices.Contains(g.Succs(root), root))
	c.open = c.open[:first]
}

// Of returns the component of n.
func (c *Components) Of(n int32) int32 { return c.of[n] }

// OnCycle reports whether n can reach itself.
func (c *Components) OnCycle(n int32) bool { return c.cyclic[c.of[n]] }
