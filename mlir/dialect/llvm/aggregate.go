package llvm

// A load or store of a whole struct or array is split into one for each member, as C and C++ front ends pass small
// structs that way while reaching their fields through GEPs:
//
//	llvm.store %v, %s      =>      %x = llvm.extractvalue %v[0]
//	                               llvm.store %x, %s.0
//	                               ...

import (
	"strconv"

	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/mlir/ir"
	"github.com/sroa/sroa/remark"
)

// maxSplitLeaves bounds the accesses that one becomes, over all the layers of its type.
const maxSplitLeaves = 64

func (a *access) canSplit(op ir.Op, s dialect.Destructurable, plan *dialect.Plan) remark.Cause {
	t := a.valueType(op)
	m := a.f.Measure(t)
	switch {
	case op.Attr("volatile_").Valid():
		return remark.Volatile
	case t.Kind != ir.Struct && t.Kind != ir.Array, t.Is(s.Elem) && a.onlyWhole(s):
		return remark.MixedTypes
	case max(m.Leaves, m.Len()) > maxSplitLeaves || a.f.Measure(s.Elem).Size > maxOffset:
		return remark.TooCostly
	}
	for i := range m.Len() {
		if member := m.Bytes.Extent(i); member.Size > 0 {
			index, _, ok := a.f.Measure(s.Elem).Bytes.Locate(member.Offset, member.Size)
			if !ok {
				return remark.MixedTypes
			}
			plan.Use(index)
		}
	}
	return remark.None
}

// onlyWhole reports whether a slot is plainly loaded and stored only as its own type, so that promotion does better
// with it unsplit. It is asked for each access, so it gives up on a slot with many.
func (a *access) onlyWhole(s dialect.Destructurable) bool {
	seen := 0
	for use := range s.Ptr.Uses() {
		model := a.f.Model(use.Op())
		other, isAccess := model.Access.(*access)
		if seen++; seen > 32 || model.SafeAccess != nil && (!isAccess || !other.valueType(use.Op()).Is(s.Elem)) {
			return false
		}
	}
	return true
}

func (a *access) split(op ir.Op, s dialect.Destructurable, subslots *dialect.Subslots) {
	t := a.valueType(op)
	m := a.f.Measure(t)
	align, _ := op.Attr("alignment").Int()
	if align <= 0 {
		align = m.Align
	}
	var whole ir.Value
	if a.ptr == 0 {
		whole = a.f.Emit(op, "llvm.mlir.undef : "+t.Text)
	}
	for i := range m.Len() {
		member := m.Bytes.Extent(i)
		if member.Size == 0 {
			continue
		}
		index, rest, _ := a.f.Measure(s.Elem).Bytes.Locate(member.Offset, member.Size)
		ptr := advance(a.f, op, subslots.At(index).Ptr, rest.Offset)
		attrs, position := alignment(int64(layout.AlignAt(uint64(align), uint64(member.Offset)))), "["+strconv.Itoa(i)+"] : "+t.Text
		if a.ptr == 0 {
			v := a.f.Emit(op, "llvm.load %"+attrs+" : "+ptr.Type().Text+" -> "+m.Element(i).Text, ptr)
			whole = a.f.Emit(op, "llvm.insertvalue %, %"+position, v, whole)
		} else {
			v := a.f.Emit(op, "llvm.extractvalue %"+position, op.Operand(0))
			a.f.Emit(op, "llvm.store %, %"+attrs+" : "+m.Element(i).Text+", "+ptr.Type().Text, v, ptr)
		}
	}
	if a.ptr == 0 {
		op.Result(0).ReplaceWith(whole)
	}
	op.Erase()
}
