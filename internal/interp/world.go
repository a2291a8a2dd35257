package interp

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sroa/sroa/llvm/ir"
)

// ArgumentSize is the number of bytes behind a pointer argument that is not null, and
// ArgumentAlign their alignment.
const (
	ArgumentSize  = 64
	ArgumentAlign = 8
)

// The external functions that do more than show their arguments and return random bits. A pointer
// argument comes with the number of bytes behind it.
const (
	Below   = "below"   // i64 (i64 n): returns a number below n
	Read    = "read"    // void (ptr, i64): shows the bytes
	Write   = "write"   // void (ptr, i64): shows the bytes and changes some
	Mix     = "mix"     // void (ptr, i64, ptr, i64): Write on the first, then Read on the second
	Same    = "same"    // ptr (ptr): returns the pointer
	Equal   = "equal"   // i1 (ptr, ptr): compares the addresses
	Chase   = "chase"   // void (ptr, i64): Write on the pointer stored there
	Capture = "capture" // void (ptr, i64): keeps the pointer for Clobber
	Clobber = "clobber" // void (): Write on globals, arguments and kept pointers
	Release = "release" // void (): forgets kept pointers to locals
)

func randomWord(r *rand.PCG, width uint64) word {
	b := make([]byte, 0, 32)
	for range (width + 63) / 64 {
		b = binary.LittleEndian.AppendUint64(b, r.Uint64())
	}
	return fromBytes(b).and(ones(width))
}

func (x *Machine) oneIn(n uint64) bool { return x.world.Uint64()%n == 0 }

func (x *Machine) randomLane(width uint64) lane { return lane{bits: randomWord(&x.world, width)} }

// makeWorld creates the globals and the arguments. Unless attributes rule it out, a pointer may be
// null or the same as an earlier one, and another argument may be undef or poison.
func (x *Machine) makeWorld(f *ir.Func) {
	if x.globals == nil {
		x.globals = map[*ir.Global]uint64{}
	}
	clear(x.globals)
	for _, g := range x.m.Globals {
		if g.Kind != ir.Variable {
			continue
		}
		o := x.newObject(g.ValueType.Size(), max(g.Align, 1))
		if x.globals[g], o.constant = o.base, g.Constant; (g.Constant || g.Linkage == "internal") && !g.IsDeclaration() {
			x.encode(g.ValueType, x.eval(g.Init()), o.cells[:g.ValueType.StoreSize()])
		} else {
			x.share(o)
		}
	}
	var aliases []uint64
	for _, r := range x.shared {
		if r.size >= ArgumentSize && r.address%ArgumentAlign == 0 && !x.objectAt(r.address).constant {
			aliases = append(aliases, r.address)
		}
	}
	for n := range f.NumArgs() {
		arg, attrs := f.Arg(n), f.ParamAttr(n)
		var v value
		switch t := arg.Type(); {
		case !t.IsPointer() && !attrs.Has("noundef") && x.oneIn(4):
			v = x.fill(t, poison)
		case !t.IsPointer() && !attrs.Has("noundef") && x.oneIn(6):
			v = x.build(t, undef)
		case !t.IsPointer():
			v = x.build(t, x.randomLane)
		case !attrs.Has("nonnull") && !attrs.Has("dereferenceable") && x.oneIn(2):
			v = x.fill(t, lane{})
		case !attrs.Has("noalias") && len(aliases) > 0 && x.oneIn(3):
			v = x.scalar(number(aliases[x.world.Uint64()%uint64(len(aliases))]))
		default:
			o := x.newObject(ArgumentSize, ArgumentAlign)
			x.share(o)
			if v = x.scalar(number(o.base)); !attrs.Has("noalias") {
				aliases = append(aliases, o.base)
			}
		}
		x.registers[arg.ID()] = v
	}
}

// share fills an object that the caller can see, at times with some poison.
func (x *Machine) share(o *object) {
	x.scramble(o.cells)
	if size := uint64(len(o.cells)); size > 0 && x.oneIn(4) {
		rest := o.cells[x.world.Uint64()%size:]
		setAll(rest[:min(len(rest), 1<<(x.world.Uint64()%7))], poisonCell)
	}
	x.shared = append(x.shared, region{o.base, uint64(len(o.cells))})
}

func (x *Machine) scramble(cells []cell) {
	for chunk := range slices.Chunk(cells, 8) {
		bits := x.world.Uint64()
		for n := range chunk {
			chunk[n] = cell{bits: uint8(bits >> (8 * n))}
		}
	}
}

func (x *Machine) observe(v ir.Value) { x.trace.add(x.encoded(v)) }

// observeShared shows the memory that outlives the function.
func (x *Machine) observeShared() {
	for _, r := range x.shared {
		if !x.objectAt(r.address).local {
			x.trace.add(x.reading(r, 1))
		}
	}
}

func (x *Machine) call(i ir.Instr) value {
	callee := i.CalledFunc()
	if callee == nil || !callee.IsDeclaration() {
		panic(x.unsupported("calls of anything but declarations"))
	}
	if callee.Intrinsic() != ir.NotIntrinsic {
		return x.intrinsic(i)
	}
	x.trace.begin(callee.Name(), i)
	for n := range i.NumArgs() {
		x.observe(i.Operand(n))
	}
	argument := func() region { return region{x.defined(i.Operand(0)), x.defined(i.Operand(1))} }
	switch callee.Name() {
	case Below:
		return x.scalar(number(x.world.Uint64() % max(x.defined(i.Operand(0)), 1)))
	case Read:
		x.trace.add(x.reading(argument(), argAlign(i, 0)))
	case Write:
		x.overwrite(argument(), argAlign(i, 0))
	case Mix:
		x.overwrite(argument(), 1)
		x.trace.add(x.reading(region{x.defined(i.Operand(2)), x.defined(i.Operand(3))}, 1))
	case Same:
		return x.eval(i.Operand(0))
	case Equal:
		if x.defined(i.Operand(0)) == x.defined(i.Operand(1)) {
			return x.scalar(number(1))
		}
		return x.scalar(number(0))
	case Chase:
		r, ptr := argument(), x.m.Ptr(0)
		inner := x.decode(ptr, x.reading(region{r.address, ptr.StoreSize()}, 1))[0]
		x.require(inner.isDefined(), "a stored pointer is undef or poison")
		x.overwrite(region{inner.bits.low, r.size}, 1)
	case Capture:
		x.shared = append(x.shared, argument())
	case Clobber:
		for _, r := range x.shared {
			if !x.objectAt(r.address).constant {
				x.overwrite(r, 1)
			}
		}
	case Release:
		x.shared = slices.DeleteFunc(x.shared, func(r region) bool { return x.objectAt(r.address).local })
	}
	return x.build(i.Type(), x.randomLane)
}

// overwrite shows a region, and then changes either all or the first half of it.
func (x *Machine) overwrite(r region, align uint64) {
	cells := x.writing(r, align)
	x.trace.add(cells)
	x.scramble(cells[:len(cells)>>(x.world.Uint64()%2)])
}

func (x *Machine) intrinsic(i ir.Instr) value {
	switch id := i.Intrinsic(); id {
	case ir.Memset, ir.MemsetInline:
		x.traceIfVolatile(i, x.memset(i))
	case ir.Memcpy, ir.MemcpyInline, ir.Memmove:
		x.traceIfVolatile(i, x.transfer(i))
	case ir.LifetimeStart, ir.LifetimeEnd:
		if p := x.eval(i.Operand(i.NumArgs() - 1))[0]; p.isDefined() && x.objectAt(p.bits.low).local {
			x.objectAt(p.bits.low).setLive(id == ir.LifetimeStart)
		}
	case ir.LaunderInvariantGroup, ir.StripInvariantGroup:
		return x.eval(i.Operand(0))
	case ir.Assume:
		x.require(x.defined(i.Operand(0)) == 1, "an assumption is false")
	case ir.FakeUse:
	default:
		if !strings.HasPrefix(i.CalledFunc().Name(), "llvm.umin.i") {
			panic(x.unsupported(i.CalledFunc().Name()))
		}
		return x.scalar(number(min(x.defined(i.Operand(0)), x.defined(i.Operand(1)))))
	}
	return nil
}

func (x *Machine) traceIfVolatile(i ir.Instr, written []cell) {
	if x.defined(i.Operand(3)) == 1 && len(written) > 0 {
		x.trace.begin("volatile transfer", i)
		x.trace.add(written)
	}
}
