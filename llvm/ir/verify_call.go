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
		// Any value can be wrapped as metadata, and is held bare.
		v.need(i.Operand(n).Type() == param || param.kind == MetadataType, "an argument does not have the type in the signature")
		v.need(param.kind != LabelType, "a label cannot be an argument")
	}
	v.checkFuncAttrs(i.Attrs())
	v.checkResultAttrs(i.RetAttrs(), i.Type())
	for n := range args {
		v.checkParamAttrs(i.ArgAttrs(n), i.Operand(n).Type())
	}
	if i.Has(MustTail) {
		v.checkMustTail(i)
	}
	// LLVM rewrites calls of retired intrinsics before it verifies, whatever their signature.
	if g := i.Callee().Global(); g != nil && g.fn != nil && g.fn.Intrinsic() != NotIntrinsic && !v.broken() {
		v.need(g.ValueType == signature || g.fn.Intrinsic() == OtherIntrinsic, "an intrinsic must be called with its own signature")
		v.checkImmediates(i, g.fn)
		v.checkIntrinsicCall(i)
	}
}

func (v *Verifier) checkMustTail(i Instr) {
	v.need(i.Conv() == i.Func().Conv && i.ElemType().variadic == i.Func().ValueType.variadic, "a musttail call must have its caller's convention, and be variadic if that is")
	next := i.Next()
	for next.Op().IsDebug() || next.Op() == OpBitCast {
		next = next.Next()
	}
	v.need(next.Op() == OpRet, "a ret must follow a musttail call")
}

func (v *Verifier) checkImmediates(i Instr, callee *Func) {
	for n, set := range callee.ParamAttrs {
		if n >= i.NumArgs() || !set.Has("immarg") {
			continue
		}
		x := i.Operand(n)
		v.need(x.IsConstant() && x.Kind() != KindGlobal && !x.IsUndef() && !x.IsPoison(), "an immarg argument must be a number")
		if r := set.Get("range"); r != nil && len(r.Bounds) == 2 {
			low, _ := r.Bounds[0].Int()
			high, _ := r.Bounds[1].Int()
			k, ok := x.Int()
			v.need(!ok || uint64(k-low) < uint64(high-low), "an immarg argument is out of its range")
		}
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
