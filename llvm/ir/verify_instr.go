package ir

import "slices"

const many = 1 << 30

// operandCounts returns the least and the greatest number of operands of an opcode.
func operandCounts(op Op) (least, most int) {
	switch op {
	case OpUnreachable, OpFence:
		return 0, 0
	case OpRet:
		return 0, 1
	case OpPhi, OpLandingPad:
		return 0, many
	case OpResume, OpFNeg, OpFreeze, OpAlloca, OpLoad, OpVAArg, OpExtractValue, OpDbgLabel:
		return 1, 1
	case OpCleanupRet:
		return 1, 2
	case OpBr:
		return 1, 3
	case OpIndirectBr, OpGEP, OpCall, OpCatchPad, OpCleanupPad:
		return 1, many
	case OpSwitch, OpCallBr, OpCatchSwitch, OpDbgValue, OpDbgDeclare, OpDbgDeclareValue:
		return 2, many
	case OpCmpXchg, OpSelect, OpInsertElement, OpShuffleVector:
		return 3, 3
	case OpInvoke:
		return 3, many
	case OpDbgAssign:
		return dbgAssignLocations, many
	}
	if op.IsCast() {
		return 1, 1
	}
	return 2, 2
}

// checkInstr checks the types of an instruction's operands and result.
func (v *Verifier) checkInstr(i Instr) {
	op := i.Op()
	least, most := operandCounts(op)
	if !v.need(least <= i.NumOperands() && i.NumOperands() <= most, "the number of operands is wrong") {
		return
	}
	v.need(!i.Type().IsVoid() || !i.HasName(), "an instruction with no value cannot have a name")
	switch {
	case op.IsCall():
		v.checkCall(i)
	case op.IsPad(), op == OpResume, op == OpCatchRet, op == OpCleanupRet:
		v.checkUnwinding(i)
	case op.IsTerminator():
		v.checkTerminator(i)
	case op.IsBinary():
		v.checkBinary(op, i.Type(), i.Operand(0).Type(), i.Operand(1).Type())
	case op.IsCast():
		v.need(castFits(op, i.Operand(0).Type(), i.Type()), "the cast is not valid for these types")
	case op.IsDebug():
		v.checkRecord(i)
	case OpAlloca <= op && op <= OpAtomicRMW:
		v.checkMemory(i)
	case OpExtractElement <= op && op <= OpInsertValue:
		v.checkMember(i)
	default:
		v.checkOther(i)
	}
}

// isValue reports whether an instruction can have a result of type t.
func (t *Type) isValue() bool {
	return t.kind != VoidType && t.kind != LabelType && t.kind != MetadataType && t.kind != FuncType
}

func (t *Type) isBool() bool { return t.kind == IntType && t.n == 1 }

// sameLanes reports whether both types are scalars, or both vectors of one length.
func sameLanes(a, b *Type) bool {
	return a.IsVector() == b.IsVector() && (!a.IsVector() || a.n == b.n && a.scalable == b.scalable)
}

// needBlocks checks that the operands of i from first up to end, at a stride, are blocks.
func (v *Verifier) needBlocks(i Instr, first, end, stride int) {
	for n := first; n < end; n += stride {
		v.need(i.Operand(n).Kind() == KindBlock, "an operand must be a block")
	}
}

func (v *Verifier) checkTerminator(i Instr) {
	n := i.NumOperands()
	switch i.Op() {
	case OpRet:
		result := i.Func().ValueType.Result()
		v.need(n == 0 && result.IsVoid() || n == 1 && i.Operand(0).Type() == result, "the value does not have the function's result type")
	case OpBr:
		v.need(n == 1 || n == 3 && i.Operand(0).Type().isBool(), "the condition must be i1")
		v.needBlocks(i, n/2, n, 1)
	case OpIndirectBr:
		v.need(i.Operand(0).Type().IsPointer(), "the address must be a pointer")
		v.needBlocks(i, 1, n, 1)
	case OpSwitch:
		t := i.Operand(0).Type()
		v.need(t.IsInt() && n%2 == 0, "a switch needs an integer, and a target for each case")
		v.needBlocks(i, 1, n, 2)
		v.cases = v.cases[:0]
		for k := 2; k < n; k += 2 {
			v.need(i.Operand(k).Kind() == KindInt && i.Operand(k).Type() == t, "a case must be a constant of the type switched on")
			v.cases = append(v.cases, i.Operand(k).id)
		}
		slices.Sort(v.cases)
		v.need(len(slices.Compact(v.cases)) == n/2-1, "two cases have the same value")
	}
}

func (v *Verifier) checkUnwinding(i Instr) {
	v.need(!i.Func().Personality.IsNil(), "exception handling needs a personality function")
	n := i.NumOperands()
	inFunclet := func(parent Value) bool {
		return parent.Op() == OpCatchPad || parent.Op() == OpCleanupPad || parent.Kind() == KindZero && parent.Type().kind == TokenType
	}
	exception := func(t *Type) {
		if v.padType == nil {
			v.padType = t
		}
		v.need(t == v.padType && t.isValue(), "the landingpads and resumes of a function must have one type")
	}
	switch i.Op() {
	case OpLandingPad:
		exception(i.Type())
		v.need(n > 0 || i.Has(Cleanup), "a landingpad needs a clause or the word cleanup")
		for _, clause := range i.Operands() {
			v.need(clause.IsConstant() && (clause.Type().IsPointer() || clause.Type().kind == ArrayType), "a clause must be a constant pointer or array")
		}
	case OpResume:
		exception(i.Operand(0).Type())
	case OpCatchPad:
		v.need(i.Operand(0).Op() == OpCatchSwitch, "a catchpad must be within a catchswitch")
	case OpCleanupPad, OpCatchSwitch:
		v.need(inFunclet(i.Operand(0)), "the parent must be none, a catchpad or a cleanuppad")
	case OpCatchRet:
		v.need(i.Operand(0).Op() == OpCatchPad, "a catchret must leave a catchpad")
	case OpCleanupRet:
		v.need(i.Operand(0).Op() == OpCleanupPad, "a cleanupret must leave a cleanuppad")
	}
	if i.Op().IsTerminator() {
		v.needBlocks(i, 1, n, 1)
	}
}

func (v *Verifier) checkBinary(op Op, result, x, y *Type) {
	v.need(x == result && y == result, "the operands and the result must have one type")
	switch op {
	case OpFAdd, OpFSub, OpFMul, OpFDiv, OpFRem:
		v.need(result.Scalar().IsFloat(), "the operands must be floating-point")
	default:
		v.need(result.Scalar().IsInt(), "the operands must be integers")
	}
}

func castFits(op Op, from, to *Type) bool {
	a, b := from.Scalar(), to.Scalar()
	if op == OpBitCast {
		if a.IsPointer() || b.IsPointer() {
			single := func(t *Type) bool { return !t.IsVector() || t.n == 1 && !t.scalable }
			return a == b && (sameLanes(from, to) || single(from) && single(to))
		}
		plain := func(t *Type) bool { return AMXType <= t.kind && t.kind <= IntType }
		return from == to && from.kind == TargetType || plain(a) && plain(b) && from.Bits() == to.Bits() && from.scalable == to.scalable
	}
	if !sameLanes(from, to) {
		return false
	}
	switch op {
	case OpTrunc:
		return a.IsInt() && b.IsInt() && a.n > b.n
	case OpZExt, OpSExt:
		return a.IsInt() && b.IsInt() && a.n < b.n
	case OpFPToUI, OpFPToSI:
		return a.IsFloat() && b.IsInt()
	case OpUIToFP, OpSIToFP:
		return a.IsInt() && b.IsFloat()
	case OpFPTrunc:
		return a.IsFloat() && b.IsFloat() && a.Bits() > b.Bits()
	case OpFPExt:
		return a.IsFloat() && b.IsFloat() && a.Bits() < b.Bits()
	case OpPtrToInt:
		return a.IsPointer() && b.IsInt()
	case OpPtrToAddr:
		return a.IsPointer() && b.IsInt() && b.n == uint64(a.m.layout.Pointer(a.AddrSpace()).IndexBits)
	case OpIntToPtr:
		return a.IsInt() && b.IsPointer()
	}
	return a.IsPointer() && b.IsPointer() && a != b
}

func (v *Verifier) checkOther(i Instr) {
	t := i.Type()
	v.need(t.isValue(), "the result has a type that no value has")
	switch i.Op() {
	case OpFNeg:
		v.need(i.Operand(0).Type() == t && t.Scalar().IsFloat(), "the operand must be floating-point, of the result's type")
	case OpFreeze:
		v.need(i.Operand(0).Type() == t, "the operand and the result must have one type")
	case OpICmp, OpFCmp:
		x, p := i.Operand(0).Type(), i.Predicate()
		v.need(x == i.Operand(1).Type(), "the operands must have one type")
		v.need(t.Scalar().isBool() && sameLanes(t, x), "the result must have an i1 for each lane")
		if x = x.Scalar(); i.Op() == OpICmp {
			v.need((x.IsInt() || x.IsPointer()) && IntEQ <= p && p <= IntSLE, "icmp needs integers or pointers, and an integer predicate")
		} else {
			v.need(x.IsFloat() && p <= FloatTrue, "fcmp needs floating-point operands and a floating-point predicate")
		}
	case OpPhi:
		v.need(t.kind != TokenType && i.NumOperands()%2 == 0, "a phi needs pairs of value and block, and cannot be a token")
		v.needBlocks(i, 1, i.NumOperands(), 2)
		for n := 0; n < i.NumOperands(); n += 2 {
			v.need(i.Operand(n).Type() == t, "an incoming value does not have the type of the phi")
		}
	case OpSelect:
		c := i.Operand(0).Type()
		v.need(c.isBool() || c.Scalar().isBool() && sameLanes(c, t), "the condition must be i1, or an i1 for each lane")
		v.need(i.Operand(1).Type() == t && i.Operand(2).Type() == t && t.kind != TokenType, "the choices and the result must have one type, other than token")
	case OpVAArg:
		v.need(i.Operand(0).Type().IsPointer(), "the argument list must be a pointer")
	}
}

func (v *Verifier) checkMember(i Instr) {
	t, whole := i.Type(), i.Operand(0).Type()
	switch i.Op() {
	case OpExtractElement:
		v.need(whole.IsVector() && whole.elem == t && i.Operand(1).Type().IsInt(), "the operands must be a vector of the result's type and an integer")
	case OpInsertElement:
		v.need(whole == t && t.IsVector() && t.elem == i.Operand(1).Type() && i.Operand(2).Type().IsInt(), "the operands must be a vector, a lane of it and an integer")
	case OpShuffleVector:
		if v.need(whole.IsVector() && whole == i.Operand(1).Type(), "the operands must be two vectors of one type") {
			v.checkShuffle(t, whole, i.Operand(2))
		}
	case OpExtractValue:
		v.need(whole.MemberAt(i.Indices()) == t, "the indices do not lead to a member of the result's type")
	case OpInsertValue:
		v.need(whole == t && whole.MemberAt(i.Indices()) == i.Operand(1).Type(), "the indices do not lead to a member of the value's type")
	}
}

func (v *Verifier) checkShuffle(result, source *Type, mask Value) {
	t := mask.Type()
	if !v.need(mask.IsConstant() && t.IsVector() && t.elem == v.m.Int(32) && t.scalable == source.scalable, "the mask must be a constant vector of i32") {
		return
	}
	v.need(sameLanes(result, t) && result.elem == source.elem, "the result must have a lane for each of the mask's")
	for _, lane := range mask.Constant().Operands {
		n, ok := lane.Uint()
		v.need(ok && n < 2*source.n || lane.IsUndef() || lane.IsPoison(), "the mask names a lane that does not exist")
	}
}

// MemberAt returns the type that the indices of an extractvalue or insertvalue lead to, or nil.
func (t *Type) MemberAt(path []uint32) *Type {
	if len(path) == 0 {
		return nil
	}
	for _, n := range path {
		if !t.IsAggregate() || uint64(n) >= t.Len() {
			return nil
		}
		t = t.Member(uint64(n))
	}
	return t
}
