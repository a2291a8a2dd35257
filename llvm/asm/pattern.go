package asm

import (
	"math/bits"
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
// stretches of literal text, with holes for local values and numbered metadata. Text that matches a
// pattern, with values of the same types in its holes, is the same instruction and as valid, and is
// made from a template. Patterns know no grammar, and anything else is read as usual.
//
// Text is cut into stretches after each "%", "!" and line feed, and patterns form a trie of those.
// BenchmarkLoad shows the gain.

const (
	maxStretch = 128 // bytes
	maxSteps   = 12
	stepBits   = 11
	stepSlots  = 1 << stepBits
)

// learnFrom is the size of the smallest module in which patterns are learned. Tests change it.
var learnFrom = 16 << 10

// A step is a stretch of text in a pattern, and what comes after it.
type step struct {
	stretch
	parent   uint32 // the id of the step before, or 0
	hole     holeKind
	operand  uint8        // that the hole fills
	typ      *ir.Type     // of a local hole
	template *ir.Template // if the pattern ends here
}

// A stretch is the text of a step. The words tell a short one from others without a look at the text.
type stretch struct {
	text        string
	first, last uint64
}

type holeKind uint8

const (
	noHole holeKind = iota
	localHole
	nodeHole
	locationHole
)

// A hole is a name that the parser has read in the current instruction.
type hole struct {
	start, end int
	value      ir.Value
}

// patterns is a cache of steps, by the hash of all the text that leads to each.
type patterns struct {
	steps  [stepSlots]numberedStep
	lastID uint32
	// missed has the hashes that found no step. Only text that is met twice is learned.
	missed   [stepSlots]uint16
	learning bool
	holes    []hole
}

type numberedStep struct {
	step
	id uint32
}

// stretchAt returns the end of the stretch at pos, or 0 if it is too long, and its last word. It
// adds the stretch to a hash.
func stretchAt(text string, pos int, h uint64) (end int, last, sum uint64) {
	for limit := min(pos+maxStretch, len(text)-8); pos < limit; pos += 8 {
		w := loadInside(text, pos)
		// "%" and "!" differ in one bit. Only the lowest mark is sure.
		sigil, feed := (w|0x04*eachByte)^'%'*eachByte, w^'\n'*eachByte
		if marks := ((sigil-eachByte)&^sigil | (feed-eachByte)&^feed) & highBits; marks != 0 {
			last = w & (marks ^ (marks - 1))
			return pos + bits.TrailingZeros64(marks)/8 + 1, last, (h ^ last) * hashFactor
		}
		h = bits.RotateLeft64((h^w)*hashFactor, 32)
	}
	return 0, 0, 0
}

// is reports whether s is the stretch of text from start to end, whose last word is given.
func (s *stretch) is(text string, start, end int, last uint64) bool {
	n := end - start
	return s.last == last && len(s.text) == n && (n <= 8 || s.first == loadInside(text, start) && (n <= 16 || s.text == text[start:end]))
}

func stepSlot(h uint64) uint64 { return h >> (64 - stepBits) }

// match appends the instruction here to a block if it fits a pattern, and moves to its attachments.
func (p *parser) match(block ir.Block) (i ir.Instr, ok bool) {
	text, cache := p.text, p.patterns
	var parent uint32
	var operands [maxSteps]ir.ID
	var filled uint
	var loc ir.Metadata
	for pos, h := p.pos, uint64(0); ; {
		start, last := pos, uint64(0)
		if pos, last, h = stretchAt(text, pos, h); pos == 0 {
			return i, false
		}
		s := &cache.steps[stepSlot(h)]
		if s.parent != parent || !s.is(text, start, pos, last) {
			mark := &cache.missed[stepSlot(h)]
			cache.learning, *mark = *mark == uint16(h>>32), uint16(h>>32)
			return i, false
		}
		switch parent, h = s.id, h>>32; {
		case s.hole == localHole:
			operands[s.operand], pos = p.localAt(pos-1, s.typ)
			filled |= 1 << (s.operand & 63)
		case s.hole != noHole && !isDigit(text[pos]):
			return i, false
		case s.hole == nodeHole:
			var md ir.Metadata
			md, pos = p.nodeAt(pos)
			operands[s.operand], filled = md.ID(), filled|1<<(s.operand&63)
		case s.hole == locationHole:
			loc, pos = p.nodeAt(pos)
		case s.template != nil:
			if !p.endsAt(pos, s.template) {
				return i, false
			}
			for ; filled != 0; filled &= filled - 1 {
				n := bits.TrailingZeros(filled)
				s.template.Operands[n] = operands[n]
			}
			if i = block.AppendFrom(s.template); !loc.IsNil() {
				i.SetLoc(loc.Loc())
			}
			return i, true
		}
	}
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

// learn makes a pattern of the instruction that has just been read from start, if it can.
func (p *parser) learn(start int, i ir.Instr) {
	cache := p.patterns
	holes := cache.holes
	cache.learning, cache.holes = false, holes[:0]
	// Whether these are valid depends on their function.
	if i.Op() == ir.OpRet || i.Has(ir.MustTail) || p.attaching || i.NumOperands() > maxSteps {
		return
	}
	var parent uint32
	for n, pos, h := 0, start, uint64(0); n < maxSteps; n++ {
		from, last := pos, uint64(0)
		if pos, last, h = stretchAt(p.text, pos, h); pos == 0 {
			return
		}
		s := step{parent: parent, stretch: stretch{p.text[from:pos], 0, last}}
		if pos-from > 8 {
			s.first = loadInside(p.text, from)
		}
		ahead := p.lexer
		ahead.seek(pos - 1)
		switch {
		case len(holes) > 0 && holes[0].start == pos-1:
			if !s.fill(i, holes[0].value, holes[1:]) {
				return
			}
			pos, holes = holes[0].end, holes[1:]
		case p.text[pos-1] == '\n' && ahead.pos == p.pos && p.c != ',', pos == p.pos+len(", !") && p.lookingAt(", !"):
			if s.template = i.Template(); s.template == nil || len(holes) > 0 {
				return
			}
		case pos > p.pos:
			return
		}
		slot := &cache.steps[stepSlot(h)]
		if slot.step != s {
			s.text = strings.Clone(s.text) // the input is far out of the cache by the next use
			cache.lastID++
			*slot = numberedStep{s, cache.lastID}
		}
		if parent, h = slot.id, h>>32; s.template != nil {
			return
		}
	}
}

// fill makes s end in a hole for the operand v of i. That is ambiguous if v is named again later.
func (s *step) fill(i ir.Instr, v ir.Value, later []hole) bool {
	if slices.ContainsFunc(later, func(h hole) bool { return h.value == v }) {
		return false
	}
	for n, operand := range i.Operands() {
		if operand != v {
			continue
		}
		if s.operand, s.hole = uint8(n), nodeHole; v.IsLocal() {
			s.hole, s.typ = localHole, v.Type()
		}
		return true
	}
	s.hole = locationHole
	return i.Loc().Metadata().Value == v
}
