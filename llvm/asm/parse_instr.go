package asm

import "github.com/sroa/sroa/llvm/ir"

// instruction reads an instruction up to its attachments, and checks its types. The commonest
// instructions check their own, and the rest go by the verifier's rules.
func (p *parser) instruction() ir.Instr {
	at, word := p.pos, p.peek()
	op := opcode(word)
	if op == ir.OpNone {
		return p.tailCall(word)
	}
	p.skip(word)
	switch op {
	case ir.OpLoad, ir.OpStore:
		return p.access(op, at)
	case ir.OpBr:
		return p.branch()
	case ir.OpCall, ir.OpInvoke, ir.OpCallBr:
		return p.callSite(op, 0)
	case ir.OpAlloca:
		return p.alloca()
	case ir.OpResume, ir.OpCatchRet, ir.OpCleanupRet, ir.OpCatchSwitch, ir.OpLandingPad, ir.OpCatchPad, ir.OpCleanupPad:
		return p.unwinding(op)
	}
	flags := p.flags(op)
	i := p.operation(op, at)
	if flags != 0 {
		i.SetFlags(flags)
		need(flags&ir.Fast == 0 || op == ir.OpFCmp || holdsFloats(i.Type()), at, "fast-math flags need a floating-point type")
	}
	return p.checked(i, at)
}

func (p *parser) checked(i ir.Instr, at int) ir.Instr {
	if fault := p.rules.InstrFault(i); fault != "" {
		failAt(at, "%s: %s", i.Op(), fault)
	}
	return i
}

// holdsFloats reports whether a result of type t can have fast-math flags.
func holdsFloats(t *ir.Type) bool {
	for t.Kind() == ir.ArrayType || t.Kind() == ir.StructType && t.Len() > 0 {
		t = t.Member(0)
	}
	return t.Scalar().IsFloat()
}

// newInstr makes an instruction of the operands on the stack.
func (p *parser) newInstr(op ir.Op, t *ir.Type) ir.Instr { return p.f.NewInstr(op, t, p.pop(0)...) }

// pushTyped reads n typed operands.
func (p *parser) pushTyped(n int) {
	for p.push(p.typedValue()); n > 1; n-- {
		p.expect(',')
		p.push(p.typedValue())
	}
}

func (p *parser) operation(op ir.Op, at int) ir.Instr {
	switch op {
	case ir.OpGEP:
		return p.gep(at)
	case ir.OpICmp, ir.OpFCmp:
		predicate := p.predicate(op)
		i := p.newInstr(op, p.pushPair().WithScalar(p.i1))
		i.SetPredicate(predicate)
		return i
	case ir.OpPhi:
		return p.phi()
	case ir.OpRet:
		if t := p.anyType(); t != p.void {
			p.push(p.value(t))
		}
		return p.newInstr(op, p.void)
	case ir.OpUnreachable:
		return p.newInstr(op, p.void)
	case ir.OpSwitch, ir.OpIndirectBr:
		return p.multiway(op)
	case ir.OpExtractValue, ir.OpInsertValue:
		return p.memberAccess(op)
	case ir.OpFence, ir.OpCmpXchg, ir.OpAtomicRMW:
		return p.atomic(op)
	case ir.OpVAArg:
		p.pushTyped(1)
		p.expect(',')
		return p.newInstr(op, p.typ())
	}
	switch {
	case op.IsBinary():
		return p.newInstr(op, p.pushPair())
	case op.IsCast():
		p.pushTyped(1)
		p.expectWord("to")
		return p.newInstr(op, p.typ())
	}
	p.pushTyped(max(expressionOperands(op), 1))
	return p.newInstr(op, p.resultType(at, op, p.valueStack))
}

// pushPair reads "type a, b".
func (p *parser) pushPair() *ir.Type {
	t := p.typ()
	p.push(p.value(t))
	p.expect(',')
	p.push(p.value(t))
	return t
}

func (p *parser) pointer() ir.Value {
	at, t := p.here(), p.typ()
	need(t.IsPointer(), at, "the address must be a pointer")
	return p.value(t)
}

func (p *parser) sizedType() *ir.Type {
	at, t := p.here(), p.typ()
	need(t.Kind() == ir.PointerType || t.Kind() == ir.IntType || t.IsSized(), at, "the type must have a size")
	return t
}

// access reads a load or a store.
func (p *parser) access(op ir.Op, at int) (i ir.Instr) {
	atomic, volatile := p.acceptWord("atomic"), p.acceptWord("volatile")
	if t := p.sizedType(); op == ir.OpLoad {
		p.expect(',')
		i = p.f.NewInstr(op, t, p.pointer())
	} else {
		v := p.value(t)
		p.expect(',')
		i = p.f.NewInstr(op, p.void, v, p.pointer())
	}
	if volatile {
		i.SetFlags(ir.Volatile)
	}
	if !atomic {
		p.align(i)
		return i
	}
	scope := p.syncScope()
	i.SetAtomic(p.ordering(), ir.NotAtomic, scope)
	p.align(i)
	need(i.HasAlign(), at, "an atomic access must state its alignment")
	return p.checked(i, at)
}

// align reads ", align 8" if that is here.
func (p *parser) align(i ir.Instr) {
	if p.comma() {
		p.expectWord("align")
		i.SetAlign(p.alignment())
	}
}

func (p *parser) syncScope() (scope string) {
	if p.acceptWord("syncscope") {
		p.expect('(')
		scope = p.string()
		p.expect(')')
	}
	return scope
}

func (p *parser) ordering() ir.Ordering { return keyword(p, ir.Unordered, ir.SeqCst, "an ordering") }

func (p *parser) atomic(op ir.Op) (i ir.Instr) {
	switch op {
	case ir.OpFence:
		i = p.newInstr(op, p.void)
	case ir.OpCmpXchg:
		p.pushTyped(3)
		i = p.newInstr(op, p.m.Struct(p.valueStack[1].Type(), p.i1))
	default:
		operation := keyword(p, 0, ir.NumAtomicOps-1, "an atomic operation")
		p.pushTyped(2)
		i = p.newInstr(op, p.valueStack[1].Type())
		i.SetAtomicOp(operation)
	}
	scope, success, failure := p.syncScope(), p.ordering(), ir.NotAtomic
	if op == ir.OpCmpXchg {
		failure = p.ordering()
	}
	if i.SetAtomic(success, failure, scope); op != ir.OpFence {
		p.align(i)
	}
	return i
}

func (p *parser) alloca() ir.Instr {
	flags, elem := p.flags(ir.OpAlloca), p.sizedType()
	count, result, align := p.m.ConstInt(p.i32, 1), p.ptr, uint64(0)
	for n := 0; p.comma(); n++ {
		switch at := p.pos; {
		case p.acceptWord("align"):
			need(align == 0 && result == p.ptr, at, "the alignment comes once, before the address space")
			align = p.alignment()
		case p.peek() == "addrspace":
			result = p.m.Ptr(p.addrSpace(0))
		case n == 0:
			count = p.typedValue()
			need(count.Type().IsInt(), at, "the number of elements must be an integer")
		default:
			p.expected("'align', 'addrspace' or metadata")
		}
	}
	i := p.f.NewInstr(ir.OpAlloca, result, count)
	i.SetElemType(elem)
	i.SetAlign(align)
	i.SetFlags(flags)
	return i
}

func (p *parser) gep(at int) ir.Instr {
	elem := p.typ()
	p.expect(',')
	for more := true; more; more = p.comma() {
		p.push(p.typedValue())
	}
	need(p.valueStack[0].Type().Scalar().IsPointer(), at, "the base of a getelementptr must be a pointer")
	i := p.newInstr(ir.OpGEP, p.resultType(at, ir.OpGEP, p.valueStack))
	i.SetElemType(elem)
	return i
}

func (p *parser) phi() ir.Instr {
	t := p.typ()
	for more := p.c == '['; more; more = p.comma() {
		p.expect('[')
		p.push(p.value(t))
		p.expect(',')
		p.push(p.blockName())
		p.expect(']')
	}
	return p.newInstr(ir.OpPhi, t)
}

func (p *parser) memberAccess(op ir.Op) ir.Instr {
	if p.pushTyped(1); op == ir.OpInsertValue {
		p.expect(',')
		p.pushTyped(1)
	}
	p.expect(',')
	at := p.pos
	for p.path = append(p.path[:0], p.uint32()); p.comma(); {
		p.path = append(p.path, p.uint32())
	}
	t := p.valueStack[0].Type()
	member := t.MemberAt(p.path)
	need(member != nil, at, "the indices lead outside the type")
	if op == ir.OpExtractValue {
		t = member
	}
	i := p.newInstr(op, t)
	i.SetIndices(p.path...)
	return i
}

func (p *parser) branch() ir.Instr {
	if p.c == 'l' {
		return p.f.NewInstr(ir.OpBr, p.void, p.successor())
	}
	at := p.pos
	need(p.typ() == p.i1, at, "the condition must be i1")
	condition := p.value(p.i1)
	p.expect(',')
	then := p.successor()
	p.expect(',')
	return p.f.NewInstr(ir.OpBr, p.void, condition, then, p.successor())
}

func (p *parser) multiway(op ir.Op) ir.Instr {
	p.pushTyped(1)
	if p.expect(','); op == ir.OpIndirectBr {
		p.pushSuccessors()
		return p.newInstr(op, p.void)
	}
	p.push(p.successor())
	for p.expect('['); !p.accept(']'); {
		p.pushTyped(1)
		p.expect(',')
		p.push(p.successor())
	}
	return p.newInstr(op, p.void)
}

// pushSuccessors reads "[label %a, label %b]".
func (p *parser) pushSuccessors() {
	p.expect('[')
	for n := 0; p.more(n, ']'); n++ {
		p.push(p.successor())
	}
}

// unwinding reads an instruction that handles exceptions.
func (p *parser) unwinding(op ir.Op) ir.Instr {
	t, token := p.void, p.m.Primitive(ir.TokenType)
	var flags ir.Flags
	switch op {
	case ir.OpResume:
		p.pushTyped(1)
	case ir.OpLandingPad:
		if t = p.paramType(); p.acceptWord("cleanup") {
			flags = ir.Cleanup
		}
		for word := p.oneOf("catch", "filter"); word != ""; word = p.oneOf("catch", "filter") {
			at, clause := p.here(), p.typedConstant()
			need((word == "filter") == (clause.Type().Kind() == ir.ArrayType), at, "a filter is an array, and a catch is not")
			p.push(clause)
		}
	case ir.OpCatchRet:
		p.expectWord("from")
		p.push(p.value(token))
		p.expectWord("to")
		p.push(p.successor())
	case ir.OpCleanupRet:
		p.expectWord("from")
		p.push(p.value(token))
		p.pushUnwind()
	case ir.OpCatchSwitch:
		p.expectWord("within")
		p.push(p.value(token))
		if p.pushSuccessors(); p.pushUnwind() {
			flags = ir.HasUnwind
		}
		t = token
	default:
		p.expectWord("within")
		p.push(p.value(token))
		p.expect('[')
		for n := 0; p.more(n, ']'); n++ {
			p.push(p.argument(p.typ()))
		}
		t = token
	}
	i := p.newInstr(op, t)
	i.SetFlags(flags)
	return i
}

// pushUnwind reads "unwind label %block", or "unwind to caller" and reports false.
func (p *parser) pushUnwind() bool {
	if p.expectWord("unwind"); p.acceptWord("to") {
		p.expectWord("caller")
		return false
	}
	p.push(p.successor())
	return true
}
