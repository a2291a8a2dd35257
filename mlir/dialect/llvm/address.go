package llvm

// Address arithmetic: GEPs and casts. One that stays at the start of a slot is an alias of it. Any other GEP
// is rewired together with the GEPs and casts computed from it, each by its offset from the slot, so a chain
// may cross from one element to another as long as each access stays in one:
//
//	%p = llvm.getelementptr %s[0, 0]      // element 0
//	%q = llvm.getelementptr %p[1]         // element 1

import (
	"math"
	"slices"
	"strconv"

	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/mlir/ir"
	"github.com/sroa/sroa/remark"
)

type address struct {
	f       *dialect.Function
	isGEP   bool
	indices []int64
	tree    []derived
	spans   map[int64]*ir.Type // arrays of bytes, by length
}

// A derived address is a GEP or a cast at a constant offset from a slot.
type derived struct {
	op       ir.Op
	offset   int64
	accessed bool // whether anything but a derived address uses it
}

func gepModel(f *dialect.Function) dialect.Model {
	return (&address{f: f, isGEP: true, spans: map[int64]*ir.Type{}}).model()
}

func castModel(f *dialect.Function) dialect.Model { return (&address{f: f}).model() }

func (a *address) model() dialect.Model {
	return dialect.Model{Accessor: a, SafeAccess: a, Pointer: a, Removable: a}
}

const (
	dynamicIndex = math.MinInt32 // marks an operand in a GEP's rawConstantIndices
	maxOffset    = 1<<28 - 1     // the largest constant index that a GEP can hold
)

func (a *address) Offset(op ir.Op) (int64, bool) {
	if op.Result(0).Type().Kind != ir.Pointer {
		return 0, false
	}
	if !a.isGEP {
		return 0, true
	}
	t := elemType(a.f, op)
	if t == nil || !a.readIndices(op) {
		return 0, false
	}
	if !slices.ContainsFunc(a.indices, func(n int64) bool { return n != 0 }) {
		return 0, true
	}
	offset := int64(0)
	for i, index := range a.indices {
		m := a.f.Measure(t)
		switch {
		case !m.Sized || m.Stride > maxOffset:
			return 0, false
		case i == 0:
			offset += index * m.Stride
		case t.Kind == ir.Array:
			t = t.Elem
			offset += index * min(a.f.Measure(t).Stride, maxOffset+1)
		case t.Kind == ir.Struct && index >= 0 && index < int64(len(t.Fields)):
			t = t.Fields[index]
			offset += m.Bytes.Extent(int(index)).Offset
		case t.Kind == ir.Vector && a.f.Measure(t.Elem).Dense && a.f.Measure(t.Elem).Size == a.f.Measure(t.Elem).Stride:
			t = t.Elem
			offset += index * a.f.Measure(t).Stride
		default:
			return 0, false
		}
		if offset < -maxOffset || offset > maxOffset {
			return 0, false
		}
	}
	return offset, true
}

// readIndices sets a.indices to those of a GEP, if they are all constant.
func (a *address) readIndices(op ir.Op) bool {
	list := op.Attr("rawConstantIndices")
	a.indices = a.indices[:0]
	operand := 1
	for _, entry := range list.Entries() {
		index, ok := entry.Int()
		if (!ok || index == dynamicIndex) && operand < op.NumOperands() {
			index, ok = a.f.Constant(op.Operand(operand))
			operand++
		}
		if !ok || index < -maxOffset || index > maxOffset {
			return false
		}
		a.indices = append(a.indices, index)
	}
	return list.Valid() && operand == op.NumOperands()
}

// CanRemove agrees for an address that is the same as its operand.
func (a *address) CanRemove(use dialect.Use, results []ir.Value) ([]ir.Value, bool) {
	view, ok := a.f.View(use)
	return append(results, view), ok
}

func (a *address) Remove(use dialect.Use) { use.Op.Erase() }

// isAlias reports whether op yields the whole slot. A GEP such as [0, 0] yields its first element.
func (a *address) isAlias(op ir.Op) bool {
	offset, ok := a.Offset(op)
	return ok && offset == 0 && (!a.isGEP || len(a.indices) <= 1)
}

// derive sets a.tree to root and the addresses computed from it, each before its users.
func (a *address) derive(root ir.Op) bool {
	offset, ok := a.Offset(root)
	a.tree = append(a.tree[:0], derived{op: root, offset: offset})
	for i := 0; ok && i < len(a.tree); i++ {
		for use := range a.tree[i].op.Result(0).Uses() {
			if step, ok := a.step(use.Op(), use.Index()); ok {
				a.tree = append(a.tree, derived{op: use.Op(), offset: a.tree[i].offset + step})
			} else {
				a.tree[i].accessed = true
			}
		}
	}
	return ok
}

// step returns the constant offset that op adds to its operand, if it is a GEP or a cast.
func (a *address) step(op ir.Op, operand int) (int64, bool) {
	if user, ok := a.f.Model(op).Pointer.(*address); ok && operand == 0 {
		return user.Offset(op)
	}
	return 0, false
}

func (a *address) CanRewire(use dialect.Use, s dialect.Destructurable, plan *dialect.Plan) remark.Cause {
	m, ok := bytesOf(a.f, s)
	switch {
	case !ok || use.Operand != 0:
		return remark.MixedTypes
	case a.isAlias(use.Op):
		plan.Alias(use.Op.Result(0))
		return remark.None
	case !a.isGEP:
		return remark.AddressUsed
	case m.Size > maxOffset:
		return remark.TooCostly
	case !a.derive(use.Op):
		return remark.RuntimeIndex
	}
	for _, d := range a.tree {
		if !d.accessed {
			continue
		}
		index, rest, ok := m.Bytes.Locate(d.offset, 1)
		if !ok {
			return remark.MixedTypes
		}
		plan.Use(index)
		plan.Within(dialect.Slot{Ptr: d.op.Result(0), Elem: a.span(rest.Size)})
	}
	return remark.None
}

func (a *address) span(size int64) *ir.Type {
	t := a.spans[size]
	if t == nil {
		t = a.f.Types.Must("!llvm.array<" + strconv.FormatInt(size, 10) + " x i8>")
		a.spans[size] = t
	}
	return t
}

// StaysWithin agrees to any constant offset, because CanRewire has already set terms for its result.
func (a *address) StaysWithin(use dialect.Use, _ dialect.Slot, _ *dialect.Plan) remark.Cause {
	if _, ok := a.step(use.Op, use.Operand); !ok {
		return remark.RuntimeIndex
	}
	return remark.None
}

func (a *address) Rewire(use dialect.Use, s dialect.Destructurable, subslots *dialect.Subslots) {
	if a.isAlias(use.Op) {
		use.Op.Erase()
		return
	}
	a.derive(use.Op)
	for _, d := range slices.Backward(a.tree) {
		if result := d.op.Result(0); d.accessed {
			index, rest, _ := a.f.Measure(s.Elem).Bytes.Locate(d.offset, 1)
			base := inSpace(a.f, d.op, subslots.At(index).Ptr, result.Type())
			result.ReplaceWith(advance(a.f, d.op, base, rest.Offset))
		}
		d.op.Erase()
	}
}

// inSpace returns ptr as a pointer of type t, which differs if the slot was reached through an addrspacecast.
func inSpace(f *dialect.Function, before ir.Op, ptr ir.Value, t *ir.Type) ir.Value {
	if ptr.Type().Is(t) {
		return ptr
	}
	return builder{f, before}.cast("addrspacecast", ptr, t)
}

// advance returns the address that lies offset bytes after ptr.
func advance(f *dialect.Function, before ir.Op, ptr ir.Value, offset int64) ir.Value {
	if offset == 0 {
		return ptr
	}
	return builder{f, before}.gep(ptr, strconv.FormatInt(offset, 10), f.Types.Int(8))
}
