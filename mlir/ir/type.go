package ir

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sroa/sroa/mlir/internal/lex"
)

// A TypeKind is a family of types.
type TypeKind uint8

// The kinds of type whose structure is known. All others are Opaque.
const (
	Opaque  TypeKind = iota
	Integer          // signless, of Bits
	Float            // of Bits
	Index
	Vector  // Shape and Elem
	MemRef  // Shape and Elem
	Pointer // !llvm.ptr, in address space Space
	Array   // !llvm.array: Shape[0] times Elem
	Struct  // !llvm.struct with a body: Fields
)

// Dynamic stands in a shape for a size that is scalable or unknown, or for an unknown rank.
const Dynamic = -1

// A Type is one spelling of a type. It does not change.
type Type struct {
	Text   string // as written, and valid wherever a type may stand
	Kind   TypeKind
	Packed bool // of a Struct
	Bits   int
	Space  uint32
	Shape  []int64
	Elem   *Type
	Fields []*Type
	// Layout and MemorySpace are the text of a MemRef's attributes, if it has them. One that could be either is
	// taken for a layout.
	Layout, MemorySpace string
	// Aliased is the type that Text stands for, if that is an alias.
	Aliased *Type

	same  int // shared by the spellings of one type
	depth int
}

// Is reports whether t and u are known to be the same type, however they are spelled.
func (t *Type) Is(u *Type) bool { return t.same == u.same }

// IsLLVM reports whether the operations of the llvm dialect are known to accept values of the type.
func (t *Type) IsLLVM() bool {
	switch t.Kind {
	case Index, MemRef:
		return false
	case Vector:
		return len(t.Shape) == 1 && t.Elem.IsLLVM()
	case Opaque:
		return strings.HasPrefix(t.Text, "!llvm.")
	}
	return true
}

// String returns the text of the type.
func (t *Type) String() string { return t.Text }

// Types interns types by their text. It is for one goroutine.
type Types struct {
	Aliases Aliases

	recent    [256]*Type // spares most types a hash of their whole text
	byText    map[string]*Type
	byMeaning map[string]int
	ints      map[int]*Type
	depth     int // of the types being parsed
	pending   int // the length of their texts, but for the outermost
}

// NewTypes returns an empty table for a file with the given aliases.
func NewTypes(aliases Aliases) *Types {
	return &Types{Aliases: aliases, byText: map[string]*Type{}, byMeaning: map[string]int{}, ints: map[int]*Type{}}
}

// Int returns the signless integer type of a width.
func (ts *Types) Int(bits int) *Type {
	t := ts.ints[bits]
	if t == nil {
		t = ts.Must("i" + strconv.Itoa(bits))
		ts.ints[bits] = t
	}
	return t
}

// Must is Parse for text that is known to be a type.
func (ts *Types) Must(text string) *Type {
	t, err := ts.Parse(text)
	if err != nil {
		panic(err)
	}
	return t
}

// Each level of a type has a text of its own. maxNestedText bounds their sum, from the outermost to an innermost.
const maxNestedText = 1 << 28

var (
	errTooDeep = fmt.Errorf("types are nested more than %d deep", lex.MaxDepth)
	errTooLong = errors.New("this type is too long to be nested so deeply")
)

// Parse returns the type that text spells. Types of other dialects are taken on trust.
func (ts *Types) Parse(text string) (*Type, error) {
	recent := &ts.recent[0]
	if n := len(text); n > 0 {
		recent = &ts.recent[(5*n+int(text[n-1])+3*int(text[n/2]))%len(ts.recent)]
	}
	if t := *recent; t != nil && t.Text == text {
		return t, nil
	}
	if t := ts.byText[text]; t != nil {
		*recent = t
		return t, nil
	}
	if ts.depth > lex.MaxDepth {
		return nil, errTooDeep
	}
	ts.depth++
	t, err := ts.parse(text)
	if ts.depth--; err != nil {
		return nil, err
	}
	if t.depth > lex.MaxDepth {
		return nil, errTooDeep
	}
	ts.byText[text] = t
	return t, nil
}

func (ts *Types) parse(text string) (*Type, error) {
	if definition, ok := ts.Aliases[text]; ok && text[0] == '!' {
		target, err := ts.Parse(definition)
		if err != nil {
			return nil, err
		}
		t := *target
		t.Text, t.Aliased, t.depth = text, target, t.depth+1
		return &t, nil
	}
	p := typeParser{Scanner: lex.Scanner{Src: text}, types: ts, t: &Type{Text: text}}
	meaning := p.parse()
	if p.Peek() == '<' && p.t.Kind == Opaque && p.Balanced(nil) != "" || !p.AtEnd() {
		p.fail("the end")
	}
	if p.err != nil {
		return nil, p.err
	}
	if p.t.same = ts.byMeaning[meaning]; p.t.same == 0 {
		p.t.same = len(ts.byMeaning) + 1
		ts.byMeaning[meaning] = p.t.same
	}
	return p.t, nil
}

// A typeParser reads the outermost layer of a type. Its methods return a key that all the spellings of
// the type share.
type typeParser struct {
	lex.Scanner
	types *Types
	t     *Type
	err   error
}

func (p *typeParser) fail(expected string) {
	if p.err == nil {
		p.err = fmt.Errorf("expected %s in type '%.60s'", expected, p.Src)
	}
}

func (p *typeParser) expect(c byte) {
	if !p.Byte(c) {
		p.fail("'" + string(c) + "'")
	}
}

func (p *typeParser) parse() string {
	if p.Peek() == '(' {
		p.Pos = len(p.Src)
		return p.Src
	}
	name := p.Name('!')
	if name == "" {
		name = p.Word()
	}
	switch name {
	case "index":
		p.t.Kind = Index
		return p.Src
	case "vector":
		return p.shaped(Vector)
	case "memref":
		return p.shaped(MemRef)
	case "!llvm.ptr":
		return p.pointer()
	case "!llvm.array":
		return p.shaped(Array)
	case "!llvm.struct":
		return p.structure()
	case "none", "tensor", "complex", "tuple":
		return p.Src
	}
	switch {
	case p.scalar(name):
	case !strings.HasPrefix(name, "!"):
		p.err = fmt.Errorf("expected a type, found '%.60s'", p.Src)
	case !strings.Contains(name, ".") && p.Peek() != '<':
		p.err = errors.New("undefined type alias '" + name + "'")
	}
	return p.Src
}

// scalar recognises the builtin integers and floats.
func (p *typeParser) scalar(name string) bool {
	prefix := name[:max(strings.IndexAny(name, "0123456789"), 0)]
	digits := lex.Scanner{Src: name, Pos: len(prefix)}
	bits, err := strconv.Atoi(digits.Digits())
	if err != nil || bits >= 1<<24 {
		return false
	}
	switch suffix := name[digits.Pos:]; {
	case prefix == "i" && suffix == "":
		p.t.Kind, p.t.Bits = Integer, bits
	case name == "bf16", prefix == "f" && suffix == "" && (bits == 16 || bits == 32 || bits == 64 || bits == 80 || bits == 128):
		p.t.Kind, p.t.Bits = Float, bits
	case name == "tf32", (prefix == "si" || prefix == "ui") && suffix == "", prefix == "f" && strings.HasPrefix(suffix, "E"):
	default:
		return false
	}
	return true
}

func (p *typeParser) pointer() string {
	p.t.Kind = Pointer
	if p.Byte('<') {
		space, err := strconv.ParseUint(p.Digits(), 10, 32)
		if p.t.Space = uint32(space); err != nil {
			p.fail("an address space")
		}
		p.expect('>')
	}
	return "ptr " + strconv.Itoa(int(p.t.Space))
}

func (p *typeParser) shaped(kind TypeKind) string {
	t := p.t
	t.Kind = kind
	p.expect('<')
	start := p.Pos
	for p.dimension() {
		p.expect('x')
	}
	shape := strings.Join(strings.Fields(p.Src[start:p.Pos]), "")
	if kind == Array && (len(t.Shape) != 1 || t.Shape[0] == Dynamic) {
		p.fail("a length")
	}
	if t.Elem = p.element(); t.Elem == nil {
		return ""
	}
	if kind == MemRef && p.Byte(',') {
		if attr := p.Item(); p.Byte(',') {
			t.Layout, t.MemorySpace = attr, p.Item()
		} else if isMemorySpace(p.types.Aliases.Attr(attr).Text) {
			t.MemorySpace = attr
		} else {
			t.Layout = attr
		}
	}
	p.expect('>')
	return fmt.Sprint(kind, " ", shape, t.Elem.same, " ", t.Layout, " ", t.MemorySpace)
}

// isMemorySpace tells what the only attribute of a memref type is. Any dialect may define a layout, in which two
// indices can be one element, so the attribute of a dialect counts as one unless its name says otherwise.
func isMemorySpace(attr string) bool {
	name, body, _ := strings.Cut(attr, "<")
	if !strings.HasPrefix(name, "#") {
		return !strings.HasPrefix(name, "affine_map") && !strings.HasPrefix(name, "strided")
	}
	if !strings.Contains(name, ".") { // as in #gpu<address_space<private>>
		name = (&lex.Scanner{Src: body}).Word()
	}
	return strings.Contains(name, "space") || strings.Contains(name, "storage_class")
}

func (p *typeParser) dimension() bool {
	size := int64(Dynamic)
	switch c := p.Peek(); {
	case c == '?' || c == '*':
		p.Pos++
	case p.Byte('['):
		p.Digits()
		p.expect(']')
	case lex.IsDigit(c):
		var err error
		if size, err = strconv.ParseInt(p.Digits(), 10, 64); err != nil {
			p.fail("a smaller size")
		}
	default:
		return false
	}
	p.t.Shape = append(p.t.Shape, size)
	return true
}

func (p *typeParser) structure() string {
	p.expect('<')
	name := p.Quoted()
	if name != "" && (!p.Byte(',') || p.Literal("opaque")) {
		p.expect('>')
		return p.Src
	}
	p.t.Kind, p.t.Packed = Struct, p.Literal("packed")
	key := fmt.Append(nil, "struct ", name, p.t.Packed)
	p.expect('(')
	for more := p.Peek() != ')'; more; more = p.Byte(',') {
		field := p.element()
		if field == nil {
			return ""
		}
		p.t.Fields = append(p.t.Fields, field)
		key = strconv.AppendInt(append(key, ' '), int64(field.same), 10)
	}
	p.expect(')')
	p.expect('>')
	return string(key)
}

// element reads a nested type. Within its own types, the llvm dialect leaves out its prefix.
func (p *typeParser) element() *Type {
	text := p.Item()
	if p.Deepest > lex.MaxDepth {
		p.err = errTooDeep
	}
	if p.err != nil {
		return nil
	}
	if p.t.Kind == Array || p.t.Kind == Struct {
		head := lex.Scanner{Src: text}
		switch head.Word() {
		case "ptr", "array", "struct", "func", "void", "target", "ppc_fp128", "x86_amx", "token", "label", "metadata":
			text = "!llvm." + text
		}
	}
	var t *Type
	if p.types.pending += len(text); p.types.pending > maxNestedText+8*len(text) {
		p.err = errTooLong
	} else if t, p.err = p.types.Parse(text); t != nil {
		p.t.depth = max(p.t.depth, t.depth+1)
	}
	p.types.pending -= len(text)
	return t
}
