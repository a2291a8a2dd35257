package ir

import (
	"math/bits"
	"strings"

	"github.com/sroa/sroa/layout"
)

// MaxSize is the size in bytes given to every type that is at least so large. Below it, offsets
// in bits cannot overflow.
const MaxSize = 1 << 58

// A shape is how a type lies in memory under the module's layout.
type shape struct {
	sized, scalable bool
	bits, size      uint64
	align           layout.Align
	offsets         []uint64
}

func (t *Type) measured() *shape {
	if s := t.shape.Load(); s != nil {
		return s
	}
	return t.measure()
}

// IsSized reports whether values of t can lie in memory.
func (t *Type) IsSized() bool { return t.measured().sized }

// IsScalable reports whether the sizes of t are to be multiplied by vscale.
func (t *Type) IsScalable() bool { return t.measured().scalable }

// Bits returns the number of bits in a value of t.
func (t *Type) Bits() uint64 { return t.measured().bits }

// StoreSize returns the number of bytes that a store of t may overwrite.
func (t *Type) StoreSize() uint64 { return (t.measured().bits + 7) / 8 }

// Size returns the distance in bytes between elements of type t in an array.
func (t *Type) Size() uint64 { return t.measured().size }

// Align returns the alignment in bytes that the ABI requires of t.
func (t *Type) Align() uint64 { return t.measured().align.ABI }

// PreferredAlign returns the alignment of an alloca of t that states none.
func (t *Type) PreferredAlign() uint64 { return t.measured().align.Preferred }

// Offset returns the offset in bytes of field or element i of a struct or array.
func (t *Type) Offset(i uint64) uint64 {
	if t.kind == StructType {
		return t.measured().offsets[i]
	}
	return i * t.elem.Size()
}

func (t *Type) measure() *shape {
	l := t.m.layout
	s := &shape{sized: true, align: layout.Align{ABI: 1, Preferred: 1}}
	switch t.kind {
	case IntType:
		s.bits, s.align = t.n, l.Int(t.n)
	case HalfType, BFloatType, FloatType, DoubleType, FP80Type, FP128Type, PPCFP128Type:
		s.bits = [...]uint64{16, 16, 32, 64, 80, 128, 128}[t.kind-HalfType]
		s.align = l.Float(s.bits)
	case PointerType:
		p := l.Pointer(t.AddrSpace())
		s.bits, s.align = uint64(p.Bits), p.Align
	case MMXType:
		s.bits, s.align = 64, l.Vector(64)
	case AMXType:
		s.bits, s.align = 8192, layout.Align{ABI: 64, Preferred: 64}
	case VectorType:
		s.scalable, s.bits = t.scalable, product(t.n, t.elem.Bits())
		s.align = l.Vector(s.bits)
	case ArrayType:
		elem := t.elem.measured()
		s.sized, s.scalable, s.align = elem.sized, elem.scalable, elem.align
		s.bits = product(t.n, 8*elem.size)
	case StructType:
		t.measureStruct(s)
	case TargetType:
		*s = *t.storage().measured()
	default:
		s.sized = false
	}
	s.size = min(layout.AlignUp(layout.Bytes(s.bits), s.align.ABI), MaxSize)
	if !t.opaque {
		t.shape.Store(s)
	}
	return s
}

func (t *Type) measureStruct(s *shape) {
	var end uint64
	align := uint64(1)
	s.sized, s.offsets = !t.opaque, make([]uint64, len(t.members))
	for i, field := range t.members {
		f := field.measured()
		s.sized, s.scalable = s.sized && f.sized, s.scalable || f.scalable
		if !t.packed {
			end, align = layout.AlignUp(end, f.align.ABI), max(align, f.align.ABI)
		}
		s.offsets[i] = end
		end = min(end+f.size, MaxSize)
	}
	s.bits = 8 * min(layout.AlignUp(end, align), MaxSize)
	least := t.m.layout.Aggregate()
	s.align.Preferred = max(align, least.Preferred)
	if !t.packed {
		s.align.ABI = max(align, least.ABI)
	}
}

// product multiplies a count and a number of bits, up to the bits of MaxSize.
func product(n, width uint64) uint64 {
	if high, low := bits.Mul64(n, width); high == 0 {
		return min(low, 8*MaxSize)
	}
	return 8 * MaxSize
}

// storage returns the type that a target type is laid out as, or void if it has none.
func (t *Type) storage() *Type {
	m := t.m
	switch {
	case t.name == "spirv.Padding" && len(t.ints) > 0:
		return m.Array(uint64(t.ints[0]), m.Int(8))
	case t.name == "spirv.Type" && len(t.ints) == 3 && t.ints[1] > 0 && t.ints[2] > 0:
		return m.Array(uint64(t.ints[1]/t.ints[2]), m.Int(8*uint64(t.ints[2])))
	case t.name == "spirv.Type":
		return m.Int(32)
	case t.name == "spirv.IntegralConstant", t.name == "spirv.Literal":
		return m.Void()
	case strings.HasPrefix(t.name, "spirv."), strings.HasPrefix(t.name, "dx."):
		return m.Ptr(0)
	case t.name == "aarch64.svcount":
		return m.ScalableVector(16, m.Int(1))
	case t.name == "riscv.vector.tuple" && len(t.members) == 1 && len(t.ints) == 1:
		return m.ScalableVector(max(t.members[0].n, 8)*uint64(t.ints[0]), m.Int(8))
	case t.name == "amdgcn.named.barrier":
		return m.Vector(4, m.Int(32))
	case t.name == "llvm.test.vectorelement":
		return m.Int(32)
	}
	return m.Void()
}
