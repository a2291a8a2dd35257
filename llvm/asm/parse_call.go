package asm

import (
	"strings"

	"github.com/sroa/sroa/llvm/internal/schema"
	"github.com/sroa/sroa/llvm/ir"
)

const intrinsicPrefix = "llvm."

func (p *parser) tailCall(word string) ir.Instr {
	var flags ir.Flags
	switch word {
	case "tail":
		flags = ir.Tail
	case "musttail":
		flags = ir.MustTail
	case "notail":
		flags = ir.NoTail
	default:
		if p.c == '}' || p.byteAt(p.tokenEnd()) == ':' {
			failAt(p.pos, "the block before this has no terminator")
		}
		p.expected("an instruction")
	}
	p.skip(word)
	p.expectWord("call")
	return p.callSite(ir.OpCall, flags)
}

// callSite reads a call, an invoke or a callbr after its opcode.
func (p *parser) callSite(op ir.Op, flags ir.Flags) ir.Instr {
	start, info := p.pos, &p.call
	info.Conv, info.RetAttrs = 0, nil
	space := p.m.Layout().ProgramSpace()
	var t *ir.Type
	if p.acceptWord("void") {
		t = p.typeSuffixes(p.void)
	} else {
		flags |= p.flags(op)
		info.Conv, info.RetAttrs, space = p.convention(), p.attrs(schema.OnReturn), p.addrSpace(space)
		t = p.anyType()
	}
	calleePos := p.pos
	callee, intrinsic := p.callee(space)
	if record := debugOpcode(intrinsic); record != ir.OpNone && op == ir.OpCall {
		return p.debugCall(record)
	}
	p.arguments(t, flags&ir.MustTail != 0)
	p.upgradeCall(intrinsic)
	need(flags&ir.Fast == 0 || holdsFloats(info.Signature.Result()), start, "fast-math flags need a floating-point type")
	attrsPos, group := p.here(), p.funcAttrs()
	need(group.align == 0, attrsPos, "a call cannot have an alignment")
	info.Attrs = group.set
	if info.Bundles = info.Bundles[:0]; p.c == '[' {
		p.bundles()
	}
	if op != ir.OpCall {
		p.expectWord("to")
		if p.push(p.successor()); op == ir.OpCallBr {
			p.pushSuccessors()
		} else {
			p.expectWord("unwind")
			p.push(p.successor())
		}
	}
	if callee.IsNil() {
		callee = p.lateCallee(calleePos, intrinsic, space)
	}
	p.push(callee)
	i := p.newInstr(op, info.Signature.Result())
	i.SetCallInfo(info)
	i.SetFlags(flags)
	return i
}

// callee reads what is called, and returns its name too if it is an intrinsic. The value is none
// for inline assembly and for an intrinsic that is not declared, which need the signature.
func (p *parser) callee(space uint32) (callee ir.Value, intrinsic string) {
	t := p.ptr
	if space != 0 {
		t = p.m.Ptr(space)
	}
	switch at := p.pos; {
	case p.c == '@':
		name, g := p.calledGlobal()
		if strings.HasPrefix(name.name, intrinsicPrefix) {
			intrinsic = name.name
		}
		if g != nil {
			p.noteGlobal(at, g)
			callee = g.Addr()
		} else if intrinsic == "" {
			failAt(at, "%s is not defined", name.spell('@'))
		}
		if !callee.IsNil() && callee.Type() != t {
			mismatch(at, name.spell('@'), callee.Type(), t)
		}
	case p.peek() == "asm":
		p.inlineAsm()
	default:
		callee = p.value(t)
	}
	return callee, intrinsic
}

// calledGlobal reads a name before arguments. Mangled names are long, so it first tries all the
// text up to the parenthesis, which needs no scan if a definition spells its name that way.
func (p *parser) calledGlobal() (symbol, *ir.Global) {
	ahead := p.text[p.pos+1 : min(p.pos+4096, len(p.text))]
	if n := strings.IndexByte(ahead, '('); n > 0 && ahead[0] != '"' {
		if g := p.m.Lookup(ahead[:n]); g != nil {
			if def := p.s.definitionOf(g); def != nil && len(def.spelling) == 1+n {
				p.pos, p.c = p.pos+1+n, '('
				return symbol{name: ahead[:n]}, g
			}
		}
	}
	name := p.symbol()
	return name, p.s.lookup(name)
}

func (p *parser) inlineAsm() (c ir.Constant) {
	p.skip("asm")
	c.Kind, c.Type, c.Flags, c.Data = ir.KindInlineAsm, p.ptr, p.flagsAmong(asmFlags), p.string()
	p.expect(',')
	c.Constraints = p.string()
	return c
}

func (p *parser) lateCallee(at int, intrinsic string, space uint32) ir.Value {
	if intrinsic != "" {
		need(space == p.m.Layout().ProgramSpace(), at, "an intrinsic is in the address space of the program")
		return p.m.DeclareImplicit(intrinsic, p.call.Signature).Addr()
	}
	resume := p.lexer
	p.seek(at)
	c := p.inlineAsm()
	c.ElemType, p.lexer = p.call.Signature, resume
	return p.m.Const(&c)
}

func (p *parser) argument(t *ir.Type) ir.Value {
	if t.Kind() == ir.MetadataType {
		return p.metadataValue()
	}
	return p.value(t)
}

// arguments reads the arguments of a call whose signature or result is t.
func (p *parser) arguments(t *ir.Type, mustTail bool) {
	at, info := p.pos, &p.call
	info.ArgAttrs = info.ArgAttrs[:0]
	forwards := false
	p.expect('(')
	for n := 0; p.more(n, ')'); n++ {
		if forwards = p.ellipsis(); forwards {
			break
		}
		param := p.paramType()
		p.typeStack = append(p.typeStack, param)
		if param.Kind() == ir.MetadataType {
			info.ArgAttrs = append(info.ArgAttrs, nil)
		} else {
			info.ArgAttrs = append(info.ArgAttrs, p.attrs(schema.OnParam))
		}
		p.push(p.argument(param))
	}
	need(forwards == (mustTail && p.f.ValueType.IsVariadic()), at, "'...' ends the arguments of a musttail call in a variadic function, and of no other")
	if info.NumArgs = len(p.typeStack); t.Kind() != ir.FuncType {
		need(isResult(t), at, "a function cannot return this type")
		info.Signature = p.popSignature(t, 0, false)
		return
	}
	params := t.Params()
	need(info.NumArgs == len(params) || info.NumArgs > len(params) && t.IsVariadic(), at, "the number of arguments does not fit the signature")
	for n, param := range params {
		if p.typeStack[n] != param {
			mismatch(at, "an argument", p.typeStack[n], param)
		}
	}
	info.Signature, p.typeStack = t, p.typeStack[:0]
}

func (p *parser) bundles() {
	at := p.pos
	p.expect('[')
	for n := 0; p.more(n, ']'); n++ {
		bundle := ir.Bundle{Tag: p.string()}
		for p.expect('('); p.more(bundle.NumOperands, ')'); bundle.NumOperands++ {
			p.push(p.argument(p.typ()))
		}
		p.call.Bundles = append(p.call.Bundles, bundle)
	}
	need(len(p.call.Bundles) > 0, at, "a list of operand bundles cannot be empty")
}

// debugOpcode returns the record that a call of an intrinsic stands for, or OpNone.
func debugOpcode(intrinsic string) ir.Op {
	if strings.HasPrefix(intrinsic, "llvm.dbg.") {
		for op := ir.OpDbgValue; op < ir.NumOps; op++ {
			if intrinsic == debugIntrinsic(op) {
				return op
			}
		}
	}
	return ir.OpNone
}

// record reads "#dbg_value(i32 %x, !1, !DIExpression(), !2)" and the like.
func (p *parser) record() ir.Instr {
	word := p.text[p.pos:nameEnd(p.text, p.pos+1)]
	op := opcode(word)
	if op == ir.OpNone {
		p.expected("a debug record")
	}
	p.skip(word)
	if !p.s.sawRecords.Load() {
		p.s.sawRecords.Store(true)
	}
	i := p.debugOperands(op, false)
	p.expect(',')
	i.SetLoc(p.node().Loc())
	p.expect(')')
	return i
}

func (p *parser) debugCall(op ir.Op) ir.Instr {
	if !p.s.sawDebugCalls.Load() {
		p.s.sawDebugCalls.Store(true)
	}
	i := p.debugOperands(op, true)
	p.expect(')')
	p.funcAttrs()
	return i
}

// debugOperands reads the operands that a record and its call have in common.
func (p *parser) debugOperands(op ir.Op, isCall bool) ir.Instr {
	next := func(separator byte) {
		if p.expect(separator); isCall {
			p.expectWord("metadata")
		}
	}
	next('(')
	if op == ir.OpDbgLabel {
		return p.f.NewInstr(op, p.void, p.node().Value)
	}
	// The locations come first in the text, and last among the operands.
	fixed := 2
	if op == ir.OpDbgAssign {
		fixed = 5
	}
	for range fixed {
		p.push(ir.Value{})
	}
	var flags ir.Flags
	if p.c == '!' && p.lookingAt("!"+argListKind) {
		p.metadataName()
		p.expect('(')
		for n := 0; p.more(n, ')'); n++ {
			p.push(p.value(p.wrappedType()))
		}
		flags = ir.ArgList
	} else {
		p.push(p.metadataValue())
	}
	for n := range fixed {
		const address = 3
		var v ir.Value
		if next(','); n == address {
			v = p.metadataValue()
		} else {
			v = p.node().Value
		}
		p.valueStack[n] = v
	}
	i := p.newInstr(op, p.void)
	i.SetFlags(flags)
	return i
}
