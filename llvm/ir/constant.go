package ir

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
)

// A Constant is the content of a constant. [Module.Const] interns one, and [Value.Constant] returns it.
type Constant struct {
	Kind      Kind
	Op        Op        // KindExpr
	Predicate Predicate // KindExpr, before LLVM 19
	intrinsic Intrinsic // of a function, here so that a call need not look further
	Flags     Flags     // KindExpr, KindInlineAsm
	Type      *Type
	// ElemType is the type that a getelementptr indexes, or the signature of inline assembly.
	ElemType *Type
	// Operands are the elements of an aggregate, the operands of an expression or of ptrauth, or
	// the function of blockaddress, dso_local_equivalent and no_cfi.
	Operands []Value
	// Bits is an integer, sign-extended to 64 bits; the low bits of a float, in its own format;
	// or the anchor of the block that a blockaddress names (see Func.SetAnchor).
	Bits uint64
	High uint64   // the bits of a float above 64
	Big  *big.Int // in place of Bits, a signed integer that does not fit there
	// Data is the elements of KindBytes, each with its lowest byte first, or the text of inline assembly.
	Data        string
	Constraints string   // KindInlineAsm
	InRange     *InRange // of a getelementptr

	global *Global
}

// InRange is the inrange of a getelementptr: byte offsets from its result or, before LLVM 19, the
// index that it marks.
type InRange struct {
	Start, End int64
	Operand    int // 0 for the form with offsets
}

// Const returns the constant that has the given content, which it copies.
func (m *Module) Const(c *Constant) Value {
	switch c.Kind {
	case KindUndef:
		return m.Undef(c.Type)
	case KindPoison:
		return m.Poison(c.Type)
	case KindZero:
		return m.Zero(c.Type)
	case KindInt:
		if c.Big != nil {
			return m.ConstBigInt(c.Type, c.Big)
		}
		return m.ConstInt(c.Type, int64(c.Bits))
	}
	return m.internConstant(c)
}

func (m *Module) internConstant(c *Constant) Value {
	k := make(key, 0, 64).int(uint64(c.Kind)).typ(c.Type).int(c.Bits)
	if c.Big != nil {
		k = c.Big.Append(k, 16)
	} else if c.Kind != KindInt {
		k = k.int(uint64(c.Op)).int(uint64(c.Predicate)).int(uint64(c.Flags)).typ(c.ElemType).int(c.High)
		k = k.text(c.Data).text(c.Constraints).int(uint64(len(c.Operands)))
		for _, v := range c.Operands {
			k = k.int(uint64(v.id))
		}
		if r := c.InRange; r != nil {
			k = k.int(uint64(r.Start)).int(uint64(r.End)).int(uint64(r.Operand))
		}
	}
	return m.constantAt(m.constants.intern(k, func(_ uint32, record *Constant) {
		*record = *c
		record.Operands = slices.Clone(c.Operands)
	}))
}

func (m *Module) constantAt(n uint32) Value { return Value{&m.scope, tagConstant | ID(n)} }

// Constant returns the content of a constant, which the caller must not change, or nil.
// [Value.Int] is quicker for integers, and [Value.Kind] and [Value.Type] for undef, poison and zero.
func (v Value) Constant() *Constant {
	switch {
	case v.id.tag() == tagConstant:
		return v.b.m.constants.at(v.id.payload())
	case v.IsConstant():
		n, _ := v.Int()
		return &Constant{Kind: v.Kind(), Type: v.Type(), Bits: uint64(n)}
	}
	return nil
}

// Undef returns undef.
func (m *Module) Undef(t *Type) Value { return Value{&m.scope, tagUndef | ID(t.id)} }

// Poison returns poison.
func (m *Module) Poison(t *Type) Value { return Value{&m.scope, tagPoison | ID(t.id)} }

// Zero returns 0, 0.0, null, none or zeroinitializer, whichever t has.
func (m *Module) Zero(t *Type) Value {
	switch {
	case t.IsInt():
		return m.ConstInt(t, 0)
	case t.IsFloat():
		return m.internConstant(&Constant{Kind: KindFloat, Type: t})
	}
	return Value{&m.scope, tagZero | ID(t.id)}
}

// ConstInt returns n in the integer type t, truncated or sign-extended.
func (m *Module) ConstInt(t *Type, n int64) Value {
	if t.n < 64 {
		n = n << (64 - t.n) >> (64 - t.n)
	}
	if t.id < firstPrimitive && n == n<<(64-immediateBits)>>(64-immediateBits) {
		return Value{&m.scope, tagInt | ID(t.id)<<immediateBits | ID(n)&(1<<immediateBits-1)}
	}
	return m.internConstant(&Constant{Kind: KindInt, Type: t, Bits: uint64(n)})
}

// ConstBigInt returns n in the integer type t, truncated.
func (m *Module) ConstBigInt(t *Type, n *big.Int) Value {
	if uint64(n.BitLen()) >= t.n {
		modulus := new(big.Int).Lsh(big.NewInt(1), uint(t.n))
		n = new(big.Int).And(n, new(big.Int).Sub(modulus, big.NewInt(1)))
		if n.Bit(int(t.n-1)) == 1 {
			n.Sub(n, modulus)
		}
	}
	if n.IsInt64() {
		return m.ConstInt(t, n.Int64())
	}
	return m.internConstant(&Constant{Kind: KindInt, Type: t, Big: new(big.Int).Set(n)})
}

// ConstBool returns true or false.
func (m *Module) ConstBool(b bool) Value {
	if b {
		return m.ConstInt(m.Int(1), 1)
	}
	return m.ConstInt(m.Int(1), 0)
}

// ConstFloat returns x as a float.
func (m *Module) ConstFloat(x float32) Value {
	return m.internConstant(&Constant{Kind: KindFloat, Type: m.Primitive(FloatType), Bits: uint64(math.Float32bits(x))})
}

// ConstDouble returns x as a double.
func (m *Module) ConstDouble(x float64) Value {
	return m.internConstant(&Constant{Kind: KindFloat, Type: m.Primitive(DoubleType), Bits: math.Float64bits(x)})
}

// ConstBytes returns an array of i8. It adds no terminating zero.
func (m *Module) ConstBytes(data string) Value {
	return m.internConstant(&Constant{Kind: KindBytes, Type: m.Array(uint64(len(data)), m.Int(8)), Data: data})
}

// ConstAggregate returns a struct, array or vector of type t.
func (m *Module) ConstAggregate(t *Type, elements ...Value) Value {
	return m.internConstant(&Constant{Kind: KindAggregate, Type: t, Operands: elements})
}

// Int returns the signed value of an integer constant that fits in 64 bits. True is -1.
func (v Value) Int() (n int64, ok bool) {
	if v.id >= tagInt {
		return int64(int32(v.id<<(32-immediateBits)) >> (32 - immediateBits)), true
	}
	return v.internedInt()
}

func (v Value) internedInt() (int64, bool) {
	if v.id.tag() != tagConstant {
		return 0, false
	}
	c := v.b.m.constants.at(v.id.payload())
	return int64(c.Bits), c.Kind == KindInt && c.Big == nil
}

// Uint returns the unsigned value of an integer constant that fits in 64 bits. True is 1.
func (v Value) Uint() (n uint64, ok bool) {
	signed, ok := v.Int()
	if !ok || signed >= 0 {
		return uint64(signed), ok
	}
	// Go 1.26 on amd64 miscompiles a comparison with 64 that shares an expression with the shift.
	width := v.Type().n
	if width > 64 {
		return 0, false
	}
	return uint64(signed) & (1<<width - 1), true
}

// BigInt returns the signed value of an integer constant of any width, or nil.
func (v Value) BigInt() *big.Int {
	if n, ok := v.Int(); ok {
		return big.NewInt(n)
	}
	if v.Kind() != KindInt {
		return nil
	}
	return new(big.Int).Set(v.Constant().Big)
}

// Element returns field or element i of a constant struct, array or vector, or the zero Value
// if v is not a constant that lists it.
func (v Value) Element(i uint64) Value {
	t := v.Type().Member(i)
	if !v.IsConstant() || t == nil || i >= v.Type().Len() {
		return Value{}
	}
	m := v.b.m
	switch v.Kind() {
	case KindUndef:
		return m.Undef(t)
	case KindPoison:
		return m.Poison(t)
	case KindZero:
		return m.Zero(t)
	case KindAggregate:
		return v.Constant().Operands[i]
	case KindSplat:
		return v.Constant().Operands[0]
	case KindBytes:
		kind := KindInt
		if t.IsFloat() {
			kind = KindFloat
		}
		return m.Const(&Constant{Kind: kind, Type: t, Bits: v.Constant().Packed(i)})
	}
	return Value{}
}

// Packed returns the bits of element i of a constant of [KindBytes].
func (c *Constant) Packed(i uint64) uint64 {
	var word [8]byte
	size := c.Type.Elem().StoreSize()
	copy(word[:], c.Data[i*size:][:size])
	return binary.LittleEndian.Uint64(word[:])
}

// IsPackable reports whether a constant of [KindBytes] can have elements of type t.
func (t *Type) IsPackable() bool {
	return t.IsFloat() && t.kind <= DoubleType || t.IsInt() && (t.n == 8 || t.n == 16 || t.n == 32 || t.n == 64)
}
