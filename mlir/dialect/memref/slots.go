package memref

import (
	"slices"

	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/mlir/ir"
	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/slot"
)

// For destructuring, the type of an alloca's slot is the memref; for promotion, it is the element.
type alloca struct{ f *dialect.Function }

func allocaModel(f *dialect.Function) dialect.Model { return dialect.Model{Allocator: alloca{f}} }

func (alloca) AppendSlots(slots []dialect.Slot, op ir.Op) []dialect.Slot {
	if v := op.Result(0); v.Type().Kind == ir.MemRef {
		return append(slots, dialect.Slot{Ptr: v, Elem: v.Type()})
	}
	return slots
}

func (a alloca) Subslot(op ir.Op, s dialect.Destructurable, index int) dialect.Allocation {
	t, attrs := s.Element(index), ""
	if alignment := op.Attr("alignment"); alignment.Valid() {
		attrs = " {alignment = " + alignment.Text + "}"
	}
	v := a.f.Emit(op, "memref.alloca()"+attrs+" : "+t.Text)
	return dialect.Allocation{Op: v.Def(), Slot: dialect.Slot{Ptr: v, Elem: t}}
}

func (alloca) Finish(op ir.Op, _ dialect.Destructurable, _ *dialect.Subslots) { op.Erase() }

func (alloca) PromotableSlot(op ir.Op) (dialect.Slot, bool) {
	t := op.Result(0).Type()
	n, static := dialect.Product(1, t.Shape...)
	return dialect.Slot{Ptr: op.Result(0), Elem: t.Elem}, t.Kind == ir.MemRef && static && n == 1
}

func (a alloca) Default(op ir.Op, s dialect.Slot) ir.Value {
	return a.f.Emit(op, "ub.poison : "+s.Elem.Text)
}

func (a alloca) Size(op ir.Op) (bytes int64, dynamic bool) {
	t := op.Result(0).Type()
	if t.Kind == ir.MemRef && a.f.Measure(t.Elem).Sized {
		if size, ok := dialect.Product(a.f.Measure(t.Elem).Stride, t.Shape...); ok {
			return size, false
		}
	}
	return -1, slices.Contains(t.Shape, ir.Dynamic)
}

// An access is a load or a store.
type access struct {
	f      *dialect.Function
	memref int // which operand it is: 0 in a load, 1 in a store
	affine bool
}

func accessModel(a access) func(*dialect.Function) dialect.Model {
	return func(f *dialect.Function) dialect.Model {
		a := &access{f, a.memref, a.affine}
		return dialect.Model{Accessor: a, Access: a}
	}
}

// index returns the row-major position of the element accessed in a memref of the given shape.
func (a *access) index(use dialect.Use, shape []int64) (int, remark.Cause) {
	if use.Operand != a.memref {
		return 0, remark.AddressStored
	}
	var few [8]int64
	indices := few[:0]
	for i := a.memref + 1; i < use.Op.NumOperands(); i++ {
		n, ok := a.f.Constant(use.Op.Operand(i))
		if !ok {
			return 0, remark.RuntimeIndex
		}
		indices = append(indices, n)
	}
	if a.affine {
		var ok bool
		if indices, ok = subscripts(use.Op, indices); !ok {
			return 0, remark.RuntimeIndex
		}
	}
	if len(indices) != len(shape) {
		return 0, remark.MixedTypes
	}
	position := int64(0)
	for i, n := range indices {
		if n < 0 || n >= shape[i] {
			return 0, remark.MixedTypes
		}
		position = position*shape[i] + n
	}
	return int(position), remark.None
}

func (a *access) CanRewire(use dialect.Use, s dialect.Destructurable, plan *dialect.Plan) remark.Cause {
	if s.Elem.Kind != ir.MemRef {
		return remark.MixedTypes
	}
	index, cause := a.index(use, s.Elem.Shape)
	plan.Use(index)
	return cause
}

func (a *access) Rewire(use dialect.Use, s dialect.Destructurable, subslots *dialect.Subslots) {
	index, _ := a.index(use, s.Elem.Shape)
	op, sub := use.Op, subslots.At(index)
	if a.memref == 0 {
		op.Result(0).ReplaceWith(a.f.Emit(op, op.Name()+" %[] : "+sub.Elem.Text, sub.Ptr))
	} else {
		a.f.Emit(op, op.Name()+" %, %[] : "+sub.Elem.Text, op.Operand(0), sub.Ptr)
	}
	op.Erase()
}

// CanPromote ignores the indices: with one element, any but zeros would be out of bounds.
func (a *access) CanPromote(use dialect.Use, _ dialect.Slot) (slot.Effect, remark.Cause) {
	switch {
	case use.Operand != a.memref:
		return 0, remark.AddressStored
	case a.memref == 0:
		return slot.Reads, remark.None
	}
	return slot.Writes, remark.None
}

func (a *access) Promote(use dialect.Use, _ dialect.Slot, current ir.Value) ir.Value {
	if a.memref == 0 {
		use.Op.Result(0).ReplaceWith(current)
		return current
	}
	return use.Op.Operand(0)
}

// A memref.cast changes what is known of the shape, never the elements or where they lie.
type cast struct{}

func castModel(*dialect.Function) dialect.Model {
	return dialect.Model{Accessor: cast{}, Pointer: cast{}, Removable: dialect.Discard{}}
}

func (cast) Offset(ir.Op) (int64, bool) { return 0, true }

func (cast) CanRewire(use dialect.Use, _ dialect.Destructurable, plan *dialect.Plan) remark.Cause {
	plan.Alias(use.Op.Result(0))
	return remark.None
}

func (cast) Rewire(use dialect.Use, _ dialect.Destructurable, _ *dialect.Subslots) { use.Op.Erase() }
