package split

import (
	"bytes"
	"math/big"

	"github.com/sroa/sroa/llvm/ir"
)

// convert returns what a load of type t would read after a store of v, of the same store size.
func (e *emitter) convert(v ir.Value, t *ir.Type) ir.Value {
	switch from := v.Type(); {
	case from == t:
		return v
	case from.IsVector() && from.Elem() == t:
		return e.lane(v, 0)
	case t.IsVector() && t.Elem() == from:
		return e.withLane(e.m.Poison(t), 0, v)
	case from.Scalar().IsPointer():
		v = e.cast(ir.OpPtrToInt, v, e.integral(from))
	}
	if have, want := v.Type().Bits(), t.Bits(); have != want {
		op := ir.OpZExt
		if want < have {
			op = ir.OpTrunc
		}
		v = e.cast(op, e.cast(ir.OpBitCast, v, e.m.Int(have)), e.m.Int(want))
	}
	return e.cast(ir.OpIntToPtr, e.cast(ir.OpBitCast, v, e.integral(t)), t)
}

// integral returns t with integers in place of pointers.
func (e *emitter) integral(t *ir.Type) *ir.Type {
	if !t.Scalar().IsPointer() {
		return t
	}
	return t.WithScalar(e.m.Int(t.Scalar().Bits()))
}

// pack is convert for a value on its way into a partition. If one of its lanes is poison and would
// come to share a value with others, it is frozen first.
func (e *emitter) pack(v ir.Value, t *ir.Type) ir.Value {
	if from := v.Type(); from != t && from.IsVector() && from.Elem().Bits()%t.Scalar().Bits() != 0 {
		v = e.freeze(v)
	}
	return e.convert(v, t)
}

// lanesType returns the type of the lanes of a vector that fill size bytes.
func (e *emitter) lanesType(vector *ir.Type, size uint64) *ir.Type {
	if n := size / vector.Elem().StoreSize(); n > 1 {
		return e.m.Vector(n, vector.Elem())
	}
	return vector.Elem()
}

func (e *emitter) lane(v ir.Value, n uint64) ir.Value {
	return e.made(e.ExtractElement(v, e.m.ConstInt(e.m.Int(32), int64(n))))
}

func (e *emitter) withLane(vector ir.Value, n uint64, v ir.Value) ir.Value {
	return e.made(e.InsertElement(vector, v, e.m.ConstInt(e.m.Int(32), int64(n))))
}

func (e *emitter) shuffle(x, y ir.Value, count uint64, lane func(n int) int) ir.Value {
	mask := make([]int, count)
	for n := range mask {
		mask[n] = lane(n)
	}
	return e.made(e.ShuffleVector(x, y, mask...))
}

// extract returns size bytes at an offset within whole, as a value of type t. From a vector they are whole lanes.
func (e *emitter) extract(whole ir.Value, offset, size uint64, t *ir.Type) ir.Value {
	from := whole.Type()
	switch total := from.StoreSize(); {
	case size == total:
	case whole.IsUndef():
		return e.m.Undef(t)
	case from.IsVector():
		first, count := offset/from.Elem().StoreSize(), size/from.Elem().StoreSize()
		if count == 1 {
			whole = e.lane(whole, first)
		} else {
			whole = e.shuffle(whole, e.m.Poison(from), count, func(n int) int { return int(first) + n })
		}
	default:
		whole = e.shift(ir.OpLShr, e.convert(whole, e.m.Int(8*total)), e.m.Layout().Shift(total, offset, size))
		whole = e.cast(ir.OpTrunc, whole, e.m.Int(8*size))
	}
	return e.convert(whole, t)
}

// insert returns whole with v written at an offset.
func (e *emitter) insert(whole ir.Value, offset uint64, v ir.Value) ir.Value {
	t, size := whole.Type(), v.Type().StoreSize()
	if t.IsVector() {
		first, count := int(offset/t.Elem().StoreSize()), int(size/t.Elem().StoreSize())
		if v = e.pack(v, e.lanesType(t, size)); count == 1 {
			return e.withLane(whole, uint64(first), v)
		}
		inside := make([]ir.Value, t.Len())
		wide := e.shuffle(v, e.m.Poison(v.Type()), t.Len(), func(n int) int {
			written := first <= n && n < first+count
			if inside[n] = e.m.ConstBool(written); written {
				return n - first
			}
			return -1
		})
		return e.made(e.Select(e.m.ConstAggregate(t.WithScalar(e.m.Int(1)), inside...), wide, whole))
	}
	// Both sides are frozen, or the poison of either would spread to the other.
	total := t.StoreSize()
	bits := e.m.Int(8 * total)
	ones := e.place(e.m.ConstInt(e.m.Int(8*size), -1), offset, total)
	rest := e.binary(ir.OpAnd, e.freeze(e.convert(whole, bits)), e.binary(ir.OpXor, ones, e.m.ConstInt(bits, -1)))
	return e.convert(e.binary(ir.OpOr, rest, e.place(e.convert(e.freeze(v), e.m.Int(8*size)), offset, total)), t)
}

// place returns an integer of total bytes that has the integer v at an offset, and zeros elsewhere.
func (e *emitter) place(v ir.Value, offset, total uint64) ir.Value {
	return e.shift(ir.OpShl, e.cast(ir.OpZExt, v, e.m.Int(8*total)), e.m.Layout().Shift(total, offset, v.Type().StoreSize()))
}

func (e *emitter) shift(op ir.Op, v ir.Value, by uint64) ir.Value {
	if by == 0 {
		return v
	}
	return e.binary(op, v, e.m.ConstInt(v.Type(), int64(by)))
}

// splat returns the value of type t whose every byte is b.
func (e *emitter) splat(b ir.Value, t *ir.Type) ir.Value {
	switch n, constant := b.Int(); {
	case b.IsUndef():
		return e.m.Undef(t)
	case constant && n == 0:
		return e.m.Zero(t)
	case hasByteLanes(t):
		return e.shuffle(e.withLane(e.m.Poison(t), 0, e.splat(b, t.Elem())), e.m.Poison(t), t.Len(), func(int) int { return 0 })
	}
	bits := e.m.Int(8 * t.StoreSize())
	ones := new(big.Int).SetBytes(bytes.Repeat([]byte{1}, int(t.StoreSize())))
	return e.convert(e.binary(ir.OpMul, e.cast(ir.OpZExt, b, bits), e.m.ConstBigInt(bits, ones)), t)
}
