package ir

import "slices"

// A Template is an instruction apart from its function, name, location and attachments. A reader
// that meets the same instruction again with other operands can make it from one quickly.
type Template struct {
	node  node
	words []uint32 // at node.extra
	// Operands are those of the next instruction to be made. Local ones must be replaced first.
	Operands []ID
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
	t.Operands = make([]ID, n.numOperands)
	for k, u := range i.operands() {
		t.Operands[k] = u.value
	}
	return t
}

// Op returns the opcode of the instructions that t makes.
func (t *Template) Op() Op { return t.node.op }

// AppendFrom makes an instruction at the end of k.
func (k Block) AppendFrom(t *Template) Instr {
	b := k.b
	id, first := ID(len(b.nodes)), uint32(len(b.uses))
	b.nodes = append(b.nodes, t.node)
	nodes := b.nodes
	n, block := &nodes[id], &nodes[k.id]
	n.operands, n.parent, n.prev = first, k.id, *block.lastInstr()
	if *block.lastInstr() = id; n.prev == 0 {
		*block.firstInstr() = id
	} else {
		nodes[n.prev].next = id
	}
	if t.words != nil {
		n.extra = uint32(len(b.words))
		b.words = append(b.words, t.words...)
	}
	for _, operand := range t.Operands {
		b.addUse(id, operand)
	}
	return Instr{Value{b, id}}
}
