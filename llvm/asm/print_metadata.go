package asm

import (
	"github.com/sroa/sroa/llvm/internal/schema"
	"github.com/sroa/sroa/llvm/ir"
)

// metadata prints a reference to a node, or the node itself if its kind is never numbered.
func (p *printer) metadata(md ir.Metadata) {
	if n, ok := p.copied.Index(md); ok {
		if !p.source.dense {
			n = int(p.source.nodes[n].number)
		}
		p.char('!')
		p.uint(uint64(uint32(n)))
		return
	}
	n := md.Node()
	if n.Distinct || n.Kind != expressionKind && n.Kind != ir.String && n.Kind != argListKind {
		p.char('!')
		p.gaps = append(p.gaps, gap{offset: len(p.text), node: md})
		return
	}
	if text, ok := p.inline[md.ID()]; ok {
		p.str(text)
		return
	}
	start := len(p.text)
	if p.node(n); n.Kind == expressionKind {
		p.inline[md.ID()] = p.since(start)
	}
}

// wrapped prints an operand that stands as metadata.
func (p *printer) wrapped(v ir.Value) {
	if md := v.Metadata(); !md.IsNil() {
		p.metadata(md)
	} else {
		p.typed(v)
	}
}

func (p *printer) location(loc ir.Loc) {
	md := loc.Metadata()
	if md.IsNil() {
		if loc != p.lastLoc {
			p.lastLoc, p.lastNode = loc, p.m.NewNode(locationNode(loc.Location()))
		}
		md = p.lastNode
	}
	p.metadata(md)
}

func locationNode(l ir.Location) *ir.Node {
	fields := append(make([]ir.Field, 0, 3), ir.Field{Name: "line", Kind: ir.FieldInt, Int: uint64(l.Line)})
	number := func(name string, n uint64) {
		if n != 0 {
			fields = append(fields, ir.Field{Name: name, Kind: ir.FieldInt, Int: n})
		}
	}
	number("column", uint64(l.Column))
	fields = append(fields, ir.Field{Name: "scope", Kind: ir.FieldValue, Value: l.Scope.Value})
	if !l.InlinedAt.IsNil() {
		fields = append(fields, ir.Field{Name: "inlinedAt", Kind: ir.FieldValue, Value: l.InlinedAt.Value})
	}
	if l.Implicit {
		number("isImplicitCode", 1)
	}
	number("atomGroup", l.AtomGroup)
	number("atomRank", uint64(l.AtomRank))
	return &ir.Node{Kind: "DILocation", Fields: fields}
}

func (p *printer) attachment(kind ir.MDKind, md ir.Metadata) {
	if text := p.kinds.Get(kind); text.len != 0 {
		p.kept.put(&p.text, text)
	} else {
		start := len(p.text)
		p.metadataName(p.m.MDKindName(kind))
		p.char(' ')
		p.kinds.Set(kind, p.keep(start))
	}
	p.metadata(md)
}

func (p *printer) metadataName(name string) {
	p.char('!')
	for n := range len(name) {
		if c := name[n]; isNameByte(c) && (n > 0 || !isDigit(c)) {
			p.char(c)
		} else {
			p.text = appendHex(append(p.text, '\\'), uint64(c), 2)
		}
	}
}

func (p *printer) namedMetadata(list ir.NamedMetadata) {
	p.metadataName(list.Name)
	p.str(" = !{")
	for n, md := range list.Nodes {
		p.separate(n)
		p.metadata(md)
	}
	p.str("}\n")
}

func (p *printer) nodeDefinition(number uint64, n *ir.Node) {
	p.char('!')
	p.uint(number)
	p.str(" = ")
	p.when(n.Distinct, "distinct ")
	p.node(n)
	p.char('\n')
}

func (p *printer) node(n *ir.Node) {
	switch n.Kind {
	case ir.String:
		p.element(&n.Fields[0])
		return
	case ir.Tuple:
		p.elements("!{", n.Fields, '}')
		return
	case argListKind:
		p.elements("!DIArgList(", n.Fields, ')')
		return
	}
	p.char('!')
	p.str(n.Kind)
	p.char('(')
	p.expressionOps(n.Ops)
	info := schema.LookupNode(n.Kind)
	for k := range n.Fields {
		f := &n.Fields[k]
		if p.separate(k); f.Name == "" {
			p.elements("operands: {", n.Fields[k:], '}')
			break
		}
		p.str(f.Name)
		p.str(": ")
		if info != nil && info.Index(f.Name) >= 0 {
			p.field(f, &info.Fields[info.Index(f.Name)])
		} else {
			p.element(f)
		}
	}
	p.char(')')
}

func (p *printer) elements(opener string, fields []ir.Field, closer byte) {
	p.str(opener)
	for n := range fields {
		p.separate(n)
		p.element(&fields[n])
	}
	p.char(closer)
}

func (p *printer) element(f *ir.Field) {
	switch f.Kind {
	case ir.FieldInt:
		p.uint(f.Int)
	case ir.FieldSigned:
		p.int(int64(f.Int))
	case ir.FieldBigInt:
		p.str(f.Text)
	case ir.FieldString:
		p.char('!')
		p.quoted(f.Text)
	default:
		if f.Value.IsNil() {
			p.str("null")
		} else {
			p.wrapped(f.Value)
		}
	}
}

func (p *printer) field(f *ir.Field, info *schema.Field) {
	switch info.Class {
	case schema.String:
		p.quoted(f.Text)
	case schema.Bool:
		p.when(f.Int != 0, "true")
		p.when(f.Int == 0, "false")
	case schema.Named:
		p.member(info.Enum, f.Int)
	case schema.Flags:
		p.when(f.Int == 0, "0")
		separator := ""
		for flag := range info.Enum.Split(f.Int) {
			p.str(separator)
			p.member(info.Enum, flag.Value)
			separator = " | "
		}
	default:
		p.element(f)
	}
}

// member prints a value of an enumeration by name, if it has one.
func (p *printer) member(e *schema.Enum, v uint64) {
	if name := e.Name(v); name != "" {
		p.str(name)
	} else {
		p.uint(v)
	}
}

func (p *printer) expressionOps(ops []uint64) {
	const convert = 0x1001
	var op uint64
	operands := 0
	for n, v := range ops {
		switch p.separate(n); {
		case operands == 0:
			op, operands = v, 1+schema.Operands(v)
			p.member(&schema.Operations, v)
		case op == convert && operands == 1:
			p.member(&schema.Encodings, v)
		default:
			p.uint(v)
		}
		operands--
	}
}
