package slot

// In an IR with untyped pointers, an access is a range of bytes, whatever type it names. This file
// maps such ranges to elements for every IR of that kind.

import (
	"iter"
	"sort"

	"github.com/sroa/sroa/remark"
)

// An Extent is a range of bytes in an aggregate.
type Extent struct{ Offset, Size int64 }

// End returns the offset just past e.
func (e Extent) End() int64 { return e.Offset + e.Size }

// Bytes tells where the elements of a struct or an array lie in memory.
//
// Element i has index i. Copies move padding too, so the padding that follows element i is a
// pseudo-element with index ^i, which is negative. An [Aggregate] gives it an integer type of its size.
type Bytes struct {
	size   int64
	n      int
	fields []Extent // nil for an array
	stride int64
	elem   int64
}

// StructBytes describes a struct of size bytes. Fields are in ascending order, each with the size
// that a store of it writes.
func StructBytes(size int64, fields []Extent) Bytes {
	return Bytes{size: size, n: len(fields), fields: fields}
}

// ArrayBytes describes n elements, stride bytes apart, of which a store writes size bytes.
func ArrayBytes(n int, stride, size int64) Bytes {
	return Bytes{size: int64(n) * stride, n: n, stride: stride, elem: size}
}

// Extent returns the bytes of an element, or of the padding after one.
func (b *Bytes) Extent(index int) Extent {
	switch {
	case index < 0:
		start, end := b.Extent(^index).End(), b.size
		if next := ^index + 1; next < b.n {
			end = b.Extent(next).Offset
		}
		return Extent{start, end - start}
	case b.fields != nil:
		return b.fields[index]
	}
	return Extent{int64(index) * b.stride, b.elem}
}

// Locate finds the element that holds the size bytes at offset, and returns the part of it from there
// on, counted from the element's start. An address computation passes a size of 1, and then requires
// that its result be used within that part. It fails in padding and across or outside elements.
func (b *Bytes) Locate(offset, size int64) (index int, rest Extent, ok bool) {
	index = sort.Search(b.n, func(i int) bool { return b.Extent(i).End() > offset })
	if index == b.n {
		return 0, Extent{}, false
	}
	e := b.Extent(index)
	rest = Extent{offset - e.Offset, e.End() - offset}
	return index, rest, rest.Offset >= 0 && size <= rest.Size
}

// A Transfer is the way that a memset, memcpy or memmove uses a slot.
type Transfer uint8

// The transfers.
const (
	Fill    Transfer = iota // sets the slot's bytes
	CopyIn                  // copies to the slot
	CopyOut                 // copies from the slot
)

// maxCopyPieces bounds the elements that one copy may cover.
const maxCopyPieces = 1024

// covered returns the number of elements that start within the first length bytes.
func (b *Bytes) covered(length int64) int {
	return sort.Search(b.n, func(i int) bool { return b.Extent(i).Offset >= length })
}

// parts yields the elements and the padding within the first length bytes, cut off there.
func (b *Bytes) parts(length int64) iter.Seq2[int, Extent] {
	return func(yield func(int, Extent) bool) {
		for i := range b.covered(length) {
			for _, index := range [...]int{i, ^i} {
				e := b.Extent(index)
				if e.Size = min(e.Size, length-e.Offset); e.Size > 0 && !yield(index, e) {
					return
				}
			}
		}
	}
}

// PlanTransfer decides for an accessor whether a transfer of the slot's first length bytes can be
// rewired. What is written needs no subslot until something reads it; what is copied out needs them
// all, padding included. A fill may end anywhere, a copy only between elements or in the first.
func PlanTransfer[V, T comparable](plan *Plan[V, T, int], b *Bytes, kind Transfer, length int64) remark.Cause {
	_, rest, inside := b.Locate(length, 0)
	if length < 0 || length > b.size || kind != Fill && inside && rest.Offset > 0 && rest.Offset < length {
		return remark.MixedTypes
	}
	pieces := b.covered(length)
	if !plan.afford(pieces) || kind != Fill && pieces > maxCopyPieces {
		return remark.TooCostly
	}
	if kind == CopyOut {
		for index := range b.parts(length) {
			plan.Use(index)
		}
	}
	return remark.None
}

// A Piece is the share of a transfer that falls to one subslot: its first Size bytes, which lay at
// Offset in the aggregate.
type Piece[V, T comparable] struct {
	Slot[V, T]
	Index int
	Extent
}

// AppendPieces cuts a transfer of the first length bytes into one piece for each subslot that it
// touches, and appends them in ascending order.
func AppendPieces[O, V, T comparable](pieces []Piece[V, T], b *Bytes, subslots *Subslots[O, V, T, int], length int64) []Piece[V, T] {
	for index, e := range b.parts(length) {
		if i := subslots.indices.find(index); i >= 0 {
			pieces = append(pieces, Piece[V, T]{subslots.made[i].Slot, index, e})
		}
	}
	return pieces
}
