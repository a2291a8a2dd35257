package bitcode

import (
	"encoding/binary"
	"slices"
	"sort"

	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/ir"
)

// A constantReader reads blocks of constants. One that has operands may come before them, so it
// stays pending until resolve.
type constantReader struct {
	*source
	cursor
	pending  []pendingConstant // by rising place
	operands []uint64          // of the pending constants, as numbers of values
	values   []ir.Value
	packed   []byte
	rules    ir.Verifier
}

type pendingConstant struct {
	kind       ir.Kind
	op         ir.Op
	predicate  ir.Predicate
	flags      ir.Flags
	typ, elem  *ir.Type
	block      uint64
	inRange    *ir.InRange
	place      int // in the list of values
	start, end int // in operands
	depth      int
}

// read appends the constants of a block to list, with the zero Value for those that are pending.
func (r *constantReader) read(b bitstream.Block, list []ir.Value) []ir.Value {
	t := r.m.Int(32)
	r.open(&r.cursor, b)
	for r.Text = 1<<constString | 1<<constCString; r.nextRecord(); {
		if r.Code == constSetType {
			t = r.valueType(r.next())
			continue
		}
		v := r.readLeaf(t)
		if v.IsNil() {
			p := pendingConstant{kind: ir.KindExpr, typ: t, place: len(list), start: len(r.operands)}
			r.readComposite(&p)
			p.end = len(r.operands)
			r.pending = append(r.pending, p)
		}
		list = append(list, v)
	}
	return list
}

// readLeaf returns a constant that refers to no other, or else the zero Value.
func (r *constantReader) readLeaf(t *ir.Type) ir.Value {
	m := r.m
	switch r.Code {
	case constNull:
		return m.Zero(t)
	case constUndef:
		return m.Undef(t)
	case constPoison:
		return m.Poison(t)
	case constInt, constWideInt, constFloat:
		v := r.readNumber(t.Scalar())
		if t.IsVector() {
			return m.Const(&ir.Constant{Kind: ir.KindSplat, Type: t, Operands: []ir.Value{v}})
		}
		return v
	case constString, constCString:
		return r.readString(t)
	case constData:
		return r.readSequence(t)
	case constInlineAsm:
		c := ir.Constant{Kind: ir.KindInlineAsm, Type: t, ElemType: r.signature(r.next()), Flags: asmBits.decode(r.next())}
		c.Data, c.Constraints = text(r.take(r.next())), text(r.take(r.next()))
		return pointer(m.Const(&c))
	}
	return ir.Value{}
}

func (r *constantReader) readNumber(t *ir.Type) ir.Value {
	if r.Code == constFloat && !t.IsFloat() || r.Code != constFloat && !t.IsInt() {
		corrupt("a number has the wrong type")
	}
	switch {
	case r.Code == constInt:
		return r.m.ConstInt(t, decodeSigned(r.next()))
	case r.Code == constWideInt:
		return r.m.ConstBigInt(t, decodeWide(r.rest()))
	case t.Kind() == ir.FP80Type: // the sign, the exponent and the top of the fraction come first
		high, low := r.next(), r.next()
		return r.m.Const(&ir.Constant{Kind: ir.KindFloat, Type: t, Bits: high<<16 | low&0xffff, High: high >> 48})
	case t.Kind() > ir.FP80Type:
		return r.m.Const(&ir.Constant{Kind: ir.KindFloat, Type: t, Bits: r.next(), High: r.next()})
	}
	return fromBits(t, r.next())
}

func fromBits(t *ir.Type, bits uint64) ir.Value {
	if t.IsInt() {
		return t.Module().ConstInt(t, int64(bits))
	}
	return t.Module().Const(&ir.Constant{Kind: ir.KindFloat, Type: t, Bits: bits & (1<<t.Bits() - 1)})
}

func (r *constantReader) readString(t *ir.Type) ir.Value {
	data := string(r.restText()) + "\x00"[:bit(r.Code == constCString)]
	if t.Kind() != ir.ArrayType || !t.Elem().IsInt() || t.Elem().Width() != 8 || t.Len() != uint64(len(data)) {
		corrupt("a string has the wrong type")
	}
	return r.m.Const(&ir.Constant{Kind: ir.KindBytes, Type: t, Data: data})
}

func (r *constantReader) readSequence(t *ir.Type) ir.Value {
	if t.Kind() != ir.ArrayType && !t.IsVector() || t.IsScalableVector() || t.Len() != uint64(len(r.Ops)) || !t.Elem().IsPackable() {
		corrupt("a list of numbers has the wrong type")
	}
	// A long table stays packed: a constant for each of its numbers would cost fifty times the memory.
	const long = 64
	if size := int(t.Elem().StoreSize()); !t.IsVector() && (size == 1 || len(r.Ops) > long) {
		r.packed = slices.Grow(r.packed[:0], size*len(r.Ops)+8)
		for _, bits := range r.Ops {
			r.packed = binary.LittleEndian.AppendUint64(r.packed, bits)[:len(r.packed)+size]
		}
		return r.m.Const(&ir.Constant{Kind: ir.KindBytes, Type: t, Data: string(r.packed)})
	}
	r.values = r.values[:0]
	for _, bits := range r.Ops {
		r.values = append(r.values, fromBits(t.Elem(), bits))
	}
	return r.m.ConstAggregate(t, r.values...)
}

func (r *constantReader) readComposite(p *pendingConstant) {
	add := func(n uint64) { r.operands = append(r.operands, r.take(n)...) }
	addTyped := func() { r.next(); add(1) }
	switch r.Code {
	case constAggregate:
		p.kind = ir.KindAggregate
		add(uint64(r.left()))
	case constBinary:
		p.op = binaryOp(r.next(), p.typ)
		add(2)
		p.flags = bitsOf(p.op).decode(r.optional())
	case constUnary:
		p.op = ir.OpFNeg
		addTyped()
	case constCast:
		p.op = pick(casts, r.next(), "cast")
		addTyped()
	case constPlainGEP, constInboundsGEP, constIndexRangeGEP, constGEP, constRangeGEP:
		r.readGEP(p)
		for addTyped(); r.left() > 0; {
			addTyped()
		}
	case constSelect:
		p.op = ir.OpSelect
		add(3)
	case constExtractElement:
		p.op = ir.OpExtractElement
		addTyped()
		addTyped()
	case constInsertElement:
		p.op = ir.OpInsertElement
		add(2)
		addTyped()
	case constShuffle, constResizeShuffle:
		p.op = ir.OpShuffleVector
		r.take(bit(r.Code == constResizeShuffle))
		add(3)
	case constCompare:
		addTyped()
		add(1)
		predicate := r.next()
		p.op, p.predicate = compareOp(predicate), ir.Predicate(predicate)
	case constBlockAddress:
		addTyped()
		p.kind, p.block = ir.KindBlockAddress, r.next()
	case constDSOLocal:
		p.kind = ir.KindDSOLocalEquivalent
		addTyped()
	case constNoCFI:
		p.kind = ir.KindNoCFI
		addTyped()
	case constPtrAuth, constPtrAuthSymbol:
		p.kind = ir.KindPtrAuth
		add(4 + bit(r.Code == constPtrAuthSymbol))
	default:
		corrupt("unknown constant record %d", r.Code)
	}
}

func (r *constantReader) readGEP(p *pendingConstant) {
	p.op, p.elem = ir.OpGEP, r.valueType(r.next())
	switch r.Code {
	case constInboundsGEP:
		p.flags = ir.InBounds
	case constIndexRangeGEP:
		n := r.next()
		p.flags, p.inRange = gepBits.decode(n&1), &ir.InRange{Operand: 1 + int(atMost(n>>1, uint64(r.left()), "inrange index"))}
	case constGEP:
		p.flags = gepBits.decode(r.next())
	case constRangeGEP:
		p.flags, p.inRange = gepBits.decode(r.next()), new(ir.InRange)
		lower, upper := r.bounds(intType(r.m, r.next()))
		p.inRange.Start, _ = lower.Int()
		p.inRange.End, _ = upper.Int()
	}
}

// resolve fills in the pending constants of list, whose numbers follow those of outer.
func (r *constantReader) resolve(outer, list []ir.Value) []ir.Value {
	for i := range r.pending {
		r.build(&r.pending[i], outer, list, 0)
	}
	r.pending, r.operands = r.pending[:0], r.operands[:0]
	return list
}

// build makes p after its operands, and returns how deeply it nests.
func (r *constantReader) build(p *pendingConstant, outer, list []ir.Value, around int) int {
	if list[p.place].IsNil() && around <= MaxDepth {
		operands, first := r.operands[p.start:p.end], uint64(len(outer))
		for _, n := range operands {
			if n < first {
				continue
			}
			// Only a constant with operands of its own can be pending.
			if kind := pick(list, n-first, "constant").Kind(); kind == ir.KindNone || kind >= ir.KindAggregate {
				if i, ok := sort.Find(len(r.pending), func(i int) int { return int(n-first) - r.pending[i].place }); ok {
					p.depth = max(p.depth, 1+r.build(&r.pending[i], outer, list, around+1))
				}
			}
		}
		r.values = r.values[:0]
		for _, n := range operands {
			if n < first {
				r.values = append(r.values, outer[n])
			} else {
				r.values = append(r.values, list[n-first])
			}
		}
		list[p.place] = r.intern(p, r.values)
	}
	if around+p.depth > MaxDepth {
		refuse("a constant contains itself or is nested more than %d deep", MaxDepth)
	}
	return p.depth
}

func (r *constantReader) intern(p *pendingConstant, operands []ir.Value) ir.Value {
	t := p.typ
	for i, v := range operands {
		if !v.IsConstant() {
			corrupt("an operand of a constant is not constant")
		}
		if p.kind == ir.KindAggregate {
			typed(v, t.Member(uint64(i)))
		}
	}
	c := &ir.Constant{Kind: p.kind, Op: p.op, Predicate: p.predicate, Flags: p.flags, Type: t, ElemType: p.elem, Operands: operands, InRange: p.inRange}
	var fits bool
	switch p.kind {
	case ir.KindAggregate:
		fits = (t.IsAggregate() || t.IsVector() && !t.IsScalableVector()) && t.Len() == uint64(len(operands))
	case ir.KindExpr:
		fits = r.rules.ExprFault(c) == "" && (p.op.IsCast() || resultType(p.op, operands) == t)
	case ir.KindPtrAuth:
		if fits = t.IsPointer(); len(operands) == 5 && operands[4].Kind() == ir.KindZero {
			c.Operands = operands[:4]
		}
	case ir.KindBlockAddress:
		c.Bits = uint64(r.anchors[blockRef{operands[0].Global().Func(), p.block}])
		fallthrough
	default:
		fits = t.IsPointer() && operands[0].Global() != nil
	}
	if !fits {
		corrupt("a constant does not suit its type")
	}
	return r.m.Const(c)
}

// resultType returns the type of an instruction or an expression that follows from its operands.
func resultType(op ir.Op, operands []ir.Value) *ir.Type {
	t := operands[0].Type()
	switch op {
	case ir.OpGEP:
		for _, index := range operands[1:] {
			if !t.IsVector() {
				t = index.Type().WithScalar(t)
			}
		}
	case ir.OpICmp, ir.OpFCmp:
		return t.WithScalar(t.Module().Int(1))
	case ir.OpSelect:
		return operands[1].Type()
	case ir.OpExtractElement:
		return t.Scalar()
	case ir.OpShuffleVector:
		return operands[2].Type().WithScalar(t.Scalar())
	}
	return t
}
