package split

import (
	"slices"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/ir"
)

// cutBlock splits a block before an instruction, and leaves the head without a terminator. Many
// cuts in one block cost little in any order: the shorter part is the one that moves, and what has
// once been below a cut is known to have nothing anchored in it and no address.
func (p *Pass) cutBlock(at ir.Instr) (head, tail ir.Block) {
	p.cache.BlocksChanged()
	p.branched = true
	below := p.belowCut.Has(at.Block().ID())
	if !below {
		p.hoistAnchored(at)
	}
	if hasManyUses(at.Block()) {
		p.isolate(at)
	}
	up, down := at, at
	for !up.IsNil() && !down.IsNil() {
		up, down = up.Prev(), down.Next()
	}
	if head = at.Block(); down.IsNil() || p.f.AddressTaken && !below {
		tail = at.SplitBefore()
	} else {
		head, tail = p.moveHead(at), head
	}
	if below {
		p.belowCut.Set(head.ID(), struct{}{})
	}
	p.belowCut.Set(tail.ID(), struct{}{})
	return head, tail
}

// moveHead moves what precedes an instruction to a new block, which takes the name and the
// incoming edges of the old one.
func (p *Pass) moveHead(at ir.Instr) ir.Block {
	block, head := at.Block(), p.f.NewDetachedBlock()
	head.InsertAfter(block)
	block.Detach()
	block.InsertAfter(head)
	head.SetUniqueName(block.NameBytes())
	block.SetUniqueName(nil)
	for i := block.First(); i != at; i = block.First() {
		i.Detach()
		head.Append(i)
	}
	for u := range block.Uses() {
		if u.User().Op() != ir.OpPhi {
			u.Set(head.Value)
		}
	}
	return head
}

// hoistAnchored moves above an instruction what follows it and must not leave the block. Allocas go
// to the very top, where no later cut meets them again.
func (p *Pass) hoistAnchored(at ir.Instr) {
	block, after := at.Block(), at
	for i := block.Last(); i != after; {
		prev := i.Prev()
		switch {
		case analysis.IsStatic(i.Value):
			i.Detach()
			block.Prepend(i)
			p.cache.Moved(i)
		case isAnchored(i):
			i.Detach()
			i.InsertBefore(at)
			p.cache.Moved(i)
			at = i
		}
		i = prev
	}
}

func isAnchored(i ir.Instr) bool {
	return i.Intrinsic() == ir.OtherIntrinsic && slices.Contains(anchored[:], i.Callee().Name())
}

var anchored = [...]string{"llvm.localescape", "llvm.experimental.convergence.entry", "llvm.experimental.convergence.loop"}

// maxBlockUses is the most edges and phis that each cut in a block may have to look through.
const maxBlockUses = 1024

func hasManyUses(block ir.Block) bool {
	n := 0
	for range block.Uses() {
		if n++; n > maxBlockUses {
			return true
		}
	}
	return false
}

// isolate gives the plain instructions around one a block of their own, with one edge in and one out.
func (p *Pass) isolate(at ir.Instr) {
	splitBefore := func(i ir.Instr) {
		head := i.Block()
		tail := i.SplitBefore()
		p.AtEnd(head)
		p.Br(tail)
	}
	block, first := at.Block(), at
	for range block.Succs() {
		splitBefore(block.Last())
		break
	}
	if block == p.f.Entry() {
		return
	}
	for prev := at.Prev(); !prev.IsNil() && prev.Op() != ir.OpPhi && !prev.Op().IsPad() && !isAnchored(prev); prev = prev.Prev() {
		first = prev
	}
	splitBefore(first)
}
