package asm

import (
	"slices"
	"strings"

	"github.com/sroa/sroa/llvm/ir"
)

// Compilers write the same few instructions over and over, with other names in them:
//
//	%4 = load ptr, ptr %this.addr, align 8
//	     ^^^^^^^^^^^^^^^         ^^^^^^^^^^
//
// So the parser learns the text of an instruction that it has read and checked as a pattern:
// stretches of literal text, with holes for named values and numbered metadata. Text that matches a
// pattern, with values of the same types in its holes, is the same instruction and as valid, and is
// made from a template. Patterns know no grammar, and anything else is read as usual.
// BenchmarkLoad shows the gain.

const (
	maxSteps = 15
	// A step says in four bits where the value of each hole goes: to an operand, or to the location.
	placeBits  = 4
	toLocation = 1<<placeBits - 1
)

// learnFrom is the size of the smallest module in which patterns are learned. Tests change it.
var learnFrom = 16 << 10

type holeKind uint8

const (
	noHole holeKind = iota
	localHole
	globalHole
	nodeHole
)

// A hole is a name that the parser has read in the current instruction.
type hole struct {
	start, end int
	value      ir.Value
}

// patterns is what one parser has learned.
type patterns struct {
	trie
	learning bool // from the instruction that is being read
	holes    []hole
}

// match appends the instruction here to a block if it fits a pattern, and moves to its attachments.
func (p *parser) match(block ir.Block) (i ir.Instr, ok bool) {
	text, known := p.text, p.patterns
	var values [maxSteps + 1]ir.ID
	var count uint
	for pos, from := p.pos, root; ; {
		var s *step
		if s, pos = known.follow(from, text, pos); s == nil {
			known.learning = known.missedTwice
			return i, false
		}
		var id ir.ID
		switch {
		case s.hole == localHole:
			id, pos = p.localAt(pos-1, s.typ)
		case s.template != nil && p.endsAt(pos, s.template):
			return p.instantiate(block, s, values[:count]), true
		case s.hole == nodeHole && isDigit(text[pos]):
			var md ir.Metadata
			md, pos = p.nodeAt(pos)
			id = md.ID()
		case s.hole == globalHole && !hasAt(text, pos, intrinsicPrefix):
			var name symbol
			name, pos = p.symbolAt(pos)
			g := p.s.lookup(name)
			if !fitsHole(g) || g.Addr().TypeID() != s.typ.ID() {
				return i, false
			}
			id = g.Addr().ID()
		default:
			from = s.literally()
			continue
		}
		values[count%(maxSteps+1)], count, from = id, count+1, s.afterHole()
	}
}

// fitsHole reports whether g is like any other global of its type. The name of an intrinsic bears on
// how its call is read, so it is literal text.
func fitsHole(g *ir.Global) bool { return g != nil && !strings.HasPrefix(g.Name(), intrinsicPrefix) }

// instantiate makes the instruction of the pattern that ends in s, given the values of its holes.
func (p *parser) instantiate(block ir.Block, s *step, values []ir.ID) ir.Instr {
	var loc ir.ID
	places, operands := s.places, s.template.Operands
	for _, id := range values {
		if place := places & toLocation; place == toLocation {
			loc = id
		} else {
			operands[place] = id
		}
		places >>= placeBits
	}
	i := block.AppendFrom(s.template)
	if loc != 0 {
		i.SetLoc(p.m.MetadataOf(loc).Loc())
	}
	return i
}

// endsAt moves past the last stretch of a pattern, unless the instruction may go on after it.
func (p *parser) endsAt(end int, t *ir.Template) bool {
	if p.text[end-1] == '!' {
		p.pos, p.c = end-len(", !"), ','
		return true
	}
	start := p.pos
	switch p.seek(end - 1); {
	case p.c == '%', p.c == '}', p.c == '#' && p.lookingAt("#dbg"), isDigit(p.c), p.c != ',' && t.Op().IsTerminator(),
		p.lookingAt("store "), p.lookingAt("call "), p.lookingAt("br "), opcode(p.peek()) != ir.OpNone:
		return true
	}
	p.seek(start)
	return false
}

// noteHole tells of a name in the instruction that is being read.
func (c *patterns) noteHole(start, end int, v ir.Value) {
	if c != nil && c.learning {
		c.holes = append(c.holes, hole{start, end, v})
	}
}

// noteGlobal is noteHole for a global that is an operand.
func (p *parser) noteGlobal(start int, g *ir.Global) {
	if p.f != nil && p.patterns != nil && p.patterns.learning && fitsHole(g) {
		_, end := p.symbolAt(start + 1)
		p.patterns.noteHole(start, end, g.Addr())
	}
}

// learn makes a pattern of the instruction that has just been read from start, if it can.
func (p *parser) learn(start int, i ir.Instr) {
	known := p.patterns
	holes := known.holes
	known.learning, known.holes = false, holes[:0]
	// Whether a musttail call is valid depends on its function.
	if i.Has(ir.MustTail) || p.attaching || i.NumOperands() >= toLocation {
		return
	}
	places, ok := placesOf(holes, i)
	if !ok {
		return
	}
	known.makeRoom(maxSteps)
	for n, pos, from := 0, start, root; n < maxSteps; n++ {
		var s *step
		if s, pos = known.add(from, p.text, pos); s == nil {
			return
		}
		switch from = s.literally(); {
		case len(holes) > 0 && holes[0].start == pos-1:
			if !s.setHole(holes[0].value) {
				return
			}
			from, pos, holes = s.afterHole(), holes[0].end, holes[1:]
		case p.endedAt(pos):
			if len(holes) == 0 && s.template == nil && s.hole == noHole {
				s.template, s.places = i.Template(), places
			}
			return
		case pos > p.pos:
			return
		}
	}
}

// endedAt reports whether the instruction that has just been read ends with a stretch.
func (p *parser) endedAt(end int) bool {
	if p.text[end-1] != '\n' {
		return end == p.pos+len(", !") && p.lookingAt(", !")
	}
	ahead := p.lexer
	ahead.seek(end - 1)
	return ahead.pos == p.pos && p.c != ','
}

// placesOf returns where in i the value of each hole is. That is ambiguous if one is named twice,
// or is an operand once more under a cast that the reader drops.
func placesOf(holes []hole, i ir.Instr) (places uint64, ok bool) {
	if len(holes) >= maxSteps {
		return 0, false
	}
	for n, h := range holes {
		place, found := toLocation, 0
		if i.Loc().Metadata().Value == h.value {
			found++
		}
		for k := range i.NumOperands() {
			if i.Operand(k) == h.value {
				place, found = k, found+1
			}
		}
		if found != 1 || slices.ContainsFunc(holes[:n], func(earlier hole) bool { return earlier.value == h.value }) {
			return 0, false
		}
		places |= uint64(place) << (placeBits * n)
	}
	return places, true
}

// setHole makes s end in a hole for values like v, unless it ends in something else.
func (s *step) setHole(v ir.Value) bool {
	kind, t := nodeHole, v.Type()
	if v.IsLocal() {
		kind = localHole
	} else if v.IsConstant() {
		kind = globalHole
	}
	if s.hole == noHole && s.template == nil {
		s.hole, s.typ = kind, t
	}
	return s.hole == kind && s.typ == t
}
