package ir

// checkBody goes over f three times, as each round relies on the one before: the shape of blocks,
// each instruction by itself, and what needs the control-flow graph.
func (v *Verifier) checkBody(f *Func) {
	v.checkBlocks(f)
	if v.broken() {
		return
	}
	v.padType = nil
	v.debug.enter(f)
	for v.instr = range f.Instrs() {
		if v.checkOperands(v.instr) {
			v.checkInstr(v.instr)
		}
		if v.broken() {
			return
		}
		v.checkLoc(v.instr)
		v.checkAttachments(v.instr)
	}
	if !v.checkSSA(f) {
		v.flow.Build(f)
	}
	for block := range f.Blocks() {
		v.checkEdges(block)
	}
}

func (v *Verifier) checkBlocks(f *Func) {
	v.placed.Clear()
	v.pads.Clear()
	for block := range f.Blocks() {
		v.placed.Set(block.id, struct{}{})
		v.instr = block.Last()
		v.need(v.instr.Op().IsTerminator(), "a block must end in a terminator")
		top := true
		for v.instr = range block.Instrs() {
			v.placed.Set(v.instr.id, struct{}{})
			op := v.instr.Op()
			v.need(top || !op.IsPad(), "an exception pad must come first in its block, after any phis")
			v.need(!op.IsTerminator() || v.instr == block.Last(), "a terminator must be last in its block")
			top = top && op == OpPhi
			if op.IsPad() {
				v.need(block != f.Entry(), "the entry block cannot have an exception pad")
				v.pads.Set(block.id, v.instr.id)
			}
		}
	}
}

// checkOperands reports whether every operand of i is a value that the function may use.
func (v *Verifier) checkOperands(i Instr) bool {
	for _, x := range i.Operands() {
		switch {
		case x.IsNil():
			return v.need(false, "an operand is missing")
		case x.IsLocal():
			if !v.need(int(x.id) < len(i.b.nodes) && (x.Kind() == KindArg || v.placed.Has(x.id)), "an operand is not in the function") {
				return false
			}
			v.need(!x.Type().IsVoid(), "an operand has no value")
		case v.debug.enabled || !i.Op().IsDebug():
			v.reach(x)
		}
	}
	return !v.broken()
}

// checkEdges checks where the terminator of a block leads.
func (v *Verifier) checkEdges(block Block) {
	v.instr = block.Last()
	op, targets := v.instr.Op(), v.flow.Graph.Succs(v.flow.Number(block))
	unwinds := op == OpInvoke || op == OpCleanupRet || op == OpCatchSwitch && v.instr.Has(HasUnwind)
	for n, target := range targets {
		pad := v.padOf(v.flow.Block(target))
		switch {
		case unwinds && n == len(targets)-1:
			v.need(pad.Op().IsPad() && pad.Op() != OpCatchPad, "an unwind edge must lead to a landingpad, cleanuppad or catchswitch")
			v.need(op == OpInvoke || pad.Op() != OpLandingPad, "only an invoke may unwind to a landingpad")
		case op == OpCatchSwitch:
			v.need(pad.Op() == OpCatchPad && pad.Operand(0) == v.instr.Value, "a handler must begin with a catchpad of its catchswitch")
		default:
			v.need(!pad.Op().IsPad(), "only an unwind edge may lead to an exception pad")
		}
	}
}

// padOf returns the pad of a block, or the zero Instr.
func (v *Verifier) padOf(block Block) Instr { return block.b.instr(v.pads.Get(block.id)) }
