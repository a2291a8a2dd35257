package llvm

import (
	"strconv"

	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/mlir/ir"
)

type alloca struct{ f *dialect.Function }

func allocaModel(f *dialect.Function) dialect.Model { return dialect.Model{Allocator: alloca{f}} }

// elemType returns the attribute elem_type of an alloca or a GEP, or nil if it is not a type.
func elemType(f *dialect.Function, op ir.Op) *ir.Type {
	t, _ := f.Types.Parse(op.Attr("elem_type").Text)
	return t
}

// bytesOf returns the layout of a slot, unless it is no struct or array.
func bytesOf(f *dialect.Function, s dialect.Destructurable) (*dialect.Measure, bool) {
	m := f.Measure(s.Elem)
	return m, m.Sized
}

func (a alloca) AppendSlots(slots []dialect.Slot, op ir.Op) []dialect.Slot {
	t := elemType(a.f, op)
	if t == nil || t.Kind != ir.Struct && t.Kind != ir.Array {
		return slots
	}
	if count, _ := a.f.Constant(op.Operand(0)); count != 1 {
		return slots
	}
	return append(slots, dialect.Slot{Ptr: op.Result(0), Elem: t})
}

// Subslot keeps the alignment that the element had in the aggregate, which its accesses may rely on.
func (a alloca) Subslot(op ir.Op, s dialect.Destructurable, index int) dialect.Allocation {
	whole, t := a.f.Measure(s.Elem), s.Element(index)
	stated, _ := op.Attr("alignment").Int()
	align := int64(layout.AlignAt(uint64(max(stated, whole.Align)), uint64(whole.Bytes.Extent(index).Offset)))
	attrs := ""
	if natural := a.f.Measure(t).Align; stated > 0 || align > natural {
		attrs = alignment(max(align, natural))
	}
	count := op.Operand(0)
	v := a.f.Emit(op, "llvm.alloca % x "+t.Text+attrs+" : ("+count.Type().Text+") -> "+op.Result(0).Type().Text, count)
	return dialect.Allocation{Op: v.Def(), Slot: dialect.Slot{Ptr: v, Elem: t}}
}

func alignment(n int64) string { return " {alignment = " + strconv.FormatInt(n, 10) + " : i64}" }

func (alloca) Finish(op ir.Op, _ dialect.Destructurable, _ *dialect.Subslots) { op.Erase() }

// PromotableSlot ignores the count, since promotable accesses touch only the first element. As in mlir-opt,
// an alloca outside an entry block, which grows the stack each time it runs, is left alone.
func (a alloca) PromotableSlot(op ir.Op) (dialect.Slot, bool) {
	t := elemType(a.f, op)
	return dialect.Slot{Ptr: op.Result(0), Elem: t}, t != nil && op.Block().IsEntry()
}

func (a alloca) Default(op ir.Op, s dialect.Slot) ir.Value {
	return a.f.Emit(op, "llvm.mlir.undef : "+s.Elem.Text)
}

func (a alloca) Size(op ir.Op) (bytes int64, dynamic bool) {
	count, constant := a.f.Constant(op.Operand(0))
	if t := elemType(a.f, op); constant && t != nil && a.f.Measure(t).Sized {
		if size, ok := dialect.Product(a.f.Measure(t).Stride, count); ok {
			return size, !op.Block().IsEntry()
		}
	}
	return -1, !constant || !op.Block().IsEntry()
}

func markerModel(*dialect.Function) dialect.Model { return dialect.Model{Removable: dialect.Discard{}} }
