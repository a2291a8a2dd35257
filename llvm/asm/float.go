package asm

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/sroa/sroa/llvm/ir"
)

// A float or a double is spelled as a double, in decimal or as 0x and its bits. The other formats
// are spelled as 0x, a letter and their own bits. Conversions work on bits, to keep every NaN.

const (
	doubleFraction = 52
	doubleBias     = 1023
)

// floatLetter returns the letter of a format, or 0.
func floatLetter(t *ir.Type) byte { return "HR\x00\x00KLM"[t.Kind()-ir.HalfType] }

// narrowFloat converts the bits of a double to the format of t, if that is exact.
func narrowFloat(double uint64, t *ir.Type) (uint64, bool) {
	var exponentBits, fractionBits int
	switch t.Kind() {
	case ir.DoubleType:
		return double, true
	case ir.FloatType:
		exponentBits, fractionBits = 8, 23
	case ir.HalfType:
		exponentBits, fractionBits = 5, 10
	case ir.BFloatType:
		exponentBits, fractionBits = 8, 7
	default:
		return 0, false
	}
	sign := double >> 63 << (exponentBits + fractionBits)
	exponent, fraction := int(double>>doubleFraction&0x7ff), double&(1<<doubleFraction-1)
	top, shift := 1<<exponentBits-1, doubleFraction-fractionBits
	switch narrow := exponent - doubleBias + top/2; {
	case exponent == 0:
		return sign, fraction == 0
	case exponent == 0x7ff:
		exponent = top
	case narrow >= top:
		return 0, false
	case narrow <= 0: // subnormal
		exponent, fraction, shift = 0, fraction|1<<doubleFraction, shift+1-narrow
	default:
		exponent = narrow
	}
	return sign | uint64(exponent)<<fractionBits | fraction>>shift, fraction>>shift<<shift == fraction
}

// widenFloat converts the bits of a float to those of a double.
func widenFloat(float uint32) uint64 {
	if float>>23&0xff == 0xff {
		return uint64(float>>31)<<63 | 0x7ff<<doubleFraction | uint64(float&(1<<23-1))<<(doubleFraction-23)
	}
	return math.Float64bits(float64(math.Float32frombits(float)))
}

// wideHex reads the digits after 0x and a letter. An x86_fp80 has its high 16 bits first, and the
// formats of 128 bits have their low 64 first.
func wideHex(letter byte, hex string) (low, high uint64, ok bool) {
	ok = hex != ""
	take := func(n int) uint64 {
		n = min(n, len(hex))
		v, err := strconv.ParseUint("0"+hex[:n], 16, 64)
		hex, ok = hex[n:], ok && err == nil
		return v
	}
	switch {
	case letter == 'H' || letter == 'R':
		low = take(len(hex))
		ok = ok && bits.Len64(low) <= 16
	case letter == 'K':
		high = take(4)
		low = take(16)
	case len(hex) < 16:
		high = take(16)
	default:
		low = take(16)
		high = take(16)
	}
	return low, high, ok && hex == ""
}

func appendFloat(b []byte, c *ir.Constant) []byte {
	letter := floatLetter(c.Type)
	switch letter {
	case 'H', 'R':
		return appendHex(append(b, '0', 'x', letter), c.Bits, 4)
	case 'K':
		return appendHex(appendHex(append(b, "0xK"...), c.High, 4), c.Bits, 16)
	case 'L', 'M':
		return appendHex(appendHex(append(b, '0', 'x', letter), c.Bits, 16), c.High, 16)
	}
	double := c.Bits
	if c.Type.Kind() == ir.FloatType {
		double = widenFloat(uint32(c.Bits))
	}
	if x := math.Float64frombits(double); !math.IsInf(x, 0) {
		decimal := strconv.AppendFloat(b, x, 'e', 6, 64)
		if back, _ := strconv.ParseFloat(string(decimal[len(b):]), 64); back == x {
			return decimal
		}
	}
	return appendHex(append(b, "0x"...), double, (bits.Len64(double)+3)/4)
}

func appendHex(b []byte, n uint64, digits int) []byte {
	for digits--; digits >= 0; digits-- {
		b = append(b, "0123456789ABCDEF"[n>>(4*digits)&15])
	}
	return b
}
