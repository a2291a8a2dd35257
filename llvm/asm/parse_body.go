package asm

import (
	"strings"

	"github.com/sroa/sroa/llvm/ir"
)

// function is the state of a parser within a body.
type function struct {
	f       *ir.Func // nil outside a body
	locals  locals
	next    uint32 // the number of the next unnamed value
	pending int    // the names used and not yet defined
	// attaching is set when an instruction has read the comma before its attachments.
	attaching bool
	call      ir.CallInfo
	path      []uint32
	// onDefine, if set, is told where each block and instruction starts.
	onDefine func(v ir.Value, pos int)
}

// body reads the blocks of def into f.
func (p *parser) body(f *ir.Func, def *globalDef) {
	p.f, p.next, p.pending, p.attaching = f, 0, 0, false
	f.Reserve(int(def.end-def.start) / 28)
	p.locals.reset(def.end - def.start)
	for n, at := range def.args {
		name := symbol{number: nextNumber}
		if at != 0 {
			name, _ = p.symbolAt(int(at) + 1)
		}
		p.define(name, f.Arg(n), int(max(at, def.start)))
	}
	p.expect('{')
	need(p.c != '}', p.pos, "a function needs at least one block")
	for more := true; more; more = p.c != '}' && (p.c != 'u' || p.peek() != "uselistorder") {
		p.block()
	}
	for p.peek() == "uselistorder" {
		p.useListOrder()
	}
	p.expect('}')
	if p.pending > 0 {
		at := int(p.locals.firstPending())
		name, _ := p.symbolAt(at + 1)
		failAt(at, "%s is not defined", name.spell('%'))
	}
	p.finish(def.end)
	if a := p.s.anchors[def.global.Func()]; a != nil {
		for n, name := range a.blocks {
			block := f.Value(p.locals.at(name).id).AsBlock()
			need(!block.IsNil(), int(a.starts[n]), "the function has no such block")
			f.SetAnchor(n, block)
		}
	}
}

// entry returns the place for a name that is being defined.
func (p *parser) entry(name symbol, at int) *local {
	if name.name == "" {
		name.number = takeNumber(&p.next, name.number, at)
	}
	l := p.locals.at(name)
	if l.id != 0 && l.pending == 0 {
		failAt(at, "%s is defined twice", name.spell('%'))
	}
	return l
}

func (p *parser) define(name symbol, v ir.Value, at int) {
	l := p.entry(name, at)
	if l.id != 0 {
		early := p.f.Value(l.id)
		if early.Type() != v.Type() {
			mismatch(int(l.pending), "the value", v.Type(), early.Type())
		}
		need(early.Kind() != ir.KindBlock, at, "a block and a value cannot share a name")
		early.ReplaceAllUses(v)
		p.pending--
	}
	*l = local{id: v.ID()}
	setName(v, name.name)
}

func setName(v ir.Value, name string) {
	if name != "" {
		v.SetUniqueName(bytesOf(name))
	}
}

// labelHere reads the label of a block, if there is one.
func (p *parser) labelHere() symbol {
	end := nameEnd(p.text, p.pos)
	if p.c == '"' {
		end = stringEnd(p.text, p.pos)
	}
	if end == p.pos || p.byteAt(end) != ':' {
		return symbol{number: nextNumber}
	}
	name := symbol{name: p.text[p.pos:end]}
	if p.c == '"' || isDigit(p.c) {
		if s, stop := p.symbolAt(p.pos); stop == end {
			name = s
		}
	}
	p.seek(end + 1)
	return name
}

func (p *parser) block() {
	at, name := p.pos, p.labelHere()
	l := p.entry(name, at)
	var block ir.Block
	if l.id == 0 {
		block = p.f.NewDetachedBlock()
	} else if block = p.f.Value(l.id).AsBlock(); block.IsNil() {
		mismatch(int(l.pending), "the value", p.label, p.f.Value(l.id).Type())
	} else {
		p.pending--
	}
	*l = local{id: block.ID()}
	setName(block.Value, name.name)
	p.f.AppendBlock(block)
	if p.onDefine != nil {
		p.onDefine(block.Value, at)
	}
	for !p.statement(block).IsTerminator() {
	}
}

// statement reads an instruction with its name and attachments, or a debug record.
func (p *parser) statement(block ir.Block) ir.Op {
	at, name, named := p.pos, symbol{number: nextNumber}, p.c == '%'
	if named {
		var end int
		if name, end = p.symbolAt(at + 1); strings.HasPrefix(p.text[end:], " =") {
			p.seek(end + len(" ="))
		} else {
			p.seek(end)
			p.expect('=')
		}
	}
	var i ir.Instr
	if p.c == '#' && !named {
		i = p.record()
	} else {
		i = p.instruction()
		for p.attaching || p.c == ',' {
			p.attachment(i)
		}
	}
	block.Append(i)
	if !i.HasType(p.void) {
		p.define(name, i.Value, at)
	} else {
		need(!named, at, "an instruction with no value cannot have a name")
	}
	if p.onDefine != nil {
		p.onDefine(i.Value, at)
	}
	return i.Op()
}

func (p *parser) attachment(i ir.Instr) {
	var kind ir.MDKind
	switch {
	case p.attaching:
		kind, p.attaching = p.attachmentKind(), false
	case p.lookingAt(", !dbg !"):
		kind, p.pos, p.c = ir.MDDbg, p.pos+len(", !dbg "), '!'
	case p.lookingAt(", !tbaa !"):
		kind, p.pos, p.c = ir.MDTBAA, p.pos+len(", !tbaa "), '!'
	default:
		p.expect(',')
		kind = p.attachmentKind()
	}
	if md := p.node(); kind == ir.MDDbg {
		i.SetLoc(md.Loc())
	} else {
		i.SetAttachment(kind, md)
	}
}

// comma reads a comma that an operand follows. One before attachments is left, or else noted.
func (p *parser) comma() bool {
	if p.lookingAt(", !") || !p.accept(',') {
		return false
	}
	p.attaching = p.c == '!'
	return !p.attaching
}

func (p *parser) typedValue() ir.Value { return p.value(p.typ()) }

// value reads an operand of type t.
func (p *parser) value(t *ir.Type) ir.Value {
	if p.c != '%' || p.f == nil {
		return p.constant(t)
	}
	at := p.pos
	name, end := p.symbolAt(at + 1)
	p.seek(end)
	l := p.locals.at(name)
	if l.id == 0 {
		return p.forward(l, t, at)
	}
	v := p.f.Value(l.id)
	if !v.HasType(t) {
		mismatch(at, name.spell('%'), v.Type(), t)
	}
	return v
}

// forward returns what stands for a name until it is defined.
func (p *parser) forward(l *local, t *ir.Type, at int) (v ir.Value) {
	if t == p.label {
		v = p.f.NewDetachedBlock().Value
	} else {
		need(t.Kind() != ir.FuncType, at, "no value has a function type")
		v = p.f.NewPlaceholder(t)
	}
	*l = local{v.ID(), uint32(at)}
	p.pending++
	return v
}

// successor reads "label %block".
func (p *parser) successor() ir.Value {
	if p.lookingAt("label %") {
		p.pos, p.c = p.pos+len("label "), '%'
	} else {
		p.expectWord("label")
	}
	return p.blockName()
}

func (p *parser) blockName() ir.Value {
	if p.c != '%' {
		p.expected("the name of a block")
	}
	at, v := p.pos, p.value(p.label)
	need(v.Kind() == ir.KindBlock, at, "expected the name of a block")
	return v
}
