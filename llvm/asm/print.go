package asm

import (
	"math/bits"

	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// A printer appends text to a draft. It is for one goroutine.
type printer struct {
	draft
	*names

	f         *ir.Func
	locals    []piece // the name of each value of f, by ID
	localText pool
	// bare leaves out attachments.
	bare bool
	// undeclared has a bit for each debug intrinsic that is to be declared when it is first printed.
	undeclared uint8

	// The text of things that are printed often, by their IDs.
	types, attrSets scratch.Table[uint32, piece]
	kinds           scratch.Table[ir.MDKind, piece]
	kept            pool
	inline          map[ir.ID]string

	lastLoc  ir.Loc
	lastNode ir.Metadata
}

func newPrinter(n *names) *printer {
	return &printer{names: n, undeclared: 0xff, inline: map[ir.ID]string{}}
}

func (p *printer) str(s string)  { p.text = append(p.text, s...) }
func (p *printer) char(c byte)   { p.text = append(p.text, c) }
func (p *printer) uint(n uint64) { p.text = appendUint(p.text, n) }

func (p *printer) int(n int64) {
	if n < 0 {
		p.char('-')
		n = -n
	}
	p.uint(uint64(n))
}

// word prints a keyword and a space, unless it is "".
func (p *printer) word(s string) {
	if s != "" {
		p.text = append(append(p.text, s...), ' ')
	}
}

func (p *printer) when(ok bool, s string) {
	if ok {
		p.str(s)
	}
}

// separate prints the comma before element n of a list.
func (p *printer) separate(n int) {
	if n > 0 {
		p.text = append(p.text, ',', ' ')
	}
}

func (p *printer) quoted(s string) { p.text = appendQuoted(p.text, s) }

func appendQuoted(b []byte, s string) []byte {
	b = append(b, '"')
	done := 0
	for n := 0; n < len(s); n++ {
		if n+8 <= len(s) {
			raw := load(s, n)
			w := raw &^ highBits
			odd := (raw | ^within(w, ' ', '~') | within(w, '"', '"') | within(w, '\\', '\\')) & highBits
			n += min(bits.TrailingZeros64(odd)/8, 7)
		}
		if c := s[n]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			b, done = appendHex(append(append(b, s[done:n]...), '\\'), uint64(c), 2), n+1
		}
	}
	return append(append(b, s[done:]...), '"')
}

func (p *printer) name(sigil byte, name string) { p.text = appendName(append(p.text, sigil), name) }

// appendName appends a name, in quotes if it needs them.
func appendName(b []byte, name string) []byte {
	start := len(b)
	// The padding lets the copy be scanned in whole words.
	b = append(append(b, name...), 0, 0, 0, 0, 0, 0, 0, 0)
	if name != "" && !isDigit(name[0]) && name[0] != '$' && nameEnd(view(b), start) == start+len(name) {
		return b[:start+len(name)]
	}
	return appendQuoted(b[:start], name)
}

// since returns a copy of what has been printed from an offset on.
func (p *printer) since(start int) string { return string(p.text[start:]) }

// keep returns what has been printed from an offset on, as a piece of p.kept.
func (p *printer) keep(start int) piece {
	at := len(p.kept)
	p.kept = append(p.kept, p.text[start:]...)
	return p.kept.seal(at)
}

func (p *printer) typ(t *ir.Type) {
	if text := p.types.Get(t.ID()); text.len != 0 {
		p.kept.put(&p.text, text)
		return
	}
	start := len(p.text)
	// Keeping the text of every level of a deep type would take quadratic space.
	if p.spellType(t); len(p.text)-start <= 256 {
		p.types.Set(t.ID(), p.keep(start))
	}
}

// typeOf prints the type of v and a space.
func (p *printer) typeOf(v ir.Value) {
	if text := p.types.Get(v.TypeID()); text.len != 0 {
		p.kept.put(&p.text, text)
	} else {
		p.typ(v.Type())
	}
	p.char(' ')
}

func (p *printer) spellType(t *ir.Type) {
	switch t.Kind() {
	case ir.IntType:
		p.char('i')
		p.uint(t.Width())
	case ir.PointerType:
		p.str("ptr")
		p.addrSpace(" ", t.AddrSpace(), false)
	case ir.VectorType:
		p.char('<')
		p.when(t.IsScalableVector(), "vscale x ")
		p.sequence(t, '>')
	case ir.ArrayType:
		p.char('[')
		p.sequence(t, ']')
	case ir.StructType:
		p.structType(t)
	case ir.FuncType:
		p.typ(t.Result())
		p.str(" (")
		p.typeList(t.Params())
		p.ellipsis(t.IsVariadic(), len(t.Params()))
	case ir.TargetType:
		p.str("target(")
		p.quoted(t.Name())
		p.separate(len(t.Params()))
		p.typeList(t.Params())
		for _, n := range t.IntParams() {
			p.str(", ")
			p.uint(uint64(n))
		}
		p.char(')')
	default:
		p.str(primitiveNames[t.Kind()])
	}
}

// ellipsis ends a list of n parameters or arguments.
func (p *printer) ellipsis(variadic bool, n int) {
	if variadic {
		p.separate(n)
		p.str("...")
	}
	p.char(')')
}

// addrSpace prints an address space after some text, unless it is 0 and need not be given.
func (p *printer) addrSpace(before string, space uint32, always bool) {
	if space != 0 || always {
		p.str(before)
		p.str("addrspace(")
		p.uint(uint64(space))
		p.char(')')
	}
}

func (p *printer) sequence(t *ir.Type, closer byte) {
	p.uint(t.Len())
	p.str(" x ")
	p.typ(t.Elem())
	p.char(closer)
}

func (p *printer) typeList(types []*ir.Type) {
	for n, t := range types {
		p.separate(n)
		p.typ(t)
	}
}

func (p *printer) structType(t *ir.Type) {
	switch {
	case !t.IsIdentified():
		p.braces(t, func() { p.typeList(t.Fields()) })
	case t.Name() != "":
		p.name('%', t.Name())
	default:
		if p.structs == nil { // for TypeText, which seldom needs them
			p.structs = structNumbers(p.m)
		}
		p.char('%')
		p.uint(uint64(p.structs[t]))
	}
}

// braces prints the brackets of a struct type or constant around its members.
func (p *printer) braces(t *ir.Type, members func()) {
	p.when(t.IsPacked(), "<")
	if p.char('{'); t.Len() > 0 {
		p.char(' ')
		members()
		p.char(' ')
	}
	p.char('}')
	p.when(t.IsPacked(), ">")
}

func (p *printer) typeDefinition(t *ir.Type) {
	p.structType(t)
	if p.str(" = type "); t.IsOpaque() {
		p.str("opaque")
	} else {
		p.braces(t, func() { p.typeList(t.Fields()) })
	}
	p.char('\n')
}
