package ir

const maxAlign = 1 << 32

func (v *Verifier) checkMemory(i Instr) {
	if i.Op() == OpFence {
		v.need(Acquire <= i.Ordering() && i.Ordering() <= SeqCst, "a fence must be acquire, release, acq_rel or seq_cst")
		return
	}
	if op := i.Op(); op == OpAlloca || op == OpGEP {
		if !v.need(i.node().elem != 0 && i.ElemType().IsSized(), "the element type must have a size") {
			return
		}
	} else {
		v.need(i.Pointer().Type().IsPointer(), "the address must be a pointer")
	}
	v.need(!i.HasAlign() || i.Align() <= maxAlign, "the alignment is above 2^32")
	switch order := i.Ordering(); i.Op() {
	case OpAlloca:
		v.need(i.Type().IsPointer() && i.Operand(0).Type().IsInt(), "an alloca takes an integer count and yields a pointer")
	case OpGEP:
		v.checkGEP(i.Type(), i.ElemType(), i.NumOperands(), i.Operand)
	case OpLoad:
		v.need(order != Release && order != AcqRel, "a load cannot release")
		v.checkAccess(i, i.Type())
	case OpStore:
		v.need(order != Acquire && order != AcqRel, "a store cannot acquire")
		v.checkAccess(i, i.Operand(0).Type())
	case OpCmpXchg:
		t, failure := i.Operand(1).Type(), i.FailureOrdering()
		v.need(t == i.Operand(2).Type() && (t.IsInt() || t.IsPointer()), "the values must be integers or pointers of one type")
		v.need(i.Type() == v.m.Struct(t, v.m.Int(1)), "the result must be the value and an i1")
		v.need(order >= Monotonic && failure >= Monotonic && failure != Release && failure != AcqRel, "the orderings are not valid for a cmpxchg")
		v.checkAccess(i, t)
	case OpAtomicRMW:
		t := i.Operand(1).Type()
		v.need(t == i.Type() && atomicOpFits(i.AtomicOp(), t), "the operation is not valid for this type")
		v.need(order >= Monotonic, "an atomicrmw must be at least monotonic")
		v.checkAccess(i, t)
	}
}

func (v *Verifier) checkAccess(i Instr, t *Type) {
	if !v.need(t.IsSized(), "the type accessed must have a size") || i.Ordering() == NotAtomic {
		return
	}
	s, bits := t.Scalar(), t.Bits()
	v.need(s.IsInt() || s.IsFloat() || s.IsPointer(), "an atomic access needs an integer, floating-point or pointer type")
	v.need(bits >= 8 && bits&(bits-1) == 0, "an atomic access needs a size in bytes that is a power of two")
}

func atomicOpFits(op AtomicOp, t *Type) bool {
	switch op {
	case AtomicXchg:
		return t.IsInt() || t.IsFloat() || t.IsPointer()
	case AtomicFAdd, AtomicFSub, AtomicFMax, AtomicFMin, AtomicFMaximum, AtomicFMinimum:
		return t.Scalar().IsFloat() && !t.scalable
	}
	return t.IsInt() && op < NumAtomicOps
}

// checkGEP checks a getelementptr, as an instruction or as a constant.
func (v *Verifier) checkGEP(result, elem *Type, operands int, operand func(int) Value) {
	base := operand(0).Type()
	v.need(base.Scalar().IsPointer() && base.Scalar() == result.Scalar(), "the base and the result must be pointers of one address space")
	v.need(elem.kind != StructType || !elem.IsScalable(), "a struct of scalable vectors cannot be indexed")
	vector := false
	for n := range operands {
		x := operand(n)
		t := x.Type()
		vector = vector || t.IsVector()
		v.need(!t.IsVector() || sameLanes(t, result), "vector operands must be as long as the result")
		v.need(n == 0 || t.Scalar().IsInt(), "an index must be an integer")
		if n < 2 {
			continue
		}
		field := uint64(0)
		if elem.kind == StructType {
			var ok bool
			field, ok = splatOf(x).Uint()
			v.need(ok && t.Scalar().n == 32 && !t.scalable, "an index into a struct must be an i32 constant")
		}
		if elem = elem.Member(field); !v.need(elem != nil, "the indices lead outside the type") {
			return
		}
	}
	v.need(vector == result.IsVector(), "the result is a vector only if an operand is")
}

// splatOf returns the value that every lane of a constant vector has, or else x.
func splatOf(x Value) Value {
	lane := x.Element(0)
	if lane.IsNil() {
		return x
	}
	for _, other := range x.Constant().Operands {
		if other != lane {
			return x
		}
	}
	return lane
}
