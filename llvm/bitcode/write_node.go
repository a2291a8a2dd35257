package bitcode

import (
	"math/big"

	"github.com/sroa/sroa/llvm/internal/schema"
	"github.com/sroa/sroa/llvm/ir"
)

// A nodeWriter makes the records of metadata nodes, each in the oldest form that can hold it.
type nodeWriter struct {
	*writer
	// operand returns the number from 1 of a string, a constant or a node, and 0 for null.
	operand func(ir.Field) uint64
	ops     []uint64

	layout *nodeLayout
	fields [maxFields]*ir.Field // by place in the schema
}

// encode sets w.ops to the numbers of the record for n, and returns its code.
func (w *nodeWriter) encode(n *ir.Node) uint64 {
	w.ops = w.ops[:0]
	switch n.Kind {
	case ir.Tuple:
		w.addOperands(n.Fields)
		if n.Distinct {
			return mdDistinctTuple
		}
		return mdTuple
	case "DIExpression":
		w.ops = append(append(w.ops, expressionVersion<<1|bit(n.Distinct)), n.Ops...)
		return mdExpression
	}
	l := layoutNamed(n.Kind)
	if l == nil {
		refuse("unknown kind of metadata %q", n.Kind)
	}
	w.layout = l
	clear(w.fields[:])
	for i := range n.Fields {
		if f := &n.Fields[i]; f.Name != "" {
			slot := l.schema.Index(f.Name)
			if slot < 0 {
				refuse("a %s has no field %q", n.Kind, f.Name)
			}
			w.fields[slot] = f
		}
	}
	marks := l.marks | bit(n.Distinct)
	if l.flag != "" {
		marks |= w.number(l.flag) << 1
	}
	if l.sizeMark != 0 && (w.get("size").Kind == ir.FieldValue || w.get("offset").Kind == ir.FieldValue) {
		marks |= l.sizeMark
	}
	w.ops = append(w.ops, marks)
	length := l.minimum
	for i, slot := range l.slots {
		var value uint64
		if slot >= 0 {
			known := &l.schema.Fields[slot]
			if value = w.encodeField(known, w.fields[slot], marks&l.sizeMark != 0); value != absent(known) {
				length = max(length, i+1)
			}
		}
		w.ops = append(w.ops, value)
	}
	// LLVM takes the two fields of an atom together, and from 19 on the last two of a derived type.
	if l.code == mdLocation && length > l.minimum || l.kind == "DIDerivedType" && w.version >= 19 {
		length = len(l.slots)
	}
	w.ops = w.ops[:1+length]
	w.encodePeculiar(n)
	return l.code
}

func (w *nodeWriter) addOperands(fields []ir.Field) {
	for _, f := range fields {
		if f.Name == "" {
			w.ops = append(w.ops, w.operand(f))
		}
	}
}

// get returns a field, or a null one if the node or its kind does not have it.
func (w *nodeWriter) get(name string) ir.Field {
	if slot := w.layout.schema.Index(name); slot >= 0 && w.fields[slot] != nil {
		return *w.fields[slot]
	}
	return ir.Field{}
}

func (w *nodeWriter) number(name string) uint64 { return w.get(name).Int }

func isNumeric(f *ir.Field) bool { return f.Kind == ir.FieldInt || f.Kind == ir.FieldSigned }

func (w *nodeWriter) encodeField(known *schema.Field, f *ir.Field, sizeIsMetadata bool) uint64 {
	if f == nil {
		return w.derive(known)
	}
	switch known.Class {
	case schema.String:
		if f.Text == "" && known.Rules&schema.Optional == 0 {
			return 0
		}
		fallthrough
	case schema.Ref:
		return w.operand(*f)
	case schema.UnsignedOrRef, schema.SignedOrRef:
		switch {
		case known.Class == schema.UnsignedOrRef && !sizeIsMetadata:
		case !isNumeric(f):
			return w.operand(*f)
		case w.layout.kind == "DIGenericSubrange":
			const signedConstant = 0x11 // DW_OP_consts
			return w.operand(ir.Field{Kind: ir.FieldValue, Value: w.m.Expression(signedConstant, f.Int).Value})
		default:
			return w.operand(ir.Field{Kind: ir.FieldValue, Value: w.m.ConstI64(int64(f.Int))})
		}
	}
	switch known.Name {
	case "dwarfAddressSpace":
		return uint64(uint32(f.Int + 1))
	case "ptrAuthKey":
		var packed uint64
		for _, part := range ptrAuthFields {
			packed |= w.number(part.name) << part.shift
		}
		return packed * bit(f.Int != 0)
	case "spFlags":
		if f.Int == 0 {
			return w.derive(known)
		}
	}
	return f.Int
}

// derive returns the number for a field that is absent, which other fields may stand in for.
func (w *nodeWriter) derive(known *schema.Field) uint64 {
	switch known.Name {
	case "language":
		return versionedLanguage | w.number("sourceLanguageName")
	case "spFlags":
		flags := w.number("virtuality") | w.number("isLocal")*spLocal | w.number("isOptimized")*spOptimized
		if f := w.get("isDefinition"); f.Int != 0 || f.Kind == ir.FieldNull && w.get("spFlags").Kind == ir.FieldNull {
			flags |= spDefinition
		}
		return flags
	}
	return absent(known)
}

func (w *nodeWriter) encodePeculiar(n *ir.Node) {
	switch n.Kind {
	case "DILocation":
		w.ops[3]-- // the scope, which cannot be null, counts from 0
	case "GenericDINode":
		w.addOperands(n.Fields)
	case "DIEnumerator":
		value, width := wideOf(w.get("value"), w.number("isUnsigned") == 0)
		w.ops[1] = width
		w.ops = appendWide(w.ops, value, width)
	case "DIFixedPointType":
		for _, name := range [...]string{"numerator", "denominator"} {
			value, width := wideOf(w.get(name), w.number("encoding") == signedFixed)
			words := appendWide(nil, value, width)
			w.ops = append(append(w.ops, uint64(len(words))<<32|width), words...)
		}
	}
}

// wideOf returns the number in a field, and a width that holds it.
func wideOf(f ir.Field, signed bool) (*big.Int, uint64) {
	n := new(big.Int).SetUint64(f.Int)
	switch f.Kind {
	case ir.FieldSigned:
		n.SetInt64(int64(f.Int))
	case ir.FieldBigInt:
		n.SetString(f.Text, 10)
	}
	magnitude := n
	if n.Sign() < 0 {
		magnitude, signed = new(big.Int).Not(n), true
	}
	return n, max(64, (uint64(magnitude.BitLen())+bit(signed)+63)&^63)
}
