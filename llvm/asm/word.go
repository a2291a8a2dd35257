package asm

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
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

// digits returns the decimal number at an offset, and its end. Fits is false on overflow.
func digits(text string, pos int) (n uint64, end int, fits bool) {
	if n, count := fewDigits(text, pos); count > 0 {
		return uint64(n), pos + count, true
	}
	for end = pos; end < len(text) && isDigit(text[end]); {
		end++
	}
	if end == pos {
		return 0, end, true
	}
	n, err := strconv.ParseUint(text[pos:end], 10, 64)
	return n, end, err == nil
}

// fewDigits returns the number at an offset and how many digits it has, if that is at most six
// and the text does not end soon. Otherwise the count is 0.
func fewDigits(text string, pos int) (n uint32, count int) {
	if pos+8 > len(text) {
		return 0, 0
	}
	for w := loadInside(text, pos) << 8 >> 8; byte(w)-'0' < 10; w >>= 8 {
		n, count = 10*n+uint32(w&15), count+1
	}
	return n, count % 7
}

func appendUint(b []byte, n uint64) []byte {
	if n >= 1e8 {
		return strconv.AppendUint(b, n, 10)
	}
	// Split the number into fours, twos and single digits, the highest in the lowest byte.
	w := n/1e4 | n%1e4<<32
	high := w * 10486 >> 20 & 0x0000007f0000007f
	w = high | (w-100*high)<<16
	high = w * 103 >> 10 & 0x000f000f000f000f
	w = high | (w-10*high)<<8
	zeros := uint(bits.TrailingZeros64(w|1<<56)) / 8
	end := len(b) + 8 - int(zeros)
	return binary.LittleEndian.AppendUint64(b, (w|'0'*eachByte)>>(8*zeros&63))[:end]
}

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
