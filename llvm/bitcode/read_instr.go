package bitcode

import (
	"github.com/sroa/sroa/llvm/ir"
)

// readRecord reads one record of a function block.
func (r *bodyReader) readRecord() {
	m := r.m
	r.operands = r.operands[:0]
	switch r.Code {
	case funcLocation:
		r.readLocation()
	case funcLocationAgain:
		r.last().SetLoc(r.loc)
	case funcDebugValue, funcDebugSimpleValue:
		r.readDebugRecord(ir.OpDbgValue)
	case funcDebugDeclare:
		r.readDebugRecord(ir.OpDbgDeclare)
	case funcDebugDeclareValue:
		r.readDebugRecord(ir.OpDbgDeclareValue)
	case funcDebugAssign:
		r.readDebugRecord(ir.OpDbgAssign)
	case funcDebugLabel:
		r.readDebugRecord(ir.OpDbgLabel)
	case funcBlockAddressUsers:

	case funcAlloca:
		r.readAlloca()
	case funcLoad, funcLoadAtomic:
		ptr := pointer(r.typedValue())
		r.readAccess(r.add(ir.OpLoad, r.valueType(r.next()), ptr), r.Code == funcLoadAtomic)
	case funcStore, funcStoreAtomic:
		ptr := pointer(r.typedValue())
		r.readAccess(r.add(ir.OpStore, r.void, r.typedValue(), ptr), r.Code == funcStoreAtomic)
	case funcGEP:
		flags, elem := gepBits.decode(r.next()), r.valueType(r.next())
		for r.push(r.typedValue()); r.left() > 0; {
			r.push(r.typedValue())
		}
		i := r.add(ir.OpGEP, resultType(ir.OpGEP, r.operands), r.operands...)
		i.SetElemType(elem)
		i.SetFlags(flags)
		r.check(i)
	case funcCmpXchg:
		ptr, expected := pointer(r.typedValue()), r.typedValue()
		i := r.add(ir.OpCmpXchg, m.Struct(expected.Type(), m.Int(1)), ptr, expected, r.value(expected.Type()))
		flags, success, scope := r.flag(ir.Volatile), r.ordering(), r.syncScope()
		i.SetAtomic(success, r.ordering(), scope)
		i.SetFlags(flags | r.flag(ir.Weak))
		i.SetAlign(decodeAlign(r.optional()))
		r.check(i)
	case funcAtomicRMW:
		ptr, v := pointer(r.typedValue()), r.typedValue()
		i := r.add(ir.OpAtomicRMW, v.Type(), ptr, v)
		i.SetAtomicOp(ir.AtomicOp(atMost(r.next(), uint64(ir.NumAtomicOps-1), "atomic operation")))
		i.SetFlags(r.flag(ir.Volatile))
		i.SetAtomic(r.ordering(), ir.NotAtomic, r.syncScope())
		i.SetAlign(decodeAlign(r.optional()))
		r.check(i)
	case funcFence:
		r.add(ir.OpFence, r.void).SetAtomic(r.ordering(), ir.NotAtomic, r.syncScope())

	case funcUnary:
		r.push(r.typedValue())
		r.next()
		r.check(r.addDerived(ir.OpFNeg))
	case funcBinary:
		x := r.typedValue()
		y, op := r.value(x.Type()), binaryOp(r.next(), x.Type())
		r.add(op, x.Type(), x, y).SetFlags(bitsOf(op).decode(r.optional()))
	case funcCast:
		v, t, op := r.typedValue(), r.valueType(r.next()), pick(casts, r.next(), "cast")
		r.check(r.add(op, t, v)).SetFlags(bitsOf(op).decode(r.optional()))
	case funcCompare:
		r.pushPair()
		predicate := r.next()
		i := r.addDerived(compareOp(predicate))
		i.SetPredicate(ir.Predicate(predicate))
		r.check(i)
	case funcSelect:
		r.pushPair()
		r.operands = append(r.operands[:0], r.typedValue(), r.operands[0], r.operands[1])
		r.check(r.addDerived(ir.OpSelect))
	case funcFreeze:
		v := r.typedValue()
		r.add(ir.OpFreeze, v.Type(), v)
	case funcPhi:
		t := r.valueType(r.next())
		for r.left() > 1 {
			r.push(r.absolute(r.nextValue()-uint32(decodeSigned(r.next())), t))
			r.push(r.block())
		}
		r.add(ir.OpPhi, t, r.operands...).SetFlags(mathBits.decode(r.optional()))
	case funcExtractElement:
		r.operands = append(r.operands, r.typedValue(), r.typedValue())
		r.check(r.addDerived(ir.OpExtractElement))
	case funcInsertElement:
		vector := r.typedValue()
		r.operands = append(r.operands, vector, r.value(vector.Type().Scalar()), r.typedValue())
		r.check(r.addDerived(ir.OpInsertElement))
	case funcShuffle:
		r.pushPair()
		r.push(r.typedValue())
		r.check(r.addDerived(ir.OpShuffleVector))
	case funcExtractValue:
		aggregate := r.typedValue()
		i := r.add(ir.OpExtractValue, r.readPath(aggregate.Type()), aggregate)
		i.SetIndices(r.indices...)
	case funcInsertValue:
		aggregate, v := r.typedValue(), r.typedValue()
		i := r.add(ir.OpInsertValue, aggregate.Type(), aggregate, typed(v, r.readPath(aggregate.Type())))
		i.SetIndices(r.indices...)
	case funcVAArg:
		list := r.value(r.valueType(r.next()))
		r.add(ir.OpVAArg, r.valueType(r.next()), list)

	case funcBundle:
		r.readBundle()
	case funcCall, funcInvoke, funcCallBr:
		r.readCall()
	default:
		r.readControl()
	}
}

func (r *bodyReader) push(v ir.Value) { r.operands = append(r.operands, v) }

// pushPair reads two operands of one type.
func (r *bodyReader) pushPair() {
	x := r.typedValue()
	r.operands = append(r.operands, x, r.value(x.Type()))
}

// addDerived adds an instruction whose type follows from its operands, and reads its flags.
func (r *bodyReader) addDerived(op ir.Op) ir.Instr {
	i := r.add(op, resultType(op, r.operands), r.operands...)
	i.SetFlags(bitsOf(op).decode(r.optional()))
	return i
}

// check applies the rules of typing that the form of the record does not ensure.
func (r *bodyReader) check(i ir.Instr) ir.Instr {
	if rule := r.rules.InstrFault(i); rule != "" {
		corrupt("%v: %s", i.Op(), rule)
	}
	return i
}

func flagIf(set bool, flag ir.Flags) ir.Flags { return flag * ir.Flags(bit(set)) }

func (r *bodyReader) flag(flag ir.Flags) ir.Flags { return flagIf(r.next() != 0, flag) }

func (r *bodyReader) ordering() ir.Ordering {
	n := r.next()
	if n == 0 || n > uint64(ir.SeqCst) {
		corrupt("there is no atomic ordering %d", n)
	}
	return ir.Ordering(n)
}

func (r *bodyReader) syncScope() string {
	n := r.next()
	if n < uint64(len(fixedScopes)) {
		return fixedScopes[n]
	}
	return pick(r.syncScopes, n, "synchronisation scope")
}

func (r *bodyReader) readAccess(i ir.Instr, atomic bool) {
	i.SetAlign(decodeAlign(r.next()))
	i.SetFlags(r.flag(ir.Volatile))
	if atomic {
		i.SetAtomic(r.ordering(), ir.NotAtomic, r.syncScope())
	}
}

func (r *bodyReader) readAlloca() {
	elem, countType := r.valueType(r.next()), r.valueType(r.next())
	count, packed, space := r.absolute(uint32(r.next()), countType), r.next(), r.allocaSpace
	if r.left() > 0 {
		space = addrSpace(r.next())
	}
	if !countType.IsInt() || !elem.IsSized() {
		corrupt("an alloca has no size")
	}
	i := r.add(ir.OpAlloca, r.m.Ptr(space), count)
	i.SetElemType(elem)
	i.SetAlign(decodeAlign(packed&(1<<allocaAlignBits-1) | packed>>allocaHighShift<<allocaAlignBits))
	i.SetFlags(flagIf(packed&allocaInAlloca != 0, ir.InAlloca) | flagIf(packed&allocaSwiftError != 0, ir.SwiftError))
}

// readPath reads the indices of a member of t, and returns its type.
func (r *bodyReader) readPath(t *ir.Type) *ir.Type {
	if r.left() == 0 {
		panic(errShortRecord)
	}
	r.indices = appendUint32s(r.indices[:0], r.rest())
	for _, n := range r.indices {
		if !t.IsAggregate() || uint64(n) >= t.Len() {
			corrupt("an aggregate has no member %d", n)
		}
		t = t.Member(uint64(n))
	}
	return t
}

// readControl reads a terminator that is no call, or an exception pad.
func (r *bodyReader) readControl() {
	m := r.m
	switch r.Code {
	case funcRet:
		result := r.f.ValueType.Result()
		if r.left() > 0 || result != r.void {
			r.push(typed(r.typedValue(), result))
		}
		r.add(ir.OpRet, r.void, r.operands...)
	case funcBr:
		if then := r.block(); r.left() == 0 {
			r.add(ir.OpBr, r.void, then)
		} else {
			otherwise := r.block()
			r.add(ir.OpBr, r.void, r.value(m.Int(1)), then, otherwise)
		}
	case funcSwitch:
		t := r.valueType(r.next())
		for r.operands = append(r.operands, r.value(t), r.block()); r.left() > 0; {
			r.operands = append(r.operands, r.absolute(uint32(r.next()), t), r.block())
		}
		r.check(r.add(ir.OpSwitch, r.void, r.operands...))
	case funcIndirectBr:
		r.push(pointer(r.value(r.valueType(r.next()))))
		r.pushBlocks(uint64(r.left()))
		r.add(ir.OpIndirectBr, r.void, r.operands...)
	case funcUnreachable:
		r.add(ir.OpUnreachable, r.void)
	case funcResume:
		r.add(ir.OpResume, r.void, r.typedValue())
	case funcLandingPad:
		t, flags := r.valueType(r.next()), r.flag(ir.Cleanup)
		for range r.next() {
			r.next() // catch or filter, which the type says too
			r.push(r.typedValue())
		}
		r.add(ir.OpLandingPad, t, r.operands...).SetFlags(flags)
	case funcCleanupRet:
		r.pushPad()
		r.pushBlocks(bit(r.left() > 0))
		r.add(ir.OpCleanupRet, r.void, r.operands...)
	case funcCatchRet:
		r.pushPad()
		r.pushBlocks(1)
		r.add(ir.OpCatchRet, r.void, r.operands...)
	case funcCatchSwitch:
		token := r.pushPad()
		r.pushBlocks(r.next())
		unwinds := r.left() > 0
		r.pushBlocks(bit(unwinds))
		r.add(ir.OpCatchSwitch, token, r.operands...).SetFlags(flagIf(unwinds, ir.HasUnwind))
	case funcCatchPad, funcCleanupPad:
		op, token := ir.OpCatchPad, r.pushPad()
		if r.Code == funcCleanupPad {
			op = ir.OpCleanupPad
		}
		for range r.next() {
			r.push(r.typedValue())
		}
		r.add(op, token, r.operands...)
	default:
		corrupt("unknown instruction record %d", r.Code)
	}
}

// pushPad reads the pad that an instruction is within, and returns its type.
func (r *bodyReader) pushPad() *ir.Type {
	token := r.m.Primitive(ir.TokenType)
	r.push(r.value(token))
	return token
}

func (r *bodyReader) pushBlocks(n uint64) {
	for range n {
		r.push(r.block())
	}
}

// readBundle reads an operand bundle of the call that follows.
func (r *bodyReader) readBundle() {
	tag, before := pick(r.bundleTags, r.next(), "bundle tag"), len(r.bundled)
	for r.left() > 0 {
		if r.Ops[r.at] == bundledMetadata {
			r.next()
			r.bundled = append(r.bundled, r.argument(r.m.Primitive(ir.MetadataType)))
		} else {
			r.bundled = append(r.bundled, r.typedValue())
		}
	}
	r.call.Bundles = append(r.call.Bundles, ir.Bundle{Tag: tag, NumOperands: len(r.bundled) - before})
}

func (r *bodyReader) argument(t *ir.Type) ir.Value {
	switch t.Kind() {
	case ir.LabelType:
		return r.block()
	case ir.MetadataType:
		return r.metadataValue(uint64(r.nextValue() - uint32(r.next())))
	}
	return r.value(t)
}

func (r *bodyReader) readCall() {
	op, attrs, word := ir.OpCall, r.attrList(r.next()), r.next()
	conv := word >> callConvShift
	var flags ir.Flags
	switch r.Code {
	case funcCall:
		switch {
		case word&callNoTail != 0:
			flags = ir.NoTail
		case word&callMustTail != 0:
			flags = ir.MustTail
		case word&callTail != 0:
			flags = ir.Tail
		}
		if word&callHasFlags != 0 {
			flags |= mathBits.decode(r.next())
		}
	case funcInvoke:
		op, conv = ir.OpInvoke, word
		r.pushBlocks(2)
	case funcCallBr:
		op = ir.OpCallBr
		r.pushBlocks(1)
		r.pushBlocks(r.next())
	}
	// The targets come first in the record, and between the bundles and the callee in the instruction.
	r.bundled, r.operands = append(r.bundled, r.operands...), r.operands[:0]
	signature, callee := r.signature(r.next()), pointer(r.typedValue())
	if r.m.Dialect.DebugCalls && len(r.bundled) == 0 {
		for i := range r.debugs {
			if callee == r.debugs[i] {
				r.readDebugCall(&debugForms[i])
				return
			}
		}
	}
	for _, t := range signature.Params() {
		r.push(r.argument(t))
	}
	for signature.IsVariadic() && r.left() > 0 {
		r.push(r.typedValue())
	}
	call := &r.call
	call.Signature, call.NumArgs, call.Conv = signature, len(r.operands), uint32(conv&maxConv)
	call.Attrs, call.RetAttrs, call.ArgAttrs = attrs.spread(call.NumArgs, call.ArgAttrs[:0])
	r.operands = append(append(r.operands, r.bundled...), callee)
	i := r.add(op, signature.Result(), r.operands...)
	i.SetCallInfo(call)
	i.SetFlags(flags)
	r.bundled, call.Bundles = r.bundled[:0], call.Bundles[:0]
}
