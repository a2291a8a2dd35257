package llvm

// A promoted slot may be read or written at its start as another scalar or vector that is no wider. In
// memory poison is per byte, but in a value it is all or nothing, so parts are frozen before they are joined.

import (
	"bytes"
	"math/big"
	"strconv"

	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/mlir/ir"
)

// maxWidth bounds the integers that values are taken apart as, and so the masks written.
const maxWidth = 1 << 14

// width returns the bits of a type that converts to an integer of whole bytes, or else 0.
func width(f *dialect.Function, t *ir.Type) int {
	scalar := t
	if t.Kind == ir.Vector && len(t.Shape) == 1 {
		scalar = t.Elem
	}
	switch m := f.Measure(t); {
	case !m.Sized || !f.Measure(scalar).Dense || m.Size > maxWidth/8:
	case scalar.Kind == ir.Integer, scalar.Kind == ir.Float, t.Kind == ir.Pointer && !f.Layout.Pointer(t.Space).NonIntegral:
		return 8 * int(m.Size)
	}
	return 0
}

// stored returns the type that fills the bytes of t. For an integer such as i1 that is a wider one: the extra bits
// are unspecified when it is stored, and must be as a store left them when it is loaded.
func stored(f *dialect.Function, t *ir.Type) *ir.Type {
	if t.Kind == ir.Integer && t.Bits%8 != 0 && t.Bits < maxWidth {
		return f.Types.Int(t.Bits + 8 - t.Bits%8)
	}
	return t
}

// fits reports whether a part of another type can be read from and written to the start of whole.
func fits(f *dialect.Function, part, whole *ir.Type) bool {
	p, w := width(f, stored(f, part)), width(f, whole)
	if part.Kind == ir.Pointer && whole.Kind == ir.Pointer {
		return p > 0 && p == w
	}
	return p > 0 && p <= w
}

// A builder emits operations in front of one.
type builder struct {
	f      *dialect.Function
	before ir.Op
}

func (b builder) cast(name string, v ir.Value, to *ir.Type) ir.Value {
	return b.f.Emit(b.before, "llvm."+name+" % : "+v.Type().Text+" to "+to.Text, v)
}

func (b builder) binary(name string, x, y ir.Value) ir.Value {
	return b.f.Emit(b.before, "llvm."+name+" %, % : "+x.Type().Text, x, y)
}

func (b builder) constant(digits string, t *ir.Type) ir.Value {
	return b.f.Emit(b.before, "llvm.mlir.constant("+digits+" : "+t.Text+") : "+t.Text)
}

func (b builder) gep(ptr ir.Value, indices string, elem *ir.Type) ir.Value {
	t := ptr.Type().Text
	return b.f.Emit(b.before, "llvm.getelementptr %["+indices+"] : ("+t+") -> "+t+", "+elem.Text, ptr)
}

func (b builder) shift(name string, v ir.Value, bits int) ir.Value {
	if bits == 0 {
		return v
	}
	return b.binary(name, v, b.constant(strconv.Itoa(bits), v.Type()))
}

// definedBy returns the name of the operation that defines v, or "" for a block argument.
func definedBy(v ir.Value) string {
	if def := v.Def(); def.Valid() {
		return def.Name()
	}
	return ""
}

// freeze returns v, or something that is not poison in its place.
func (b builder) freeze(v ir.Value) ir.Value {
	switch definedBy(v) {
	case "llvm.mlir.constant", "llvm.mlir.undef", "llvm.mlir.zero", "llvm.mlir.addressof", "llvm.freeze":
		return v
	}
	return b.f.Emit(b.before, "llvm.freeze % : "+v.Type().Text, v)
}

func hasLanes(t *ir.Type) bool { return t.Kind == ir.Vector && t.Shape[0] > 1 }

// freezeLanes keeps poison in one lane of a vector from spreading when it is taken as something else.
func (b builder) freezeLanes(v ir.Value) ir.Value {
	if hasLanes(v.Type()) {
		return b.freeze(v)
	}
	return v
}

// reinterpret returns the bits of v as a type of the same width.
func (b builder) reinterpret(v ir.Value, to *ir.Type) ir.Value {
	from := v.Type()
	integer := b.f.Types.Int(width(b.f, to))
	switch {
	case from.Is(to):
		return v
	case from.Kind == ir.Pointer: // an addrspacecast might change the bits
		return b.reinterpret(b.cast("ptrtoint", v, integer), to)
	case to.Kind == ir.Pointer:
		// At -O0, the x86 back end of LLVM 22 looks through inttoptr and bitcast for an address, and takes a
		// floating-point register for its base. It does not look through a freeze.
		if v = b.reinterpret(v, integer); definedBy(v) == "llvm.bitcast" {
			v = b.freeze(v)
		}
		return b.cast("inttoptr", v, to)
	case definedBy(v) == "llvm.bitcast":
		if v = v.Def().Operand(0); v.Type().Is(to) {
			return v
		}
	}
	return b.cast("bitcast", v, to)
}

// lowBit returns where the first part bits in memory lie in an integer of whole bits.
func (b builder) lowBit(whole, part int) int {
	return int(b.f.Layout.Shift(uint64(whole/8), 0, uint64(part/8)))
}

// extract returns what a load of type t reads from a slot that holds v.
func (b builder) extract(v ir.Value, t *ir.Type) ir.Value {
	if v.Type().Is(t) {
		return v
	}
	if wider := stored(b.f, t); wider != t {
		return b.cast("trunc", b.extract(v, wider), t)
	}
	if hasLanes(t) && v.Type().Kind != ir.Vector { // insert may have let poison into bytes that were undef
		v = b.freeze(v)
	}
	whole, part := width(b.f, v.Type()), width(b.f, t)
	if part < whole {
		v = b.reinterpret(b.freezeLanes(v), b.f.Types.Int(whole))
		v = b.cast("trunc", b.shift("lshr", v, b.lowBit(whole, part)), b.f.Types.Int(part))
	}
	return b.reinterpret(v, t)
}

// insert returns what a slot of type t holds after v is stored over old, which only a narrow store needs.
func (b builder) insert(old, v ir.Value, t *ir.Type) ir.Value {
	if v.Type().Is(t) {
		return v
	}
	if wider := stored(b.f, v.Type()); wider != v.Type() {
		v = b.cast("zext", v, wider)
	}
	whole, part := width(b.f, t), width(b.f, v.Type())
	if part == whole {
		return b.reinterpret(b.freezeLanes(v), t)
	}
	// Every later load overlaps the new bytes, so their poison does harm only if they are overwritten in turn
	// and the old bytes read again. That cannot show if those are undef, except in the other lanes of a vector.
	if definedBy(old) != "llvm.mlir.undef" || hasLanes(t) {
		v = b.freeze(v)
	}
	integer, low := b.f.Types.Int(whole), b.lowBit(whole, part)
	old = b.reinterpret(b.freeze(old), integer)
	v = b.reinterpret(b.freezeLanes(v), b.f.Types.Int(part))
	v = b.shift("shl", b.cast("zext", v, integer), low)

	mask := new(big.Int).Lsh(big.NewInt(1), uint(part))
	mask.Lsh(mask.Sub(mask, big.NewInt(1)), uint(low)).Not(mask)
	kept := b.binary("and", old, b.constant(signed(mask, whole), integer))
	return b.reinterpret(b.binary("or", kept, v), t)
}

// signed returns the low bits of n as a signed decimal number.
func signed(n *big.Int, bits int) string {
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	if n.Mod(n, modulus); n.Bit(bits-1) != 0 {
		n.Sub(n, modulus)
	}
	return n.String()
}

// splat returns a value of type t that has the byte v in every position.
func (b builder) splat(v ir.Value, t *ir.Type) ir.Value {
	bits := width(b.f, t)
	n, constant := b.f.Constant(v)
	if constant && n == 0 && t.Kind == ir.Integer {
		return b.constant("0", t)
	}
	if constant && n == 0 {
		return b.f.Emit(b.before, "llvm.mlir.zero : "+t.Text)
	}
	integer := b.f.Types.Int(bits)
	if constant {
		pattern := new(big.Int).SetBytes(bytes.Repeat([]byte{byte(n)}, bits/8))
		return b.reinterpret(b.constant(signed(pattern, bits), integer), t)
	}
	if bits > 8 {
		v = b.cast("zext", v, integer)
	}
	for filled := 8; filled < bits; filled *= 2 {
		v = b.binary("or", v, b.shift("shl", v, filled))
	}
	return b.reinterpret(v, t)
}
