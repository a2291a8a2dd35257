package interp

import (
	"encoding/binary"
	"math/big"
)

// maxBits is the width of the widest scalar.
const maxBits = 256

// A word holds the bits of a scalar, lowest first.
type word struct{ w0, w1, w2, w3 uint64 }

// ones returns a word whose low n bits are set.
func ones(n uint64) word {
	if n <= 64 {
		return word{w0: 1<<n - 1}
	}
	return word{}.not().shr(maxBits - n)
}

func (a word) isZero() bool       { return a == word{} }
func (a word) not() word          { return word{^a.w0, ^a.w1, ^a.w2, ^a.w3} }
func (a word) and(b word) word    { return word{a.w0 & b.w0, a.w1 & b.w1, a.w2 & b.w2, a.w3 & b.w3} }
func (a word) or(b word) word     { return word{a.w0 | b.w0, a.w1 | b.w1, a.w2 | b.w2, a.w3 | b.w3} }
func (a word) xor(b word) word    { return word{a.w0 ^ b.w0, a.w1 ^ b.w1, a.w2 ^ b.w2, a.w3 ^ b.w3} }
func (a word) andNot(b word) word { return a.and(b.not()) }
func (a word) bit(n uint64) bool  { return a.shr(n).w0&1 != 0 }

func (a word) shl(n uint64) word {
	for ; n >= 64; n -= 64 {
		a = word{0, a.w0, a.w1, a.w2}
	}
	return word{a.w0 << n, a.w1<<n | a.w0>>(64-n), a.w2<<n | a.w1>>(64-n), a.w3<<n | a.w2>>(64-n)}
}

func (a word) shr(n uint64) word {
	for ; n >= 64; n -= 64 {
		a = word{a.w1, a.w2, a.w3, 0}
	}
	return word{a.w0>>n | a.w1<<(64-n), a.w1>>n | a.w2<<(64-n), a.w2>>n | a.w3<<(64-n), a.w3 >> n}
}

// extend copies the top bit of a value of one width up to another.
func (a word) extend(from, to uint64) word {
	if a.bit(from - 1) {
		return a.or(ones(to).andNot(ones(from)))
	}
	return a
}

// toBig sets z to the number that a stands for at a width.
func (a word) toBig(z *big.Int, width uint64, signed bool) *big.Int {
	if signed && a.bit(width-1) {
		return z.Not(ones(width).andNot(a).toBig(z, width, false))
	}
	if width <= 64 {
		return z.SetUint64(a.w0)
	}
	bytes := make([]byte, 0, maxBits/8)
	for _, w := range [...]uint64{a.w3, a.w2, a.w1, a.w0} {
		bytes = binary.BigEndian.AppendUint64(bytes, w)
	}
	return z.SetBytes(bytes)
}

// fromBig returns the low bits of z in two's complement.
func fromBig(z *big.Int, width uint64) word {
	if z.Sign() < 0 {
		return ones(width).andNot(fromBig(new(big.Int).Not(z), width))
	}
	if z.IsUint64() {
		return word{w0: z.Uint64()}.and(ones(width))
	}
	var a word
	for _, b := range z.Bytes() {
		a = a.shl(8).or(word{w0: uint64(b)})
	}
	return a.and(ones(width))
}
