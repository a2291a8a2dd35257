package bitcode

import "github.com/sroa/sroa/llvm/ir"

func (w *drafter) draftBody() {
	f := w.d.f
	for _, a := range f.Attachments {
		w.attachments.add(tagRef, w.kindRef(a.Kind))
		w.node(&w.attachments, a.Node, fromZero)
	}
	if len(f.Attachments) > 0 {
		w.attachments.end(mdAttachment)
	}
	for block := range f.Blocks() {
		records := block.First() // the first that waits for an instruction to follow
		for i := range block.Instrs() {
			if i.Op().IsDebug() && !w.w.debugCalls {
				continue
			}
			code, defines := w.draftInstr(i), bit(w.numbers[i.ID()] != 0)
			w.out.add(tagEnd, code<<1|defines)
			w.next += uint32(defines)
			w.draftLoc(i.Loc())
			if i.HasAttachments() {
				w.draftAttachments(i)
			}
			w.numInstrs++
			for ; records != i; records = records.Next() {
				w.draftDebugRecord(records)
			}
			records = i.Next()
		}
		if !block.Last().Op().IsTerminator() {
			refuse("a block of @%s has no terminator", f.Name())
		}
	}
}

func (w *drafter) draftAttachments(i ir.Instr) {
	w.attachments.number(uint64(w.numInstrs))
	for kind, md := range i.Attachments() {
		w.attachments.add(tagRef, w.kindRef(kind))
		w.node(&w.attachments, md, fromZero)
	}
	w.attachments.end(mdAttachment)
}

func (w *drafter) typ(t *ir.Type) { w.out.add(tagRef, w.typeRef(t)) }

func (w *drafter) block(v ir.Value) { w.out.number(uint64(w.local(v))) }

// value adds an operand, counted back from the next result.
func (w *drafter) value(v ir.Value) {
	if v.IsLocal() {
		w.out.number(uint64(w.next - w.local(v)))
	} else {
		w.out.add(tagBack, w.valueRef(v))
	}
}

// typedValue adds an operand, and its type if it is defined later.
func (w *drafter) typedValue(v ir.Value) {
	if !v.IsLocal() {
		w.out.add(tagBack, w.valueRef(v))
		return
	}
	n := w.local(v)
	if w.out.number(uint64(w.next - n)); n >= w.next {
		w.typ(v.Type())
	}
}

func (w *drafter) absolute(out *tokens, v ir.Value) {
	if v.IsLocal() {
		out.add(tagLocal, uint64(w.local(v)))
	} else {
		out.add(tagRef, w.valueRef(v))
	}
}

// typedValues adds the operands of i from one on.
func (w *drafter) typedValues(i ir.Instr, from int) {
	for n := from; n < i.NumOperands(); n++ {
		w.typedValue(i.Operand(n))
	}
}

func (w *drafter) blocks(i ir.Instr, from, to int) {
	for n := from; n < to; n++ {
		w.block(i.Operand(n))
	}
}

// pair adds two operands of one type.
func (w *drafter) pair(x, y ir.Value) {
	w.typedValue(x)
	w.value(y)
}

func (w *drafter) flags(i ir.Instr) {
	if flags := i.Flags(); flags != 0 {
		if n := w.w.flagsCode(i.Op(), flags); n != 0 {
			w.out.number(n)
		}
	}
}

func (w *drafter) flag(i ir.Instr, flag ir.Flags) { w.out.number(bit(i.Has(flag))) }

// statedAlign leaves a missing alignment for the reader to fill in, as the text format does.
func statedAlign(i ir.Instr) uint64 {
	if !i.HasAlign() {
		return 0
	}
	return encodeAlign(i.Align())
}

func (w *drafter) align(i ir.Instr) { w.out.number(statedAlign(i)) }

func (w *drafter) atomic(i ir.Instr) {
	w.out.number(uint64(i.Ordering()))
	w.out.add(tagRef, uint64(w.nameRef(&w.w.syncScopes, i.SyncScope())))
}

// access ends a load or a store, and returns one of two codes.
func (w *drafter) access(i ir.Instr, plain, atomic uint64) uint64 {
	w.align(i)
	w.flag(i, ir.Volatile)
	if i.Ordering() == ir.NotAtomic {
		return plain
	}
	w.atomic(i)
	return atomic
}

// draftInstr adds the numbers of the record for i, and returns its code.
func (w *drafter) draftInstr(i ir.Instr) uint64 {
	out := &w.out
	switch op := i.Op(); op {
	case ir.OpAlloca:
		align := statedAlign(i)
		w.typ(i.ElemType())
		w.typ(i.Operand(0).Type())
		w.absolute(out, i.Operand(0))
		out.number(align&(1<<allocaAlignBits-1) | align>>allocaAlignBits<<allocaHighShift | allocaExplicitType |
			bit(i.Has(ir.InAlloca))*allocaInAlloca | bit(i.Has(ir.SwiftError))*allocaSwiftError)
		if space := i.Type().AddrSpace(); space != w.m.Layout().AllocaSpace() || space != 0 {
			out.number(uint64(space))
		}
		return funcAlloca
	case ir.OpLoad:
		w.typedValue(i.Operand(0))
		w.typ(i.Type())
		return w.access(i, funcLoad, funcLoadAtomic)
	case ir.OpStore:
		w.typedValue(i.Operand(1))
		w.typedValue(i.Operand(0))
		return w.access(i, funcStore, funcStoreAtomic)
	case ir.OpGEP:
		out.number(w.w.flagsCode(op, i.Flags()))
		w.typ(i.ElemType())
		w.typedValues(i, 0)
		return funcGEP
	case ir.OpCmpXchg:
		w.typedValue(i.Operand(0))
		w.pair(i.Operand(1), i.Operand(2))
		w.flag(i, ir.Volatile)
		w.atomic(i)
		out.number(uint64(i.FailureOrdering()))
		w.flag(i, ir.Weak)
		w.align(i)
		return funcCmpXchg
	case ir.OpAtomicRMW:
		w.typedValues(i, 0)
		out.number(uint64(i.AtomicOp()))
		w.flag(i, ir.Volatile)
		w.atomic(i)
		w.align(i)
		return funcAtomicRMW
	case ir.OpFence:
		w.atomic(i)
		return funcFence

	case ir.OpFNeg:
		w.typedValues(i, 0)
		out.number(0)
		w.flags(i)
		return funcUnary
	case ir.OpICmp, ir.OpFCmp:
		w.pair(i.Operand(0), i.Operand(1))
		out.number(uint64(i.Predicate()))
		w.flags(i)
		return funcCompare
	case ir.OpSelect:
		w.pair(i.Operand(1), i.Operand(2))
		w.typedValue(i.Operand(0))
		w.flags(i)
		return funcSelect
	case ir.OpFreeze:
		w.typedValues(i, 0)
		return funcFreeze
	case ir.OpPhi:
		w.typ(i.Type())
		for n := range i.NumIncoming() {
			v, from := i.Incoming(n)
			if v.IsLocal() {
				out.number(encodeSigned(int64(w.next) - int64(w.local(v))))
			} else {
				out.add(tagPhiBack, w.valueRef(v))
			}
			w.block(from.Value)
		}
		w.flags(i)
		return funcPhi
	case ir.OpExtractElement:
		w.typedValues(i, 0)
		return funcExtractElement
	case ir.OpInsertElement, ir.OpShuffleVector:
		w.pair(i.Operand(0), i.Operand(1))
		w.typedValues(i, 2)
		return funcInsertElement + bit(op == ir.OpShuffleVector)
	case ir.OpExtractValue, ir.OpInsertValue:
		w.typedValues(i, 0)
		for _, index := range i.Indices() {
			out.number(uint64(index))
		}
		return funcExtractValue + bit(op == ir.OpInsertValue)
	case ir.OpVAArg:
		w.typ(i.Operand(0).Type())
		w.value(i.Operand(0))
		w.typ(i.Type())
		return funcVAArg
	case ir.OpCall, ir.OpInvoke, ir.OpCallBr:
		return w.draftCall(i)
	default:
		switch {
		case op.IsBinary():
			w.pair(i.Operand(0), i.Operand(1))
			out.number(opCode(op))
			w.flags(i)
			return funcBinary
		case op.IsCast():
			w.typedValue(i.Operand(0))
			w.typ(i.Type())
			out.number(opCode(op))
			w.flags(i)
			return funcCast
		case op.IsDebug():
			return w.draftDebugCall(i)
		}
		return w.draftControl(i)
	}
}

// draftControl is draftInstr for an exception pad, or a terminator that is no call.
func (w *drafter) draftControl(i ir.Instr) uint64 {
	count := i.NumOperands()
	switch op := i.Op(); op {
	case ir.OpRet:
		w.typedValues(i, 0)
		return funcRet
	case ir.OpBr:
		if count == 1 {
			w.blocks(i, 0, 1)
		} else {
			w.blocks(i, 1, count)
			w.value(i.Operand(0))
		}
		return funcBr
	case ir.OpSwitch:
		w.typ(i.Operand(0).Type())
		w.value(i.Operand(0))
		w.blocks(i, 1, 2)
		for n := 2; n < count; n += 2 {
			w.absolute(&w.out, i.Operand(n))
			w.block(i.Operand(n + 1))
		}
		return funcSwitch
	case ir.OpIndirectBr:
		w.typ(i.Operand(0).Type())
		w.value(i.Operand(0))
		w.blocks(i, 1, count)
		return funcIndirectBr
	case ir.OpResume:
		w.typedValues(i, 0)
		return funcResume
	case ir.OpLandingPad:
		w.typ(i.Type())
		w.flag(i, ir.Cleanup)
		w.out.number(uint64(count))
		for _, clause := range i.Operands() {
			w.out.number(bit(clause.Type().Kind() == ir.ArrayType))
			w.typedValue(clause)
		}
		return funcLandingPad
	case ir.OpCleanupRet, ir.OpCatchRet:
		w.value(i.Operand(0))
		w.blocks(i, 1, count)
		return funcCleanupRet + bit(op == ir.OpCatchRet)
	case ir.OpCatchSwitch:
		w.value(i.Operand(0))
		w.out.number(uint64(count-1) - bit(i.Has(ir.HasUnwind)))
		w.blocks(i, 1, count)
		return funcCatchSwitch
	case ir.OpCatchPad, ir.OpCleanupPad:
		w.value(i.Operand(0))
		w.out.number(uint64(count - 1))
		w.typedValues(i, 1)
		return funcCatchPad + bit(op == ir.OpCleanupPad)
	}
	return funcUnreachable
}

func (w *drafter) draftCall(i ir.Instr) (code uint64) {
	out, targets, callee := &w.out, i.NumArgs(), i.NumOperands()-1
	for first, bundle := range i.Bundles() {
		out.add(tagRef, uint64(w.nameRef(&w.w.bundleTags, bundle.Tag)))
		for targets = first; targets < first+bundle.NumOperands; targets++ {
			if v := i.Operand(targets); v.Kind() == ir.KindMetadata {
				out.number(bundledMetadata)
				w.metadataValue(v, backFromValue)
			} else {
				w.typedValue(v)
			}
		}
		out.end(funcBundle)
	}
	out.add(tagRef, w.attrRef(i))
	word := uint64(i.Conv())<<callConvShift | callExplicitType
	switch i.Op() {
	case ir.OpCall:
		math := mathBits.encode(i.Flags())
		out.number(word | bit(i.Has(ir.Tail|ir.MustTail))*callTail | bit(i.Has(ir.MustTail))*callMustTail |
			bit(i.Has(ir.NoTail))*callNoTail | bit(math != 0)*callHasFlags)
		w.flags(i)
		code = funcCall
	case ir.OpInvoke:
		out.number(uint64(i.Conv()) | invokeExplicitType)
		w.blocks(i, targets, callee)
		code = funcInvoke
	default:
		out.number(word)
		w.blocks(i, targets, targets+1)
		out.number(uint64(callee - targets - 1))
		w.blocks(i, targets+1, callee)
		code = funcCallBr
	}
	w.typ(i.ElemType())
	w.typedValue(i.Operand(callee))
	params := i.ElemType().Params()
	for n := range i.NumArgs() {
		switch v := i.Operand(n); {
		case n >= len(params):
			w.typedValue(v)
		case params[n].Kind() == ir.LabelType:
			w.block(v)
		case params[n].Kind() == ir.MetadataType:
			w.metadataValue(v, backFromValue)
		default:
			w.value(v)
		}
	}
	return code
}
