package asm

// Values keep their names, so a function that changes is not renumbered. New values take numbers above all
// those in use.

import (
	"slices"
	"strconv"

	"github.com/sroa/sroa/mlir/internal/lex"
	"github.com/sroa/sroa/mlir/ir"
)

// A scope resolves the names of values and blocks. Regions are numbered as they open.
type scope struct {
	values  nameTable[binding]
	blocks  nameTable[blockBinding]
	open    []openRegion
	depths  []int32 // by number: the length of open while the region is innermost, or 0 once it has closed
	forward []forwardUse
	hidden  []hiddenName
}

// A binding is what a value name stands for. It outlives its region until the name is defined again.
type binding struct {
	first, count uint32 // the IDs of its values
	region       int32
	place        int32 // of its block in that region
	forward      int32 // the last use that waits for a definition, as an index in forward plus one
}

type blockBinding struct {
	block  ir.Block
	region int32
}

type openRegion struct {
	region    ir.Region
	owner     *definition
	number    int32
	isolation int32 // the outermost region whose values are visible
	hidden    int   // the length of scope.hidden on entry
	start     int   // its offset in the text
	place     int32 // of the block being read, among those of the region
	crossings []crossing
}

// A hiddenName is the binding of an enclosing region, to be restored when the current one closes.
type hiddenName struct {
	name  string
	value binding
	block blockBinding
}

type forwardUse struct {
	placeholder ir.Value // none once resolved
	name        string
	block       ir.Block
	member      uint32
	offset      int
	earlier     int32
	isolation   int32
}

func (s *scope) reset() {
	s.values.reset()
	s.blocks.reset()
	s.open = append(s.open[:0], openRegion{number: 1, isolation: 1})
	s.depths = append(s.depths[:0], 0, 1)
	s.forward, s.hidden = s.forward[:0], s.hidden[:0]
}

func (s *scope) current() *openRegion { return &s.open[len(s.open)-1] }

func (s *scope) enter(region ir.Region, owner *definition, start int) {
	r := openRegion{region: region, owner: owner, number: int32(len(s.depths)), isolation: s.current().isolation, hidden: len(s.hidden), start: start}
	if n := len(s.open); n < cap(s.open) {
		r.crossings = s.open[:n+1][n].crossings[:0] // the storage of the last region at this depth
	}
	if owner.Isolated {
		r.isolation = r.number
	}
	s.open = append(s.open, r)
	s.depths = append(s.depths, int32(len(s.open)))
}

func (s *scope) leave() {
	r := s.current()
	for _, h := range s.hidden[r.hidden:] {
		if h.name[0] == '^' {
			*s.blocks.entry(h.name) = h.block
		} else {
			*s.values.entry(h.name) = h.value
		}
	}
	s.hidden, s.depths[r.number] = s.hidden[:r.hidden], 0
	s.open = s.open[:len(s.open)-1]
}

func (s *scope) isOpen(region int32) bool { return s.depths[region] != 0 }

func (s *scope) visible(b *binding) bool {
	return s.isOpen(b.region) && b.region >= s.current().isolation
}

// operand reads an operand of the current operation.
func (p *parser) operand(*element) bool {
	if p.Peek() != '%' {
		return false
	}
	h := p.openHole(operandHole, p.Pos, 0)
	var v ir.Value
	if p.building && len(p.given) > 0 {
		v, p.given = p.given[0], p.given[1:]
		p.Pos++
	} else if v = p.valueNamed(); p.unit.names[v.ID()].name != "" {
		p.holes[h].value = v.ID()
	}
	p.closeHole(h)
	p.operands = append(p.operands, operand{v, h, -1})
	return true
}

func (p *parser) valueNamed() ir.Value {
	offset, member := p.Pos, uint64(0)
	name := p.valueName()
	if p.Pos+1 < len(p.Src) && p.Src[p.Pos] == '#' && lex.IsDigit(p.Src[p.Pos+1]) {
		p.Pos++
		member, _ = strconv.ParseUint(p.Digits(), 10, 32) // too large a number gives the largest
	}
	s := &p.scope
	b := s.values.entry(name)
	if s.visible(b) {
		if home := &s.open[s.depths[b.region]-1]; b.place != 0 && b.place != home.place {
			home.crossings = append(home.crossings, crossing{b.place, home.place, p.op.Block(), name, offset})
		}
		return p.member(b, name, uint32(member), offset)
	}
	v := p.unit.NewValue(nil)
	at(&p.unit.names, v.ID())
	s.forward = append(s.forward, forwardUse{v, name, p.op.Block(), uint32(member), offset, b.forward, s.current().isolation})
	b.forward = int32(len(s.forward))
	return v
}

func (p *parser) member(b *binding, name string, member uint32, offset int) ir.Value {
	if member >= b.count {
		failAt(offset, "'%s' has only %d results", name, b.count)
	}
	return p.unit.Value(b.first + member)
}

func (p *parser) defineResults(op ir.Op, names []resultName) {
	named := 0
	for _, n := range names {
		named += n.count
	}
	if named != 0 && named != op.NumResults() {
		failAt(names[0].offset, "'%s' has %d results, but %d are named", op.Name(), op.NumResults(), named)
	}
	i := 0
	for _, n := range names {
		p.defineValues(n, op.Result(i))
		i += n.count
	}
}

// defineValues names first and the values made right after it.
func (p *parser) defineValues(n resultName, first ir.Value) {
	s, region := &p.scope, p.scope.current()
	b := s.values.entry(n.name)
	if s.visible(b) {
		failAt(n.offset, "redefinition of value '%s'", n.name)
	}
	waiting := b.forward
	if b.forward = 0; s.isOpen(b.region) {
		s.hidden = append(s.hidden, hiddenName{name: n.name, value: *b})
	}
	// Promotion may use a value above its definition. A nested region up there that had the same name for
	// a value of its own would capture that use, so this value takes a new name.
	name := n.name
	if b.region > region.number && region.place != 0 {
		name = ""
	}
	*b = binding{first: first.ID(), count: uint32(n.count), region: region.number, place: region.place}
	for i := range n.count {
		*at(&p.unit.names, first.ID()+uint32(i)) = valueName{name: name, member: int32(i), group: int32(n.count)}
	}
	if lex.IsDigit(n.name[1]) {
		if number, err := strconv.ParseUint(n.name[1:], 10, 63); err == nil {
			p.unit.nextNumber = max(p.unit.nextNumber, number+1)
		}
	}
	for waiting != 0 {
		use := &s.forward[waiting-1]
		p.noteForward(use)
		v := p.member(b, n.name, use.member, use.offset)
		if t := use.placeholder.Type(); t != nil {
			checkType(v, t, n.name, use.offset)
		}
		use.placeholder.ReplaceWith(v)
		use.placeholder, waiting = ir.Value{}, use.earlier
	}
}

func (p *parser) checkDefined() {
	for _, use := range p.scope.forward {
		if use.placeholder.Valid() {
			failAt(use.offset, "undefined value '%s'", use.name)
		}
	}
}

// stateType records that the text gives the ith operand the type t.
func (p *parser) stateType(i int, t *ir.Type) {
	o := p.operands[p.firstOperand+i]
	if known := o.value.Type(); known == nil {
		o.value.SetType(t)
	} else if known != t && !p.building {
		h := p.holes[o.hole]
		checkType(o.value, t, p.Src[p.start+int(h.start):p.start+int(h.end)], p.start+int(h.start))
	}
}

// checkType fails if v certainly does not have the type t. Attributes and the types of other dialects are
// not understood well enough to tell two spellings from two types.
func checkType(v ir.Value, t *ir.Type, name string, offset int) {
	have := v.Type()
	for a, b := have, t; a != nil && !a.Is(b) && a.Kind != ir.Opaque && b.Kind != ir.Opaque; a, b = a.Elem, b.Elem {
		if a.Kind != b.Kind || !slices.Equal(a.Shape, b.Shape) || a.Elem == nil && a.Kind != ir.Struct {
			failAt(offset, "'%s' has type '%s', but is used as '%s'", name, have, t)
		}
	}
}

// blockNamed reads a label, and returns the block of the current region that has or will have it.
func (p *parser) blockNamed() ir.Block {
	offset, name := p.Start(), p.Name('^')
	if name == "" {
		p.expected("a block label")
	}
	s := &p.scope
	if p.depth == 0 {
		failAt(offset, "undefined block '%s'", name)
	}
	b := s.blocks.entry(name)
	if number := s.current().number; b.region != number {
		if s.isOpen(b.region) {
			s.hidden = append(s.hidden, hiddenName{name: name, block: *b})
		}
		*b = blockBinding{p.unit.NewBlock(), number}
		*p.label(b.block) = blockLabel{label: name, firstUse: int32(offset)}
	}
	return b.block
}
