package asm

import (
	"math"
	"slices"
	"strings"

	"github.com/sroa/sroa/llvm/ir"
)

var primitiveNames = [ir.IntType]string{
	"void", "label", "metadata", "token", "x86_amx", "x86_mmx", "half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128",
}

// typeDefinitions reads every "%name = type ...".
func (p *parser) typeDefinitions(entities []entity) {
	s := p.s
	s.types = make(map[symbol]*ir.Type, len(entities))
	names, starts := make([]symbol, len(entities)), make(map[*ir.Type]int, len(entities))
	for n, e := range entities {
		p.seek(int(e.start))
		names[n] = p.symbol()
		p.expect('=')
		p.expectWord("type")
		if _, ok := s.types[names[n]]; ok {
			failAt(int(e.start), "the type %s is defined twice", names[n].spell('%'))
		}
		var t *ir.Type
		if p.c == '{' || p.peek() == "opaque" || p.accept('<') && p.c == '{' {
			t = p.m.NewStruct(names[n].name)
			starts[t] = int(e.start)
		}
		s.types[names[n]] = t
	}
	n := 0
	p.all(entities, func() {
		t := s.types[p.symbol()]
		p.expect('=')
		p.expectWord("type")
		switch {
		case t == nil: // another name for a type that is no struct
			s.types[names[n]], s.typeAliases = p.typ(), true
		case !p.acceptWord("opaque"):
			packed := p.accept('<')
			t.SetBody(packed, p.fields(packed)...)
		}
		n++
	})
	heights := make(map[*ir.Type]int, len(starts))
	for _, t := range p.m.Structs {
		p.pos = starts[t]
		p.height(t, heights)
	}
}

// height returns how deeply t is nested. It fails for a struct that contains itself, or whose chain
// of named members is so long that recursion over it would be unsafe.
func (p *parser) height(t *ir.Type, known map[*ir.Type]int) int {
	const visiting = -1
	if t == nil || t.Kind() <= ir.PointerType {
		return 0
	}
	h, ok := known[t]
	if !ok {
		known[t] = visiting
		p.enter()
		h = p.height(t.Elem(), known)
		for _, field := range t.Fields() {
			h = max(h, p.height(field, known))
		}
		p.depth--
		h++
		known[t] = h
	}
	need(h != visiting, p.pos, "a struct cannot contain itself")
	if h > MaxDepth {
		failAt(p.pos, "the nesting is deeper than the limit of %d", MaxDepth)
	}
	return h
}

// typ reads a type that values can have, or label or metadata.
func (p *parser) typ() *ir.Type {
	// Most types are one of three, before a name or a comma.
	if p.pos+8 <= len(p.text) {
		w := loadInside(p.text, p.pos)
		var t *ir.Type
		switch w & 0xffffff {
		case 'p' | 't'<<8 | 'r'<<16:
			t = p.ptr
		case 'i' | '3'<<8 | '2'<<16:
			t = p.i32
		case 'i' | '6'<<8 | '4'<<16:
			t = p.i64
		}
		if t != nil {
			if c := byte(w >> 32); byte(w>>24) == ' ' && (c == '%' || c == 'n' || c == '@' || isDigit(c)) {
				p.pos, p.c = p.pos+4, c
				return t
			} else if byte(w>>24) == ',' {
				p.pos, p.c = p.pos+3, ','
				return t
			}
		}
	}
	at, t := p.here(), p.anyType()
	need(t != p.void, at, "only the result of a function can be void")
	return t
}

// anyType reads a type, which may be void.
func (p *parser) anyType() (t *ir.Type) {
	if p.c == 'i' && isDigit(p.byteAt(p.pos+1)) {
		t = p.intType()
	} else {
		t = p.baseType()
	}
	if p.c == '*' || p.c == '(' || p.c == 'a' {
		return p.typeSuffixes(t)
	}
	return t
}

func (p *parser) intType() *ir.Type {
	at := p.pos
	bits, end, fits := digits(p.text, at+1)
	p.seek(end)
	switch bits {
	case 1:
		return p.i1
	case 8:
		return p.i8
	case 16:
		return p.i16
	case 32:
		return p.i32
	case 64:
		return p.i64
	}
	need(fits && 0 < bits && bits <= ir.MaxIntBits, at, "the width of an integer must be from 1 to 8388608 bits")
	return p.m.Int(bits)
}

// typeSuffixes reads the stars of typed pointers, and the parameters of function types.
func (p *parser) typeSuffixes(t *ir.Type) *ir.Type {
	for {
		switch {
		case p.c == '(':
			need(isResult(t), p.pos, "a function cannot return this type")
			t = p.signature(t)
		case p.c == '*' || p.c == 'a' && p.peek() == "addrspace":
			need(t != p.void && t != p.label, p.pos, "a pointer cannot point to this type: use ptr")
			t = p.m.Ptr(p.addrSpace(0))
			p.expect('*')
		default:
			return t
		}
	}
}

func isResult(t *ir.Type) bool {
	return t.Kind() != ir.FuncType && t.Kind() != ir.LabelType && t.Kind() != ir.MetadataType
}

// isMember reports whether an array or a struct can hold t.
func isMember(t *ir.Type) bool { return t.Kind() > ir.TokenType && t.Kind() != ir.FuncType }

func (p *parser) signature(result *ir.Type) *ir.Type {
	p.enter()
	p.expect('(')
	base, variadic := len(p.typeStack), false
	for n := 0; p.more(n, ')'); n++ {
		if variadic = p.ellipsis(); variadic {
			break
		}
		param := p.paramType()
		p.typeStack = append(p.typeStack, param)
	}
	p.depth--
	return p.popSignature(result, base, variadic)
}

func (p *parser) paramType() *ir.Type {
	at, t := p.here(), p.typ()
	need(t.Kind() != ir.FuncType, at, "a function cannot be an argument: use ptr")
	return t
}

// ellipsis reads "...)".
func (p *parser) ellipsis() bool {
	if p.c != '.' || !p.lookingAt("...") {
		return false
	}
	p.skip("...")
	p.expect(')')
	return true
}

// popSignature returns the function type whose parameters are on the stack from base on.
func (p *parser) popSignature(result *ir.Type, base int, variadic bool) *ir.Type {
	params := p.typeStack[base:]
	p.typeStack = p.typeStack[:base]
	h := uint64(result.ID())
	for _, param := range params {
		h = h*31 + uint64(param.ID())
	}
	cached := &p.memos.signatures[uint8(mix(h))]
	switch t := *cached; {
	case t != nil && t.Result() == result && t.IsVariadic() == variadic && slices.Equal(t.Params(), params):
	case variadic:
		*cached = p.m.VariadicSignature(result, params...)
	default:
		*cached = p.m.Signature(result, params...)
	}
	return *cached
}

// addrSpace reads "addrspace(n)" if that is here.
func (p *parser) addrSpace(otherwise uint32) uint32 {
	if !p.acceptWord("addrspace") {
		return otherwise
	}
	p.expect('(')
	var space uint32
	if at := p.pos; p.c != '"' {
		space = uint32(p.unsigned(1<<24 - 1))
	} else {
		var ok bool
		space, ok = p.m.Layout().NamedSpace(p.string())
		need(ok, at, "the data layout has no address space of this name")
	}
	p.expect(')')
	return space
}

func (p *parser) baseType() *ir.Type {
	at := p.pos
	switch p.c {
	case '%':
		name := p.symbol()
		t := p.s.types[name]
		if t == nil {
			failAt(at, "the type %s is not defined", name.spell('%'))
		}
		return t
	case '[', '{', '<':
		return p.bracketedType()
	}
	word := p.peek()
	switch word {
	case "ptr":
		p.skip(word)
		t := p.m.Ptr(p.addrSpace(0))
		need(p.c != '*', p.pos, "ptr* is not a type: use ptr")
		return t
	case "target":
		p.skip(word)
		return p.targetType()
	}
	kind := slices.Index(primitiveNames[:], word)
	if kind < 0 {
		p.expected("a type")
	}
	p.skip(word)
	return p.m.Primitive(ir.TypeKind(kind))
}

// bracketedType reads an array, a vector or a struct. One that ends at the first bracket of its
// kind is remembered by its text.
func (p *parser) bracketedType() *ir.Type {
	start := p.pos
	ahead := p.text[start:min(start+128, len(p.text))]
	text := ahead[:1+strings.IndexByte(ahead, p.c+2)] // each closing bracket is two after its opening one
	entry := p.memos.types.entry(text)
	if text != "" && entry.text == text {
		p.skip(text)
		return entry.value
	}
	p.enter()
	var t *ir.Type
	switch {
	case p.c == '{':
		t = p.m.Struct(p.fields(false)...)
	case p.accept('['):
		t = p.arrayType()
	case p.accept('<') && p.c == '{':
		t = p.m.PackedStruct(p.fields(true)...)
	default:
		t = p.vectorType()
	}
	p.depth--
	if strings.TrimRight(p.text[start:p.pos], " ") == text {
		entry.text, entry.value = text, t
	}
	return t
}

func (p *parser) memberType() *ir.Type {
	at, t := p.here(), p.typ()
	need(isMember(t), at, "an aggregate cannot hold this type")
	return t
}

// fields reads "{ types }". The result is valid until the next type is read.
func (p *parser) fields(packed bool) []*ir.Type {
	base := len(p.typeStack)
	p.expect('{')
	for n := 0; p.more(n, '}'); n++ {
		t := p.memberType()
		p.typeStack = append(p.typeStack, t)
	}
	if packed {
		p.expect('>')
	}
	fields := p.typeStack[base:]
	p.typeStack = p.typeStack[:base]
	return fields
}

func (p *parser) arrayType() *ir.Type {
	n := p.unsigned(math.MaxUint64)
	p.expectWord("x")
	at, elem := p.here(), p.memberType()
	need(elem.Kind() != ir.AMXType, at, "an aggregate cannot hold this type")
	p.expect(']')
	return p.m.Array(n, elem)
}

func (p *parser) vectorType() *ir.Type {
	scalable := p.acceptWord("vscale")
	if scalable {
		p.expectWord("x")
	}
	at, n := p.here(), p.unsigned(math.MaxUint32)
	need(n > 0, at, "a vector cannot be empty")
	p.expectWord("x")
	at, elem := p.here(), p.typ()
	need(elem.IsInt() || elem.IsFloat() || elem.IsPointer() || elem.Name() == "llvm.test.vectorelement", at, "a vector holds only integers, floats or pointers")
	p.expect('>')
	if scalable {
		return p.m.ScalableVector(n, elem)
	}
	return p.m.Vector(n, elem)
}

func (p *parser) targetType() *ir.Type {
	p.enter()
	p.expect('(')
	name := p.string()
	var types []*ir.Type
	var ints []uint32
	for p.more(1, ')') {
		if len(ints) > 0 || isDigit(p.c) {
			ints = append(ints, p.uint32())
		} else {
			types = append(types, p.anyType())
		}
	}
	p.depth--
	return p.m.Target(name, types, ints)
}
