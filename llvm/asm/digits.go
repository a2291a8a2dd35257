package asm

import (
	"encoding/binary"
	"math/bits"
	"strconv"
)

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

// fewDigits returns the number at an offset and how many digits it has, if that is at most seven
// and the text does not end soon. Otherwise the count is 0.
func fewDigits(text string, pos int) (n uint32, count int) {
	if pos+8 > len(text) {
		return 0, 0
	}
	// Multiplying whole words has no branch to mispredict, but is slower: all that follows waits for it.
	for w := loadInside(text, pos); byte(w)-'0' < 10; w >>= 8 {
		n, count = 10*n+uint32(w&15), count+1
	}
	return n, count & 7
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
