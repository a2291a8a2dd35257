package bitcode

import (
	"math/big"
	"slices"
	"strings"

	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/ir"
)

// A constantWriter writes a block of constants. All are the module's, even those that one function
// alone uses, so that none is written twice.
type constantWriter struct {
	*writer
	ops []uint64
}

// writeConstants writes the values from number n up to the next global, and returns its number.
func (w *writer) writeConstants(out *bitstream.Writer, n int) int {
	out.Enter(blockConstants, 3, nil)
	bytes, terminated := out.Define(textAbbrev(constString)), out.Define(textAbbrev(constCString))
	cw := constantWriter{writer: w}
	var current *ir.Type
	for ; n < len(w.values.list) && w.values.list[n].Global() == nil; n++ {
		c := w.values.list[n].Constant()
		if c.Type != current {
			current = c.Type
			out.Record(constSetType, w.typeID(current))
		}
		if c.Kind != ir.KindBytes || c.Data == "" || uint64(len(c.Data)) > c.Type.Len() {
			code := cw.encode(c)
			out.Record(code, cw.ops...)
		} else if end := len(c.Data) - 1; end > 0 && strings.IndexByte(c.Data, 0) == end {
			out.Short(terminated, nil, c.Data[:end])
		} else {
			out.Short(bytes, nil, c.Data)
		}
	}
	out.Exit()
	return n
}

func (w *constantWriter) add(ops ...uint64) { w.ops = append(w.ops, ops...) }

func (w *constantWriter) addValues(values ...ir.Value) {
	for _, v := range values {
		w.add(w.valueID(v))
	}
}

func (w *constantWriter) addTyped(values ...ir.Value) {
	for _, v := range values {
		w.add(w.typeID(v.Type()), w.valueID(v))
	}
}

// encode sets w.ops to the numbers of the record for c, and returns its code.
func (w *constantWriter) encode(c *ir.Constant) uint64 {
	w.ops = w.ops[:0]
	switch c.Kind {
	case ir.KindUndef:
		return constUndef
	case ir.KindPoison:
		return constPoison
	case ir.KindInt:
		return w.encodeInt(c)
	case ir.KindFloat:
		if c.Type.Kind() == ir.FP80Type {
			w.add(c.High<<48|c.Bits>>16, c.Bits&0xffff)
		} else if w.add(c.Bits); c.Type.Kind() > ir.FP80Type {
			w.add(c.High)
		}
		return constFloat
	case ir.KindBytes:
		if size := int(c.Type.Elem().StoreSize()); size > 1 {
			w.ops = slices.Grow(w.ops, len(c.Data)/size)
			for n := range c.Type.Len() {
				w.add(c.Packed(n))
			}
			return constData
		}
	case ir.KindAggregate:
		return w.encodeElements(c.Type, c.Operands)
	case ir.KindSplat:
		return w.encodeSplat(c.Type, c.Operands[0])
	case ir.KindExpr:
		return w.encodeExpr(c)
	case ir.KindBlockAddress:
		block, ok := w.draftOf[c.Operands[0].Global().Func()].anchor(c.Bits)
		if !ok { // the constant may be left over from a block that is gone
			return constPoison
		}
		w.addTyped(c.Operands[0])
		w.add(block)
		return constBlockAddress
	case ir.KindDSOLocalEquivalent:
		w.addTyped(c.Operands[0])
		return constDSOLocal
	case ir.KindNoCFI:
		w.addTyped(c.Operands[0])
		return constNoCFI
	case ir.KindPtrAuth:
		defaults := [...]ir.Value{2: w.m.ConstI64(0), 3: w.m.Zero(w.m.Ptr(0))}
		w.addValues(c.Operands...)
		w.addValues(defaults[min(len(c.Operands), len(defaults)):]...)
		return constPtrAuth + bit(len(c.Operands) > len(defaults))
	case ir.KindInlineAsm:
		w.add(w.typeID(c.ElemType), asmBits.encode(c.Flags))
		for _, s := range [...]string{c.Data, c.Constraints} {
			w.ops = appendText(append(w.ops, uint64(len(s))), s)
		}
		return constInlineAsm
	}
	return constNull
}

func (w *constantWriter) encodeInt(c *ir.Constant) uint64 {
	n := c.Big
	if n == nil && (c.Type.Width() <= 64 || int64(c.Bits) >= 0) {
		w.add(encodeSigned(int64(c.Bits)))
		return constInt
	}
	if n == nil {
		n = big.NewInt(int64(c.Bits))
	}
	w.ops = appendWide(w.ops, n, c.Type.Width())
	return constWideInt
}

func isNumber(v ir.Value) bool { return v.Kind() == ir.KindInt || v.Kind() == ir.KindFloat }

func (w *constantWriter) encodeElements(t *ir.Type, elements []ir.Value) uint64 {
	if len(elements) == 0 {
		if t.Kind() == ir.ArrayType {
			return constPoison // as LLVM reads "[]"
		}
		return constNull
	}
	if t.Kind() == ir.StructType || !t.Elem().IsPackable() || slices.ContainsFunc(elements, func(v ir.Value) bool { return !isNumber(v) }) {
		w.addValues(elements...)
		return constAggregate
	}
	for _, v := range elements {
		bits, ok := v.Uint()
		if !ok {
			bits = v.Constant().Bits
		}
		w.add(bits)
	}
	return constData
}

// maxListedLanes keeps a few bytes of text from becoming gigabytes.
const maxListedLanes = 1 << 20

func (w *constantWriter) encodeSplat(t *ir.Type, lane ir.Value) uint64 {
	m := w.m
	switch {
	case isNumber(lane) && w.version >= 19: // a number with a vector type
		return w.encode(lane.Constant())
	case !t.IsScalableVector():
		if t.Len() > maxListedLanes {
			refuse("a splat that bitcode must list lane by lane has more than %d", maxListedLanes)
		}
		return w.encodeElements(t, slices.Repeat([]ir.Value{lane}, int(t.Len())))
	}
	first := m.Const(&ir.Constant{Kind: ir.KindExpr, Op: ir.OpInsertElement, Type: t, Operands: []ir.Value{m.Poison(t), lane, m.ConstI64(0)}})
	w.addValues(first, m.Poison(t), m.Zero(t.WithScalar(m.Int(32))))
	return constShuffle
}

func (w *constantWriter) encodeExpr(c *ir.Constant) uint64 {
	operands := c.Operands
	switch op := c.Op; {
	case op == ir.OpGEP:
		code := w.encodeGEP(c)
		w.addTyped(operands...)
		return code
	case op.IsCast():
		w.add(opCode(op))
		w.addTyped(operands...)
		return constCast
	case op.IsBinary():
		w.add(opCode(op))
		w.addValues(operands...)
		if flags := w.flagsCode(op, c.Flags); flags != 0 {
			w.add(flags)
		}
		return constBinary
	case op == ir.OpFNeg:
		w.add(0, w.valueID(operands[0]))
		return constUnary
	case op == ir.OpSelect:
		w.addValues(operands...)
		return constSelect
	case op == ir.OpICmp, op == ir.OpFCmp:
		w.addTyped(operands[0])
		w.add(w.valueID(operands[1]), uint64(c.Predicate))
		return constCompare
	case op == ir.OpExtractElement:
		w.addTyped(operands...)
		return constExtractElement
	case op == ir.OpInsertElement:
		w.addValues(operands[:2]...)
		w.addTyped(operands[2])
		return constInsertElement
	case op == ir.OpShuffleVector:
		w.add(w.typeID(operands[0].Type()))
		w.addValues(operands...)
		return constResizeShuffle
	}
	refuse("%v is not a constant expression", c.Op)
	return 0
}

// encodeGEP adds what comes before the operands, in the oldest form that can hold it.
func (w *constantWriter) encodeGEP(c *ir.Constant) uint64 {
	w.add(w.typeID(c.ElemType))
	flags := w.flagsCode(c.Op, c.Flags)
	switch r := c.InRange; {
	case r != nil && r.Operand > 0:
		w.add(flags&1 | uint64(r.Operand-1)<<1)
		return constIndexRangeGEP
	case r != nil:
		width := uint64(w.m.Layout().IndexBits(c.Type.Scalar().AddrSpace()))
		w.add(flags, width)
		w.ops = appendBounds(w.ops, big.NewInt(r.Start), big.NewInt(r.End), width)
		return constRangeGEP
	case gepBits.decode(flags) == ir.InBounds:
		return constInboundsGEP
	case flags == 0:
		return constPlainGEP
	}
	w.add(flags)
	return constGEP
}
