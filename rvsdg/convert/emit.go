package convert

// The new body is made from the parts of the old one. Instructions and phis keep their identity, and
// a block takes the name and place of the one that its first instruction came from.

import (
	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
)

type emitter struct {
	old      []ir.ID // the instructions that the function had
	targets  scratch.Table[int32, bool]
	operands []ir.Value
}

// output is what becomes of a block.
type output struct {
	into     ir.Block // for a block that is bypassed, that of the branch
	edges    int32    // how many edges of into stand for its jump
	bypassed bool     // an empty target of a branch, which goes where it would jump
	joined   bool     // its code goes on in the next block, without a jump
}

func (r *recovery) emit() {
	order := r.dom.ReversePostorder()
	for _, b := range order {
		r.chooseBlock(b)
		r.bypassArms(b)
	}
	r.old = r.old[:0]
	for i := range r.f.Instrs() {
		r.old = append(r.old, i.ID())
		i.Detach()
	}

	for _, p := range r.phis {
		r.blocks[p.block].into.Append(p.instr)
	}
	for _, b := range order {
		r.emitBlock(&r.blocks[b])
	}
	for _, p := range r.phis {
		r.fillPhi(p)
	}

	for _, id := range r.old {
		if i := r.f.Instr(id); i.Block().IsNil() {
			i.Erase()
		}
	}
	for block := range r.f.Blocks() {
		if !r.reused.Has(block.ID()) {
			block.Erase()
		}
	}
}

func (r *recovery) nodesOf(b *block) []rvsdg.Node { return r.nodes[b.firstNode:][:b.numNodes] }

func (r *recovery) chooseBlock(k int32) {
	b, preds := &r.blocks[k], r.graph.Preds(k)
	if b.bypassed {
		return
	}
	b.edges = 1
	if len(preds) == 1 {
		if from := &r.blocks[preds[0]]; from.next == k && (from.mark.IsNil() || from.mark == b.mark) && !from.bypassed {
			b.into, from.joined = from.into, true
			return
		}
	}
	if k == 0 {
		b.into = r.f.Entry()
	} else if b.into = r.origin(b); b.into.IsNil() {
		b.into = r.f.NewDetachedBlock()
		b.into.InsertAfter(r.blocks[r.dom.Idom(k)].into)
	}
	r.reused.Set(b.into.ID(), true)
}

// origin returns an unused block of the old body that held some of b, or the zero Block.
func (r *recovery) origin(b *block) ir.Block {
	unused := func(i ir.Instr) bool { return !i.IsNil() && !i.Block().IsNil() && !r.reused.Has(i.Block().ID()) }
	for _, n := range r.nodesOf(b) {
		if unused(n.Instr()) {
			return n.Instr().Block()
		}
	}
	last := b.mark
	if match := b.decider(); match.Kind() == rvsdg.Match {
		last = match.Instr()
	}
	if unused(last) {
		return last.Block()
	}
	return ir.Block{}
}

// decider returns the node that makes the predicate of b's branch, or the zero Node.
func (b *block) decider() rvsdg.Node {
	if b.numArms == 0 {
		return rvsdg.Node{}
	}
	return b.branch.Predicate().Origin().Node()
}

// bypassArms drops the empty targets of a branch, though only one of those that jump to the same
// block: a phi there could not tell them apart.
func (r *recovery) bypassArms(k int32) {
	b := &r.blocks[k]
	r.targets.Clear()
	for n := range b.numArms {
		if arm := &r.blocks[b.firstArm+n]; arm.numNodes == 0 && arm.mark.IsNil() && arm.next != cfg.None && !r.targets.Has(arm.next) {
			r.targets.Set(arm.next, true)
			arm.bypassed, arm.into = true, b.into
		}
	}
}

// target returns where one more edge of b's branch goes for an alternative.
func (r *recovery) target(b *block, alternative int32) ir.Value {
	arm := &r.blocks[b.firstArm+alternative]
	if arm.bypassed {
		arm.edges++
		arm = &r.blocks[arm.next]
	}
	return arm.into.Value
}

func (r *recovery) emitBlock(b *block) {
	for _, n := range r.nodesOf(b) {
		i := n.Instr()
		for k, was := range i.Operands() {
			if v := r.valueOf(n.Input(k).Origin()); v.id != was.ID() {
				i.SetOperand(k, r.resolve(v, was.Type()))
			}
		}
		b.into.Append(i)
	}
	switch result := r.f.ValueType.Result(); {
	case b.bypassed || b.joined:
	case b.next != cfg.None:
		r.terminate(b, b.mark, ir.OpBr, r.blocks[b.next].into.Value)
	case b.numArms > 0:
		r.emitBranch(b)
	case b.returns && result.IsVoid():
		r.terminate(b, b.mark, ir.OpRet)
	case b.returns:
		r.terminate(b, b.mark, ir.OpRet, r.resolve(b.operand, result))
	}
}

// terminate ends b with an instruction that is like a model, if that has the same opcode.
func (r *recovery) terminate(b *block, model ir.Instr, op ir.Op, operands ...ir.Value) {
	if model.Op() == op {
		b.into.Append(r.f.Clone(model, operands...))
	} else {
		b.into.Append(r.f.NewInstr(op, r.f.Module().Void(), operands...))
	}
}

func (r *recovery) emitBranch(b *block) {
	m, decider := r.f.Module(), b.decider()
	if decider.Kind() == rvsdg.Match {
		model, alternatives := decider.Instr(), decider.Alternatives()
		r.operands = r.operands[:0]
		for k, v := range model.Operands() {
			if k == 0 {
				v = r.resolve(b.operand, v.Type())
			} else if !v.AsBlock().IsNil() {
				v, alternatives = r.target(b, alternatives[0]), alternatives[1:]
			}
			r.operands = append(r.operands, v)
		}
		r.terminate(b, model, model.Op(), r.operands...)
		return
	}
	// What is left is an auxiliary predicate that is not constant on the edges that reach it.
	i32 := m.Int(32)
	r.operands = append(r.operands[:0], r.resolve(b.operand, i32), r.target(b, 0))
	for k := int32(1); k < b.numArms; k++ {
		value := int64(k)
		if decider.Kind() == rvsdg.Test && k == 1 {
			value = int64(decider.Tested())
		} else if decider.Kind() == rvsdg.Test {
			break
		}
		r.operands = append(r.operands, m.ConstInt(i32, value), r.target(b, k))
	}
	r.terminate(b, ir.Instr{}, ir.OpSwitch, r.operands...)
}

func (r *recovery) fillPhi(p phi) {
	p.instr.Truncate(0)
	for n, k := range r.graph.Preds(p.block) {
		from := &r.blocks[k]
		for range from.edges {
			p.instr.AddIncoming(r.resolve(r.incoming[p.incoming+n], p.instr.Type()), from.into)
		}
	}
}
