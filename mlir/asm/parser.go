package asm

// The parser reads operations, blocks and regions. What follows an operation's name is read by custom.go
// or generic.go, scope.go resolves names, and dominance.go checks where they are used.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/mlir/internal/lex"
	"github.com/sroa/sroa/mlir/ir"
)

type parser struct {
	reader
	unit    *Unit
	table   *Table
	unknown map[string]*definition // operations seen only in the generic form
	scope   scope
	depth   int
	graph   cfg.Graph // of the region checked last
	dom     cfg.DomTree

	// The operation being read. Its parts wait on stacks, above those of the operations around it.
	frame
	operands    []operand
	resultNames []resultName
	resultTypes []*ir.Type
	holes       []hole
	arguments   []argument // of the next region
	ints        []int64

	building     bool
	given        []ir.Value // while building, the operands not yet used
	visitOperand func()
}

type frame struct {
	op                                   ir.Op
	def                                  *definition
	start                                int // of the name
	firstOperand, firstResult, firstHole int
}

type operand struct {
	value     ir.Value
	hole      int
	successor int // that it is passed to, or -1
}

type resultName struct {
	name          string
	offset, count int
}

type argument struct {
	name   string
	offset int
	typ    *ir.Type
}

func (p *parser) init(u *Unit, table *Table) {
	p.unit, p.table, p.types, p.unknown = u, table, u.Types, map[string]*definition{}
	p.checkAlias = func() {
		start, sigil := p.Pos, p.Src[p.Pos]
		name := p.Name(sigil)
		if name == "" || sigil == '%' {
			p.Pos = start
			p.expected("an attribute or a type")
		}
		if _, ok := u.Types.Aliases[name]; !ok && !strings.Contains(name, ".") && p.Peek() != '<' {
			failAt(start, "undefined alias '%s'", name)
		}
	}
	p.visitOperand = func() {
		if !p.operand(nil) {
			p.checkAlias()
		}
	}
}

func (p *parser) item(item Item) {
	p.Scanner = lex.Scanner{Src: p.unit.Source().text[:item.end], Pos: item.start}
	p.frame, p.depth, p.building = frame{}, 0, false
	p.operands, p.resultNames, p.resultTypes = p.operands[:0], p.resultNames[:0], p.resultTypes[:0]
	p.holes, p.arguments = p.holes[:0], p.arguments[:0]
	p.scope.reset()
	for inner := item.inner; !p.AtEnd(); {
		if len(inner) > 0 && p.Pos >= inner[0].start {
			p.Pos, inner = max(p.Pos, inner[0].end), inner[1:]
		} else {
			p.operation(p.unit.Top(), ir.Op{})
		}
	}
	p.checkDefined()
}

// build reads one operation from text that is no part of the file.
func (p *parser) build(block ir.Block, next ir.Op, text string, operands []ir.Value) ir.Op {
	outer, building := p.Scanner, p.building
	p.Scanner, p.building = lex.Scanner{Src: text}, true
	p.given = append(p.given[:0], operands...)
	op := p.operation(block, next)
	p.Scanner, p.building = outer, building
	return op
}

// operation reads an operation into a block.
func (p *parser) operation(block ir.Block, next ir.Op) ir.Op {
	offset, firstName := p.Start(), len(p.resultNames)
	p.resultList()
	outer := p.frame
	p.frame = frame{start: p.Start(), firstOperand: len(p.operands), firstResult: len(p.resultTypes), firstHole: len(p.holes)}
	generic := p.Peek() == '"'
	if generic {
		p.def = p.genericName()
	} else {
		p.def = p.customName()
	}
	op := p.unit.NewOp(&p.def.Kind)
	p.op = op
	block.Insert(op, next)
	if generic {
		p.generic()
	} else {
		p.sequence(p.def.format)
		p.arguments = p.arguments[:0] // those of a declaration
	}
	text := opText{def: p.def, offset: int32(offset), generic: generic}
	if loc := p.location(); loc != "" {
		text.loc = int32(p.End() - len(loc) - p.start)
	}
	text.text = p.Src[p.start:p.End()]
	p.finish(&text)
	*at(&p.unit.ops, op.ID()) = text
	p.defineResults(op, p.resultNames[firstName:])
	p.frame, p.resultNames = outer, p.resultNames[:firstName]
	return op
}

func (p *parser) resultList() {
	if p.Peek() != '%' {
		return
	}
	for more := true; more; more = p.Byte(',') {
		result := resultName{offset: p.Start(), name: p.valueName(), count: 1}
		if p.Byte(':') {
			n, err := strconv.ParseInt(p.Digits(), 10, 32)
			if result.count = int(n); err != nil || n == 0 {
				failAt(result.offset, "expected a number of results after '%s:'", result.name)
			}
		}
		p.resultNames = append(p.resultNames, result)
	}
	p.expect('=')
}

func (p *parser) valueName() string {
	name := p.Name('%')
	if name == "" {
		p.expected("a value name")
	}
	return name
}

func (p *parser) customName() *definition {
	name := p.Word()
	def := p.table.custom(name)
	switch {
	case def != nil && def.format != nil:
		return def
	case def != nil:
		failAt(p.start, "'%s' has no custom syntax; write it in the generic form", name)
	case strings.Contains(name, "."), name != "" && p.depth > 0 && p.inUnknownOp():
		panic(&fault{offset: p.start, unknownOp: name})
	}
	p.Pos = p.start
	p.expected("an operation")
	return nil
}

// inUnknownOp reports whether the current region may have a default dialect that the table lacks.
func (p *parser) inUnknownOp() bool { return p.scope.current().owner.Index == 0 }

// finish moves the parts of the current operation from the stacks to the body.
func (p *parser) finish(text *opText) {
	op, def := p.op, p.def
	for _, o := range p.operands[p.firstOperand:] {
		if o.successor < 0 {
			p.holes[o.hole].use = op.AddOperand(o.value).ID()
		} else {
			p.holes[o.hole].use = op.Successor(o.successor).AddOperand(o.value).ID()
		}
	}
	for _, t := range p.resultTypes[p.firstResult:] {
		op.AddResult(t)
	}
	if op.NumOperands() < def.Operands || op.NumResults() < def.Results || op.NumRegions() < def.Regions {
		failAt(p.start, "'%s' needs at least %d operands, %d results and %d regions", def.Name, def.Operands, def.Results, def.Regions)
	}
	if def.Index != 0 && (!def.hasRegions && op.NumRegions() > 0 || !def.Terminator && op.NumSuccessors() > 0) {
		failAt(p.start, "'%s' has a region or a successor too many", def.Name)
	}
	holes := p.holes[p.firstHole:]
	if text.passes = def.Segments != ""; text.passes && text.generic {
		slices.SortStableFunc(holes, func(a, b hole) int { return int(a.start - b.start) })
	} else if text.passes && op.NumOperands() > 0 && op.NumSuccessors() > 0 {
		// In the custom syntax of llvm.invoke, mlir-opt 22 swaps the operands of bundles with those of successors.
		last := holes[len(holes)-1]
		text.passes = last.kind != operandHole || p.unit.Use(last.use).Index() < 0
	}
	text.firstHole, text.numHoles, text.parts = int32(len(p.unit.holes)), int32(len(holes)), countParts(op)
	p.unit.holes = append(p.unit.holes, holes...)
	p.operands, p.resultTypes, p.holes = p.operands[:p.firstOperand], p.resultTypes[:p.firstResult], p.holes[:p.firstHole]
}

// openHole starts a hole at an offset. closeHole ends it after what was consumed last.
func (p *parser) openHole(kind holeKind, offset, index int) int {
	p.holes = append(p.holes, hole{kind: kind, start: int32(offset - p.start), index: int32(index)})
	return len(p.holes) - 1
}

func (p *parser) closeHole(i int) { p.holes[i].end = int32(p.End() - p.start) }

func (p *parser) numOperands() int { return len(p.operands) - p.firstOperand }

// region reads a region of the current operation. Its entry block takes p.arguments.
func (p *parser) region(*element) bool {
	if p.Peek() != '{' || p.atResources() {
		return false
	}
	if p.depth++; p.depth > lex.MaxDepth {
		failAt(p.Pos, "regions are nested more than %d deep", lex.MaxDepth)
	}
	h := p.openHole(regionHole, p.Pos, p.op.NumRegions())
	p.Pos++
	region := p.op.AddRegion()
	p.scope.enter(region, p.def, p.Pos)
	if c := p.Peek(); len(p.arguments) > 0 || c != '^' && c != '}' {
		entry := p.unit.NewBlock()
		region.Append(entry)
		p.label(entry).inHeader = len(p.arguments) > 0
		for _, a := range p.arguments {
			p.defineValues(resultName{a.name, a.offset, 1}, entry.AddArgument(a.typ))
		}
		p.arguments = p.arguments[:0]
		if c == '^' {
			p.expected("an operation in the entry block, whose arguments are already named")
		}
		p.blockBody(entry)
	}
	for p.Peek() == '^' {
		p.blockBody(p.blockHeader(region))
	}
	p.addYield(region)
	p.checkRegion(region)
	p.checkDominance()
	p.expect('}')
	p.scope.leave()
	p.closeHole(h)
	p.depth--
	return true
}

func (p *parser) label(block ir.Block) *blockLabel { return at(&p.unit.labels, block.ID()) }

func (p *parser) blockHeader(region ir.Region) ir.Block {
	offset := p.Pos
	block := p.blockNamed()
	if _, defined := block.Region(); defined {
		failAt(offset, "redefinition of block '%s'", p.Src[offset:p.Pos])
	}
	place := int32(region.NumBlocks())
	p.label(block).place, p.scope.current().place = place, place
	region.Append(block)
	if p.Byte('(') {
		for more := p.Peek() != ')'; more; more = p.Byte(',') {
			name := resultName{offset: p.Start(), name: p.valueName(), count: 1}
			p.expect(':')
			v := block.AddArgument(p.typ())
			p.defineValues(name, v)
			if loc := p.location(); loc != "" {
				if p.unit.argumentLocs == nil {
					p.unit.argumentLocs = map[uint32]string{}
				}
				p.unit.argumentLocs[v.ID()] = loc
			}
		}
		p.expect(')')
	}
	p.expect(':')
	return block
}

func (p *parser) blockBody(block ir.Block) {
	for c := p.Peek(); c != '^' && c != '}'; c = p.Peek() {
		if p.AtEnd() {
			p.expected("'}'")
		}
		if last := block.Last(); last.Valid() && (p.unit.ops[last.ID()].def.Terminator || last.NumSuccessors() > 0) {
			p.expected("'}' or a block label after '" + last.Name() + "'")
		}
		p.operation(block, ir.Op{})
	}
}

// addYield supplies the terminator that a region left out, and the block too if it is empty, so that a
// pass always has somewhere to yield a value.
func (p *parser) addYield(region ir.Region) {
	if p.def.Yield == "" || region.NumBlocks() > 1 {
		return
	}
	if region.NumBlocks() == 0 {
		region.Append(p.unit.NewBlock())
	}
	if last := region.Block(0).Last(); !last.Valid() || !p.unit.ops[last.ID()].def.Terminator {
		yield := p.build(region.Block(0), ir.Op{}, p.def.Yield, nil)
		p.unit.ops[yield.ID()].implicit, p.unit.ops[yield.ID()].offset = true, int32(p.start)
	}
}

// checkRegion checks what the passes rely on: that blocks end in terminators, and that branches lead to
// blocks that take what they pass.
func (p *parser) checkRegion(region ir.Region) {
	if region.NumBlocks() == 0 && p.def.Regions > 0 {
		p.expected("an operation")
	}
	for block := range region.Blocks() {
		last := block.Last()
		if !last.Valid() {
			if p.def.Index != 0 && !p.def.Graph {
				failAt(p.start, "a block of '%s' is empty; expected a terminator", p.def.Name)
			}
			continue
		}
		text := &p.unit.ops[last.ID()]
		if p.def.Index != 0 && !p.def.Graph && text.def.Index != 0 && !text.def.Terminator {
			failAt(int(text.offset), "expected a terminator after '%s', which ends its block", last.Name())
		}
		for i := range last.NumSuccessors() {
			edge := last.Successor(i)
			label := p.label(edge.To())
			switch _, defined := edge.To().Region(); {
			case !defined:
				failAt(int(label.firstUse), "undefined block '%s'", label.label)
			case edge.To() == region.Block(0):
				failAt(int(text.offset), "branch to the entry block '%s'", label.label)
			case text.def.Segments != "" && edge.NumOperands() != edge.To().NumArguments():
				failAt(int(text.offset), "expected %d values for block '%s', found %d", edge.To().NumArguments(), label.label, edge.NumOperands())
			}
		}
	}
}
