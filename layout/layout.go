// Package layout reads LLVM's data layout strings and answers questions of size, alignment and
// byte order. It knows no IR's types: callers describe scalars by their width.
//
// Widths are in bits; sizes, offsets and alignments are in bytes.
package layout

import (
	"math/bits"
	"slices"
)

// A Layout is a parsed data layout. It is immutable, so goroutines may share it.
type Layout struct {
	text                  string
	bigEndian             bool
	ints, floats, vectors []scalar // sorted by width
	pointers              []Pointer
	aggregate             Align
	nonIntegral           []uint32
	names                 []spaceName

	allocaSpace, programSpace, globalSpace uint32
}

// An Align is the alignment that the ABI requires and the one that the target prefers.
type Align struct{ ABI, Preferred uint64 }

type scalar struct {
	bits uint32
	Align
}

type spaceName struct {
	name  string
	space uint32
}

// A Pointer describes the pointers of one address space.
type Pointer struct {
	Space     uint32
	Bits      uint32
	IndexBits uint32 // the width of address arithmetic
	Align
	// NonIntegral pointers must not be turned into integers, or made from them, by a pass.
	NonIntegral bool
}

// Default returns the layout that LLVM assumes for an empty string.
func Default() *Layout {
	return &Layout{
		ints:      []scalar{{8, Align{1, 1}}, {16, Align{2, 2}}, {32, Align{4, 4}}, {64, Align{4, 8}}},
		floats:    []scalar{{16, Align{2, 2}}, {32, Align{4, 4}}, {64, Align{8, 8}}, {128, Align{16, 16}}},
		vectors:   []scalar{{64, Align{8, 8}}, {128, Align{16, 16}}},
		pointers:  []Pointer{{Bits: 64, IndexBits: 64, Align: Align{8, 8}}},
		aggregate: Align{1, 8},
	}
}

// String returns the text that the layout was parsed from.
func (l *Layout) String() string { return l.text }

// BigEndian reports whether the most significant byte of a value has the lowest address.
func (l *Layout) BigEndian() bool { return l.bigEndian }

// AllocaSpace returns the address space of the stack.
func (l *Layout) AllocaSpace() uint32 { return l.allocaSpace }

// ProgramSpace returns the address space of functions.
func (l *Layout) ProgramSpace() uint32 { return l.programSpace }

// GlobalSpace returns the default address space of global variables.
func (l *Layout) GlobalSpace() uint32 { return l.globalSpace }

// NamedSpace returns the address space that the layout gives a name to. "A", "G" and "P" are
// those of the stack, of global variables and of functions.
func (l *Layout) NamedSpace(name string) (uint32, bool) {
	for _, s := range append([]spaceName{{"A", l.allocaSpace}, {"G", l.globalSpace}, {"P", l.programSpace}}, l.names...) {
		if s.name == name {
			return s.space, true
		}
	}
	return 0, false
}

// Int returns the alignment of an integer: that of the next listed width, or else of the widest.
func (l *Layout) Int(width uint64) Align {
	for _, s := range l.ints {
		if uint64(s.bits) >= width {
			return s.Align
		}
	}
	return l.ints[len(l.ints)-1].Align
}

// Float returns the alignment of a floating-point type.
func (l *Layout) Float(width uint64) Align { return listedOrNatural(l.floats, width) }

// Vector returns the alignment of a vector of the given total width.
func (l *Layout) Vector(width uint64) Align { return listedOrNatural(l.vectors, width) }

// Aggregate returns the least alignment of a struct that is not packed.
func (l *Layout) Aggregate() Align { return l.aggregate }

func listedOrNatural(listed []scalar, width uint64) Align {
	for _, s := range listed {
		if uint64(s.bits) == width {
			return s.Align
		}
	}
	natural := uint64(1) << bits.Len64(max(Bytes(width), 1)-1)
	return Align{natural, natural}
}

// Pointer describes an address space. One that is not listed is like address space 0.
func (l *Layout) Pointer(space uint32) Pointer {
	p := l.pointers[0]
	for _, listed := range l.pointers[1:] {
		if listed.Space == space {
			p = listed
		}
	}
	p.Space = space
	p.NonIntegral = p.NonIntegral || slices.Contains(l.nonIntegral, space)
	return p
}

// IndexBits returns the width of address arithmetic in an address space.
func (l *Layout) IndexBits(space uint32) uint32 {
	if space == 0 {
		return l.pointers[0].IndexBits
	}
	return l.Pointer(space).IndexBits
}

// Shift returns how many bits above the least significant one a piece of size bytes lies, when it
// is at offset within an integer of whole bytes.
func (l *Layout) Shift(whole, offset, size uint64) uint64 {
	if l.bigEndian {
		return 8 * (whole - offset - size)
	}
	return 8 * offset
}

// Bytes returns the number of bytes that hold width bits.
func Bytes(width uint64) uint64 { return width/8 + (width%8+7)/8 }

// AlignUp rounds n up to a multiple of align, a power of two.
func AlignUp(n, align uint64) uint64 { return (n + align - 1) &^ (align - 1) }

// AlignAt returns the alignment known at offset bytes from an address aligned to align.
func AlignAt(align, offset uint64) uint64 {
	both := align | offset
	return both & -both
}
