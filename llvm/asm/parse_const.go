package asm

import (
	"strings"

	"github.com/sroa/sroa/llvm/ir"
)

func (p *parser) typedConstant() ir.Value { return p.constant(p.typ()) }

func mismatch(pos int, what string, got, want *ir.Type) {
	failAt(pos, "%s has type %s, but %s is expected", what, TypeText(got), TypeText(want))
}

// constant reads a constant of type t.
func (p *parser) constant(t *ir.Type) ir.Value {
	at := p.pos
	var v ir.Value
	switch c := p.c; {
	case p.atNumber():
		return p.number(t)
	case c == '@':
		v = p.global().Addr()
	case c == '[' || c == '{' || c == '<':
		return p.aggregate(t)
	case c == '%':
		failAt(at, "expected a constant, found a local value")
	default:
		v = p.keywordConstant(t)
	}
	if v.Type() != t {
		mismatch(at, "the constant", v.Type(), t)
	}
	return v
}

func (p *parser) keywordConstant(t *ir.Type) ir.Value {
	at, word, m := p.pos, p.peek(), p.m
	switch word {
	case "true", "false":
		p.skip(word)
		return m.ConstBool(word == "true")
	case "null", "none":
		need(word == "null" && t.IsPointer() || word == "none" && t.Kind() == ir.TokenType, at, "null must be a pointer, and none a token")
		p.skip(word)
		return m.Zero(t)
	case "undef", "poison", "zeroinitializer":
		need(isMember(t) || t.Kind() == ir.TokenType, at, "no constant has this type")
		need(!t.IsOpaque() || word != "zeroinitializer", at, "an opaque struct has no zeroinitializer")
		p.skip(word)
		switch word {
		case "undef":
			return m.Undef(t)
		case "poison":
			return m.Poison(t)
		}
		return m.Zero(t)
	case "c":
		p.skip(word)
		return m.ConstBytes(p.string())
	case "blockaddress":
		f, block, _ := p.blockAddress()
		anchor := p.s.anchors[f].find(block)
		need(anchor >= 0, at, "a blockaddress cannot stand here")
		return m.Const(&ir.Constant{Kind: ir.KindBlockAddress, Type: f.Addr().Type(), Operands: []ir.Value{f.Addr()}, Bits: uint64(anchor)})
	case "dso_local_equivalent", "no_cfi":
		if p.skip(word); p.c != '@' {
			p.expected("the name of a global")
		}
		g, kind := p.global(), ir.KindNoCFI
		if word != "no_cfi" {
			kind = ir.KindDSOLocalEquivalent
			need(g.ValueType.Kind() == ir.FuncType, at, "dso_local_equivalent needs a function, or an alias or ifunc of one")
		}
		return m.Const(&ir.Constant{Kind: kind, Type: g.Addr().Type(), Operands: []ir.Value{g.Addr()}})
	case "splat":
		need(t.IsVector(), at, "a splat must be a vector")
		p.skip(word)
		lanes := p.constants('(', ')', t)
		need(len(lanes) == 1, at, "a splat has one value")
		return m.Const(&ir.Constant{Kind: ir.KindSplat, Type: t, Operands: lanes})
	case "ptrauth":
		p.skip(word)
		return p.ptrAuth(at, p.constants('(', ')', nil))
	}
	if strings.HasPrefix(word, "u0x") || strings.HasPrefix(word, "s0x") {
		return p.number(t)
	}
	return p.expression(word)
}

func (a *anchors) find(block symbol) int {
	if a != nil {
		if n, ok := a.index[block]; ok {
			return n
		}
	}
	return -1
}

func (p *parser) ptrAuth(at int, operands []ir.Value) ir.Value {
	need(2 <= len(operands) && len(operands) <= 5, at, "ptrauth has from two to five operands")
	for n, v := range operands {
		switch n {
		case 1, 2:
			need(v.Kind() == ir.KindInt && v.Type().Width() == uint64(32*n), at, "ptrauth needs an i32 key and an i64 discriminator")
		default:
			need(v.Type().IsPointer(), at, "ptrauth needs pointers as its base and address discriminator")
		}
	}
	return p.m.Const(&ir.Constant{Kind: ir.KindPtrAuth, Type: operands[0].Type(), Operands: operands})
}

// constants reads a list of typed constants, which are the members of whole if that is not nil.
// The result is valid until the next value is read.
func (p *parser) constants(opener, closer byte, whole *ir.Type) []ir.Value {
	p.enter()
	p.expect(opener)
	base := len(p.valueStack)
	for n := 0; p.more(n, closer); n++ {
		at, t := p.here(), p.typ()
		if whole != nil && uint64(n) < whole.Len() && t != whole.Member(uint64(n)) {
			mismatch(at, "the element", t, whole.Member(uint64(n)))
		}
		p.push(p.constant(t))
	}
	p.depth--
	return p.pop(base)
}

func (p *parser) push(v ir.Value) { p.valueStack = append(p.valueStack, v) }

// pop takes the values from base on off the stack. They are valid until the next is pushed.
func (p *parser) pop(base int) []ir.Value {
	values := p.valueStack[base:]
	p.valueStack = p.valueStack[:base]
	return values
}

func (p *parser) aggregate(t *ir.Type) ir.Value {
	at := p.pos
	if v, ok := p.table(t); ok {
		return v
	}
	var elements []ir.Value
	switch {
	case p.c == '[' && t.Kind() == ir.ArrayType, p.c == '<' && t.IsVector() && !t.IsScalableVector():
		elements = p.constants(p.c, p.c+2, t)
	case t.Kind() == ir.StructType && !t.IsOpaque() && (!t.IsPacked() || p.accept('<')) && p.c == '{':
		if elements = p.constants('{', '}', t); t.IsPacked() {
			p.expect('>')
		}
	default:
		failAt(at, "expected a constant of type %s", TypeText(t))
	}
	if uint64(len(elements)) != t.Len() {
		failAt(at, "expected %d elements, found %d", t.Len(), len(elements))
	}
	return p.m.ConstAggregate(t, elements...)
}

// expression reads a constant expression of any version of LLVM. It is kept as it is written.
func (p *parser) expression(word string) ir.Value {
	at, c := p.pos, ir.Constant{Kind: ir.KindExpr, Op: opcode(word)}
	count := expressionOperands(c.Op)
	if count == 0 {
		p.expected("a value")
	}
	p.skip(word)
	c.Flags = p.flags(c.Op)
	if c.Op == ir.OpICmp || c.Op == ir.OpFCmp {
		c.Predicate = p.predicate(c.Op)
	}
	switch {
	case c.Op == ir.OpGEP:
		p.constantGEP(&c)
	case c.Op.IsCast():
		p.enter()
		p.expect('(')
		c.Operands = []ir.Value{p.typedConstant()}
		p.expectWord("to")
		c.Type = p.typ()
		p.expect(')')
		p.depth--
	default:
		c.Operands = p.constants('(', ')', nil)
		need(len(c.Operands) == count, at, "the number of operands is wrong")
		c.Type = p.resultType(at, c.Op, c.Operands)
	}
	if fault := p.rules.ExprFault(&c); fault != "" {
		failAt(at, "%s: %s", word, fault)
	}
	if c.Op == ir.OpBitCast && c.Type == c.Operands[0].Type() {
		return c.Operands[0] // between typed pointers
	}
	return p.m.Const(&c)
}

// expressionOperands returns the least number of operands of an expression, or 0 if there is none.
func expressionOperands(op ir.Op) int {
	switch {
	case op.IsCast(), op == ir.OpFNeg, op == ir.OpGEP:
		return 1
	case op.IsBinary(), op == ir.OpICmp, op == ir.OpFCmp, op == ir.OpExtractElement:
		return 2
	case op == ir.OpSelect, op == ir.OpInsertElement, op == ir.OpShuffleVector:
		return 3
	}
	return 0
}

// resultType returns the type of an operation that follows from its operands.
func (p *parser) resultType(at int, op ir.Op, operands []ir.Value) *ir.Type {
	t := operands[0].Type()
	switch op {
	case ir.OpICmp, ir.OpFCmp:
		return t.WithScalar(p.i1)
	case ir.OpSelect:
		return operands[1].Type()
	case ir.OpExtractElement:
		need(t.IsVector(), at, "the first operand must be a vector")
		return t.Elem()
	case ir.OpShuffleVector:
		need(t.IsVector() && operands[2].Type().IsVector(), at, "the operands must be vectors")
		return operands[2].Type().WithScalar(t.Elem())
	case ir.OpGEP:
		for _, index := range operands[1:] {
			if !t.IsVector() {
				t = index.Type().WithScalar(t)
			}
		}
	}
	return t
}

// inRange reads "inrange(start, end)", or returns nil.
func (p *parser) inRange() *ir.InRange {
	at := p.pos
	if !p.acceptWord("inrange") {
		return nil
	}
	p.expect('(')
	bounds := p.bounds(nil, p.i64)
	p.expect(')')
	start, _ := bounds[0].Int()
	end, _ := bounds[1].Int()
	need(start < end, at, "the range must end after it starts")
	return &ir.InRange{Start: start, End: end}
}

func (p *parser) constantGEP(c *ir.Constant) {
	at := p.pos
	c.InRange = p.inRange()
	p.enter()
	p.expect('(')
	c.ElemType = p.typ()
	base := len(p.valueStack)
	for n := 0; p.more(1, ')'); n++ {
		// A module with typed pointers is written for any later LLVM, and 19 cannot read this hint.
		if n > 0 && p.acceptWord("inrange") && !p.s.typedPointers {
			c.InRange = &ir.InRange{Operand: n}
		}
		p.push(p.typedConstant())
	}
	p.depth--
	c.Operands = p.pop(base)
	need(len(c.Operands) > 0 && c.Operands[0].Type().Scalar().IsPointer(), at, "the base of a getelementptr must be a pointer")
	c.Type = p.resultType(at, ir.OpGEP, c.Operands)
}
