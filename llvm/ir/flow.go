package ir

import (
	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/internal/scratch"
)

// Flow is the control-flow graph of a function with its dominator tree, over blocks numbered from
// 0 in their order. It is a snapshot, and its storage is reused by the next Build.
type Flow struct {
	Graph cfg.Graph
	Dom   cfg.DomTree

	b       *body
	blocks  []ID
	numbers scratch.Table[ID, int32]
}

// Build describes f, which has a body. Every block that is an operand must be in it.
func (w *Flow) Build(f *Func) {
	b := f.body
	w.b, w.blocks = b, w.blocks[:0]
	w.numbers.Clear()
	for id := b.firstBlock; id != 0; id = b.nodes[id].next {
		w.numbers.Set(id, int32(len(w.blocks)))
		w.blocks = append(w.blocks, id)
	}
	w.Graph.Reset()
	for _, id := range w.blocks {
		w.Graph.AddNode()
		for _, u := range b.block(id).targets() {
			if w.numbers.Has(u.value) {
				w.Graph.AddEdge(w.numbers.Get(u.value))
			}
		}
	}
	w.Graph.Seal()
	w.Dom.Build(&w.Graph)
}

// Number returns the node of a block.
func (w *Flow) Number(block Block) int32 { return w.numbers.Get(block.id) }

// Block returns the block of a node.
func (w *Flow) Block(n int32) Block { return Block{Value{w.b, w.blocks[n]}} }

// Reachable reports whether the entry reaches a block.
func (w *Flow) Reachable(block Block) bool { return w.Dom.Reachable(w.Number(block)) }

// Dominates reports whether both blocks are reachable and every path to b passes a.
func (w *Flow) Dominates(a, b Block) bool { return w.Dom.Dominates(w.Number(a), w.Number(b)) }
