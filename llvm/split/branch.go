package split

import (
	"github.com/sroa/sroa/llvm/ir"
)

// branch repeats an access in a block for each of its targets.
func (p *Pass) branch(access ir.Instr, site *site, later []site) {
	tag, loc := p.tagOf(access.Operand(int(site.operand)), nil), access.Loc()
	head, tail := p.cutBlock(access)
	var operands []ir.Value
	for _, v := range access.Operands() {
		operands = append(operands, v)
	}
	var result ir.Instr
	if site.kind == load {
		p.Before(access)
		result = p.Phi(access.Type())
		access.ReplaceAllUses(result.Value)
		p.Stats.LoadsPredicated++
	} else {
		p.Stats.StoresPredicated++
	}
	var clones []ir.Instr
	repeat := func(block ir.Block) ir.Instr {
		p.AtEnd(block)
		clone := p.Insert(p.f.Clone(access, operands...))
		p.Br(tail)
		if !result.IsNil() {
			result.AddIncoming(clone.Value, block)
		}
		clones = append(clones, clone)
		return clone
	}
	for n, offset := range site.targets {
		then := head
		if site.foreign || n+1 < len(site.targets) {
			then, head = p.fork(head, tag, offset, loc)
		}
		p.aim(repeat(then), site, offset)
	}
	if site.foreign {
		repeat(head)
	}
	p.erase(access)
	// The other side of a copy may go through a web too.
	if len(later) > 0 && later[0].user == site.user && p.dispatcher.webs[p.slicing.webOf(later[0].root)].useful {
		for _, clone := range clones {
			p.dispatch(clone, &later[0], nil)
		}
	}
}

// fork ends a block with a branch on whether a tag is k, to two new blocks.
func (p *Pass) fork(block ir.Block, tag ir.Value, k int64, loc ir.Loc) (then, otherwise ir.Block) {
	then, otherwise = p.f.NewDetachedBlock(), p.f.NewDetachedBlock()
	otherwise.InsertAfter(block)
	then.InsertAfter(block)
	p.AtEnd(block)
	p.Loc = loc
	p.CondBr(p.equals(tag, k), then, otherwise)
	return then, otherwise
}
