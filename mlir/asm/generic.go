package asm

// The generic form:
//
//	"name"(operands) [successors] <{properties}> (regions) {attributes} : (types) -> types

import (
	"slices"
	"strings"

	"github.com/sroa/sroa/mlir/internal/lex"
	"github.com/sroa/sroa/mlir/ir"
)

func (p *parser) genericName() *definition {
	name := lex.Unquote(p.Quoted())
	if name == "" {
		p.Pos = p.start
		p.expected("an operation")
	}
	def := p.table.byName[name]
	if def == nil {
		if def = p.unknown[name]; def == nil {
			def = &definition{Kind: ir.Kind{Name: name}, Syntax: &Syntax{}}
			p.unknown[name] = def
		}
	}
	return def
}

func (p *parser) generic() {
	p.expect('(')
	h := p.openHole(operandsHole, p.Pos, 0)
	p.operandList(nil)
	p.closeHole(h)
	p.expect(')')
	if p.Byte('[') {
		for more := true; more; more = p.Byte(',') {
			p.op.AddSuccessor(p.blockNamed())
		}
		p.expect(']')
	}
	if p.Byte('<') {
		p.properties()
		p.expect('>')
	}
	if p.Byte('(') {
		for more := true; more; more = p.Byte(',') {
			if !p.region(nil) {
				p.expected("'{'")
			}
		}
		p.expect(')')
	}
	p.segmentedDict()
	p.expect(':')
	if !p.functionType(nil) {
		p.expected("a function type")
	}
	if p.def.Segments != "" {
		p.holes[h].index = int32(p.assignSegments())
	}
}

// properties reads a dictionary, or another attribute such as an alias of one. Counts of operands behind an alias
// could not be rewritten, so they are not looked for.
func (p *parser) properties() {
	start := p.Start()
	switch {
	case p.segmentedDict():
	case !p.attribute():
		p.expected("properties")
	case p.def.Segments == "":
		p.op.AddAttrs(p.Src[start:p.End()])
	}
}

const segmentSizes = "operandSegmentSizes"

// segmentedDict reads a dictionary, and makes holes of the attributes in it that count operands.
func (p *parser) segmentedDict() bool {
	start := p.Start()
	text := p.dictionary()
	if text == "" {
		return false
	}
	p.op.AddAttrs(text)
	if p.def.Segments == "" {
		return true
	}
	s := lex.Scanner{Src: p.Src[:start+len(text)], Pos: start + 1}
	for more := true; more; more = s.Byte(',') {
		key := lex.Unquote(s.Word() + s.Quoted())
		s.Byte('=')
		value := s.Start()
		end := int32(value + len(s.Item()) - p.start)
		if key == segmentSizes {
			p.holes[p.openHole(segmentsHole, value, 0)].end = end
		} else if key != "" && key == p.def.Cases {
			p.holes[p.openHole(casesHole, value, 0)].end = end
		}
	}
	return true
}

// assignSegments tells the operands that are passed to successors from the operation's own, and returns how
// many of its own come first.
func (p *parser) assignSegments() (leading int) {
	op, letters, n := p.op, p.def.Segments, int64(p.numOperands())
	sizes, ok := op.Attr(segmentSizes).AppendInts(p.ints[:0])
	if !ok && len(letters) <= 2 { // with one variable group, MLIR stores no sizes
		fixed := int64(len(letters) - 1)
		sizes = append(append(sizes[:0], fixed)[:fixed], n-fixed)
	}
	valid := len(sizes) == len(letters)
	operands, successor := p.operands[p.firstOperand:], 0
	take := func(size int64, to int) {
		if valid = valid && size >= 0 && size <= int64(len(operands)); valid {
			for i := range size {
				operands[i].successor = to
			}
			operands = operands[size:]
		}
	}
	if valid && p.def.Cases != "" {
		sizes, _ = op.Attr(p.def.Cases).AppendInts(sizes)
	}
	for i := 0; valid && i < len(letters); i++ {
		switch letters[i] {
		case 'o':
			take(sizes[i], -1)
		case 's':
			take(sizes[i], successor)
			successor++
		case 'c':
			for _, size := range sizes[len(letters):] {
				take(size, successor)
				successor++
			}
		}
	}
	if p.ints = sizes; !valid || len(operands) > 0 || successor != op.NumSuccessors() {
		failAt(p.start, "the operand segments of '%s' do not match its operands and successors", p.def.Name)
	}
	if letters[0] == 'o' {
		return int(sizes[0])
	}
	return 0
}

// segmentsOf returns the sizes that an operation's operandSegmentSizes must now have. Only a loop gains
// operands of its own, which join its last group.
func segmentsOf(op ir.Op, letters string) []int64 {
	sizes, _ := op.Attr(segmentSizes).AppendInts(nil)
	sizes = slices.Grow(sizes, len(letters))[:len(letters)]
	own, successor := int64(op.NumOperands()), 0
	for i, letter := range letters {
		switch letter {
		case 'o':
			if i == strings.LastIndexByte(letters, 'o') {
				sizes[i] = own
			}
			own -= sizes[i]
		case 's':
			sizes[i] = int64(op.Successor(successor).NumOperands())
			successor++
		case 'c':
			sizes[i] = 0
			for _, size := range casesOf(op, letters) {
				sizes[i] += size
			}
		}
	}
	return sizes
}

func casesOf(op ir.Op, letters string) (sizes []int64) {
	for i := strings.Count(letters, "s"); i < op.NumSuccessors(); i++ {
		sizes = append(sizes, int64(op.Successor(i).NumOperands()))
	}
	return sizes
}
