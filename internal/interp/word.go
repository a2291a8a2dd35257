package interp

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"slices"
	"strings"
)

// A word holds the bits of a scalar of any width. Equal words are ==.
type word struct {
	low  uint64
	high string // the bytes above low, lowest first, up to the last that is not zero
}

// fromBytes returns the word that has these bytes, lowest first. There are at least eight.
func fromBytes(b []byte) word {
	return word{binary.LittleEndian.Uint64(b), string(bytes.TrimRight(b[8:], "\x00"))}
}

func (a word) byteAt(n uint64) uint8 {
	if n < 8 {
		return uint8(a.low >> (8 * n))
	}
	if n-8 < uint64(len(a.high)) {
		return a.high[n-8]
	}
	return 0
}

// ones returns a word whose low n bits are set.
func ones(n uint64) word {
	if n < 65 {
		return word{low: 1<<n - 1}
	}
	high := strings.Repeat("\xff", int(n/8-8))
	if n%8 != 0 {
		high += string([]byte{1<<(n%8) - 1})
	}
	return word{1<<64 - 1, high}
}

func (a word) isZero() bool      { return a == word{} }
func (a word) bit(n uint64) bool { return a.byteAt(n/8)>>(n%8)&1 != 0 }

func (a word) and(b word) word    { return a.combine(b, func(p, q uint64) uint64 { return p & q }) }
func (a word) or(b word) word     { return a.combine(b, func(p, q uint64) uint64 { return p | q }) }
func (a word) xor(b word) word    { return a.combine(b, func(p, q uint64) uint64 { return p ^ q }) }
func (a word) andNot(b word) word { return a.combine(b, func(p, q uint64) uint64 { return p &^ q }) }

func (a word) combine(b word, op func(p, q uint64) uint64) word {
	if a.high == "" && b.high == "" {
		return word{low: op(a.low, b.low)}
	}
	result := make([]byte, 8+max(len(a.high), len(b.high)))
	for n := range uint64(len(result)) {
		result[n] = uint8(op(uint64(a.byteAt(n)), uint64(b.byteAt(n))))
	}
	return fromBytes(result)
}

func (a word) shl(n uint64) word {
	if a.high == "" && a.low<<n>>n == a.low {
		return word{low: a.low << n}
	}
	z := a.unsigned(new(big.Int))
	return fromBig(z.Lsh(z, uint(n)), 64+8*uint64(len(a.high))+n)
}

func (a word) shr(n uint64) word {
	if a.high == "" {
		return word{low: a.low >> n}
	}
	z := a.unsigned(new(big.Int))
	return fromBig(z.Rsh(z, uint(n)), 64+8*uint64(len(a.high)))
}

// extend copies the top bit of a value of one width up to another.
func (a word) extend(from, to uint64) word {
	if a.bit(from - 1) {
		return a.or(ones(to).andNot(ones(from)))
	}
	return a
}

func (a word) unsigned(z *big.Int) *big.Int {
	if a.high == "" {
		return z.SetUint64(a.low)
	}
	b := append(binary.LittleEndian.AppendUint64(nil, a.low), a.high...)
	slices.Reverse(b)
	return z.SetBytes(b)
}

// toBig sets z to the number that a stands for at a width.
func (a word) toBig(z *big.Int, width uint64, signed bool) *big.Int {
	if signed && a.bit(width-1) {
		return z.Not(ones(width).andNot(a).unsigned(z))
	}
	return a.unsigned(z)
}

// fromBig returns the low bits of z in two's complement.
func fromBig(z *big.Int, width uint64) word {
	if z.Sign() < 0 {
		return ones(width).andNot(fromBig(new(big.Int).Not(z), width))
	}
	if z.IsUint64() {
		return word{low: z.Uint64()}.and(ones(width))
	}
	b := z.Bytes()
	slices.Reverse(b)
	return fromBytes(b).and(ones(width))
}
