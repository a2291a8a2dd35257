package analysis

import (
	"cmp"

	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
)

// chainLimit bounds walks from a pointer back to its object. Unreachable code can make them circular.
const chainLimit = 32

// IndexBits returns the width of address arithmetic on a pointer type.
func IndexBits(t *ir.Type) uint64 {
	return uint64(t.Module().Layout().IndexBits(t.Scalar().AddrSpace()))
}

// SignExtend reduces n to a signed number of the given width.
func SignExtend(n int64, width uint64) int64 {
	if width >= 64 {
		return n
	}
	return n << (64 - width) >> (64 - width)
}

// Terms takes apart the offset that a getelementptr adds. It returns the constant part, and calls
// variable, if that is not nil, with each other index and its scale. It fails on such an index if
// variable is nil, and on vectors of pointers and steps of unknown size.
func Terms(gep ir.Instr, variable func(index ir.Value, scale int64)) (offset int64, ok bool) {
	return terms(gep.Type(), gep.ElemType(), gep.NumOperands(), gep.Operand, variable)
}

func terms(result, t *ir.Type, operands int, operand func(int) ir.Value, variable func(ir.Value, int64)) (offset int64, ok bool) {
	if result.IsVector() {
		return 0, false
	}
	for n := 1; n < operands; n++ {
		index := operand(n)
		k, constant := index.Int()
		switch {
		case n == 1:
		case t.Kind() == ir.StructType:
			if k != 0 && (t.IsScalable() || t.Offset(uint64(k)) >= ir.MaxSize) {
				return 0, false
			}
			offset += int64(t.Offset(uint64(k)))
			t = t.Member(uint64(k))
			continue
		case t.IsVector() && (k != 0 || !constant) && t.Elem().Bits() != 8*t.Elem().Size():
			return 0, false // such lanes do not lie where array elements would
		default:
			t = t.Elem()
		}
		switch {
		case constant && k == 0:
		case t.IsScalable() || t.Size() == ir.MaxSize || !constant && variable == nil:
			return 0, false
		case constant:
			offset += k * int64(t.Size())
		default:
			variable(index, int64(t.Size()))
		}
	}
	return SignExtend(offset, IndexBits(result)), true
}

// Base strips constant offsets from a pointer.
func Base(ptr ir.Value) (base ir.Value, offset int64) {
	for n := 0; n < chainLimit && ptr.Op() == ir.OpGEP; n++ {
		step, ok := Terms(ptr.Instr(), nil)
		if !ok {
			break
		}
		ptr, offset = ptr.Instr().Operand(0), SignExtend(offset+step, IndexBits(ptr.Type()))
	}
	return ptr, offset
}

// Object strips all offsets and casts from a pointer.
func Object(ptr ir.Value) ir.Value {
	for range chainLimit {
		switch op := ptr.Op(); {
		case op == ir.OpGEP || op == ir.OpBitCast || op == ir.OpAddrSpaceCast:
			ptr = ptr.Instr().Operand(0)
		case ptr.Kind() == ir.KindExpr && ptr.Constant().Op == ir.OpGEP:
			ptr = ptr.Constant().Operands[0]
		default:
			return ptr
		}
	}
	return ptr
}

// AccessType returns the type that a load or store moves.
func AccessType(access ir.Instr) *ir.Type {
	if access.Op() == ir.OpStore {
		return access.Operand(0).Type()
	}
	return access.Type()
}

// AllocaSize returns the bytes of an alloca, if they are known at compile time.
func AllocaSize(alloca ir.Instr) (size uint64, ok bool) {
	t := alloca.ElemType()
	count, ok := alloca.Operand(0).Uint()
	if !ok || t.IsScalable() || count > 0 && t.Size() >= ir.MaxSize/count {
		return 0, false
	}
	return count * t.Size(), true
}

// IsStatic reports whether v is an alloca of constant size in the entry block.
func IsStatic(v ir.Value) bool {
	return v.Op() == ir.OpAlloca && v.Instr().Operand(0).IsConstant() && v.Instr().Block() == v.Func().Entry() &&
		!v.Instr().Has(ir.InAlloca)
}

func argAttrs(v ir.Value) *ir.AttrSet {
	if v.Kind() != ir.KindArg {
		return nil
	}
	return v.Func().ParamAttr(v.ArgIndex())
}

// ValueAttrs returns the attributes of an argument or of the result of a call.
func ValueAttrs(v ir.Value) *ir.AttrSet {
	if v.Op().IsCall() {
		return v.Instr().RetAttrs()
	}
	return argAttrs(v)
}

// AlignAttr returns the alignment that a set of attributes promises.
func AlignAttr(attrs *ir.AttrSet) uint64 {
	if a := attrs.Get("align"); a != nil {
		return max(a.Int, 1)
	}
	return 1
}

func variableOf(v ir.Value) *ir.Global {
	if g := v.Global(); g != nil && g.Kind == ir.Variable {
		return g
	}
	return nil
}

// Distinct reports whether memory accessed through one object, as Object returns them, is never
// written through the other.
func Distinct(a, b ir.Value) bool {
	private := func(v ir.Value) bool {
		return v.Op() == ir.OpAlloca || argAttrs(v).Has("noalias") || argAttrs(v).Has("byval")
	}
	rooted := func(v ir.Value) bool { return v.Op() == ir.OpAlloca || v.Kind() == ir.KindArg || variableOf(v) != nil }
	return a != b && (private(a) && rooted(b) || private(b) && rooted(a) || variableOf(a) != nil && variableOf(b) != nil)
}

// Immutable reports whether nothing writes to an object while its function runs.
func Immutable(object ir.Value) bool {
	g, attrs := variableOf(object), argAttrs(object)
	return g != nil && g.Constant || attrs.Has("noalias") && attrs.Has("readonly")
}

// Dereferenceable returns the alignment of ptr+offset, if size bytes there can be loaded
// wherever ptr is available. Otherwise it returns 0.
func Dereferenceable(ptr ir.Value, offset int64, size uint64) uint64 {
	for range chainLimit {
		step, ok := int64(0), true
		var from ir.Value
		switch c := ptr.Constant(); {
		case ptr.Op() == ir.OpGEP:
			step, ok = Terms(ptr.Instr(), nil)
			fallthrough
		case ptr.Op() == ir.OpAddrSpaceCast:
			from = ptr.Instr().Operand(0)
		case c != nil && c.Op == ir.OpGEP:
			step, ok = terms(c.Type, c.ElemType, len(c.Operands), func(n int) ir.Value { return c.Operands[n] }, nil)
			fallthrough
		case c != nil && c.Op == ir.OpAddrSpaceCast:
			from = c.Operands[0]
		}
		// With no step backwards, no address on the way is out of bounds and so poison.
		if !ok || step < 0 || offset < 0 {
			return 0
		}
		if from.IsNil() {
			break
		}
		ptr, offset = from, offset+step
	}
	var extent, align uint64
	switch g, attrs := variableOf(ptr), ValueAttrs(ptr); {
	case IsStatic(ptr):
		extent, _ = AllocaSize(ptr.Instr())
		align = ptr.Instr().Align()
	case g != nil && g.Linkage != "extern_weak" && g.ValueType.IsSized():
		extent, align = g.ValueType.StoreSize(), max(g.Align, 1)
	case attrs.Has("dereferenceable"):
		extent, align = attrs.Get("dereferenceable").Int, AlignAttr(attrs)
	case attrs.Has("dereferenceable_or_null") && attrs.Has("nonnull") && attrs.Has("noundef"):
		extent, align = attrs.Get("dereferenceable_or_null").Int, AlignAttr(attrs)
	default:
		if a := cmp.Or(attrs.Get("byval"), attrs.Get("byref"), attrs.Get("sret")); a != nil && a.Type != nil && a.Type.IsSized() {
			extent, align = a.Type.StoreSize(), AlignAttr(attrs)
		}
	}
	if offset < 0 || uint64(offset)+size > extent {
		return 0
	}
	return layout.AlignAt(align, uint64(offset))
}

// NeverPoison reports whether v is plainly neither poison nor partly so.
func NeverPoison(v ir.Value) bool {
	switch v.Kind() {
	case ir.KindInt, ir.KindFloat, ir.KindZero, ir.KindGlobal, ir.KindBytes:
		return true
	}
	switch v.Op() {
	case ir.OpAlloca, ir.OpFreeze:
		return true
	case ir.OpLoad:
		return !v.Instr().Attachment(ir.MDNoUndef).IsNil()
	}
	return ValueAttrs(v).Has("noundef")
}

// NeverNull reports whether a pointer is plainly not null, or else is poison.
func NeverNull(v ir.Value) bool {
	switch v.Op() {
	case ir.OpAlloca:
		return v.Type().AddrSpace() == 0 && !v.Func().Attrs.Has("null_pointer_is_valid")
	case ir.OpLoad:
		return !v.Instr().Attachment(ir.MDNonNull).IsNil()
	}
	if g := v.Global(); g != nil {
		return g.Linkage != "extern_weak" && v.Type().AddrSpace() == 0
	}
	return ValueAttrs(v).Has("nonnull")
}
