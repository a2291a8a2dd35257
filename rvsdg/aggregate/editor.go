package aggregate

import (
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
)

// An editor replaces one node by others, which take its place, its location and its states.
type editor struct {
	g *rvsdg.Graph
	f *ir.Func
	m *ir.Module

	old        rvsdg.Node
	at         rvsdg.Builder
	io, memory rvsdg.Output // the latest, or zero if the old node does not take them

	origins  []rvsdg.Output
	operands []ir.Value
}

func (e *editor) begin(old rvsdg.Node) {
	e.old, e.at, e.io, e.memory = old, old.Before(), rvsdg.Output{}, rvsdg.Output{}
	for in := range old.Inputs() {
		e.advance(in.Origin())
	}
}

// state returns where the editor keeps a state like o, or nil if o is none.
func (e *editor) state(o rvsdg.Output) *rvsdg.Output {
	switch {
	case o.ID() == 0:
	case o.Type() == rvsdg.IO:
		return &e.io
	case o.Type() == rvsdg.Memory:
		return &e.memory
	}
	return nil
}

func (e *editor) advance(o rvsdg.Output) {
	if state := e.state(o); state != nil {
		*state = o
	}
}

// replace removes the old node, whose value must have been diverted, and passes on the states.
func (e *editor) replace() {
	for o := range e.old.Outputs() {
		if state := e.state(o); state != nil {
			o.Divert(*state)
		}
	}
	e.old.Remove()
}

// here returns the origin of a value in the region of the old node.
func (e *editor) here(o rvsdg.Output) rvsdg.Output { return e.old.Region().Route(o) }

// standIns returns operands for an instruction whose node has the given origins. Only their types
// and any constants matter.
func (e *editor) standIns(origins []rvsdg.Output) []ir.Value {
	e.operands = e.operands[:0]
	for _, o := range origins {
		v := o.Const()
		if v.IsNil() {
			v = e.m.Poison(o.Type().LLVM)
		}
		e.operands = append(e.operands, v)
	}
	return e.operands
}

// operand returns the origin of an operand of the old node, with poison for one that is undefined.
func (e *editor) operand(k int) rvsdg.Output {
	if o := e.old.Input(k).Origin(); !o.IsNil() {
		return o
	}
	return e.g.Const(e.m.Poison(e.old.Instr().Operand(k).Type()))
}

// insert adds a node that takes those of the two states that are not zero.
func (e *editor) insert(i ir.Instr, origins []rvsdg.Output, io, memory rvsdg.Output) rvsdg.Node {
	e.origins = append(e.origins[:0], origins...)
	for _, state := range [...]rvsdg.Output{io, memory} {
		if !state.IsNil() {
			e.origins = append(e.origins, state)
		}
	}
	n := e.at.Instr(i, e.origins...)
	if len(e.origins) > len(origins) {
		for o := range n.Outputs() {
			e.advance(o)
		}
	}
	return n
}

// clone adds a node like the old one, with other operands.
func (e *editor) clone(origins ...rvsdg.Output) rvsdg.Node {
	return e.insert(e.f.Clone(e.old.Instr(), e.standIns(origins)...), origins, e.io, e.memory)
}

func (e *editor) newInstr(op ir.Op, t *ir.Type, origins []rvsdg.Output) ir.Instr {
	i := e.f.NewInstr(op, t, e.standIns(origins)...)
	i.SetLoc(e.old.Instr().Loc())
	return i
}

// compute adds an instruction without effects.
func (e *editor) compute(op ir.Op, t *ir.Type, origins ...rvsdg.Output) rvsdg.Output {
	return e.at.Instr(e.newInstr(op, t, origins), origins...).Output(0)
}

// access adds a load or a store, which keeps the metadata that holds for any part of the old access.
func (e *editor) access(op ir.Op, t *ir.Type, align uint64, origins ...rvsdg.Output) rvsdg.Node {
	i := e.newInstr(op, t, origins)
	i.SetAlign(align)
	for kind, md := range e.old.Instr().Attachments() {
		switch kind {
		case ir.MDAssignID:
			if op == ir.OpStore {
				i.SetAttachment(kind, md)
			}
		case ir.MDAliasScope, ir.MDNoAlias, ir.MDAccessGroup, ir.MDParallelLoopAccess:
			i.SetAttachment(kind, md)
		}
	}
	return e.insert(i, origins, rvsdg.Output{}, e.memory)
}

func (e *editor) load(t *ir.Type, ptr rvsdg.Output, align uint64) rvsdg.Output {
	return e.access(ir.OpLoad, t, align, ptr).Output(0)
}

func (e *editor) store(v, ptr rvsdg.Output, align uint64) {
	e.access(ir.OpStore, e.m.Void(), align, v, ptr)
}

func (e *editor) integer(t *ir.Type, n int64) rvsdg.Output { return e.g.Const(e.m.ConstInt(t, n)) }

// offset returns an address some bytes further into the same object.
func (e *editor) offset(ptr rvsdg.Output, bytes int64) rvsdg.Output {
	if bytes == 0 {
		return ptr
	}
	sum := e.compute(ir.OpGEP, ptr.Type().LLVM, ptr, e.integer(e.m.Int(64), bytes))
	sum.Node().Instr().SetElemType(e.m.Int(8))
	sum.Node().Instr().SetFlags(ir.InBounds)
	return sum
}
