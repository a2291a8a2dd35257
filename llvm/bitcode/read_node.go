package bitcode

import (
	"math"
	"math/big"
	"slices"

	"github.com/sroa/sroa/llvm/internal/schema"
	"github.com/sroa/sroa/llvm/ir"
)

// A nodeReader decodes the records of metadata nodes into the fields that LLVM would print.
type nodeReader struct {
	cursor
	other  cursor // for a look at the operands
	space  *mdSpace
	layout *nodeLayout
	// These are by place in the schema.
	fields  [maxFields]ir.Field
	present [maxFields]bool
}

// read returns entry n of a space, or nil if it is a value or a list of values.
func (r *nodeReader) read(sp *mdSpace, n int) *ir.Node {
	r.space = sp
	e, code := sp.look(&r.cursor, n)
	if e.kind() == entryString {
		return &ir.Node{Kind: ir.String, Fields: []ir.Field{{Kind: ir.FieldString, Text: sp.text(e)}}}
	}
	if e.kind() == entryValue || code == mdArgList || !r.nextRecord() {
		return nil
	}
	switch r.Code {
	case mdTuple, mdDistinctTuple:
		return &ir.Node{Distinct: r.Code == mdDistinctTuple, Fields: r.readOperands()}
	case mdExpression:
		marks := r.next()
		if marks>>1 != expressionVersion && r.left() > 0 {
			corrupt("a DIExpression has the unknown form %d", marks>>1)
		}
		return &ir.Node{Kind: "DIExpression", Distinct: marks&1 != 0, Ops: slices.Clone(r.rest())}
	}
	if r.layout = layoutOf(r.Code); r.layout == nil {
		corrupt("unknown metadata record %d", r.Code)
	}
	return r.readSpecialised()
}

func (r *nodeReader) readOperands() []ir.Field {
	fields := make([]ir.Field, 0, r.left())
	for _, id := range r.rest() {
		fields = append(fields, r.operand(id))
	}
	return fields
}

// operand returns the metadata with a number that counts from 1.
func (r *nodeReader) operand(id uint64) ir.Field {
	if id == 0 {
		return ir.Field{}
	}
	sp, n := r.space.find(id - 1)
	switch e, _ := sp.look(&r.other, n); e.kind() {
	case entryString:
		return ir.Field{Kind: ir.FieldString, Text: sp.text(e)}
	case entryValue:
		return ir.Field{Kind: ir.FieldValue, Value: pick(sp.values, e.high(), "constant")}
	}
	return ir.Field{Kind: ir.FieldValue, Value: sp.handles.At(n).Value}
}

func (r *nodeReader) readSpecialised() *ir.Node {
	l, marks := r.layout, r.next()
	if marks&l.marks != l.marks {
		corrupt("a %s has a form from before LLVM %d", l.kind, oldestVersion)
	}
	known := l.schema.Fields
	clear(r.present[:len(known)])
	clear(r.fields[:len(known)])
	if l.code == mdLocation && len(r.Ops) > 3 {
		r.Ops[3]++ // the scope, which cannot be null, counts from 0
	}
	for _, slot := range l.slots {
		if r.left() == 0 { // LLVM and Zig leave out different tails
			break
		}
		if n := r.next(); slot >= 0 {
			r.fields[slot], r.present[slot] = r.readField(&known[slot], n, marks&l.sizeMark != 0)
		}
	}
	if l.flag != "" && marks&2 != 0 {
		r.set(l.flag, number(1))
	}
	r.readPeculiar(marks)

	count := 0
	for i := range known {
		if !r.present[i] && known[i].Rules&(schema.Always|schema.Required) != 0 {
			r.fields[i], r.present[i] = defaultField(&known[i]), true
		}
		count += int(bit(r.present[i]))
	}
	node := &ir.Node{Kind: l.kind, Distinct: marks&1 != 0 || l.schema.Distinct, Fields: make([]ir.Field, 0, count)}
	for i := range known {
		if r.present[i] {
			r.fields[i].Name = known[i].Name
			node.Fields = append(node.Fields, r.fields[i])
		}
	}
	switch l.kind {
	case "GenericDINode":
		node.Fields = append(node.Fields, r.readOperands()...)
	case "DISubprogram": // LLVM takes a definition to be distinct, whatever the record says
		node.Distinct = node.Distinct || r.get("spFlags")&spDefinition != 0
	}
	return node
}

func number(n uint64) ir.Field { return ir.Field{Kind: ir.FieldInt, Int: n} }

func signedNumber(n int64) ir.Field {
	if n < 0 {
		return ir.Field{Kind: ir.FieldSigned, Int: uint64(n)}
	}
	return number(uint64(n))
}

func defaultField(f *schema.Field) ir.Field {
	switch f.Class {
	case schema.Ref:
		return ir.Field{}
	case schema.String:
		return ir.Field{Kind: ir.FieldString}
	}
	return number(f.Default)
}

// readField returns the field that n stands for, and whether it differs from an absent one.
func (r *nodeReader) readField(f *schema.Field, n uint64, sizeIsMetadata bool) (ir.Field, bool) {
	switch f.Class {
	case schema.Ref:
		return r.operand(n), n != 0
	case schema.String:
		s := r.operand(n)
		if n != 0 && s.Kind != ir.FieldString {
			corrupt("the %s of a %s is not a string", f.Name, r.layout.kind)
		}
		return s, n != 0 && (s.Text != "" || f.Rules&schema.Optional != 0)
	case schema.Bool:
		n = bit(n != 0)
	case schema.Signed:
		return signedNumber(int64(int32(n))), int32(n) != 0
	case schema.SignedOrRef:
		operand := r.operand(n)
		if value, ok := operand.Value.Int(); ok && operand.Value.Type().Width() == 64 && r.layout.kind != "DIGenericSubrange" {
			return signedNumber(value), true
		}
		return operand, n != 0
	case schema.UnsignedOrRef:
		if sizeIsMetadata && n != 0 {
			operand, ok := r.operand(n), false
			if n, ok = operand.Value.Uint(); !ok {
				return operand, true
			}
		}
	}
	return number(n), n != absent(f)
}

func (r *nodeReader) get(name string) uint64 { return r.fields[r.layout.schema.Index(name)].Int }

func (r *nodeReader) set(name string, f ir.Field) {
	i := r.layout.schema.Index(name)
	r.fields[i], r.present[i] = f, true
}

func (r *nodeReader) drop(name string) { r.present[r.layout.schema.Index(name)] = false }

// The bits of spFlags that the format depends on.
const (
	spVirtuality = 3
	spLocal      = 1 << 2
	spDefinition = 1 << 3
	spOptimized  = 1 << 4
)

// readPeculiar deals with the fields that do not lie in the record one to a number.
func (r *nodeReader) readPeculiar(marks uint64) {
	switch r.layout.kind {
	case "DIDerivedType":
		if space := r.get("dwarfAddressSpace"); space != 0 {
			r.set("dwarfAddressSpace", number(space-1))
		}
		if packed := r.get("ptrAuthKey"); packed != 0 {
			for _, f := range ptrAuthFields {
				r.set(f.name, number(packed>>f.shift&(1<<f.width-1)))
			}
		}
	case "DISubprogram":
		if r.get("spFlags")&spVirtuality != 0 {
			r.set("virtualIndex", number(r.get("virtualIndex")))
		}
	case "DICompileUnit":
		language := r.get("language")
		if r.set("language", number(language)); language&versionedLanguage != 0 {
			r.drop("language")
			r.set("sourceLanguageName", number(language&^versionedLanguage))
		}
	case "DIEnumerator":
		r.set("value", wideField(r.rest(), pick(r.Ops, 1, "width"), marks&2 == 0))
	case "DIFixedPointType":
		for _, name := range [...]string{"numerator", "denominator"} {
			size := r.next()
			if f := wideField(r.take(size>>32), size&math.MaxUint32, r.get("encoding") == signedFixed); r.get("kind") == rationalKind {
				r.set(name, f)
			}
		}
	}
}

func wideField(words []uint64, width uint64, signed bool) ir.Field {
	if width == 64 && len(words) == 1 && (signed || words[0]&1 == 0) {
		return signedNumber(decodeSigned(words[0]))
	}
	// Printing a number takes more than linear time, so the width is held to what types can have.
	n := decodeWide(words[:min(uint64(len(words)), atMost(width, ir.MaxIntBits, "width")/64+1)])
	if signed && width > 0 && n.Bit(int(width-1)) == 1 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(width)))
	}
	switch {
	case n.IsUint64():
		return number(n.Uint64())
	case n.IsInt64():
		return signedNumber(n.Int64())
	}
	return ir.Field{Kind: ir.FieldBigInt, Text: n.String()}
}
