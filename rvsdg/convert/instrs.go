package convert

import (
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
)

// prologue adds the parameters and the static allocas, which need no order among themselves.
func (b *builder) prologue() {
	for k := range b.f.NumArgs() {
		arg := b.f.Arg(k)
		b.values[arg.ID()] = b.region.AddArgument(rvsdg.Value(arg.Type()))
		b.values[arg.ID()].SetSource(arg)
	}
	b.flow.states[ioState] = b.region.AddArgument(rvsdg.IO)
	b.origins = append(b.origins[:0], b.region.AddArgument(rvsdg.Memory))
	for i := range b.f.Entry().Instrs() {
		if isStaticAlloca(i) {
			n := b.region.AtEnd().Instr(i, b.g.Const(i.Operand(0)))
			b.values[i.ID()], b.origins = n.Output(0), append(b.origins, n.Output(1))
		}
	}
	b.flow.states[memoryState] = b.region.AtEnd().Merge(b.origins...)
}

// isStaticAlloca takes an instruction of the entry block.
func isStaticAlloca(i ir.Instr) bool {
	return i.Op() == ir.OpAlloca && i.Operand(0).Kind() == ir.KindInt && !i.Has(ir.InAlloca)
}

func (b *builder) epilogue() {
	if !b.f.ValueType.Result().IsVoid() {
		b.region.AddResult(b.assigned(returnVar))
	}
	for _, state := range b.flow.states {
		b.region.AddResult(state)
	}
}

// block adds the instructions of a block, and returns the predicate of its branch if it has one.
func (b *builder) block(v int32) rvsdg.Output {
	block, empty, controlled := b.blocks[v], v != 0, false
	for i := range block.Instrs() {
		switch op := i.Op(); {
		case op == ir.OpPhi:
			b.values[i.ID()] = b.region.Route(b.values[i.ID()])
		case op.IsTerminator() || v == 0 && isStaticAlloca(i):
		default:
			b.instr(i)
			empty, controlled = false, controlled || mayControlConvergence(i)
		}
	}
	b.numberEdges(v)

	// An empty block is kept too: each edge into it would become an operand of the phis after it.
	// Nor may a convergent call end up in one block with a later llvm.experimental.convergence.loop.
	last := block.Last()
	marked := empty || controlled || !last.Loc().IsNil() || last.HasAttachments()
	switch op := last.Op(); {
	case op == ir.OpUnreachable:
		b.instr(last)
	case op == ir.OpRet:
		// The mark keeps a musttail call next to its return.
		if marked || len(b.frames) > 1 {
			b.instr(last)
		}
		if last.NumOperands() > 0 {
			b.assign(returnVar, b.use(last.Operand(0)))
		}
		b.jump(int32(len(b.vertices)))
	case op == ir.OpBr && last.NumOperands() == 1:
		if marked {
			b.instr(last)
		}
	default:
		b.alternatives = b.alternatives[:0]
		for succ := range block.Succs() {
			b.alternatives = append(b.alternatives, b.edgeTo(v, succ))
		}
		return b.region.AtEnd().Match(last, b.use(last.Operand(0)), b.alternatives...)
	}
	return rvsdg.Output{}
}

// mayControlConvergence reports whether i could make or take a convergence token.
func mayControlConvergence(i ir.Instr) bool {
	return i.Op() == ir.OpCall && (i.Type().Kind() == ir.TokenType || i.NumBundles() > 0)
}

func (b *builder) instr(i ir.Instr) {
	b.origins = b.origins[:0]
	if op := i.Op(); !op.IsTerminator() {
		for _, v := range i.Operands() {
			if op.IsDebug() { // which need not be dominated by what it names
				b.origins = append(b.origins, b.find(v))
			} else {
				b.origins = append(b.origins, b.use(v))
			}
		}
	}
	ordered := effects(i)
	for k, state := range b.flow.states {
		if ordered[k] {
			b.origins = append(b.origins, b.region.Route(state))
		}
	}
	n, next := b.region.AtEnd().Instr(i, b.origins...), 0
	if !i.Type().IsVoid() {
		b.values[i.ID()] = n.Output(0)
		next++
	}
	for k := range ordered {
		if ordered[k] {
			b.flow.states[k] = n.Output(next)
			next++
		}
	}
}

// effects returns which states order an instruction.
func effects(i ir.Instr) [2]bool {
	switch op := i.Op(); op {
	case ir.OpLoad, ir.OpStore:
		return [2]bool{ioState: i.Has(ir.Volatile) || i.Ordering() != ir.NotAtomic, memoryState: true}
	case ir.OpAlloca:
		return [2]bool{memoryState: true}
	case ir.OpCall:
		marker := i.Intrinsic() == ir.LifetimeStart || i.Intrinsic() == ir.LifetimeEnd
		return [2]bool{ioState: !marker, memoryState: true}
	case ir.OpFence, ir.OpCmpXchg, ir.OpAtomicRMW, ir.OpVAArg, ir.OpUnreachable:
		return [2]bool{true, true}
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem:
		divisor, known := i.Operand(1).Int()
		return [2]bool{ioState: !known || divisor == 0 || divisor == -1}
	default:
		return [2]bool{ioState: op.IsDebug() || op.IsTerminator()}
	}
}

// constant returns the origin of a constant or of metadata.
func (b *builder) constant(v ir.Value) rvsdg.Output {
	if b.globals == nil {
		return b.g.Const(v)
	}
	return constantIn(b.region, v, func(global *ir.Global) rvsdg.Output {
		context := b.frames[0].region.Route(b.globals[global])
		context.SetSource(global.Addr())
		return context
	})
}
