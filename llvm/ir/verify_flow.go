package ir

import "github.com/sroa/sroa/internal/scratch"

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
	v.flow.Build(f)
	v.countEntries()
	for block := range f.Blocks() {
		v.checkPhis(block)
		v.checkEdges(block)
		if v.flow.Reachable(block) {
			v.checkDominance(block)
		}
	}
}

func (v *Verifier) checkBlocks(f *Func) {
	v.position.Clear()
	v.pads.Clear()
	n := int32(0)
	for block := range f.Blocks() {
		v.position.Set(block.id, n)
		v.instr = block.Last()
		v.need(v.instr.Op().IsTerminator(), "a block must end in a terminator")
		top := true
		for v.instr = range block.Instrs() {
			n++
			v.position.Set(v.instr.id, n)
			op := v.instr.Op()
			v.need(top || op != OpPhi, "phis must come first in their block")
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
			if !v.need(int(x.id) < len(i.b.nodes) && (x.Kind() == KindArg || v.position.Has(x.id)), "an operand is not in the function") {
				return false
			}
			v.need(!x.Type().IsVoid(), "an operand has no value")
		case v.debug.enabled || !i.Op().IsDebug():
			v.reach(x)
		}
	}
	return !v.broken()
}

// A phiEntry is what a phi says of one predecessor.
type phiEntry struct {
	value ID
	count int32
}

func (v *Verifier) checkPhis(block Block) {
	if block.First().Op() != OpPhi {
		return
	}
	preds := v.flow.Graph.Preds(v.flow.Number(block))
	v.edges.Clear()
	for _, pred := range preds {
		id := v.flow.Block(pred).id
		v.edges.Set(id, v.edges.Get(id)+1)
	}
	for v.instr = range block.Phis() {
		v.need(v.instr.NumIncoming() == len(preds), "a phi needs one value for each edge into its block")
		v.incoming.Clear()
		for n := range v.instr.NumIncoming() {
			x, from := v.instr.Incoming(n)
			seen := v.incoming.Get(from.id)
			v.need(seen.count < v.edges.Get(from.id), "a phi has a value for an edge that does not exist")
			v.need(seen.count == 0 || seen.value == x.id, "a phi has two values for one predecessor")
			v.incoming.Set(from.id, phiEntry{x.id, seen.count + 1})
		}
	}
}

// checkEdges checks where the terminator of a block leads.
func (v *Verifier) checkEdges(block Block) {
	v.instr = block.Last()
	op, targets := v.instr.Op(), v.flow.Graph.Succs(v.flow.Number(block))
	unwinds := op == OpInvoke || op == OpCleanupRet || op == OpCatchSwitch && v.instr.Has(HasUnwind)
	for n, target := range targets {
		v.need(target != 0, "nothing may branch to the entry block")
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

func (v *Verifier) countEntries() {
	g, dom := &v.flow.Graph, &v.flow.Dom
	v.entries = scratch.Zeroed(v.entries, g.Len())
	for _, from := range dom.Preorder() {
		for _, to := range g.Succs(from) {
			if !dom.Dominates(to, from) {
				v.entries[to]++
			}
		}
	}
}

// checkDominance checks the uses in a reachable block. Debug records may name any value.
func (v *Verifier) checkDominance(block Block) {
	for i := range block.Instrs() {
		if i.Op().IsDebug() {
			continue
		}
		for n, x := range i.Operands() {
			def := x.Instr()
			if def.IsNil() || isWrapped(i, n) {
				continue
			}
			var ok bool
			switch {
			case i.Op() == OpPhi:
				from := Block{i.Operand(n + 1)}
				if def.Op() == OpInvoke && def.Block() == from {
					ok = normalTarget(def) == block
				} else {
					ok = v.available(def, from)
				}
				ok = ok || !v.flow.Reachable(from)
			case def.Block() == block:
				ok = v.position.Get(def.id) < v.position.Get(i.id)
			default:
				ok = v.available(def, block)
			}
			if !ok {
				v.instr = i
				v.need(false, "an operand does not dominate its use")
			}
		}
	}
}

// isWrapped reports whether operand n of i is a value passed as metadata, which is no real use.
func isWrapped(i Instr, n int) bool {
	return i.Op().IsCall() && n < len(i.ElemType().Params()) && i.ElemType().Params()[n].kind == MetadataType
}

// available reports whether def has its value at the end of a block. An invoke has one only along
// its normal edge.
func (v *Verifier) available(def Instr, block Block) bool {
	if def.Op() != OpInvoke {
		return v.flow.Dominates(def.Block(), block)
	}
	normal := normalTarget(def)
	return normal != def.Block() && v.entries[v.flow.Number(normal)] == 1 &&
		v.flow.Dominates(def.Block(), normal) && v.flow.Dominates(normal, block)
}

func normalTarget(invoke Instr) Block { return Block{invoke.Operand(invoke.NumOperands() - 3)} }
