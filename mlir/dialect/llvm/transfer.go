package llvm

import (
	"strconv"
	"strings"

	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/mlir/ir"
	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/slot"
)

// A transfer is a memset, memcpy or memmove. Operand 0 is the destination, and operand 1 the byte or the
// source. The length is operand 2, or an attribute in the inline forms.
//
// The two ends of a memmove cannot overlap when one is a slot that does not escape and the other is not that
// slot, so it splits as a memcpy does.
type transfer struct {
	f      *dialect.Function
	fills  bool
	inline bool
	pieces []slot.Piece[ir.Value, *ir.Type]
}

func transferModel(fills, inline bool) func(*dialect.Function) dialect.Model {
	return func(f *dialect.Function) dialect.Model {
		t := &transfer{f: f, fills: fills, inline: inline}
		return dialect.Model{Accessor: t, SafeAccess: t, Access: t}
	}
}

// maxCopiedLeaves bounds the subslots that copying out of a nested aggregate can ask for, over all its layers.
const maxCopiedLeaves = 1024

// maxRepeatedType is the longest text of an array type that each piece of a copy repeats, to index its other end
// as mlir-opt does. With a longer one the offset is in bytes.
const maxRepeatedType = 256

// describe returns how the transfer uses the address that use names, and for how many bytes.
func (t *transfer) describe(use dialect.Use) (kind slot.Transfer, length int64, cause remark.Cause) {
	switch {
	case use.Operand == 0 && t.fills:
		kind = slot.Fill
	case use.Operand == 0:
		kind = slot.CopyIn
	case use.Operand == 1 && !t.fills:
		kind = slot.CopyOut
	default:
		return 0, 0, remark.AddressUsed
	}
	if volatile, _ := use.Op.Attr("isVolatile").Int(); volatile != 0 {
		return 0, 0, remark.Volatile
	}
	var constant bool
	if t.inline {
		length, constant = use.Op.Attr("len").Int()
	} else {
		length, constant = t.f.Constant(use.Op.Operand(2))
	}
	if !constant || length < 0 {
		return 0, 0, remark.RuntimeLength
	}
	return kind, length, remark.None
}

func (t *transfer) CanRewire(use dialect.Use, s dialect.Destructurable, plan *dialect.Plan) remark.Cause {
	kind, length, cause := t.describe(use)
	switch m, ok := bytesOf(t.f, s); {
	case cause != remark.None:
		return cause
	case !ok || kind != slot.Fill && plan.IsSlot(use.Op.Operand(1-use.Operand)):
		return remark.MixedTypes
	case m.Size > maxOffset || kind == slot.CopyOut && m.Leaves > maxCopiedLeaves:
		return remark.TooCostly
	default:
		return slot.PlanTransfer(plan, &m.Bytes, kind, length)
	}
}

func (t *transfer) Rewire(use dialect.Use, s dialect.Destructurable, subslots *dialect.Subslots) {
	op, b := use.Op, builder{t.f, use.Op}
	_, length, _ := t.describe(use)
	t.pieces = slot.AppendPieces(t.pieces[:0], &t.f.Measure(s.Elem).Bytes, subslots, length)
	for _, piece := range t.pieces {
		ends := [2]ir.Value{op.Operand(0), op.Operand(1)}
		switch other := &ends[1-use.Operand]; {
		case t.fills:
		case s.Elem.Kind == ir.Array && piece.Index >= 0 && len(s.Elem.Text) <= maxRepeatedType:
			*other = b.gep(*other, "0, "+strconv.Itoa(piece.Index), s.Elem)
		default:
			*other = advance(t.f, op, *other, piece.Offset)
		}
		ends[use.Operand] = piece.Ptr
		t.emitPiece(op, ends, piece.Extent)
	}
	t.dropLength(op)
	op.Erase()
}

// dropLength erases the constant that emitPiece made for a transfer which is about to go.
func (t *transfer) dropLength(op ir.Op) {
	if !t.inline && t.f.Built(op) {
		op.Operand(2).Def().Erase()
	}
}

// emitPiece emits a transfer like op, for a part of its bytes.
func (t *transfer) emitPiece(op ir.Op, ends [2]ir.Value, part slot.Extent) {
	properties, types := "isVolatile = false", ends[0].Type().Text+", "+ends[1].Type().Text
	if op.Attr("arg_attrs").Valid() {
		attrs := alignAttr(op, 0, part.Offset) + ", " + alignAttr(op, 1, part.Offset)
		if !t.inline {
			attrs += ", {}"
		}
		properties = "arg_attrs = [" + attrs + "], " + properties
	}
	name, length := `"`+op.Name()+`"`, strconv.FormatInt(part.Size, 10)
	if t.inline {
		if _, lengthType, typed := strings.Cut(op.Attr("len").Text, ":"); typed {
			length += " :" + lengthType
		}
		t.f.Emit(op, name+"(%, %) <{"+properties+", len = "+length+"}> : ("+types+") -> ()", ends[0], ends[1])
		return
	}
	lengthType := op.Operand(2).Type()
	t.f.Emit(op, name+"(%, %, %) <{"+properties+"}> : ("+types+", "+lengthType.Text+") -> ()",
		ends[0], ends[1], builder{t.f, op}.constant(length, lengthType))
}

// alignOf returns the alignment that a transfer promises for an operand. Without a promise it is 1.
func alignOf(op ir.Op, operand int) int64 {
	align, _ := op.Attr("arg_attrs").At(operand).Field("llvm.align").Int()
	return max(align, 1)
}

func alignAttr(op ir.Op, operand int, offset int64) string {
	align := layout.AlignAt(uint64(alignOf(op, operand)), uint64(offset))
	if align == 1 {
		return "{}"
	}
	return "{llvm.align = " + strconv.FormatUint(align, 10) + " : i64}"
}

func (t *transfer) StaysWithin(use dialect.Use, s dialect.Slot, _ *dialect.Plan) remark.Cause {
	_, length, cause := t.describe(use)
	if length > t.f.Measure(s.Elem).Size {
		return remark.MixedTypes
	}
	return cause
}

// CanPromote agrees to a transfer of the whole slot.
func (t *transfer) CanPromote(use dialect.Use, s dialect.Slot) (slot.Effect, remark.Cause) {
	kind, length, cause := t.describe(use)
	m := t.f.Measure(s.Elem)
	whole := length == m.Size || kind != slot.CopyOut && length == m.Stride // which differ for an f80
	switch {
	case cause != remark.None:
		return 0, cause
	case !m.Sized || !s.Elem.IsLLVM() || !whole || kind == slot.Fill && !t.canSplat(use.Op.Operand(1), s.Elem):
		return 0, remark.MixedTypes
	}
	effect := slot.Writes
	if kind == slot.CopyOut {
		effect = slot.Reads
	}
	if !m.Dense {
		effect |= slot.Raw
	}
	return effect, remark.None
}

func (t *transfer) canSplat(v ir.Value, elem *ir.Type) bool {
	if n, constant := t.f.Constant(v); constant && n == 0 {
		return true
	}
	return width(t.f, elem) > 0 && v.Type().Is(t.f.Types.Int(8))
}

// Promote makes a copy into a load or a store at its other end. That states the alignment promised, because a
// load or a store without one would claim that of its type.
func (t *transfer) Promote(use dialect.Use, s dialect.Slot, current ir.Value) ir.Value {
	op := use.Op
	t.dropLength(op)
	if t.fills {
		return builder{t.f, op}.splat(op.Operand(1), s.Elem)
	}
	other, align := op.Operand(1-use.Operand), alignment(alignOf(op, 1-use.Operand))
	if use.Operand == 0 {
		return t.f.Emit(op, "llvm.load %"+align+" : "+other.Type().Text+" -> "+s.Elem.Text, other)
	}
	t.f.Emit(op, "llvm.store %, %"+align+" : "+s.Elem.Text+", "+other.Type().Text, current, other)
	return current
}
