package asm

import (
	"encoding/binary"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/sroa/sroa/llvm/ir"
)

func (p *parser) atNumber() bool { return isDigit(p.c) || p.c == '-' || p.c == '+' }

// number reads an integer or a float.
func (p *parser) number(t *ir.Type) ir.Value {
	switch n, ok := p.shortInt(t); {
	case ok:
		return p.m.ConstInt(t, n)
	case t.IsInt():
		return p.m.ConstBigInt(t, p.bigInt())
	}
	c := p.float(t)
	return p.m.Const(&c)
}

// shortInt checks that the number here suits t, and reads it if it is an integer of a few digits.
func (p *parser) shortInt(t *ir.Type) (int64, bool) {
	at, start := p.pos, p.pos
	if p.c == '-' {
		start++
	}
	n, end, _ := digits(p.text, start)
	c := p.byteAt(end)
	isFloat := c == '.' || c == 'x' && end > start || p.c == '+'
	switch {
	case isFloat && t.IsFloat():
		return 0, false
	case isFloat || !t.IsInt():
		failAt(at, "expected a constant of type %s", TypeText(t))
	case end == start || end-start > 18:
		return 0, false
	case start > at:
		n = -n
	}
	p.seek(end)
	return int64(n), true
}

// longTable is the length from which an array of numbers is packed. A constant for each number
// takes many times the memory and the time.
const longTable = 4096

// table reads a long array that holds nothing but numbers. It leaves any other to be read as usual.
func (p *parser) table(t *ir.Type) (v ir.Value, ok bool) {
	if p.c != '[' || t.Kind() != ir.ArrayType || t.Len() < longTable || !t.Elem().IsPackable() || t.Elem() == p.i8 {
		return v, false
	}
	start, elem, size := p.lexer, t.Elem(), int(t.Elem().StoreSize())
	var data []byte
	p.expect('[')
	for n := 0; p.more(n, ']'); n++ {
		if ok = p.typ() == elem && p.atNumber(); !ok {
			break
		}
		data = binary.LittleEndian.AppendUint64(data, p.numberBits(elem))[:len(data)+size]
	}
	if !ok || uint64(len(data)/size) != t.Len() {
		p.lexer = start
		return v, false
	}
	return p.m.Const(&ir.Constant{Kind: ir.KindBytes, Type: t, Data: view(data)}), true
}

// numberBits reads a number and returns its low 64 bits.
func (p *parser) numberBits(t *ir.Type) uint64 {
	switch n, ok := p.shortInt(t); {
	case ok:
		return uint64(n)
	case t.IsInt():
		n := p.bigInt()
		return n.And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
	}
	return p.float(t).Bits
}

// bigInt reads an integer of any size.
func (p *parser) bigInt() *big.Int {
	at, end := p.pos, nameEnd(p.text, p.pos)
	text, n := p.text[at:end], new(big.Int)
	// No integer type is wide enough for more.
	need(len(text) <= ir.MaxIntBits/3, at, "the number is too long")
	ok := false
	if hex, isHex := strings.CutPrefix(text[min(1, len(text)):], "0x"); isHex && (p.c == 'u' || p.c == 's') {
		if _, ok = n.SetString(hex, 16); ok && p.c == 's' && n.Sign() > 0 {
			// The highest bit that is set is the sign.
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(n.BitLen())))
		}
	} else if text, negative := strings.CutPrefix(text, "-"); text != "" && strings.Trim(text, "0123456789") == "" {
		if n, ok = decimal(text), true; negative {
			n.Neg(n)
		}
	}
	if !ok {
		p.expected("an integer")
	}
	p.seek(end)
	return n
}

// decimal converts digits by halves, as big.Int takes quadratic time for them.
func decimal(digits string) *big.Int {
	n := new(big.Int)
	if len(digits) <= 2000 {
		n.SetString(digits, 10)
		return n
	}
	low := len(digits) / 2
	n.Exp(big.NewInt(10), big.NewInt(int64(low)), nil).Mul(n, decimal(digits[:len(digits)-low]))
	return n.Add(n, decimal(digits[len(digits)-low:]))
}

func (p *parser) float(t *ir.Type) ir.Constant {
	at, c := p.pos, ir.Constant{Kind: ir.KindFloat, Type: t}
	end := nameEnd(p.text, at+1)
	if p.byteAt(end) == '+' && p.text[end-1]|0x20 == 'e' {
		end = nameEnd(p.text, end+1)
	}
	text := p.text[at:end]
	p.seek(end)
	hex, isHex := strings.CutPrefix(text, "0x")
	ok := false
	switch {
	case isHex && hex != "" && hexDigit(hex[0]) == 16:
		if hex[0] == floatLetter(t) {
			c.Bits, c.High, ok = wideHex(hex[0], hex[1:])
		}
	case isHex:
		bits, err := strconv.ParseUint(hex, 16, 64)
		c.Bits, ok = narrowFloat(bits, t)
		ok = ok && err == nil
	default:
		x, err := strconv.ParseFloat(text, 64)
		c.Bits, ok = narrowFloat(math.Float64bits(x), t)
		ok = ok && (err == nil || math.IsInf(x, 0))
	}
	if !ok {
		failAt(at, "%.40s is not exactly a value of type %s", text, TypeText(t))
	}
	return c
}
