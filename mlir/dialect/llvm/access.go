package llvm

import (
	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/mlir/ir"
	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/slot"
)

// An access is a load or a store. An atomic one counts as any other, since no other thread can reach a slot
// whose address does not escape.
type access struct {
	f   *dialect.Function
	ptr int // which operand is the address: 0 in a load, 1 in a store
}

func accessModel(ptr int) func(*dialect.Function) dialect.Model {
	return func(f *dialect.Function) dialect.Model {
		a := &access{f, ptr}
		return dialect.Model{Accessor: a, SafeAccess: a, Access: a}
	}
}

// valueType returns the type loaded or stored.
func (a *access) valueType(op ir.Op) *ir.Type {
	if a.ptr == 0 {
		return op.Result(0).Type()
	}
	return op.Operand(0).Type()
}

// size returns the number of bytes accessed at the address that use names.
func (a *access) size(use dialect.Use) (int64, remark.Cause) {
	if use.Operand != a.ptr {
		return 0, remark.AddressStored
	}
	m := a.f.Measure(a.valueType(use.Op))
	if !m.Sized {
		return 0, remark.MixedTypes
	}
	return m.Size, remark.None
}

// CanRewire agrees to an access within the first element, which stays what it is even if volatile, and to that of
// a small aggregate whose members can be accessed one by one.
func (a *access) CanRewire(use dialect.Use, s dialect.Destructurable, plan *dialect.Plan) remark.Cause {
	size, cause := a.size(use)
	if cause != remark.None {
		return cause
	}
	m, ok := bytesOf(a.f, s)
	if !ok {
		return remark.MixedTypes
	}
	if index, _, ok := m.Bytes.Locate(0, size); ok {
		plan.Use(index)
		return remark.None
	}
	return a.canSplit(use.Op, s, plan)
}

func (a *access) Rewire(use dialect.Use, s dialect.Destructurable, subslots *dialect.Subslots) {
	size, _ := a.size(use)
	if index, _, ok := a.f.Measure(s.Elem).Bytes.Locate(0, size); ok {
		use.Op.Use(a.ptr).Set(inSpace(a.f, use.Op, subslots.At(index).Ptr, s.Ptr.Type()))
	} else {
		a.split(use.Op, s, subslots)
	}
}

func (a *access) StaysWithin(use dialect.Use, s dialect.Slot, _ *dialect.Plan) remark.Cause {
	size, cause := a.size(use)
	if size > a.f.Measure(s.Elem).Size {
		return remark.MixedTypes
	}
	return cause
}

func (a *access) CanPromote(use dialect.Use, s dialect.Slot) (slot.Effect, remark.Cause) {
	t := a.valueType(use.Op)
	switch {
	case use.Operand != a.ptr:
		return 0, remark.AddressStored
	case use.Op.Attr("volatile_").Valid():
		return 0, remark.Volatile
	case !t.Is(s.Elem) && !fits(a.f, t, s.Elem):
		return 0, remark.MixedTypes
	case a.ptr == 0:
		return slot.Reads, remark.None
	case !t.Is(s.Elem) && width(a.f, stored(a.f, t)) < width(a.f, s.Elem):
		return slot.Reads | slot.Writes, remark.None
	}
	return slot.Writes, remark.None
}

func (a *access) Promote(use dialect.Use, s dialect.Slot, current ir.Value) ir.Value {
	b := builder{a.f, use.Op}
	if a.ptr == 1 {
		return b.insert(current, use.Op.Operand(0), s.Elem)
	}
	use.Op.Result(0).ReplaceWith(b.extract(current, a.valueType(use.Op)))
	return current
}
