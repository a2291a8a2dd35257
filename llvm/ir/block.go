package ir

import "iter"

// A Block is a basic block. As an operand it has type label.
type Block struct{ Value }

func (b *body) block(id ID) Block {
	if id == 0 {
		return Block{}
	}
	return Block{Value{b, id}}
}

// NewBlock appends an empty block to f. The name may be "".
func (f *Func) NewBlock(name string) Block {
	block := f.NewDetachedBlock()
	f.AppendBlock(block)
	block.SetName(name)
	return block
}

// NewDetachedBlock returns a block that can be an operand before it has a place in f.
func (f *Func) NewDetachedBlock() Block {
	return Block{f.defined().newNode(KindBlock, f.m.Primitive(LabelType))}
}

// AppendBlock places a detached block at the end of f.
func (f *Func) AppendBlock(block Block) {
	b := f.body
	b.insert(block.id, b.lastBlock, 0, &b.firstBlock, &b.lastBlock)
}

// InsertAfter places a detached block after another.
func (k Block) InsertAfter(prev Block) {
	k.b.insert(k.id, prev.id, prev.node().next, &k.b.firstBlock, &k.b.lastBlock)
}

// Detach takes k out of the block list. It keeps its instructions and uses.
func (k Block) Detach() { k.b.remove(k.id, &k.b.firstBlock, &k.b.lastBlock) }

// Erase removes k and its instructions. Nothing may branch to it or name it in a phi.
func (k Block) Erase() {
	for i := range k.Instrs() {
		i.Erase()
	}
	k.Detach()
	k.node().kind = KindNone
}

// insert links id between prev and next, in the list that has the given ends.
func (b *body) insert(id, prev, next ID, first, last *ID) {
	b.nodes[id].prev, b.nodes[id].next = prev, next
	if prev != 0 {
		first = &b.nodes[prev].next
	}
	if next != 0 {
		last = &b.nodes[next].prev
	}
	*first, *last = id, id
}

func (b *body) remove(id ID, first, last *ID) {
	n := &b.nodes[id]
	if n.prev != 0 {
		first = &b.nodes[n.prev].next
	}
	if n.next != 0 {
		last = &b.nodes[n.next].prev
	}
	*first, *last = n.next, n.prev
	n.prev, n.next = 0, 0
}

// Entry returns the first block of f, or the zero Block if its body is not in memory.
func (f *Func) Entry() Block {
	if f.body == nil {
		return Block{}
	}
	return f.body.block(f.body.firstBlock)
}

// Blocks iterates over the blocks of f. The loop may remove the block that it is at.
func (f *Func) Blocks() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for k := f.Entry(); k.id != 0; {
			next := k.Next()
			if !yield(k) {
				return
			}
			k = next
		}
	}
}

// Instrs iterates over the instructions of every block, as [Block.Instrs] does.
func (f *Func) Instrs() iter.Seq[Instr] {
	return func(yield func(Instr) bool) {
		for k := f.Entry(); k.id != 0; k = k.Next() {
			for id := *k.node().firstInstr(); id != 0; {
				i := Instr{Value{k.b, id}}
				id = i.node().next
				if !yield(i) {
					return
				}
			}
		}
	}
}

// Next returns the block after k, or the zero Block.
func (k Block) Next() Block { return k.b.block(k.node().next) }

// First returns the first instruction of k, or the zero Instr.
func (k Block) First() Instr { return k.b.instr(*k.node().firstInstr()) }

// Last returns the last instruction of k, which in a finished block is its terminator.
func (k Block) Last() Instr { return k.b.instr(*k.node().lastInstr()) }

// FirstInsertionPoint returns the first instruction after the phis and any exception pad. It is
// the zero Instr in a block that ends in catchswitch, which can hold nothing but phis.
func (k Block) FirstInsertionPoint() Instr {
	i := k.First()
	for i.Op() == OpPhi || i.Op().IsPad() {
		i = i.Next()
	}
	return i
}

// Instrs iterates over the instructions of k, debug records included. The loop may erase or move
// the instruction that it is at, and does not visit what it inserts next to that one.
func (k Block) Instrs() iter.Seq[Instr] {
	return func(yield func(Instr) bool) {
		for id := *k.node().firstInstr(); id != 0; {
			i := Instr{Value{k.b, id}}
			id = i.node().next
			if !yield(i) {
				return
			}
		}
	}
}

// Phis iterates over the phis at the top of k.
func (k Block) Phis() iter.Seq[Instr] {
	return func(yield func(Instr) bool) {
		for i := range k.Instrs() {
			if i.Op() != OpPhi || !yield(i) {
				return
			}
		}
	}
}

// Append places an instruction that is in no block at the end of k.
func (k Block) Append(i Instr) { k.place(i, *k.node().lastInstr(), 0) }

// Prepend places an instruction that is in no block at the top of k.
func (k Block) Prepend(i Instr) { k.place(i, 0, *k.node().firstInstr()) }

func (k Block) place(i Instr, prev, next ID) {
	n := k.node()
	i.node().parent = k.id
	k.b.insert(i.id, prev, next, n.firstInstr(), n.lastInstr())
}

// Succs iterates over the targets of the terminator of k, once for each edge.
func (k Block) Succs() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for n := range len(k.targets()) {
			if to := k.b.value(k.targets()[n].value).AsBlock(); to.id != 0 && !yield(to) {
				return
			}
		}
	}
}

// targets returns the operands of the terminator of k among which the blocks are its successors.
func (k Block) targets() []use {
	switch last := k.Last(); {
	case !last.Op().IsTerminator():
		return nil
	case last.Op().IsCall():
		return last.operands()[last.NumArgs():] // a label that is an argument is no edge
	default:
		return last.operands()
	}
}

// Preds iterates over the blocks that branch to k, once for each edge.
func (k Block) Preds() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for u := range k.Uses() {
			user := u.User()
			if user.Op().IsTerminator() && (!user.Op().IsCall() || u.Index() >= user.NumArgs()) && !yield(user.Block()) {
				return
			}
		}
	}
}

// SplitBefore moves i and all after it into a new block, which follows the old one and takes its
// place in the phis of its successors. The old block is left without a terminator.
func (i Instr) SplitBefore() Block {
	head, tail := i.Block(), i.b.f.NewDetachedBlock()
	tail.InsertAfter(head)
	for i.id != 0 {
		next := i.Next()
		i.Detach()
		tail.Append(i)
		i = next
	}
	for u := range head.Uses() {
		if u.User().Op() == OpPhi {
			u.Set(tail.Value)
		}
	}
	return tail
}

// SetAnchor makes k the block that blockaddress constants name by the number n. Numbers
// run from 0 with no gaps. See [Constant].
func (f *Func) SetAnchor(n int, k Block) {
	for len(f.body.anchors) <= n {
		f.body.anchors = append(f.body.anchors, 0)
	}
	f.body.anchors[n] = k.id
}

// Anchor returns the block given to [Func.SetAnchor], or the zero Block.
func (f *Func) Anchor(n int) Block {
	if f.body == nil || n >= len(f.body.anchors) {
		return Block{}
	}
	return f.body.block(f.body.anchors[n])
}
