package aggregate

// A port is the slot only if every value that can reach it is. Loops make that circular, so the
// tracer first supposes it of all that the address reaches, and then takes it back from each port
// that something else reaches too, and from what that port reaches.

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
)

type tracer struct {
	isSlot  scratch.Table[int32, bool]  // by output
	visits  scratch.Table[int32, visit] // by output
	reached []rvsdg.Output
	others  []rvsdg.Output
	steps   int // the users seen so far, over all the allocas of a function
}

// A visit is the last part of the slot that reached a port, and how many different ones have.
type visit struct {
	room  shape
	count int
}

// trace finds the outputs that are always the address of an alloca.
func (t *tracer) trace(address rvsdg.Output) {
	t.isSlot.Clear()
	t.visits.Clear()
	t.isSlot.Set(address.ID(), true)
	t.reached, t.others = append(t.reached[:0], address), t.others[:0]
	for k := 0; k < len(t.reached); k++ {
		for in := range t.reached[k].Users() {
			t.steps++
			// Past the end of its region, the address is that of an earlier execution of the alloca.
			if in.IsResult() && in.Region() == address.Region() {
				continue
			}
			for _, next := range forwards(in) {
				if !next.IsNil() && !t.isSlot.Has(next.ID()) {
					t.isSlot.Set(next.ID(), true)
					t.reached = append(t.reached, next)
				}
			}
		}
	}
	for _, o := range t.reached {
		if t.hasOtherSource(o) {
			t.reject(o)
		}
	}
	for k := 0; k < len(t.others); k++ {
		for in := range t.others[k].Users() {
			for _, next := range forwards(in) {
				t.reject(next)
			}
		}
	}
}

func (t *tracer) reject(o rvsdg.Output) {
	if t.isSlot.Get(o.ID()) {
		t.isSlot.Set(o.ID(), false)
		t.others = append(t.others, o)
	}
}

func (t *tracer) hasOtherSource(port rvsdg.Output) bool {
	other := func(in rvsdg.Input) bool {
		return !in.IsNil() && !in.Origin().IsNil() && !t.isSlot.Get(in.Origin().ID())
	}
	for result := range port.Results() {
		if other(result) {
			return true
		}
	}
	return other(port.Input())
}

// forwards returns the outputs, if any, that an input hands its address to unchanged. A result of a
// theta feeds both the next iteration and the output.
func forwards(in rvsdg.Input) [2]rvsdg.Output {
	if port := in.Port(); !port.IsNil() {
		return [2]rvsdg.Output{port, port.Argument()}
	}
	if offset, ok := offsetOf(in.Node()); ok && offset == 0 {
		return [2]rvsdg.Output{in.Node().Output(0)}
	}
	return [2]rvsdg.Output{}
}

// offsetOf returns the constant that a node adds to the address in its first input.
func offsetOf(n rvsdg.Node) (offset int64, ok bool) {
	switch i := n.Instr(); i.Op() {
	case ir.OpGEP:
		return analysis.Terms(i, nil)
	case ir.OpBitCast:
		return 0, i.Type().IsPointer()
	}
	return 0, false
}
