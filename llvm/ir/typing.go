package ir

// The rules of typing that a reader applies as it goes, so that passes can trust their input
// without a run of the whole verifier. A Verifier that is used for them is used for nothing else.

// InstrFault returns the rule of typing that i breaks, or "". Its operands may be placeholders,
// so it is not for calls, debug records or instructions that handle exceptions.
func (v *Verifier) InstrFault(i Instr) string {
	v.m, v.err = i.b.m, nil
	v.checkInstr(i)
	return v.message()
}

// ExprFault returns the rule of typing that a constant cast, getelementptr or binary
// expression breaks, or "".
func (v *Verifier) ExprFault(c *Constant) string {
	v.m, v.err = c.Type.m, nil
	switch {
	case c.Op.IsCast():
		v.need(castFits(c.Op, c.Operands[0].Type(), c.Type), "the cast is not valid for these types")
	case c.Op.IsBinary():
		v.checkBinary(c.Op, c.Type, c.Operands[0].Type(), c.Operands[1].Type())
	case c.Op == OpGEP:
		v.need(len(c.Operands) == 1 || c.ElemType.IsSized(), "the element type must have a size")
		v.checkGEP(c.Type, c.ElemType, len(c.Operands), func(n int) Value { return c.Operands[n] })
	}
	return v.message()
}

func (v *Verifier) message() string {
	if v.err == nil {
		return ""
	}
	return v.err.Msg
}

// MemberAt returns the type that the indices of an extractvalue or insertvalue lead to, or nil.
func (t *Type) MemberAt(path []uint32) *Type { return memberAt(t, path) }
