package ir

import "slices"

// A Template is an instruction apart from its function, name, location and attachments. A reader
// that meets the same instruction again with other operands can make it from one quickly.
type Template struct {
	node  node
	words []uint32 // at node.extra
	// Operands are those of the next instruction to be made. Local ones must be replaced first.
	Operands []ID
	few      [5]ID // holds most lists of operands, next to the rest
}

// Template returns a template of i, or nil if i is atomic or has operand bundles.
func (i Instr) Template() *Template {
	n := i.node()
	if n.ordering != 0 || n.op.IsCall() && i.NumBundles() > 0 {
		return nil
	}
	t := &Template{node: node{kind: KindInstr, op: n.op, align: n.align, variant: n.variant, flags: n.flags, typ: n.typ, elem: n.elem, numOperands: n.numOperands}}
	if n.op.IsCall() {
		t.words = slices.Clone(i.b.words[n.extra:][:callArgAttrs+i.NumArgs()])
	} else if n.extra != 0 {
		t.words = slices.Clone(i.b.words[n.extra:][:1+len(i.Indices())])
	}
	t.Operands = t.few[:0]
	for _, u := range i.operands() {
		t.Operands = append(t.Operands, u.value)
	}
	return t
}

// Op returns the opcode of the instructions that t makes.
func (t *Template) Op() Op { return t.node.op }

// AppendFrom makes an instruction at the end of k.
func (k Block) AppendFrom(t *Template) Instr {
	b := k.b
	id, first := len(b.nodes), len(b.uses)
	if id == cap(b.nodes) || first+len(t.Operands) > cap(b.uses) {
		b.nodes, b.uses = slices.Grow(b.nodes, 1), slices.Grow(b.uses, len(t.Operands))
	}
	b.nodes, b.uses = b.nodes[:id+1], b.uses[:first+len(t.Operands)]
	nodes, uses := b.nodes, b.uses
	n, block := &nodes[id], &nodes[k.id]
	*n = t.node
	n.operands, n.parent, n.prev = uint32(first), k.id, *block.lastInstr()
	if *block.lastInstr() = ID(id); n.prev == 0 {
		*block.firstInstr() = ID(id)
	} else {
		nodes[n.prev].next = ID(id)
	}
	for k, operand := range t.Operands {
		setUse(nodes, uses, uint32(first+k), ID(id), operand)
	}
	if t.words != nil {
		n.extra = uint32(len(b.words))
		b.words = append(b.words, t.words...)
	}
	return Instr{Value{b, ID(id)}}
}
