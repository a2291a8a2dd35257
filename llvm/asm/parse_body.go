package asm

import (
	"slices"

	"github.com/sroa/sroa/llvm/ir"
)

// bytesPerValue is a low estimate of the text of an instruction or a block.
const bytesPerValue = 28

// function is the state of a parser within a body.
type function struct {
	f        *ir.Func // nil outside a body
	locals   locals
	patterns *patterns // or nil
	next     uint32    // the number of the next unnamed value
	pending  int       // the names used and not yet defined
	// attaching is set when an instruction has read the comma before its attachments.
	attaching bool
	call      ir.CallInfo
	path      []uint32
	attached  []ir.Attachment
	// onDefine, if set, is told where each block and instruction starts.
	onDefine func(v ir.Value, pos int)
}

// body reads the blocks of def into f.
func (p *parser) body(f *ir.Func, def *globalDef) {
	p.f, p.next, p.pending, p.attaching = f, 0, 0, false
	// A loader reuses its storage, so it may as well have room for a large function from the start.
	f.Reserve(int(max(def.end-def.start, min(p.s.largest, 1<<20)) / bytesPerValue))
	// Learning pays only in a module of some size.
	if p.patterns == nil && len(p.text) >= learnFrom {
		p.patterns = &patterns{trie: newTrie()}
	} else if p.patterns != nil {
		p.patterns.learning, p.patterns.holes = false, p.patterns.holes[:0]
	}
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
	var l *local
	switch {
	case name.name != "":
		l = p.locals.at(name)
	case name.number == p.next && name.number != nextNumber:
		l = p.locals.numbered(name.number)
		p.next++
	default:
		l = p.locals.numbered(takeNumber(&p.next, name.number, at))
	}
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
		early.ReplaceAllUses(v)
		p.pending--
	}
	*l = local{id: v.ID(), typ: v.TypeID()}
	need(l.typ != p.label.ID(), at, "only a block can have the type label")
	setName(v, name.name)
}

func setName(v ir.Value, name string) {
	if name != "" {
		v.SetUniqueName(bytesOf(name))
	}
}

// labelHere reads the label of a block, if there is one.
func (p *parser) labelHere() symbol {
	if n, count := fewDigits(p.text, p.pos); count > 0 && p.text[p.pos+count] == ':' {
		p.skipSpace(p.pos + count + 1)
		return symbol{number: n}
	}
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
	at, name := p.here(), p.labelHere()
	l := p.entry(name, at)
	var block ir.Block
	if l.id == 0 {
		block = p.f.NewDetachedBlock()
	} else if block = p.f.Value(l.id).AsBlock(); block.IsNil() {
		mismatch(int(l.pending), "the value", p.label, p.f.Value(l.id).Type())
	} else {
		p.pending--
	}
	*l = local{id: block.ID(), typ: p.label.ID()}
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
		name = p.resultName()
	}
	i, ok := ir.Instr{}, false
	if p.patterns != nil {
		i, ok = p.match(block)
	}
	if !ok {
		i = p.unmatched()
		block.Append(i)
	} else if i.Op() == ir.OpRet {
		p.checked(i, at) // against this function's type
	}
	if p.attaching || p.c == ',' {
		p.attachments(i)
	}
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

// resultName reads "%name =".
func (p *parser) resultName() symbol {
	n, count := fewDigits(p.text, p.pos+1)
	name, end := symbol{number: n}, p.pos+1+count
	if count == 0 {
		name, end = p.symbolAt(p.pos + 1)
	}
	if hasAt(p.text, end, " = ") && isLetter(p.byteAt(end+3)) {
		p.pos, p.c = end+3, p.text[end+3]
	} else {
		p.seek(end)
		p.expect('=')
	}
	return name
}

// unmatched reads an instruction or a record that fits no pattern.
func (p *parser) unmatched() (i ir.Instr) {
	start := p.pos
	if p.c == '#' {
		i = p.record()
	} else {
		i = p.instruction()
	}
	if p.patterns != nil && p.patterns.learning {
		p.learn(start, i)
	}
	return i
}

func (p *parser) attachments(i ir.Instr) {
	list := p.attached[:0]
	for n := 0; p.attaching || p.c == ','; n++ {
		checkMerged(n+1, p.pos, "attachments")
		var kind ir.MDKind
		var md ir.Metadata
		switch end := 0; {
		case !p.attaching && p.lookingAt(", !dbg !") && isDigit(p.byteAt(p.pos+len(", !dbg !"))):
			md, end = p.nodeAt(p.pos + len(", !dbg !"))
			kind = ir.MDDbg
			p.seek(end)
		case !p.attaching && p.lookingAt(", !tbaa !") && isDigit(p.byteAt(p.pos+len(", !tbaa !"))):
			md, end = p.nodeAt(p.pos + len(", !tbaa !"))
			kind = ir.MDTBAA
			p.seek(end)
		default:
			if !p.attaching {
				p.expect(',')
			}
			kind, md, p.attaching = p.attachmentKind(), p.node(), false
		}
		if kind == ir.MDDbg {
			i.SetLoc(md.Loc())
			continue
		}
		if len(list) > 0 {
			list = slices.DeleteFunc(list, func(a ir.Attachment) bool { return a.Kind == kind })
		}
		list = append(list, ir.Attachment{Kind: kind, Node: md})
	}
	if len(list) > 0 {
		i.SetAttachments(list)
		p.attached = list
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
		start, v := p.here(), p.constant(t)
		if p.text[start] == '@' {
			p.noteGlobal(start, v.Global())
		}
		return v
	}
	id, end := p.localAt(p.pos, t)
	v := p.f.Value(id)
	p.patterns.noteHole(p.pos, end, v)
	p.seek(end)
	return v
}

// localAt returns the value of type t whose sigil is at an offset, and the end of its name.
func (p *parser) localAt(at int, t *ir.Type) (ir.ID, int) {
	var l *local
	n, count := fewDigits(p.text, at+1)
	end := at + 1 + count
	if count > 0 {
		l = p.locals.numbered(n)
	} else {
		var name symbol
		name, end = p.symbolAt(at + 1)
		l = p.locals.at(name)
	}
	if l.typ != t.ID() {
		p.forward(l, t, at)
	}
	return l.id, end
}

// forward makes something stand for a name until it is defined.
func (p *parser) forward(l *local, t *ir.Type, at int) {
	var v ir.Value
	switch {
	case l.id != 0:
		name, _ := p.symbolAt(at + 1)
		mismatch(at, name.spell('%'), p.f.Value(l.id).Type(), t)
	case t == p.label:
		v = p.f.NewDetachedBlock().Value
	default:
		need(t.Kind() != ir.FuncType, at, "no value has a function type")
		v = p.f.NewPlaceholder(t)
	}
	*l = local{v.ID(), t.ID(), uint32(at)}
	p.pending++
}

// successor reads "label %block".
func (p *parser) successor() ir.Value {
	p.expectWord("label")
	return p.blockName()
}

func (p *parser) blockName() ir.Value {
	if p.c != '%' {
		p.expected("the name of a block")
	}
	return p.value(p.label)
}
