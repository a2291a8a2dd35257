package interp

import (
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
)

// A cell is a byte of memory. A byte of the address of a local is undef by itself, and has a
// meaning only beside the rest of that address.
type cell struct {
	bits, undef uint8
	poison      bool
	part        uint8 // which byte of address this is
	address     uint32
}

var (
	undefCell  = cell{undef: 0xff}
	poisonCell = cell{poison: true}
)

func setAll(cells []cell, c cell) {
	for n := range cells {
		cells[n] = c
	}
}

// encoded returns the bytes of v, which are valid until the next call.
func (x *Machine) encoded(v ir.Value) []cell {
	lanes := x.eval(v)
	x.buffer = scratch.Zeroed(x.buffer, int(v.Type().StoreSize()))
	x.encode(v.Type(), lanes, x.buffer)
	return x.buffer
}

// encode writes the first lanes of v as a t, and returns the rest.
func (x *Machine) encode(t *ir.Type, v value, cells []cell) value {
	if t.IsAggregate() {
		setAll(cells, undefCell) // for the padding
		for n := range t.Len() {
			v = x.encode(t.Member(n), v, cells[t.Offset(n):][:t.Member(n).StoreSize()])
		}
		return v
	}
	count, width := uint64(countLanes(t)), x.width(t)
	if count > 1 && width%8 != 0 {
		// Such lanes are packed into one integer, and share its poison.
		var whole lane
		for n, a := range v[:count] {
			at := x.position(uint64(n), count) * width
			whole = lane{bits: whole.bits.or(a.bits.shl(at)), undef: whole.undef.or(a.undef.shl(at)), poison: whole.poison || a.poison}
		}
		x.encodeLane(&whole, count*width, cells)
		return v[count:]
	}
	size := layout.Bytes(width)
	for n := range count {
		x.encodeLane(&v[n], width, cells[n*size:][:size])
	}
	return v[count:]
}

// position turns the rank of a piece in memory into its rank by significance, or back.
func (x *Machine) position(n, count uint64) uint64 {
	if x.m.Layout().BigEndian() {
		return count - 1 - n
	}
	return n
}

func (x *Machine) encodeLane(a *lane, width uint64, cells []cell) {
	size := uint64(len(cells))
	for n := range size {
		c := cell{bits: a.bits.byteAt(n), undef: a.undef.byteAt(n)}
		if n == width/8 {
			c.undef |= 0xff << (width % 8)
		}
		if a.poison {
			c = poisonCell
		} else if a.local {
			c = cell{undef: 0xff, part: uint8(n), address: uint32(a.bits.low)}
		}
		cells[x.position(n, size)] = c
	}
}

func (x *Machine) decode(t *ir.Type, cells []cell) value {
	return x.appendDecoded(x.newValue(countLanes(t))[:0], t, cells)
}

func (x *Machine) appendDecoded(v value, t *ir.Type, cells []cell) value {
	if t.IsAggregate() {
		for n := range t.Len() {
			v = x.appendDecoded(v, t.Member(n), cells[t.Offset(n):][:t.Member(n).StoreSize()])
		}
		return v
	}
	count, width := uint64(countLanes(t)), x.width(t)
	if count > 1 && width%8 != 0 {
		whole := x.decodeLane(count*width, cells)
		for n := range count {
			at := x.position(n, count) * width
			v = append(v, lane{bits: whole.bits.shr(at).and(ones(width)), undef: whole.undef.shr(at).and(ones(width)), poison: whole.poison})
		}
		return v
	}
	size := layout.Bytes(width)
	for n := range count {
		v = append(v, x.decodeLane(width, cells[n*size:][:size]))
	}
	return v
}

func (x *Machine) decodeLane(width uint64, cells []cell) lane {
	size, address := uint64(len(cells)), cells[0].address
	bits, undef := make([]byte, max(size, 8)), make([]byte, max(size, 8))
	local := address != 0 && width == x.m.Ptr(0).Bits()
	for n := range size {
		c := cells[x.position(n, size)]
		if c.poison {
			return poison
		}
		local = local && c.address == address && uint64(c.part) == n
		if n == width/8 {
			c.bits, c.undef = c.bits&(1<<(width%8)-1), c.undef&(1<<(width%8)-1)
		}
		bits[n], undef[n] = c.bits, c.undef
	}
	if local {
		return lane{bits: word{low: uint64(address)}, local: true}
	}
	return lane{bits: fromBytes(bits), undef: fromBytes(undef)}
}
