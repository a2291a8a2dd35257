package asm

import (
	"math"
	"slices"
	"strings"

	"github.com/sroa/sroa/llvm/internal/schema"
	"github.com/sroa/sroa/llvm/ir"
)

const (
	expressionKind = "DIExpression"
	argListKind    = "DIArgList"
)

// nodeDefinition reads "!1 = distinct !{...}".
func (p *parser) nodeDefinition() *ir.Node {
	p.expect('!')
	p.uint32()
	p.expect('=')
	n := p.nodeContent(p.acceptWord("distinct"))
	if !p.atEntity() {
		p.expected("a top-level entity")
	}
	return n
}

// node reads a reference to a node, or a node written in place.
func (p *parser) node() ir.Metadata {
	if p.c != '!' {
		p.expected("a metadata node")
	}
	if isDigit(p.byteAt(p.pos + 1)) {
		p.pos++
		return p.numberedNode()
	}
	if p.lookingAt("!DIExpression(") {
		return p.inlineExpression()
	}
	if ahead := p.lexer; ahead.accept('!') && isDigit(ahead.c) {
		p.lexer = ahead
		return p.numberedNode()
	}
	return p.m.NewNode(p.nodeContent(false))
}

func (p *parser) numberedNode() ir.Metadata {
	md, end := p.nodeAt(p.pos)
	p.patterns.noteHole(p.pos-1, end, md.Value)
	p.seek(end)
	return md
}

// nodeAt returns the node whose number is at an offset, and the end of that.
func (p *parser) nodeAt(pos int) (ir.Metadata, int) {
	if n, count := fewDigits(p.text, pos); count > 0 && p.s.dense && int(n) < len(p.s.nodes) {
		return p.s.metadata.At(int(n)), pos + count
	}
	number, end, fits := digits(p.text, pos)
	need(end > pos, pos, "expected the number of a metadata node")
	n, ok := p.s.nodeIndex(uint32(number))
	if !ok || !fits || number > math.MaxUint32 {
		failAt(pos-1, "!%.20s is not defined", p.text[pos:end])
	}
	return p.s.metadata.At(n), end
}

func (p *parser) inlineExpression() ir.Metadata {
	start := p.pos
	text := p.text[start : start+1+strings.IndexByte(p.text[start:], ')')]
	entry := p.memos.expressions.entry(text)
	if text != "" && entry.text == text {
		p.skip(text)
		return entry.value
	}
	md := p.m.NewNode(p.nodeContent(false))
	if !strings.ContainsAny(text, ";/") {
		entry.text, entry.value = text, md
	}
	return md
}

func (p *parser) nodeContent(distinct bool) *ir.Node {
	p.enter()
	at, n := p.pos, &ir.Node{Distinct: distinct}
	if !p.atMetadataName() {
		if !p.accept('!') {
			p.expected("a metadata node")
		}
		n.Fields = p.elements('{', '}')
	} else if n.Kind = p.metadataName(); n.Kind == expressionKind {
		n.Ops = p.expressionOps()
	} else if info := schema.LookupNode(n.Kind); info != nil {
		n.Fields = p.namedFields(info)
		checkNode(at, n, info)
	} else {
		failAt(at, "!%s is no kind of metadata node", n.Kind)
	}
	p.depth--
	return n
}

func (p *parser) popFields(base int) []ir.Field {
	fields := slices.Clone(p.fieldStack[base:])
	p.fieldStack = p.fieldStack[:base]
	return fields
}

func (p *parser) elements(opener, closer byte) []ir.Field {
	base := len(p.fieldStack)
	p.expect(opener)
	for n := 0; p.more(n, closer); n++ {
		f := p.element()
		p.fieldStack = append(p.fieldStack, f)
	}
	return p.popFields(base)
}

// element reads null, a string, a node or a typed constant.
func (p *parser) element() ir.Field {
	switch {
	case p.atMetadataString():
		p.accept('!')
		return ir.Field{Kind: ir.FieldString, Text: p.string()}
	case p.c == '!':
		return ir.Field{Kind: ir.FieldValue, Value: p.node().Value}
	case p.acceptWord("null"):
		return ir.Field{}
	}
	return ir.Field{Kind: ir.FieldValue, Value: p.constant(p.wrappedType())}
}

func (p *parser) atMetadataString() bool {
	ahead := p.lexer
	return !isDigit(p.byteAt(p.pos+1)) && ahead.accept('!') && ahead.c == '"'
}

// wrappedType reads the type of a value that stands as metadata.
func (p *parser) wrappedType() *ir.Type {
	at, t := p.here(), p.typ()
	need(t.Kind() != ir.MetadataType, at, "metadata needs no type here")
	return t
}

// metadataValue reads an operand of type metadata: a node, a string, or any value with its type.
func (p *parser) metadataValue() ir.Value {
	switch {
	case p.c != '!':
		return p.value(p.wrappedType())
	case p.atMetadataString():
		return p.m.NewNode(&ir.Node{Kind: ir.String, Fields: []ir.Field{p.element()}}).Value
	case p.lookingAt("!" + argListKind):
		p.metadataName()
		return p.m.NewNode(&ir.Node{Kind: argListKind, Fields: p.elements('(', ')')}).Value
	}
	return p.node().Value
}

func (p *parser) expressionOps() (ops []uint64) {
	p.expect('(')
	for p.more(len(ops), ')') {
		switch {
		case p.lookingAt("DW_ATE_"):
			ops = append(ops, p.member(&schema.Encodings))
		case p.c == 'D':
			ops = append(ops, p.member(&schema.Operations))
		default:
			ops = append(ops, p.unsigned(math.MaxUint64))
		}
	}
	return ops
}

func (p *parser) namedFields(info *schema.Node) []ir.Field {
	base := len(p.fieldStack)
	var seen uint64
	var list []ir.Field // the operands of a GenericDINode, which have no names
	p.expect('(')
	end := p.pos
	for n := 0; p.more(n, ')'); n++ {
		at, name := p.here(), p.word("the name of a field")
		index := info.Index(name)
		if index < 0 {
			failAt(at, "a %s has no field %q", info.Name, name)
		} else if seen&(1<<index) != 0 {
			failAt(at, "the field %q is given twice", name)
		}
		seen |= 1 << index
		p.expect(':')
		if info.Fields[index].Class == schema.RefList {
			list = p.elements('{', '}')
			continue
		}
		f := p.field(&info.Fields[index])
		f.Name, end = info.Fields[index].Name, p.pos
		p.fieldStack = append(p.fieldStack, f)
	}
	for index := range info.Fields {
		if f := &info.Fields[index]; f.Rules&schema.Required != 0 && seen&(1<<index) == 0 {
			failAt(end, "a %s needs the field %q", info.Name, f.Name)
		}
	}
	p.fieldStack = append(p.fieldStack, list...)
	return p.popFields(base)
}

func (p *parser) field(info *schema.Field) ir.Field {
	at, f := p.pos, ir.Field{Kind: ir.FieldInt}
	numeric := isDigit(p.c) || p.c == '-'
	switch class := info.Class; {
	case class == schema.String:
		f = ir.Field{Kind: ir.FieldString, Text: p.string()}
		need(f.Text != "" || info.Rules&schema.NotNull == 0, at, "the field cannot be empty")
	case class == schema.Bool:
		if p.acceptWord("true") {
			f.Int = 1
		} else if !p.acceptWord("false") {
			p.expected("true or false")
		}
	case class == schema.Named && !numeric:
		f.Int = p.member(info.Enum)
	case class == schema.Flags:
		for more := true; more; more = p.accept('|') {
			if isDigit(p.c) {
				f.Int |= p.unsigned(info.Max)
			} else {
				f.Int |= p.member(info.Enum)
			}
		}
	case class == schema.Unsigned, class == schema.Named, class == schema.UnsignedOrRef && numeric:
		f.Int = p.unsigned(info.Max)
	case class == schema.Wide, class == schema.Signed, class == schema.SignedOrRef && numeric:
		f = p.signedField(info)
	default:
		f = p.element()
		need(f.Kind != ir.FieldNull || info.Rules&schema.NotNull == 0, at, "the field cannot be null")
	}
	return f
}

func (p *parser) signedField(info *schema.Field) ir.Field {
	at, n := p.here(), p.bigInt()
	if info.Class != schema.Wide && (!n.IsInt64() || n.Int64() < info.Min || n.Int64() > int64(info.Max)) {
		failAt(at, "the number must be from %d to %d", info.Min, info.Max)
	}
	switch {
	case n.IsUint64():
		return ir.Field{Kind: ir.FieldInt, Int: n.Uint64()}
	case n.IsInt64():
		return ir.Field{Kind: ir.FieldSigned, Int: uint64(n.Int64())}
	}
	return ir.Field{Kind: ir.FieldBigInt, Text: n.String()}
}

// checkNode applies the rules that join two fields.
func checkNode(at int, n *ir.Node, info *schema.Node) {
	has := func(name string) bool { return n.Field(name).Name != "" }
	need(n.Distinct || !info.Distinct, at, "a node of this kind must be distinct")
	switch n.Kind {
	case "DICompileUnit":
		need(has("language") != has("sourceLanguageName"), at, `a DICompileUnit needs one of the fields "language" and "sourceLanguageName"`)
	case "DIFile":
		need(has("checksumkind") == has("checksum"), at, `the fields "checksumkind" and "checksum" go together`)
	case "DIEnumerator":
		value := n.Field("value")
		need(n.Field("isUnsigned").Int == 0 || value.Kind != ir.FieldSigned && !strings.HasPrefix(value.Text, "-"), at, "an unsigned enumerator cannot be negative")
	case "DISubprogram":
		const definitionFlag = 8
		definition := n.Field("spFlags").Int&definitionFlag != 0
		if !has("spFlags") {
			definition = !has("isDefinition") || n.Field("isDefinition").Int != 0
		}
		need(n.Distinct || !definition, at, "a DISubprogram that is a definition must be distinct")
	}
}

// attachmentKind reads the name of an attachment, such as !tbaa.
func (p *parser) attachmentKind() ir.MDKind {
	if !p.atMetadataName() {
		p.expected("a metadata attachment")
	}
	text := p.text[p.pos+1 : metadataNameEnd(p.text, p.pos+1)]
	entry := p.memos.kinds.entry(text)
	if entry.text != text {
		entry.text, entry.value = text, p.m.MDKind(unescape(text))
	}
	p.seek(p.pos + 1 + len(text))
	return entry.value
}
