package asm

import (
	"slices"

	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// numberValues spells the name of each value of f, once for all its uses. Unnamed values get
// consecutive numbers, as LLVM before 18 requires.
func (p *printer) numberValues(f *ir.Func) {
	p.f, p.locals, p.lastLoc = f, scratch.Zeroed(p.locals, f.NumIDs()), ir.Loc{}
	text, void, next := slices.Grow(p.localText[:0], 4*len(p.locals)), f.Module().Void(), uint64(0)
	spell := func(v ir.Value) {
		start := len(text)
		if text = append(text, '%'); v.HasName() {
			text = appendName(text, view(v.NameBytes()))
		} else {
			text, next = appendUint(text, next), next+1
		}
		p.locals[v.ID()] = piece{uint32(start), uint32(len(text) - start)}
	}
	for n := range f.NumArgs() {
		spell(f.Arg(n))
	}
	for block := range f.Blocks() {
		spell(block.Value)
		for i := range block.Instrs() {
			if !i.HasType(void) {
				spell(i.Value)
			}
		}
	}
	p.localText = text
	p.localText.seal(0)
}

func (p *printer) local(v ir.Value) { p.localText.put(&p.text, p.locals[v.ID()]) }

// label prints the name of a block without its sigil.
func (p *printer) label(block ir.Block) {
	name := p.locals[block.ID()]
	p.localText.put(&p.text, piece{name.start + 1, name.len - 1})
	p.char(':')
}

// typed prints a value after its type.
func (p *printer) typed(v ir.Value) {
	if p.typeOf(v); v.IsLocal() {
		p.local(v)
	} else {
		p.value(v)
	}
}

func (p *printer) value(v ir.Value) {
	if v.IsLocal() {
		p.local(v)
		return
	}
	switch v.Kind() {
	case ir.KindInt:
		p.integer(v)
	case ir.KindGlobal:
		p.global(v.Global())
	case ir.KindMetadata:
		p.metadata(v.Metadata())
	case ir.KindUndef:
		p.str("undef")
	case ir.KindPoison:
		p.str("poison")
	case ir.KindZero:
		p.zero(v.Type())
	default:
		p.constant(v)
	}
}

func (p *printer) integer(v ir.Value) {
	switch n, small := v.Int(); {
	case !small:
		p.text = v.Constant().Big.Append(p.text, 10)
	case n > 0 || v.Type().Width() > 1:
		p.int(n)
	case n == 0:
		p.str("false")
	default:
		p.str("true")
	}
}

func (p *printer) zero(t *ir.Type) {
	switch t.Kind() {
	case ir.PointerType:
		p.str("null")
	case ir.TokenType:
		p.str("none")
	default:
		p.str("zeroinitializer")
	}
}

func (p *printer) constant(v ir.Value) {
	c := v.Constant()
	switch c.Kind {
	case ir.KindFloat:
		p.text = appendFloat(p.text, c)
	case ir.KindBytes:
		if c.Type.Elem().StoreSize() > 1 {
			p.table(c)
			break
		}
		p.char('c')
		p.quoted(c.Data)
	case ir.KindAggregate:
		switch c.Type.Kind() {
		case ir.ArrayType:
			p.enclosed("[", c.Operands, ']')
		case ir.VectorType:
			p.enclosed("<", c.Operands, '>')
		default:
			p.braces(c.Type, func() { p.typedList(c.Operands) })
		}
	case ir.KindSplat:
		p.enclosed("splat (", c.Operands, ')')
	case ir.KindPtrAuth:
		p.enclosed("ptrauth (", c.Operands, ')')
	case ir.KindExpr:
		p.expression(c)
	case ir.KindBlockAddress:
		p.blockAddress(c.Operands[0].Global().Func(), int(c.Bits))
	case ir.KindDSOLocalEquivalent:
		p.str("dso_local_equivalent ")
		p.value(c.Operands[0])
	case ir.KindNoCFI:
		p.str("no_cfi ")
		p.value(c.Operands[0])
	case ir.KindInlineAsm:
		p.str("asm")
		p.text = append(appendFlags(p.text, c.Flags), ' ')
		p.quoted(c.Data)
		p.str(", ")
		p.quoted(c.Constraints)
	}
}

// table prints packed numbers without making a constant of each.
func (p *printer) table(c *ir.Constant) {
	t := c.Type.Elem()
	p.char('[')
	for n := range c.Type.Len() {
		p.separate(int(n))
		p.typ(t)
		if p.char(' '); t.IsFloat() {
			p.text = appendFloat(p.text, &ir.Constant{Type: t, Bits: c.Packed(n)})
		} else {
			unused := 64 - t.Width()
			p.int(int64(c.Packed(n)<<unused) >> unused)
		}
	}
	p.char(']')
}

func (p *printer) blockAddress(f *ir.Func, anchor int) {
	p.str("blockaddress(")
	p.global(&f.Global)
	p.str(", ")
	if names := p.blocks[f]; anchor < len(names) {
		p.str(names[anchor])
	} else if p.source != nil && p.source.anchors[f] != nil { // for a Printer, while f is deferred
		p.str(p.source.anchors[f].blocks[anchor].spell('%'))
	}
	p.char(')')
}

func (p *printer) typedList(values []ir.Value) {
	for n, v := range values {
		p.separate(n)
		p.typed(v)
	}
}

func (p *printer) enclosed(opener string, values []ir.Value, closer byte) {
	p.str(opener)
	p.typedList(values)
	p.char(closer)
}

func (p *printer) expression(c *ir.Constant) {
	p.str(c.Op.String())
	p.text = append(appendFlags(p.text, c.Flags), ' ')
	if c.Op == ir.OpICmp || c.Op == ir.OpFCmp {
		p.word(c.Predicate.String())
	}
	if r := c.InRange; r != nil && r.Operand == 0 {
		p.str("inrange(")
		p.int(r.Start)
		p.str(", ")
		p.int(r.End)
		p.str(") ")
	}
	if p.char('('); c.Op == ir.OpGEP {
		p.typ(c.ElemType)
		p.str(", ")
	}
	for n, v := range c.Operands {
		p.separate(n)
		p.when(n > 0 && c.InRange != nil && c.InRange.Operand == n, "inrange ")
		p.typed(v)
	}
	if c.Op.IsCast() {
		p.str(" to ")
		p.typ(c.Type)
	}
	p.char(')')
}
