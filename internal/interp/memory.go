package interp

import (
	"slices"

	"github.com/sroa/sroa/llvm/ir"
)

// spacing is the distance between objects.
const spacing = 1 << 16

// An object is a global, what an argument points to, or one execution of an alloca.
type object struct {
	base                  uint64
	cells                 []cell
	local, dead, constant bool
}

func (o *object) spans(a, b uint64) bool {
	size := uint64(len(o.cells))
	return a-o.base <= size && b-o.base <= size
}

// newObject returns an undef object whose address is a multiple of align and of nothing larger.
func (x *Machine) newObject(size, align uint64) *object {
	if size > spacing/4 || align > spacing/8 {
		panic(x.unsupported("objects this large"))
	}
	at := len(x.cells)
	x.cells = slices.Grow(x.cells, int(size))[:at+int(size)]
	setAll(x.cells[at:], undefCell)
	x.objects = append(x.objects, object{base: uint64(len(x.objects))*spacing + spacing/4 + align, cells: x.cells[at:]})
	return &x.objects[len(x.objects)-1]
}

// objectAt returns the object that an address belongs to, or else an empty one at null.
func (x *Machine) objectAt(address uint64) *object {
	if n := address / spacing; n < uint64(len(x.objects)) {
		return &x.objects[n]
	}
	return &x.objects[0]
}

// A region is a range of addresses.
type region struct{ address, size uint64 }

func (x *Machine) access(r region, align uint64) (*object, []cell) {
	o := x.objectAt(r.address)
	if r.size == 0 {
		return o, nil
	}
	x.require(r.size < spacing && o.spans(r.address, r.address+r.size), "an access is out of bounds")
	x.require(r.address%align == 0, "an access claims more alignment than its object has")
	return o, o.cells[r.address-o.base:][:r.size]
}

// reading returns the bytes of a region. Those of a dead object are poison.
func (x *Machine) reading(r region, align uint64) []cell {
	_, cells := x.access(r, align)
	return cells
}

func (x *Machine) writing(r region, align uint64) []cell {
	o, cells := x.access(r, align)
	x.require(r.size == 0 || !o.dead && !o.constant, "a write goes to a dead or constant object")
	return cells
}

func (x *Machine) alloca(i ir.Instr) value {
	o := x.newObject(i.ElemType().Size()*x.defined(i.Operand(0)), i.Align())
	o.local = true
	for use := range i.Uses() {
		if use.User().Intrinsic() == ir.LifetimeStart {
			o.setLive(false)
			break
		}
	}
	return x.scalar(lane{bits: word{low: o.base}, local: x.side == Input})
}

func (o *object) setLive(live bool) {
	if o.dead = !live; live {
		setAll(o.cells, undefCell)
	} else {
		setAll(o.cells, poisonCell)
	}
}

func (x *Machine) load(i ir.Instr) value {
	t := i.Type()
	cells := x.reading(region{x.defined(i.Pointer()), t.StoreSize()}, i.Align())
	if i.Has(ir.Volatile) && len(cells) > 0 {
		x.trace.begin("volatile load", i)
		x.trace.add(cells)
	}
	v := x.decode(t, cells)
	if !i.HasAttachments() {
		return v
	}
	bounds := i.Attachment(ir.MDRange).Node().Fields
	for n := range v {
		a := &v[n]
		if !i.Attachment(ir.MDNonNull).IsNil() && a.bits.isZero() || len(bounds) > 0 && !x.inRange(a, bounds) {
			*a = poison
		}
		x.require(i.Attachment(ir.MDNoUndef).IsNil() || a.isDefined(), "a load marked !noundef yields undef or poison")
	}
	return v
}

func (x *Machine) inRange(a *lane, bounds []ir.Field) bool {
	for pair := range slices.Chunk(bounds, 2) {
		low, high := x.defined(pair[0].Value), x.defined(pair[1].Value)
		if a.isDefined() && !a.local && a.bits.low-low < high-low {
			return true
		}
	}
	return false
}

func (x *Machine) store(i ir.Instr) {
	v := i.Operand(0)
	cells := x.writing(region{x.defined(i.Pointer()), v.Type().StoreSize()}, i.Align())
	x.encode(v.Type(), x.eval(v), cells)
	if i.Has(ir.Volatile) && len(cells) > 0 {
		x.trace.begin("volatile store", i)
		x.trace.add(cells)
	}
}

func argAlign(i ir.Instr, n int) uint64 {
	if a := i.ArgAttrs(n).Get("align"); a != nil {
		return a.Int
	}
	return 1
}

func (x *Machine) memset(i ir.Instr) (written []cell) {
	if size := x.defined(i.Operand(2)); size > 0 {
		written = x.writing(region{x.defined(i.Operand(0)), size}, argAlign(i, 0))
		setAll(written, x.encoded(i.Operand(1))[0])
	}
	return written
}

func (x *Machine) transfer(i ir.Instr) (written []cell) {
	size := x.defined(i.Operand(2))
	if size == 0 {
		return nil
	}
	to, from := x.defined(i.Operand(0)), x.defined(i.Operand(1))
	x.require(i.Intrinsic() == ir.Memmove || to == from || max(to, from)-min(to, from) >= size, "the ends of a memcpy overlap")
	cells := x.writing(region{to, size}, argAlign(i, 0))
	copy(cells, x.reading(region{from, size}, argAlign(i, 1)))
	if x.side == Input && (x.objectAt(to).local || x.objectAt(from).local) && slices.ContainsFunc(cells, func(c cell) bool { return c.poison != 0 }) {
		setAll(cells, poisonCell)
	}
	return cells
}
