package dialect

import (
	"fmt"
	"math/bits"

	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/mlir/ir"
	"github.com/sroa/sroa/slot"
)

// A Measure tells how a type lies in memory. That of a struct, an array or a memref is a [slot.Aggregate].
type Measure struct {
	// Sized is false for scalable vectors, memrefs, types of other dialects and absurdly large types. Their
	// other fields mean nothing.
	Sized bool
	// Dense types have no padding: every bit in memory is part of the value.
	Dense bool
	// Size is what a store writes, and Stride the distance between the elements of an array, in bytes.
	Size, Stride, Align int64
	// Leaves counts the scalars of an aggregate, up to 1<<20. An array of over 64 elements counts as one.
	Leaves int
	Bytes  slot.Bytes

	typ   *ir.Type
	types *ir.Types
	n     int
}

const maxSize = 1 << 56

// Measure returns the measure of a type under the current layout.
func (f *Function) Measure(t *ir.Type) *Measure {
	m := f.measures[t]
	switch {
	case m != nil:
		return m
	case t.Aliased != nil:
		m = f.Measure(t.Aliased)
	default:
		m = &Measure{typ: t, types: f.Types, Leaves: 1}
		f.measure(m, t)
	}
	f.measures[t] = m
	return m
}

func (f *Function) measure(m *Measure, t *ir.Type) {
	scalar := func(width uint64, align layout.Align) {
		size := layout.Bytes(width)
		m.Sized, m.Dense = true, width%8 == 0
		m.Size, m.Stride, m.Align = int64(size), int64(layout.AlignUp(size, align.ABI)), int64(align.ABI)
	}
	switch t.Kind {
	case ir.Integer:
		scalar(uint64(t.Bits), f.Layout.Int(uint64(t.Bits)))
	case ir.Index:
		scalar(64, f.Layout.Int(64))
	case ir.Float:
		scalar(uint64(t.Bits), f.Layout.Float(uint64(t.Bits)))
	case ir.Pointer:
		pointer := f.Layout.Pointer(t.Space)
		scalar(uint64(pointer.Bits), pointer.Align)
	case ir.Vector:
		lane := int64(t.Elem.Bits)
		if lane == 0 {
			lane = 8 * f.Measure(t.Elem).Size
		}
		if width, ok := Product(lane, t.Shape...); ok && width > 0 {
			scalar(uint64(width), f.Layout.Vector(uint64(width)))
		}
	case ir.MemRef:
		if n, ok := Product(1, t.Shape...); ok && t.Layout == "" {
			m.n = int(min(n, 1<<30))
		}
	case ir.Array:
		elem, n := f.Measure(t.Elem), t.Shape[0]
		if size, ok := Product(elem.Stride, n); ok && elem.Sized && n < 1<<31 {
			m.Sized, m.Dense = true, elem.Dense && elem.Size == elem.Stride
			m.Size, m.Stride, m.Align, m.n = size, size, elem.Align, int(n)
			if m.Bytes = slot.ArrayBytes(m.n, elem.Stride, elem.Size); n <= 64 {
				m.Leaves = min(m.n*elem.Leaves, 1<<20)
			}
		}
	case ir.Struct:
		f.measureStruct(m, t)
	}
}

func (f *Function) measureStruct(m *Measure, t *ir.Type) {
	fields := make([]slot.Extent, len(t.Fields))
	var end, align, filled uint64 = 0, 1, 0
	if !t.Packed {
		align = max(align, f.Layout.Aggregate().ABI)
	}
	m.Dense, m.Leaves = true, 0
	for i, field := range t.Fields {
		fm := f.Measure(field)
		if !fm.Sized || end > maxSize {
			return
		}
		if !t.Packed {
			end, align = layout.AlignUp(end, uint64(fm.Align)), max(align, uint64(fm.Align))
		}
		fields[i] = slot.Extent{Offset: int64(end), Size: fm.Size}
		end, filled = end+uint64(fm.Stride), filled+uint64(fm.Size)
		m.Dense, m.Leaves = m.Dense && fm.Dense, min(m.Leaves+fm.Leaves, 1<<20)
	}
	size := layout.AlignUp(end, align)
	m.Sized, m.Dense = true, m.Dense && filled == size
	m.Size, m.Stride, m.Align, m.n = int64(size), int64(size), int64(align), len(fields)
	m.Bytes = slot.StructBytes(m.Size, fields)
}

// Product multiplies sizes. It fails if one is negative, as [ir.Dynamic] is, or the result is absurd.
func Product(first int64, rest ...int64) (int64, bool) {
	product := uint64(first)
	for _, n := range rest {
		high, low := bits.Mul64(product, uint64(n))
		if product = low; n < 0 || high != 0 || low > maxSize {
			return 0, false
		}
	}
	return int64(product), first >= 0
}

// Aggregate implements [slot.DestructurableIR]. A memref of one element is ready for promotion as it is.
func (f *Function) Aggregate(t *ir.Type) slot.Aggregate[*ir.Type, int] {
	if t.Kind == ir.Struct || t.Kind == ir.Array || t.Kind == ir.MemRef {
		if m := f.Measure(t); m.Sized || m.n > 1 {
			return m
		}
	}
	return nil
}

// Len returns the number of elements.
func (m *Measure) Len() int { return m.n }

// IsArray reports whether the type is an array or a memref.
func (m *Measure) IsArray() bool { return m.typ.Kind != ir.Struct }

// Element returns the type of the subslot at an index: that of an element, an integer for padding, or a
// memref of one element.
func (m *Measure) Element(index int) *ir.Type {
	switch t := m.typ; {
	case t.Kind == ir.MemRef && t.MemorySpace != "":
		return m.types.Must("memref<" + t.Elem.Text + ", " + t.MemorySpace + ">")
	case t.Kind == ir.MemRef:
		return m.types.Must("memref<" + t.Elem.Text + ">")
	case index < 0 && m.Bytes.Extent(index).Size > 64:
		return m.types.Must(fmt.Sprintf("!llvm.array<%d x i8>", m.Bytes.Extent(index).Size))
	case index < 0:
		return m.types.Int(8 * int(m.Bytes.Extent(index).Size))
	case t.Kind == ir.Array:
		return t.Elem
	default:
		return t.Fields[index]
	}
}
