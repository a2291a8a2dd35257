package bitcode

import (
	"iter"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/ir"
)

// A cursor reads the entries of a block, and the numbers of the current record in turn.
type cursor struct {
	bitstream.Reader
	at     int // in Ops
	joined []byte
}

func (s *source) open(c *cursor, b bitstream.Block) { c.Open(s.data, b, s.info[b.ID]) }

func (c *cursor) advance() bitstream.Entry {
	entry := c.Next()
	if c.Err != nil {
		corrupt("%v", c.Err)
	}
	c.at = 0
	return entry
}

// nextRecord steps over nested blocks, and reports whether it found a record.
func (c *cursor) nextRecord() bool {
	for {
		if entry := c.advance(); entry != bitstream.SubBlock {
			return entry == bitstream.Record
		}
	}
}

func (s *source) records(b bitstream.Block) iter.Seq[*cursor] {
	return func(yield func(*cursor) bool) {
		var c cursor
		for s.open(&c, b); c.nextRecord() && yield(&c); {
		}
	}
}

func (c *cursor) left() int { return len(c.Ops) - c.at }

var errShortRecord any = fault(corruption + "a record has too few fields")

func (c *cursor) next() uint64 {
	if c.at >= len(c.Ops) {
		panic(errShortRecord)
	}
	c.at++
	return c.Ops[c.at-1]
}

// optional returns the next number, or 0 at the end of the record.
func (c *cursor) optional() uint64 {
	if c.at >= len(c.Ops) {
		return 0
	}
	return c.next()
}

func (c *cursor) take(n uint64) []uint64 {
	if n > uint64(c.left()) {
		panic(errShortRecord)
	}
	c.at += int(n)
	return c.Ops[c.at-int(n) : c.at]
}

func (c *cursor) rest() []uint64 { return c.take(uint64(c.left())) }

// first returns the first number of a record whose code is in c.Text. It may have come as a byte.
func (c *cursor) first() (n uint64) {
	if len(c.Ops) > 0 || len(c.Blob) == 0 {
		return c.next()
	}
	n, c.Blob = uint64(c.Blob[0]), c.Blob[1:]
	return n
}

// restText returns the rest of a record whose code is in c.Text, valid until the next is read.
func (c *cursor) restText() []byte {
	if c.left() == 0 {
		return c.Blob
	}
	c.joined = append(appendBytes(c.joined[:0], c.rest()), c.Blob...)
	return c.joined
}

// pick returns entry n of a table that the file has built.
func pick[T any](table []T, n uint64, what string) T {
	if n >= uint64(len(table)) {
		corrupt("there is no %s %d", what, n)
	}
	return table[n]
}

// pickOptional is pick for a number that counts from 1, with 0 for none.
func pickOptional[T any](table []T, n uint64, what string) (none T) {
	if n == 0 {
		return none
	}
	return pick(table, n-1, what)
}

func atMost(n, limit uint64, what string) uint64 {
	if n > limit {
		corrupt("%s %d is out of range", what, n)
	}
	return n
}

func addrSpace(n uint64) uint32 { return uint32(atMost(n, 1<<24-1, "address space")) }

// An alignment is stored as 1 + its logarithm, or 0 for none.
func decodeAlign(n uint64) uint64 { return 1 << atMost(n, 33, "alignment") >> 1 }

func encodeAlign(bytes uint64) uint64 { return uint64(bits.Len64(bytes)) }

func appendBytes(b []byte, ops []uint64) []byte {
	b = slices.Grow(b, len(ops))
	for _, c := range ops {
		b = append(b, byte(c))
	}
	return b
}

func text(ops []uint64) string { return string(appendBytes(make([]byte, 0, 64), ops)) }

func appendText(ops []uint64, s string) []uint64 {
	for i := range len(s) {
		ops = append(ops, uint64(s[i]))
	}
	return ops
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// A signed number is its magnitude above its sign. Minus zero stands for the least number.
func decodeSigned(n uint64) int64 {
	switch {
	case n&1 == 0:
		return int64(n >> 1)
	case n == 1:
		return math.MinInt64
	}
	return -int64(n >> 1)
}

func encodeSigned(n int64) uint64 {
	if n < 0 {
		return uint64(-n)<<1 | 1
	}
	return uint64(n) << 1
}

// decodeWide returns the bits of a wide integer: 64 at a time, the lowest first, each stored as signed.
func decodeWide(words []uint64) *big.Int {
	bytes := make([]byte, 8*len(words))
	for i := range bytes {
		bytes[len(bytes)-1-i] = byte(decodeSigned(words[i/8]) >> (i % 8 * 8))
	}
	return new(big.Int).SetBytes(bytes)
}

// appendWide appends n in two's complement, without the zero words at the top.
func appendWide(ops []uint64, n *big.Int, width uint64) []uint64 {
	if n.Sign() < 0 {
		n = new(big.Int).Add(n, new(big.Int).Lsh(big.NewInt(1), uint(width)))
	}
	bytes := n.Bytes()
	slices.Reverse(bytes)
	if len(bytes) == 0 {
		return append(ops, 0)
	}
	for chunk := range slices.Chunk(bytes, 8) {
		var word uint64
		for i, b := range chunk {
			word |= uint64(b) << (8 * i)
		}
		ops = append(ops, encodeSigned(int64(word)))
	}
	return ops
}

func intType(m *ir.Module, width uint64) *ir.Type {
	if width == 0 || width > ir.MaxIntBits {
		corrupt("an integer type has %d bits", width)
	}
	return m.Int(width)
}

// bounds reads the two ends of a range of integers of type t.
func (c *cursor) bounds(t *ir.Type) (lower, upper ir.Value) {
	m := t.Module()
	if t.Width() <= 64 {
		return m.ConstInt(t, decodeSigned(c.next())), m.ConstInt(t, decodeSigned(c.next()))
	}
	words := c.next()
	return m.ConstBigInt(t, decodeWide(c.take(words&math.MaxUint32))), m.ConstBigInt(t, decodeWide(c.take(words>>32)))
}

func appendBounds(ops []uint64, lower, upper *big.Int, width uint64) []uint64 {
	if width <= 64 {
		return append(ops, encodeSigned(lower.Int64()), encodeSigned(upper.Int64()))
	}
	low, high := appendWide(nil, lower, width), appendWide(nil, upper, width)
	return append(append(append(ops, uint64(len(low))|uint64(len(high))<<32), low...), high...)
}
