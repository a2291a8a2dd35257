package asm

import (
	"slices"

	"github.com/sroa/sroa/llvm/ir"
)

// continuation starts a later line of an invoke or a landingpad.
const continuation = "\n          "

func (p *printer) body(f *ir.Func) {
	p.str(" {")
	for block := range f.Blocks() {
		// An entry block needs no label unless it has a name.
		if first := block == f.Entry(); !first || block.HasName() {
			p.when(!first, "\n")
			p.char('\n')
			p.label(block)
		}
		for i := range block.Instrs() {
			p.text = append(p.text, '\n', ' ', ' ')
			p.instruction(i)
		}
	}
	p.str("\n}")
}

func (p *printer) instruction(i ir.Instr) {
	op := i.Op()
	if op.IsDebug() && !p.m.Dialect.DebugCalls {
		p.record(i)
		return
	}
	if p.locals[i.ID()].len != 0 {
		p.local(i.Value)
		p.str(" = ")
	}
	switch {
	case op.IsCall():
		p.call(i)
	case op.IsDebug():
		p.debugCall(i)
	default:
		keywords.put(&p.text, opPieces[op])
		p.when(i.Ordering() != ir.NotAtomic && (op == ir.OpLoad || op == ir.OpStore), " atomic")
		if flags := i.Flags(); flags != 0 {
			p.text = appendFlags(p.text, flags)
		}
		p.operands(i, op)
	}
	if p.bare {
		return
	}
	if loc := i.Loc(); !loc.IsNil() {
		p.str(", !dbg ")
		p.location(loc)
	}
	if i.HasAttachments() {
		for kind, md := range i.Attachments() {
			p.str(", ")
			p.attachment(kind, md)
		}
	}
}

// typedOperands prints the operands from first up to end.
func (p *printer) typedOperands(i ir.Instr, first, end int) {
	for n := first; n < end; n++ {
		p.separate(n - first)
		p.typed(i.Operand(n))
	}
}

// operands prints what follows the opcode and flags.
func (p *printer) operands(i ir.Instr, op ir.Op) {
	count := i.NumOperands()
	if op == ir.OpUnreachable {
		return
	} else if op != ir.OpFence {
		p.char(' ')
	}
	switch op {
	case ir.OpLoad:
		p.typ(i.Type())
		p.str(", ")
	case ir.OpGEP:
		p.typ(i.ElemType())
		p.str(", ")
	case ir.OpAtomicRMW:
		p.word(i.AtomicOp().String())
	case ir.OpRet:
		p.when(count == 0, "void")
	case ir.OpICmp, ir.OpFCmp:
		p.word(i.Predicate().String())
		p.pair(i)
		return
	case ir.OpAlloca:
		p.alloca(i)
		return
	case ir.OpPhi:
		p.phi(i)
		return
	case ir.OpSwitch, ir.OpIndirectBr:
		p.multiway(i)
		return
	case ir.OpCatchRet, ir.OpCleanupRet, ir.OpCatchSwitch, ir.OpLandingPad, ir.OpCatchPad, ir.OpCleanupPad:
		p.unwinding(i)
		return
	}
	if op.IsBinary() {
		p.pair(i)
		return
	}
	p.typedOperands(i, 0, count)
	switch {
	case op.IsCast():
		p.str(" to ")
		p.typ(i.Type())
	case op == ir.OpVAArg:
		p.str(", ")
		p.typ(i.Type())
	case op == ir.OpExtractValue || op == ir.OpInsertValue:
		for _, index := range i.Indices() {
			p.str(", ")
			p.uint(uint64(index))
		}
	case i.Ordering() != ir.NotAtomic:
		p.orderings(i)
	}
	p.align(i)
}

func (p *printer) pair(i ir.Instr) {
	p.typed(i.Operand(0))
	p.str(", ")
	p.value(i.Operand(1))
}

func (p *printer) align(i ir.Instr) {
	if i.HasAlign() {
		p.str(", align ")
		if align := i.Align(); align < 10 {
			p.char('0' + byte(align))
		} else {
			p.uint(align)
		}
	}
}

func (p *printer) orderings(i ir.Instr) {
	if scope := i.SyncScope(); scope != "" {
		p.property(" syncscope(", scope)
		p.char(')')
	}
	p.char(' ')
	if p.str(i.Ordering().String()); i.Op() == ir.OpCmpXchg {
		p.char(' ')
		p.str(i.FailureOrdering().String())
	}
}

func (p *printer) alloca(i ir.Instr) {
	p.typ(i.ElemType())
	if count := i.Operand(0); count != p.m.ConstInt(p.m.Int(32), 1) {
		p.str(", ")
		p.typed(count)
	}
	p.align(i)
	p.addrSpace(", ", i.Type().AddrSpace(), false)
}

func (p *printer) phi(i ir.Instr) {
	p.typ(i.Type())
	for n := range i.NumIncoming() {
		v, from := i.Incoming(n)
		p.when(n > 0, ",")
		p.str(" [ ")
		p.value(v)
		p.str(", ")
		p.local(from.Value)
		p.str(" ]")
	}
}

func (p *printer) multiway(i ir.Instr) {
	if i.Op() == ir.OpIndirectBr {
		p.typed(i.Operand(0))
		p.char(',')
		p.bracketed(i, 1, i.NumOperands())
		return
	}
	p.typedOperands(i, 0, 2)
	p.str(" [")
	for n := 2; n < i.NumOperands(); n += 2 {
		p.str("\n    ")
		p.typedOperands(i, n, n+2)
	}
	p.str("\n  ]")
}

func (p *printer) bracketed(i ir.Instr, first, end int) {
	p.str(" [")
	p.typedOperands(i, first, end)
	p.char(']')
}

func (p *printer) unwinding(i ir.Instr) {
	op, count := i.Op(), i.NumOperands()
	if op == ir.OpLandingPad {
		p.typ(i.Type())
		p.when(i.Has(ir.Cleanup), continuation+"cleanup")
		for _, clause := range i.Operands() {
			isFilter := clause.Type().Kind() == ir.ArrayType
			p.when(isFilter, continuation+"filter ")
			p.when(!isFilter, continuation+"catch ")
			p.typed(clause)
		}
		return
	}
	p.when(op.IsPad(), "within ")
	p.when(!op.IsPad(), "from ")
	p.value(i.Operand(0))
	unwinds := i.Has(ir.HasUnwind) || op == ir.OpCleanupRet && count == 2
	switch op {
	case ir.OpCatchRet:
		p.str(" to ")
		p.typed(i.Operand(1))
		return
	case ir.OpCatchPad, ir.OpCleanupPad:
		p.bracketed(i, 1, count)
		return
	case ir.OpCatchSwitch:
		if unwinds {
			p.bracketed(i, 1, count-1)
		} else {
			p.bracketed(i, 1, count)
		}
	}
	if p.str(" unwind "); unwinds {
		p.typed(i.Operand(count - 1))
	} else {
		p.str("to caller")
	}
}

func (p *printer) call(i ir.Instr) {
	flags, signature, callee := i.Flags(), i.ElemType(), i.Callee()
	if flags != 0 {
		p.when(flags&ir.Tail != 0, "tail ")
		p.when(flags&ir.MustTail != 0, "musttail ")
		p.when(flags&ir.NoTail != 0, "notail ")
	}
	p.str(i.Op().String())
	p.text = append(appendFlags(p.text, flags&ir.Fast), ' ')
	p.convention(i.Conv())
	p.attrs(i.RetAttrs())
	if space := callee.Type().AddrSpace(); space != 0 || p.m.Layout().ProgramSpace() != 0 {
		p.addrSpace("", space, true)
		p.char(' ')
	}
	if signature.IsVariadic() {
		p.typ(signature)
	} else {
		p.typ(signature.Result())
	}
	p.char(' ')
	p.value(callee)
	p.arguments(i, signature.Params())
	p.ellipsis(flags&ir.MustTail != 0 && i.Func().ValueType.IsVariadic(), i.NumArgs())
	p.attrGroup(i.Attrs())
	targets := i.NumArgs()
	if i.NumBundles() > 0 {
		targets = p.bundles(i)
	}
	if i.Op() == ir.OpCall {
		return
	}
	p.str(continuation + "to ")
	if p.typed(i.Operand(targets)); i.Op() == ir.OpCallBr {
		p.bracketed(i, targets+1, i.NumOperands()-1)
	} else {
		p.str(" unwind ")
		p.typed(i.Operand(targets + 1))
	}
}

func (p *printer) arguments(i ir.Instr, params []*ir.Type) {
	p.char('(')
	for n := range i.NumArgs() {
		p.separate(n)
		v := i.Operand(n)
		if n < len(params) && params[n].Kind() == ir.MetadataType {
			p.str("metadata ")
			p.wrapped(v)
			continue
		}
		p.typeOf(v)
		p.attrs(i.ArgAttrs(n))
		p.value(v)
	}
}

// bundles returns the index of the operand after them.
func (p *printer) bundles(i ir.Instr) (end int) {
	separator := " [ "
	for first, bundle := range i.Bundles() {
		p.str(separator)
		p.quoted(bundle.Tag)
		separator, end = ", ", first+bundle.NumOperands
		p.char('(')
		p.typedOperands(i, first, end)
		p.char(')')
	}
	p.str(" ]")
	return end
}

func (p *printer) record(i ir.Instr) {
	p.str("  ")
	p.str(i.Op().String())
	p.debugOperands(i, "")
	if p.str(", "); i.Loc().IsNil() {
		p.str("!{}")
	} else {
		p.location(i.Loc())
	}
	p.char(')')
}

// debugCall prints a record as LLVM before 19 spells it, and declares its intrinsic.
func (p *printer) debugCall(i ir.Instr) {
	name := debugIntrinsic(i.Op())
	p.str("call void @")
	p.str(name)
	count := p.debugOperands(i, "metadata ")
	p.char(')')
	if bit := uint8(1) << (i.Op() - ir.OpDbgValue); p.undeclared&bit != 0 {
		p.undeclared &^= bit
		p.m.Declare(name, p.m.Signature(p.m.Void(), slices.Repeat([]*ir.Type{p.m.Primitive(ir.MetadataType)}, count)...))
	}
}

// debugOperands prints the operands of a record, each after a prefix, and returns their number.
func (p *printer) debugOperands(i ir.Instr, prefix string) int {
	p.char('(')
	p.str(prefix)
	if i.Op() == ir.OpDbgLabel {
		p.wrapped(i.Operand(0))
		return 1
	}
	fixed := i.FirstDebugLocation()
	p.when(i.Has(ir.ArgList), "!DIArgList(")
	for n := fixed; n < i.NumOperands(); n++ {
		p.separate(n - fixed)
		p.wrapped(i.Operand(n))
	}
	p.when(i.Has(ir.ArgList), ")")
	for n := range fixed {
		p.str(", ")
		p.str(prefix)
		p.wrapped(i.Operand(n))
	}
	return 1 + fixed
}
