package split

import (
	"math/bits"
	"sort"

	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// evidence is what the slices of a partition say about its type.
type evidence struct {
	whole   *ir.Type // of the accesses that cover it exactly; the best if they differ
	vector  *ir.Type // of a vector access
	pointer *ir.Type // of a pointer access, or of its lanes
	opaque  *ir.Type // of an access that cannot be turned into bits
	scalar  *ir.Type // of the first access, or of its lanes
	lane    int64    // the most bytes that no access and no vector's lane cuts through
	mixed   bool     // those whole accesses differ in type
	partial bool     // an access or copy touches only some of it, or more than it
	bulk    bool     // it is copied or filled
	misfit  ir.ID    // an access that an opaque type cannot serve
}

// chooseTypes gives each partition its type, and its obstacle if it stays.
func (t *partitioner) chooseTypes(s *slicing) {
	for _, sl := range s.slices {
		parts := t.overlapping(sl.begin, sl.end)
		for n := range parts {
			parts[n].weigh(s, sl)
		}
	}
	for n := range t.list {
		part := &t.list[n]
		if part.fate == promoted && part.typ == nil {
			part.typ = part.valueType(s.alloca.Module())
		} else if part.fate == promoted && part.misfit != 0 && !isBits(part.typ) {
			part.typ = nil // a non-integral pointer that was to be held, and is filled
		}
		if part.fate == promoted && part.typ == nil {
			part.fate, part.obstacle = pinned, obstacle{remark.MixedTypes, part.misfit}
		}
		if part.stays() {
			part.typ = subtype(s.alloca, part.begin, part.size())
		}
	}
}

func (p *partition) weigh(s *slicing, sl slice) {
	p.uses++
	if p.fate != promoted {
		why := obstacle{sl.pin, sl.user}
		if p.fate == copied {
			why.cause = remark.TooCostly
		}
		if why.cause != remark.None && (p.cause == remark.None || sl.user < p.blame) {
			p.obstacle = why
		}
		return
	}
	begin, end := max(sl.begin, p.begin)-p.begin, min(sl.end, p.end)-p.begin
	p.lane = gcd(gcd(p.lane, int64(begin)), int64(end))
	p.partial = p.partial || end-begin < p.size()
	if !sl.kind.typed() {
		p.bulk = true
		if sl.kind == fill {
			if n, ok := s.instr(sl.user).Operand(1).Int(); !ok || n != 0 {
				p.misfit = sl.user
			}
		}
		return
	}
	t := s.typeOf(sl)
	if !isBits(t) && p.opaque == nil {
		p.opaque = t
	}
	if t.Scalar().IsPointer() {
		p.pointer = t.Scalar()
	}
	if p.scalar == nil {
		p.scalar = t.Scalar()
	} else if p.scalar != t.Scalar() {
		p.misfit = sl.user
	}
	if hasByteLanes(t) {
		p.lane = gcd(p.lane, int64(t.Elem().StoreSize()))
		if p.vector == nil || t.Elem().Bits() < p.vector.Elem().Bits() {
			p.vector = t
		}
	}
	switch {
	case sl.end-sl.begin > p.size() || sl.begin < p.begin || sl.end > p.end:
		p.mixed = true // a part of an integer or a float, which travels as an integer
	case end-begin < p.size():
	case p.whole == nil:
		p.whole = t
	case p.whole != t:
		p.mixed = true
		if t.IsPointer() {
			p.whole = t // only a pointer keeps its provenance
		}
	}
}

// valueType returns the type that holds a promoted partition without loss, or nil.
func (p *partition) valueType(m *ir.Module) *ir.Type {
	size := p.size()
	exact := p.whole != nil && p.whole.Bits() == 8*size
	switch {
	case p.opaque != nil:
		return p.opaqueType(m)
	case p.whole != nil && !p.mixed && !p.partial && (exact || !p.bulk):
		return p.whole
	case p.vector != nil && size/uint64(p.lane) <= maxLanes:
		lane := p.vector.Elem()
		if p.pointer != nil && p.pointer.Bits() == 8*uint64(p.lane) {
			lane = p.pointer
		} else if lane.StoreSize() != uint64(p.lane) {
			lane = m.Int(8 * uint64(p.lane))
		}
		return m.Vector(size/uint64(p.lane), lane)
	case exact && (p.whole.IsPointer() || p.whole.IsFloat() && !p.partial && !p.bulk):
		return p.whole
	case 8*size > ir.MaxIntBits:
		return nil
	}
	return m.Int(8 * size)
}

// maxLanes is the longest vector that LLVM's code generator takes.
const maxLanes = 65535

// opaqueType returns a type for values that never become bits. It is that of every access,
// or a vector of non-integral pointers that are accessed by lane.
func (p *partition) opaqueType(m *ir.Module) *ir.Type {
	lane := p.opaque.Scalar()
	switch {
	case p.misfit != 0 || p.bulk && !lane.IsPointer():
		return nil
	case p.whole != nil && !p.mixed && !p.partial:
		return p.whole
	case lane.IsPointer() && uint64(p.lane) == lane.StoreSize() && lane.Bits()%8 == 0:
		return m.Vector(p.size()/uint64(p.lane), lane)
	}
	return nil
}

// isBits reports whether values of t convert to and from integers.
func isBits(t *ir.Type) bool {
	scalar := t.Scalar()
	if scalar.IsPointer() && t.Module().Layout().Pointer(scalar.AddrSpace()).NonIntegral {
		return false
	}
	return (scalar.IsInt() || scalar.IsFloat() || scalar.IsPointer()) && !t.IsScalable() && t.Bits() <= ir.MaxIntBits
}

func hasByteLanes(t *ir.Type) bool { return t.IsVector() && t.Elem().Bits()%8 == 0 }

// member returns the field or element of t that holds a byte, with its index and offset.
func member(t *ir.Type, offset uint64) (sub *ir.Type, index, at uint64) {
	switch {
	case t.Kind() == ir.ArrayType && t.Elem().Size() > 0:
		index = offset / t.Elem().Size()
	case t.Kind() == ir.StructType && t.Len() > 0:
		index = uint64(sort.Search(int(t.Len()), func(n int) bool { return t.Offset(uint64(n)) > offset })) - 1
	default:
		return nil, 0, 0
	}
	return t.Member(index), index, t.Offset(index)
}

func allocatedType(alloca ir.Instr) *ir.Type {
	if count, _ := alloca.Operand(0).Uint(); count != 1 {
		return alloca.Module().Array(count, alloca.ElemType())
	}
	return alloca.ElemType()
}

// subtype returns a type of exactly size bytes for a range of an alloca: what was declared there,
// if that fits, and otherwise an array of bytes.
func subtype(alloca ir.Instr, offset, size uint64) *ir.Type {
	m := alloca.Module()
	for t := allocatedType(alloca); ; {
		sub, index, at := member(t, offset)
		if sub != nil && offset-at+size <= sub.Size() {
			t, offset = sub, offset-at
			continue
		}
		switch {
		case offset == 0 && size == t.Size() && (t.IsAggregate() || t.Bits() == 8*size):
			return t
		case sub == nil || offset != at:
		case t.Kind() == ir.ArrayType && size%sub.Size() == 0:
			return m.Array(size/sub.Size(), sub)
		case t.Kind() == ir.StructType:
			_, last, _ := member(t, offset+size-1)
			if run := m.Struct(t.Fields()[index : last+1]...); run.Size() == size && run.Offset(last-index) == t.Offset(last)-at {
				return run
			}
		}
		return m.Array(size, m.Int(8))
	}
}

// carrier returns the type in which to hold copied bytes from an offset on, at most size of them.
// Where a pointer or a vector was declared it is that, and otherwise the widest register that fits.
func carrier(alloca ir.Instr, offset, size uint64) *ir.Type {
	m := alloca.Module()
	leaf := func(offset uint64) *ir.Type {
		t := allocatedType(alloca)
		for sub, _, at := member(t, offset); sub != nil; sub, _, at = member(t, offset) {
			t, offset = sub, offset-at
		}
		if offset != 0 || !isBits(t) && !t.Scalar().IsPointer() || t.Bits() != 8*t.Size() {
			return nil
		}
		return t
	}
	if t := leaf(offset); t != nil && (t.Size() == size || t.Size() < size && (t.IsVector() || t.IsPointer())) {
		return t
	}
	width := uint64(1) << (bits.Len64(min(size, 16)) - 1)
	for at := uint64(4); at < width; at += 4 {
		if t := leaf(offset + at); t != nil && t.IsPointer() {
			width = at & -at
		}
	}
	if width == 16 {
		return m.Vector(16, m.Int(8))
	}
	return m.Int(8 * width)
}
