// Package debuginfo works out what a debug record says of the bytes of a stack slot, so that it
// can be said again of the slot's pieces and of the values that replace them.
package debuginfo

import (
	"slices"

	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
)

// The DWARF operations that are understood.
const (
	opDeref       = 0x06
	opConstu      = 0x10
	opMinus       = 0x1c
	opPlus        = 0x22
	opPlusUconst  = 0x23
	opShr         = 0x25
	opStackValue  = 0x9f
	opFragment    = 0x1000
	opExtractSext = 0x1006
	opExtractZext = 0x1007
)

// Describing every variable at every store, or in every piece, can take a number of records that is
// quadratic in the input. Past MaxRecords for one slot, a store or a record may only become FewRecords.
const (
	MaxRecords = 1 << 16
	FewRecords = 16
)

// Abandon gives up on a record of a slot that is about to be erased. A declaration goes, and any other
// record is left to become poison, which ends the location that its variable had.
func Abandon(record ir.Instr) {
	if record.Op() == ir.OpDbgDeclare {
		record.Erase()
	}
}

// A Place says which bytes, counted from some address, hold a variable or a fragment of it.
type Place struct {
	Offset int64

	record   ir.Instr
	fragment bitRange // empty for the whole variable
	// The bytes may hold a pointer to the variable, to which the operations in rest apply.
	indirect bool
	rest     []uint64
	// The variable may be a bit field, read by the operation extract.
	extract uint64
	field   bitRange
}

type bitRange struct{ offset, size uint64 }

// Locate interprets a debug record whose given operand is an address. It fails if the record
// describes the address itself, or computes something that is not understood.
func Locate(record ir.Instr, operand int) (p Place, ok bool) {
	p.record = record
	if record.Has(ir.ArgList) && operand >= record.FirstDebugLocation() {
		return p, false
	}
	ops := p.takeFragment(record.DebugExpression().Node().Ops)
	switch record.Op() {
	case ir.OpDbgDeclare:
	case ir.OpDbgValue:
		if ops, ok = cutLastDeref(ops); !ok {
			return p, false
		}
	case ir.OpDbgAssign:
		_, _, expr := record.DebugAssignment()
		return p, operand < record.FirstDebugLocation() && len(p.takeOffset(expr.Node().Ops)) == 0
	default:
		return p, false
	}
	switch ops = p.takeOffset(ops); {
	case len(ops) == 0:
	case ops[0] == opDeref:
		p.indirect, p.rest = true, ops[1:]
	case len(ops) == 3 && (ops[0] == opExtractSext || ops[0] == opExtractZext):
		p.extract, p.field = ops[0], bitRange{ops[1], ops[2]}
	default:
		return p, false
	}
	return p, true
}

// lastOp returns the index of the last operation of an expression, or -1.
func lastOp(ops []uint64) int {
	last := -1
	for at := 0; at < len(ops); at += 1 + max(ir.ExpressionOperands(ops[at]), 0) {
		last = at
	}
	return last
}

func cutLastDeref(ops []uint64) ([]uint64, bool) {
	if last := lastOp(ops); last >= 0 && ops[last] == opDeref {
		return ops[:last], true
	}
	return nil, false
}

func (p *Place) takeFragment(ops []uint64) []uint64 {
	if last := lastOp(ops); last >= 0 && last+3 == len(ops) && ops[last] == opFragment {
		p.fragment = bitRange{ops[last+1], ops[last+2]}
		return ops[:last]
	}
	return ops
}

func (p *Place) takeOffset(ops []uint64) []uint64 {
	for {
		switch {
		case len(ops) >= 2 && ops[0] == opPlusUconst:
			p.Offset, ops = p.Offset+int64(ops[1]), ops[2:]
		case len(ops) >= 3 && ops[0] == opConstu && ops[2] == opPlus:
			p.Offset, ops = p.Offset+int64(ops[1]), ops[3:]
		case len(ops) >= 3 && ops[0] == opConstu && ops[2] == opMinus:
			p.Offset, ops = p.Offset-int64(ops[1]), ops[3:]
		default:
			return ops
		}
	}
}

// Measure returns the number of bits that p covers from its offset, in a slot of the given size.
func (p *Place) Measure(slot uint64) uint64 {
	switch {
	case p.indirect:
		return p.record.Module().Ptr(0).Bits()
	case p.extract != 0:
		return p.field.offset + p.field.size
	case p.fragment.size != 0:
		return p.fragment.size
	}
	// A typedef or a qualifier has the size of its base type.
	t := p.record.DebugVariable().Node().Ref("type")
	for n := 0; n < 64 && !t.IsNil(); n++ {
		node := t.Node()
		if size := node.Field("size"); size.Kind == ir.FieldInt && size.Int != 0 {
			return size.Int
		}
		if node.Kind != "DIDerivedType" {
			break
		}
		t = node.Ref("baseType")
	}
	return 8 * (slot - min(slot, uint64(max(p.Offset, 0))))
}

// Narrow returns the part of p, which covers the given bits, that lies in bytes [begin, end),
// counted from begin. Whole reports whether that is all of p.
func (p Place) Narrow(bits, begin, end uint64) (part Place, whole, ok bool) {
	from, to := 8*p.Offset+int64(p.field.offset), 8*p.Offset+int64(bits)
	lo, hi := max(from, 8*int64(begin)), min(to, 8*int64(end))
	whole = lo == from && hi == to
	if lo >= hi || !whole && (p.indirect || p.extract != 0) {
		return p, false, false
	}
	p.Offset = lo/8 - int64(begin)
	if p.extract != 0 {
		p.Offset, p.field.offset = 0, uint64(lo)-8*begin
	}
	if !whole {
		p.fragment = bitRange{p.fragment.offset + uint64(lo-from), uint64(hi - lo)}
	}
	return p, whole, true
}

func (p *Place) appendOffset(ops []uint64) []uint64 {
	if p.Offset != 0 {
		return append(ops, opPlusUconst, uint64(p.Offset))
	}
	return ops
}

func (p *Place) finish(ops []uint64) ir.Metadata {
	if p.fragment.size != 0 {
		ops = append(ops, opFragment, p.fragment.offset, p.fragment.size)
	}
	if old := p.record.DebugExpression(); slices.Equal(ops, old.Node().Ops) {
		return old
	}
	return p.record.Module().Expression(ops...)
}

// Fragment returns the expression that names the fragment of p and nothing more.
func (p *Place) Fragment() ir.Metadata { return p.finish(make([]uint64, 0, 3)) }

// Address returns the address expression of a #dbg_assign for p.
func (p *Place) Address() ir.Metadata { return p.record.Module().Expression(p.appendOffset(nil)...) }

// InMemory returns the expression with which a #dbg_declare or #dbg_value of the address describes p.
func (p *Place) InMemory(op ir.Op) ir.Metadata {
	ops := p.appendOffset(make([]uint64, 0, 8))
	switch {
	case p.indirect:
		ops = append(append(ops, opDeref), p.rest...)
	case p.extract != 0:
		ops = append(ops, p.extract, p.field.offset, p.field.size)
	}
	if op == ir.OpDbgValue {
		ops = append(ops, opDeref)
	}
	return p.finish(ops)
}

// InValue returns the expression with which a #dbg_value describes p, given a value of type t that
// holds the bytes from the address on.
func (p *Place) InValue(t *ir.Type) (expr ir.Metadata, ok bool) {
	l, size := t.Module().Layout(), t.StoreSize()
	ops := make([]uint64, 0, 8)
	switch {
	case p.indirect:
		return p.finish(append(append(ops, p.rest...), opDeref)), p.Offset == 0 && size == t.Module().Ptr(0).StoreSize()
	case p.Offset < 0:
		return expr, false
	case p.extract != 0:
		at := 8*uint64(p.Offset) + p.field.offset
		return p.finish(append(ops, p.extract, at, p.field.size)), !l.BigEndian() && at+p.field.size <= 8*size
	case p.Offset == 0 && !l.BigEndian():
		return p.finish(ops), true
	}
	bytes := layout.Bytes(p.Measure(size))
	if p.Offset == 0 && bytes >= size {
		return p.finish(ops), true
	}
	if uint64(p.Offset)+bytes > size || size > 8 || !t.IsInt() {
		return expr, false
	}
	if shift := l.Shift(size, uint64(p.Offset), bytes); shift != 0 {
		ops = append(ops, opConstu, shift, opShr, opStackValue)
	}
	return p.finish(ops), true
}
