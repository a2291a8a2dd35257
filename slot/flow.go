package slot

import (
	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/internal/scratch"
)

// A flowGraph joins the graphs of all the regions of a function. Each region hangs by its entry from
// the block of its owner, and no edge leaves it: the graph orders blocks and places phis within a
// region, and reaching.go carries values between regions.
type flowGraph struct {
	built bool
	graph cfg.Graph
	dom   cfg.DomTree
	reach cfg.Reach

	// The branches to block b are in[first[b]:first[b+1]].
	first []int32
	in    []branch

	child, sibling []int32 // the entries of the regions that hang from a block, as a linked list
	targets        []int
	all            []branch
}

// singleBlock is the Flow of a function without branches, for which the other methods are never called.
type singleBlock[O, V, T comparable] struct{ Flow[O, V, T] }

func (singleBlock[O, V, T]) NumBlocks() int                             { return 1 }
func (singleBlock[O, V, T]) AppendSuccessors(blocks []int, _ int) []int { return blocks }
func (singleBlock[O, V, T]) Region(int) (entry int, owner O)            { return 0, owner }

// A branch is the nth edge from one block to another.
type branch struct{ from, n, to int32 }

func buildFlow[O, V, T comparable](f *flowGraph, ir Flow[O, V, T], position func(O) (block, order int)) {
	n := ir.NumBlocks()
	f.child, f.sibling = scratch.Zeroed(f.child, n), scratch.Zeroed(f.sibling, n)
	for b := n - 1; b > 0; b-- {
		if entry, owner := ir.Region(b); entry == b {
			parent, _ := position(owner)
			f.child[parent], f.sibling[b] = int32(b), f.child[parent]
		}
	}
	f.graph.Reset()
	f.all = f.all[:0]
	for b := range n {
		f.graph.AddNode()
		f.targets = ir.AppendSuccessors(f.targets[:0], b)
		for i, to := range f.targets {
			f.graph.AddEdge(int32(to))
			f.all = append(f.all, branch{int32(b), int32(i), int32(to)})
		}
		for entry := f.child[b]; entry != 0; entry = f.sibling[entry] {
			f.graph.AddEdge(entry)
		}
	}
	f.graph.Seal()
	f.dom.Build(&f.graph)
	f.reach.Init(&f.graph, &f.dom)
	f.sortBranches(n)
	f.built = true
}

// sortBranches groups the branches by target, with a counting sort.
func (f *flowGraph) sortBranches(blocks int) {
	f.first, f.in = scratch.Zeroed(f.first, blocks+2), scratch.Zeroed(f.in, len(f.all))
	for _, b := range f.all {
		f.first[b.to+2]++
	}
	for i := 2; i < len(f.first); i++ {
		f.first[i] += f.first[i-1]
	}
	for _, b := range f.all {
		f.in[f.first[b.to+1]] = b
		f.first[b.to+1]++
	}
}

func (f *flowGraph) branchesTo(block int32) []branch { return f.in[f.first[block]:f.first[block+1]] }
