package asm

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/sroa/sroa/llvm/internal/schema"
	"github.com/sroa/sroa/llvm/ir"
)

const maxAlign = 1 << 32

// An attrGroup is the attributes of a function. The alignment is spelled among them, but is none.
type attrGroup struct {
	set   *ir.AttrSet
	align uint64
}

// An attrList is the attributes that some text starts with.
type attrList struct {
	set    *ir.AttrSet
	length int
	place  schema.Place
}

// attrs reads the attributes of a parameter or a result.
func (p *parser) attrs(place schema.Place) *ir.AttrSet {
	if !isLetter(p.c) && p.c != '"' {
		return nil
	}
	start := p.pos
	text := p.text[start:min(attrsEnd(p.text, start)+1, len(p.text))]
	entry := p.memos.attrs.entry(text)
	if entry.text == text && entry.value.place == place {
		p.seek(start + entry.value.length)
		return entry.value.set
	}
	base := len(p.attrStack)
	for p.attr(place, false) {
	}
	set := p.popAttrs(base)
	// The text decides the result if it holds the whole token that ends the list, or its sigil.
	if length := p.pos - start; length < len(text) && strings.IndexByte("%@,)", text[len(text)-1]) >= 0 && !strings.ContainsAny(text, `"/;`) {
		entry.text, entry.value = text, attrList{set, length, place}
	}
	return set
}

const attrsReach = 200

// attrsEnd returns an offset near the end of a list of attributes, and usually not before it.
func attrsEnd(text string, pos int) int {
	depth := 0
	for limit := min(pos+attrsReach, len(text)); pos < limit; pos++ {
		// Leap to a byte that is neither a space nor above a comma, or is "@".
		raw := load(text, pos)
		w := raw &^ highBits
		marks := (within(w, '!', ',') | within(w, '@', '@') | within(w, 0, '\n')) & highBits
		if pos += min(bits.TrailingZeros64(marks)/8, 7); marks == 0 {
			continue
		} else if pos == len(text) {
			break
		}
		switch c := text[pos]; {
		case c == '(':
			depth++
		case depth == 0 || c == '\n':
			return pos
		case c == ')':
			depth--
		}
	}
	return min(pos, len(text))
}

func (p *parser) popAttrs(base int) *ir.AttrSet {
	set := p.m.AttrSet(p.attrStack[base:]...)
	p.attrStack = p.attrStack[:base]
	return set
}

// funcAttrs reads the attributes of a function, a call or a variable, with those of its groups.
func (p *parser) funcAttrs() attrGroup {
	if p.c != '#' && p.c != '"' && !isLetter(p.c) {
		return attrGroup{}
	}
	base := len(p.attrStack)
	var first attrGroup
	for {
		if p.c != '#' || !isDigit(p.byteAt(p.pos+1)) {
			if !p.attr(schema.OnFunc|schema.OnOldFunc, false) {
				break
			}
			continue
		}
		at := p.pos
		p.seek(at + 1)
		// LLVM takes a group that is not defined to be empty.
		group := p.s.groups[p.uint32()]
		if first.align = max(first.align, group.align); first.set == nil {
			first.set = group.set
		} else {
			p.attrStack = append(p.attrStack, group.set.All()...)
			checkMerged(len(p.attrStack)-base, at, "attributes")
		}
	}
	return p.popGroup(base, first)
}

// popGroup adds the attributes on the stack to a group.
func (p *parser) popGroup(base int, group attrGroup) attrGroup {
	if len(p.attrStack) == base {
		return group
	}
	if group.set != nil {
		p.attrStack = slices.Insert(p.attrStack, base, group.set.All()...)
		checkMerged(len(p.attrStack)-base, p.pos, "attributes")
	}
	rest := slices.DeleteFunc(p.attrStack[base:], func(a ir.Attr) bool {
		if a.Name != "align" || a.Quoted {
			return false
		}
		group.align = a.Int
		return true
	})
	if p.attrStack = p.attrStack[:base+len(rest)]; len(rest) == len(group.set.All()) {
		p.attrStack = p.attrStack[:base]
	} else {
		group.set = p.popAttrs(base)
	}
	return group
}

func (p *parser) attrGroupDefinition() {
	at := p.pos
	p.skip("attributes")
	p.expect('#')
	number := p.uint32()
	p.expect('=')
	p.expect('{')
	for !p.accept('}') {
		if !p.attr(schema.OnFunc|schema.OnOldFunc, true) {
			p.expected("an attribute or '}'")
		}
	}
	need(len(p.attrStack) > 0, at, "an attribute group cannot be empty")
	p.s.groups[number] = p.popGroup(0, p.s.groups[number])
}

// attr pushes the attribute that is here, if there is one.
func (p *parser) attr(place schema.Place, inGroup bool) bool {
	if p.c == '"' {
		if p.byteAt(stringEnd(p.text, p.pos)) == ':' { // a label
			return false
		}
		a := ir.Attr{Name: p.string(), Quoted: true}
		if p.accept('=') {
			a.Text = p.string()
		}
		p.attrStack = append(p.attrStack, a)
		return true
	}
	at, word := p.pos, p.peek()
	if word == "" {
		return false
	}
	entry := p.memos.attrNames.entry(word)
	if entry.text != word {
		entry.text, entry.value = word, schema.LookupAttr(word)
	}
	info := entry.value
	if info == nil {
		return false
	}
	if info.Where&place == 0 && word != "align" {
		failAt(at, "the attribute %s does not apply here", word)
	}
	p.skip(word)
	a := ir.Attr{Name: info.Name}
	switch info.Arg {
	case schema.NoArg:
	case schema.AlignArg, schema.StackAlignArg:
		if inGroup {
			p.expect('=')
		}
		a.Int = p.alignment()
	case schema.UWTableArg:
		if a.Int = 2; p.accept('(') {
			if p.acceptWord("sync") {
				a.Int = 1
			} else if !p.acceptWord("async") {
				p.expected("'sync' or 'async'")
			}
			p.expect(')')
		}
	default:
		p.expect('(')
		p.attrArgument(&a, info.Arg)
		p.expect(')')
	}
	p.attrStack = append(p.attrStack, a)
	return true
}

// alignment reads "8" or "(8)".
func (p *parser) alignment() (n uint64) {
	at := p.pos
	if p.c == '(' {
		n = p.inParens(maxAlign)
	} else {
		n = p.unsigned(maxAlign)
	}
	need(n != 0 && n&(n-1) == 0, at, "an alignment must be a power of two")
	return n
}

func (p *parser) attrArgument(a *ir.Attr, arg schema.Arg) {
	at := p.pos
	switch arg {
	case schema.BytesArg:
		a.Int = p.unsigned(math.MaxUint64)
		need(a.Int != 0, at, "the number of bytes cannot be 0")
	case schema.AllocKindArg:
		for word := range strings.SplitSeq(p.string(), ",") {
			a.Int |= valueOf(&schema.AllocKinds, word, at)
		}
	case schema.AllocSizeArg, schema.VScaleArg:
		first, second := p.uint32(), uint32(math.MaxUint32)
		if p.accept(',') {
			second = p.uint32()
		} else if arg == schema.VScaleArg {
			second = first
		}
		a.Int = uint64(first)<<32 | uint64(second)
	case schema.CapturesArg:
		a.Int = p.captures()
	case schema.MemoryArg:
		a.Int = p.memoryEffects()
	case schema.FPClassArg:
		if isDigit(p.c) {
			a.Int = p.unsigned(0x3ff)
			need(a.Int != 0, at, "nofpclass needs a class")
		}
		for a.Int == 0 || p.c != ')' {
			a.Int |= p.member(&schema.FPClasses)
		}
	case schema.TypeArg:
		a.Type = p.typ()
	case schema.RangeArg:
		a.Type = p.typ()
		need(a.Type.IsInt(), at, "a range must have an integer type")
		a.Bounds = p.bounds(nil, a.Type)
		need(a.Bounds[0] != a.Bounds[1] || a.Bounds[0] == p.m.Zero(a.Type), at, "an empty range must be 0, 0")
	case schema.RangeListArg:
		for more := true; more; more = p.accept(',') {
			p.expect('(')
			a.Bounds = p.bounds(a.Bounds, p.i64)
			p.expect(')')
		}
	}
}

// bounds reads "lower, upper".
func (p *parser) bounds(list []ir.Value, t *ir.Type) []ir.Value {
	for n := range 2 {
		if n == 1 {
			p.expect(',')
		}
		at, bound := p.here(), p.bigInt()
		need(uint64(bound.BitLen()) <= t.Width(), at, "the bound is too large for its type")
		list = append(list, p.m.ConstBigInt(t, bound))
	}
	return list
}

func valueOf(e *schema.Enum, word string, pos int) uint64 {
	v, ok := e.Value(word)
	if !ok {
		failAt(pos, "%q is no known %s", word, e.What)
	}
	return v
}

// member reads a name of an enumeration.
func (p *parser) member(e *schema.Enum) uint64 {
	if !isLetter(p.c) {
		p.expected("a " + e.What)
	}
	at := p.pos
	return valueOf(e, p.word(""), at)
}

func (p *parser) captures() uint64 {
	var other, ret uint64
	part := &other
	for more := true; more; more = p.accept(',') {
		if part == &other && p.text[p.pos:nameEnd(p.text, p.pos)] == "ret" {
			p.skip("ret")
			p.expect(':')
			part = &ret
		}
		*part |= p.member(&schema.CaptureParts)
	}
	if part == &other {
		ret = other
	}
	return other<<4 | ret
}

// everyLocation has a 1 in the place of each location of memory(...).
const everyLocation = 0x555

var accessNames = [...]string{"none", "read", "write", "readwrite"}

func (p *parser) memoryEffects() (effects uint64) {
	access := func() uint64 {
		n := slices.Index(accessNames[:], p.peek())
		if n < 0 {
			p.expected("none, read, write or readwrite")
		}
		p.skip(accessNames[n])
		return uint64(n)
	}
	if slices.Contains(accessNames[:], p.peek()) {
		if effects = access() * everyLocation; !p.accept(',') {
			return effects
		}
	}
	for more := true; more; more = p.accept(',') {
		shift := 2 * p.member(&schema.MemoryLocations)
		p.expect(':')
		effects = effects&^(3<<shift) | access()<<shift
	}
	return effects
}

// convention reads a calling convention, or returns 0.
func (p *parser) convention() uint32 {
	word := p.peek()
	switch {
	case word == "fastcc":
		p.skip(word)
		return 8
	case len(word) < 2, len(word) < 9 && word[len(word)-1] != 'c' && word[:2] != "cc":
		return 0 // a type or a common attribute
	case word[:2] == "cc" && (len(word) == 2 || isDigit(word[2])):
		p.skip("cc")
		return uint32(p.unsigned(1023))
	case word == "riscv_vls_cc":
		at, length := p.pos, uint64(128)
		if p.skip(word); p.c == '(' {
			length = p.inParens(math.MaxUint32)
		}
		return uint32(valueOf(&schema.CallingConvs, string(append(appendUint([]byte(word+"("), length), ')')), at))
	}
	conv, ok := schema.CallingConvs.Value(word)
	if ok {
		p.skip(word)
	}
	return uint32(conv)
}
