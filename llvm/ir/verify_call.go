package ir

func (v *Verifier) checkCall(i Instr) {
	if !v.need(i.node().elem != 0 && i.ElemType().kind == FuncType, "a call needs a signature") {
		return
	}
	signature, args, last := i.ElemType(), i.NumArgs(), i.NumOperands()-1
	params, targets := signature.Params(), args
	for _, bundle := range i.Bundles() {
		targets += bundle.NumOperands
	}
	fits := last == targets
	switch i.Op() {
	case OpInvoke:
		fits = last == targets+2
	case OpCallBr:
		fits = last > targets
	}
	if !v.need(fits, "the number of operands is wrong") ||
		!v.need(args == len(params) || args > len(params) && signature.variadic, "the number of arguments does not fit the signature") {
		return
	}
	v.needBlocks(i, targets, last, 1)
	v.need(i.Callee().Type().IsPointer(), "the callee must be a pointer")
	v.need(i.Type() == signature.Result(), "the result does not have the type in the signature")
	for n, param := range params {
		v.need(i.Operand(n).Type() == param, "an argument does not have the type in the signature")
	}
	if !v.broken() {
		v.checkIntrinsicCall(i)
	}
}

func (v *Verifier) checkIntrinsicCall(i Instr) {
	switch i.Intrinsic() {
	case Memcpy, MemcpyInline, Memmove, Memset, MemsetInline:
		v.need(i.Operand(3).Kind() == KindInt, "whether the access is volatile must be a constant")
	case LifetimeStart, LifetimeEnd:
		if i.NumArgs() == 2 {
			v.need(i.Operand(0).Kind() == KindInt, "the size in a lifetime marker must be a constant")
		} else {
			v.need(i.Operand(0).Op() == OpAlloca || i.Operand(0).IsPoison(), "a lifetime marker must name an alloca or poison")
		}
	}
}
