package asm

import (
	"slices"

	"github.com/sroa/sroa/llvm/ir"
)

// Use-list orders bear only on the order in which LLVM visits uses. They are checked and dropped.

// globalUseListOrder reads a directive at the top level.
func (p *parser) globalUseListOrder() {
	if !p.acceptWord("uselistorder_bb") {
		p.useListOrder()
		return
	}
	at := p.pos
	need(p.c == '@' && p.global().Func() != nil, at, "expected the name of a function")
	p.expect(',')
	at = p.pos
	need(p.c == '%' && p.symbol().name != "", at, "expected the name of a block")
	p.permutation()
}

func (p *parser) useListOrder() {
	p.skip("uselistorder")
	at, v := p.here(), p.typedValue()
	n := p.permutation()
	if v.IsLocal() {
		for range v.Uses() {
			if n--; n == 0 {
				break
			}
		}
		// Blocks are operands of phis and blockaddress constants in other ways than in LLVM.
		need(n <= 0 || v.Kind() == ir.KindBlock, at, "the value has fewer uses than there are indexes")
	}
}

// permutation reads ", { 1, 0 }" and returns its length.
func (p *parser) permutation() int {
	p.expect(',')
	at := p.pos
	p.expect('{')
	var order []uint32
	for p.more(len(order), '}') {
		order = append(order, p.uint32())
	}
	need(!slices.IsSorted(order), at, "the indexes must change the order")
	slices.Sort(order)
	for n, index := range order {
		need(index == uint32(n), at, "the indexes must be distinct, and below their number")
	}
	return len(order)
}
