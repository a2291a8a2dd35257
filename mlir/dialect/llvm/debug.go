package llvm

// A debug variable follows its slot: it is declared in fragments when the slot is split, and given each value
// in turn when it is promoted.

import (
	"fmt"
	"strings"

	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/mlir/ir"
	"github.com/sroa/sroa/remark"
)

const debugFormat = "$attr@varInfo $attr@locationExpr? = % : $type=0 $dict"

type declare struct {
	f     *dialect.Function
	sizes map[string]int64 // the bits that a debug type states, by its alias, as its text may be long
}

func declareModel(f *dialect.Function) dialect.Model {
	d := declare{f, map[string]int64{}}
	return dialect.Model{Accessor: d, Observer: d, Removable: dialect.Discard{}}
}

// Variable returns the #llvm.di_local_variable that is declared to live at ptr, if there is one. If only a part
// of it does, offset is where that begins, in bytes; otherwise it is -1.
func Variable(ptr ir.Value) (variable ir.Attr, offset int64) {
	for use := range ptr.Uses() {
		if op := use.Op(); op.Name() == "llvm.intr.dbg.declare" {
			if bits, _, ok := fragment(firstOperation(op)); ok {
				return op.Attr("varInfo"), bits / 8
			}
			return op.Attr("varInfo"), -1
		}
	}
	return ir.Attr{}, -1
}

// typeBits returns the size of a debug type, looking through typedefs and qualifiers, or 0 if it is unknown.
func (d declare) typeBits(t ir.Attr) int64 {
	for range 64 {
		bits, known := d.sizes[t.Written]
		if !known {
			bits, _ = t.Field("sizeInBits").Int()
			d.sizes[t.Written] = bits
		}
		if bits > 0 || !strings.HasPrefix(t.Text, "#llvm.di_derived_type") {
			return bits
		}
		t = t.Field("baseType")
	}
	return 0
}

// firstOperation returns the start of a declaration's expression, unless that is empty.
func firstOperation(op ir.Op) ir.Attr { return op.Attr("locationExpr").At(0).At(0) }

// covered returns the bits of its variable that a declaration covers. It fails if the declaration's expression
// says anything else.
func (d declare) covered(op ir.Op) (offset, size int64, ok bool) {
	if first := firstOperation(op); first.Valid() {
		return fragment(first)
	}
	size = d.typeBits(op.Attr("varInfo").Field("type"))
	return 0, size, size > 0
}

func fragment(operation ir.Attr) (offset, size int64, ok bool) {
	numbers, _ := operation.AppendInts(nil)
	if !strings.HasPrefix(operation.Text, "DW_OP_LLVM_fragment") || len(numbers) != 2 {
		return 0, 0, false
	}
	return numbers[0], numbers[1], true
}

func (d declare) CanRewire(use dialect.Use, s dialect.Destructurable, plan *dialect.Plan) remark.Cause {
	plan.Repeat()
	if _, _, ok := d.covered(use.Op); !ok || !d.f.Measure(s.Elem).Sized {
		return remark.UnknownUser
	}
	return remark.None
}

func (d declare) Rewire(use dialect.Use, s dialect.Destructurable, subslots *dialect.Subslots) {
	offset, size, _ := d.covered(use.Op)
	for index, sub := range subslots.All() {
		extent := d.f.Measure(s.Elem).Bytes.Extent(index)
		expression := use.Op.Attr("locationExpr").Written
		switch bits := min(8*extent.Size, size-8*extent.Offset); {
		case index < 0 || bits <= 0:
			continue
		case bits < size:
			expression = fmt.Sprintf("#llvm.di_expression<[DW_OP_LLVM_fragment(%d, %d)]>", offset+8*extent.Offset, bits)
		}
		d.emit("declare", use.Op, expression, sub.Ptr, use.Op)
	}
	use.Op.Erase()
}

func (d declare) emit(name string, origin ir.Op, expression string, v ir.Value, next ir.Op) {
	variable := origin.Attr("varInfo").Written
	if variable == "" || !next.Valid() {
		return
	}
	if origin.Attr("locationExpr").Text == "#llvm.di_expression<>" && expression == origin.Attr("locationExpr").Written {
		expression = "" // the default, which the generic form spells out
	}
	d.f.Build(next, origin, "llvm.intr.dbg."+name+" "+strings.TrimSpace(variable+" "+expression)+" = % : "+v.Type().Text, v)
}

// observe gives the variable a value. An expression that computes on the slot's address has no meaning for
// the value, so then the variable is lost; one that first loads a pointer from the slot means the same.
func (d declare) observe(op ir.Op, v ir.Value, next ir.Op) {
	expression := op.Attr("locationExpr")
	first, second := expression.At(0).At(0).Text, expression.At(0).At(1).Text
	if first == "" || strings.HasPrefix(first, "DW_OP_LLVM_fragment") || first == "DW_OP_deref" && second == "" {
		d.emit("value", op, expression.Written, v, next)
	}
}

func (d declare) AfterOp(op ir.Op, v ir.Value, at ir.Op) { d.observe(op, v, at.Next()) }

func (d declare) AtEntry(op ir.Op, v ir.Value, block int) {
	next := d.f.Block(block).First()
	if next.Valid() && next.Name() == "llvm.landingpad" { // which must come first
		next = next.Next()
	}
	d.observe(op, v, next)
}

// A dbg.value of a slot's address stays, with no location: erasing it would let the variable's previous value
// live on.
type debugValue struct{ f *dialect.Function }

func debugValueModel(f *dialect.Function) dialect.Model {
	return dialect.Model{Removable: debugValue{f}}
}

func (debugValue) CanRemove(use dialect.Use, results []ir.Value) ([]ir.Value, bool) {
	return results, use.Op.NumOperands() == 1
}

func (d debugValue) Remove(use dialect.Use) {
	use.Op.Use(0).Set(d.f.Emit(use.Op, "llvm.mlir.undef : "+use.Op.Operand(0).Type().Text))
}
