package asm

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"
)

func mix(h uint64) uint64 {
	high, low := bits.Mul64(h, hashFactor)
	return high ^ low
}

func hash(s string) uint64 {
	h, b := uint64(len(s)), bytesOf(s)
	switch n := len(b); {
	case n >= 8:
		for rest := b; len(rest) > 8; rest = rest[8:] {
			h = mix(h ^ binary.LittleEndian.Uint64(rest))
		}
		h ^= binary.LittleEndian.Uint64(b[n-8:])
	case n >= 4:
		h ^= uint64(binary.LittleEndian.Uint32(b))<<32 | uint64(binary.LittleEndian.Uint32(b[n-4:]))
	case n > 0:
		h ^= uint64(b[0])<<8 | uint64(b[n/2])<<16 | uint64(b[n-1])<<24
	}
	return mix(h)
}

// A memo remembers what some pieces of text were read as. A module spells the same few types and
// attribute lists over and over, and interning them anew would take the module's locks.
type memo[T any] [256]memoEntry[T]

type memoEntry[T any] struct {
	text  string
	value T
}

// entry returns the place for some text, which holds its value if it holds the text.
func (m *memo[T]) entry(text string) *memoEntry[T] { return &m[uint8(hash(text))] }

// A pool holds short texts that are printed often. It copies them in whole words, where append would
// call a routine that branches on their length.
type pool []byte

// A piece is one text of a pool. The zero piece is none.
type piece struct{ start, len uint32 }

const pieceRoom = 32

// seal returns what has been appended from an offset on.
func (p *pool) seal(start int) piece {
	*p = slices.Grow(*p, pieceRoom)
	return piece{uint32(start), uint32(len(*p) - start)}
}

// put appends a piece to a buffer.
func (p pool) put(buffer *[]byte, t piece) {
	if b := *buffer; t.len <= pieceRoom && cap(b)-len(b) >= pieceRoom {
		from := (*[2][16]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(p)), t.start))
		to := (*[2][16]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b)))
		to[0], to[1] = from[0], from[1]
		*buffer = (*buffer)[:len(b)+int(t.len)]
		return
	}
	*buffer = append(*buffer, p[t.start:][:t.len]...)
}
