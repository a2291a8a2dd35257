package asm

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unsafe"
)

// Names make up most of a module, so they are scanned and hashed eight bytes at a time. That also
// spares the mispredicted branch at the end of a loop over bytes.

const (
	eachByte   = 0x0101010101010101
	highBits   = 0x80 * eachByte
	hashFactor = 0x9e3779b97f4a7c15
)

// load returns the eight bytes at an offset, with zeros past the end.
func load(s string, at int) uint64 {
	if uint(at)+8 > uint(len(s)) {
		var word [8]byte
		copy(word[:], s[at:])
		return binary.LittleEndian.Uint64(word[:])
	}
	return loadInside(s, at)
}

// loadInside is load for a caller that has checked that s has the eight bytes.
func loadInside(s string, at int) uint64 { return binary.LittleEndian.Uint64(eightAt(s, at)[:]) }

func eightAt(s string, at int) *[8]byte {
	return (*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), at))
}

// bytesOf returns the bytes of s, which must not be changed.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// view returns b as a string, which is valid while b is unchanged.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// within sets the high bit of each byte of w that is from low to high. No byte is above 0x7f.
func within(w uint64, low, high byte) uint64 {
	return (w + uint64(0x80-low)*eachByte) &^ (w + uint64(0x7f-high)*eachByte)
}

// nameEnd returns the end of the run of [-a-zA-Z$._0-9] that starts at an offset.
func nameEnd(s string, at int) int {
	for ; at+8 <= len(s); at += 8 {
		w := eightAt(s, at)
		stops := notName[w[0]] | notName[w[1]]<<1 | notName[w[2]]<<2 | notName[w[3]]<<3 |
			notName[w[4]]<<4 | notName[w[5]]<<5 | notName[w[6]]<<6 | notName[w[7]]<<7
		if stops != 0 {
			return at + bits.TrailingZeros8(stops)
		}
		for at+16 <= len(s) && isMangled(loadInside(s, at+8)) {
			at += 8
		}
	}
	for at < len(s) && isNameByte(s[at]) {
		at++
	}
	return at
}

// isMangled reports whether all eight bytes are letters, digits or underscores.
func isMangled(w uint64) bool {
	return (within(w|0x20*eachByte, 'a', 'z')|within(w, '0', '9')|within(w, '_', '_'))&^w&highBits == highBits
}

var notName = func() (table [256]uint8) {
	for c := range table {
		if !isLetter(byte(c)) && !isDigit(byte(c)) && strings.IndexByte("_.-$", byte(c)) < 0 {
			table[c] = 1
		}
	}
	return table
}()

func isDigit(c byte) bool    { return c-'0' < 10 }
func isLetter(c byte) bool   { return (c|0x20)-'a' < 26 }
func isNameByte(c byte) bool { return notName[c] == 0 }

// A finder returns the next offset of one byte, and remembers it. Several finders together leap
// through text at the speed of the processor's vector search.
type finder struct {
	char byte
	next int // no earlier offset has the byte, since the last search began
}

const finderStretch = 16 << 10

// from returns an offset, at least pos, before which the byte does not occur. The byte is there
// unless the offset is the end of a stretch, which is short enough to stay in the cache.
func (f *finder) from(text string, pos int) int {
	if f.next < pos {
		f.search(text, pos)
	}
	return f.next
}

func (f *finder) search(text string, pos int) {
	f.next = min(pos+finderStretch, len(text))
	if n := strings.IndexByte(text[pos:f.next], f.char); n >= 0 {
		f.next = pos + n
	}
}
