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
	poison      uint8 // a mask too, as the lanes of <8 x i1> share a byte
	part        uint8 // which byte of address this is
	address     uint32
}

var (
	undefCell  = cell{undef: 0xff}
	poisonCell = cell{poison: 0xff}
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
		// Such lanes are packed into one integer.
		var whole lane
		var poisoned word
		for n, a := range v[:count] {
			at := x.position(uint64(n), count) * width
			whole = lane{bits: whole.bits.or(a.bits.shl(at)), undef: whole.undef.or(a.undef.shl(at))}
			if a.poison {
				poisoned = poisoned.or(ones(width).shl(at))
			}
		}
		x.encodeLane(&whole, count*width, cells)
		for n, size := uint64(0), uint64(len(cells)); n < size; n++ {
			cells[x.position(n, size)].poison = poisoned.byteAt(n)
		}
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
		bits, undef, poisoned := x.gather(cells)
		// A load of a size that is no whole number of bytes means nothing after a store of another
		// type, which is how poison could come to lie in only some of its bytes.
		if x.side == Input && len(cells) > 1 && count*width%8 != 0 && !poisoned.isZero() {
			poisoned = ones(count * width)
		}
		for n := range count {
			part := func(w word) word { return w.shr(x.position(n, count) * width).and(ones(width)) }
			if v = append(v, poison); part(poisoned).isZero() {
				v[len(v)-1] = lane{bits: part(bits), undef: part(undef)}
			}
		}
		return v
	}
	size := layout.Bytes(width)
	for n := range count {
		v = append(v, x.decodeLane(width, cells[n*size:][:size]))
	}
	return v
}

// gather returns the bits of some cells as an integer has them.
func (x *Machine) gather(cells []cell) (bits, undef, poisoned word) {
	size := uint64(len(cells))
	b, u, p := make([]byte, max(size, 8)), make([]byte, max(size, 8)), make([]byte, max(size, 8))
	for n := range size {
		c := cells[x.position(n, size)]
		b[n], u[n], p[n] = c.bits, c.undef, c.poison
	}
	return fromBytes(b), fromBytes(u), fromBytes(p)
}

func (x *Machine) decodeLane(width uint64, cells []cell) lane {
	size, address := uint64(len(cells)), cells[0].address
	local := address != 0 && width == x.m.Ptr(0).Bits()
	for n := uint64(0); local && n < size; n++ {
		c := cells[x.position(n, size)]
		local = c.address == address && uint64(c.part) == n
	}
	if local {
		return lane{bits: word{low: uint64(address)}, local: true}
	}
	bits, undef, poisoned := x.gather(cells)
	if mask := ones(width); poisoned.and(mask).isZero() {
		return lane{bits: bits.and(mask), undef: undef.and(mask)}
	}
	return poison
}
