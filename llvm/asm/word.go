package asm

import (
	"math/bits"
	"strings"
)

// Names make up most of a module, so they are scanned and hashed eight bytes at a time. That also
// spares the mispredicted branch at the end of a loop over bytes.

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// load returns the eight bytes at an offset, with zeros past the end.
func load(s string, at int) uint64 {
	if at+8 > len(s) {
		return loadTail(s[at:])
	}
	s = s[at : at+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func loadTail(s string) (w uint64) {
	for i := range len(s) {
		w |= uint64(s[i]) << (8 * i)
	}
	return w
}

// within sets the high bit of each byte of w that is from low to high. No byte is above 0x7f.
func within(w uint64, low, high byte) uint64 {
	return (w + uint64(0x80-low)*eachByte) &^ (w + uint64(0x7f-high)*eachByte)
}

// nameEnd returns the end of the run of [-a-zA-Z$._0-9] that starts at an offset.
func nameEnd(s string, at int) int {
	for ; ; at += 8 {
		raw := load(s, at)
		w := raw &^ highBits
		ok := within(w|0x20*eachByte, 'a', 'z') | within(w, '0', '9') | within(w, '-', '.') | within(w, '_', '_') | within(w, '$', '$')
		if stop := (^ok | raw) & highBits; stop != 0 {
			return at + bits.TrailingZeros64(stop)/8
		}
	}
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func isNameByte(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '_' || c == '.' || c == '-' || c == '$'
}

func mix(h uint64) uint64 {
	high, low := bits.Mul64(h, 0x9e3779b97f4a7c15)
	return high ^ low
}

func hash(s string) uint64 {
	h := uint64(len(s))
	if len(s) < 8 {
		return mix(h<<56 | loadShort(s))
	}
	for at := 0; at+8 < len(s); at += 8 {
		h = mix(h ^ load(s, at))
	}
	return mix(h ^ load(s, len(s)-8))
}

// loadShort is a number that differs for strings of one length below eight.
func loadShort(s string) uint64 {
	switch n := len(s); {
	case n >= 4:
		t := s[n-4:]
		return uint64(uint32(s[0])|uint32(s[1])<<8|uint32(s[2])<<16|uint32(s[3])<<24) |
			uint64(uint32(t[0])|uint32(t[1])<<8|uint32(t[2])<<16|uint32(t[3])<<24)<<24&^0xffffffff
	case n > 0:
		return uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16
	}
	return 0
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

// A finder returns the next offset of one byte, and remembers it. Several finders together leap
// through text at the speed of the processor's vector search.
type finder struct {
	char byte
	next int // no earlier offset has the byte, since the last search began
}

// from returns an offset, at least pos, before which the byte does not occur. The byte is there
// unless the offset is the end of a stretch, which is short enough to stay in the cache.
func (f *finder) from(text string, pos int) int {
	if f.next < pos {
		f.search(text, pos)
	}
	return f.next
}

func (f *finder) search(text string, pos int) {
	const stretch = 16 << 10
	f.next = min(pos+stretch, len(text))
	if n := strings.IndexByte(text[pos:f.next], f.char); n >= 0 {
		f.next = pos + n
	}
}
