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
	v.checkExpr(c)
	return v.message()
}

func (v *Verifier) message() string {
	if v.err == nil {
		return ""
	}
	return v.err.Msg
}
