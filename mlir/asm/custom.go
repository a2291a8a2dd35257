package asm

// The interpreter of the formats that [Syntax] describes.

import (
	"strings"

	"github.com/sroa/sroa/mlir/ir"
)

func directiveNamed(name string) directive {
	switch name {
	case "%":
		return directive{(*parser).operand, "a value"}
	case "%*":
		return directive{parse: (*parser).operandList}
	case "^":
		return directive{(*parser).successor, "a block label"}
	case "$(%)":
		return directive{func(p *parser, _ *element) bool { return p.brackets('(', p.visitOperand) != "" }, "'('"}
	case "$[%]":
		return directive{func(p *parser, _ *element) bool { return p.brackets('[', p.visitOperand) != "" }, "'['"}
	case "$<>":
		return directive{func(p *parser, _ *element) bool { return p.brackets('<', nil) != "" }, "'<'"}
	case "$attr":
		return directive{func(p *parser, _ *element) bool { return p.attribute() }, "an attribute"}
	case "$typed":
		return directive{(*parser).typedAttribute, "an attribute"}
	case "$dict":
		return directive{parse: (*parser).attrDict}
	case "$symbol":
		return directive{func(p *parser, _ *element) bool { return p.Symbol() != "" }, "a symbol"}
	case "$string":
		return directive{func(p *parser, _ *element) bool { return p.Quoted() != "" }, "a string"}
	case "$number":
		return directive{func(p *parser, _ *element) bool { return p.Number() != "" }, "a number"}
	case "$word":
		return directive{func(p *parser, _ *element) bool { return p.Word() != "" }, "a keyword"}
	case "$words":
		return directive{parse: (*parser).words}
	case "$type":
		return directive{(*parser).statedType, "a type"}
	case "$types":
		return directive{(*parser).statedTypes, "a type"}
	case "$result":
		return directive{parse: (*parser).impliedResult}
	case "$functype":
		return directive{(*parser).functionType, "a function type"}
	case "$values":
		return directive{parse: (*parser).values}
	case "$arrow":
		return directive{parse: (*parser).arrow}
	case "$bound":
		return directive{(*parser).bound, "a bound"}
	case "$arg":
		return directive{(*parser).argument, "a value name"}
	case "$args":
		return directive{(*parser).argumentList, "'('"}
	case "$inits":
		return directive{parse: (*parser).inits}
	case "$signature":
		return directive{(*parser).signature, "'('"}
	case "$region":
		return directive{(*parser).region, "'{'"}
	case "$else":
		return directive{parse: (*parser).elseRegion}
	}
	return directive{}
}

func (p *parser) sequence(format []element) {
	for i := range format {
		if e := &format[i]; !p.element(e) && !e.optional {
			p.expected(e.describe() + " in '" + p.def.Name + "'")
		}
	}
}

func (p *parser) element(e *element) bool {
	if e.attr == "" {
		return e.parse(p, e)
	}
	start := p.Start()
	if !e.parse(p, e) {
		return false
	}
	p.op.AddAttr(e.attr, p.Src[start:max(start, p.End())])
	return true
}

func (p *parser) group(e *element) bool {
	if !p.element(&e.group[0]) {
		return false
	}
	p.sequence(e.group[1:])
	return true
}

func (p *parser) optionalGroup(e *element) bool {
	p.group(e)
	return true
}

func (p *parser) repeatedGroup(e *element) bool {
	for p.group(e) {
	}
	return true
}

func (p *parser) literal(e *element) bool {
	for _, text := range e.choices {
		if p.Literal(text) {
			return true
		}
	}
	return false
}

func (p *parser) words(*element) bool {
	for p.Word() != "" {
		p.brackets('(', nil)
	}
	return true
}

func (p *parser) typedAttribute(*element) bool {
	if !p.attribute() {
		return false
	}
	if p.Byte(':') {
		p.typ()
	}
	return true
}

func (p *parser) attrDict(*element) bool {
	if text := p.dictionary(); text != "" {
		p.op.AddAttrs(text)
	}
	return true
}

func (p *parser) requiredOperand() {
	if !p.operand(nil) {
		p.expected("a value")
	}
}

func (p *parser) operandList(*element) bool {
	if p.operand(nil) {
		for p.Byte(',') {
			p.requiredOperand()
		}
	}
	return true
}

// typedOperands reads "%a, %b : i32, f32", or nothing.
func (p *parser) typedOperands() {
	first := p.numOperands()
	p.operandList(nil)
	separator := byte(':')
	for i := first; i < p.numOperands(); i++ {
		p.expect(separator)
		p.stateType(i, p.typ())
		separator = ','
	}
}

func (p *parser) values(*element) bool {
	h := p.openHole(valuesHole, p.End(), p.numOperands())
	p.typedOperands()
	p.closeHole(h)
	return true
}

func (p *parser) successor(*element) bool {
	if p.Peek() != '^' {
		return false
	}
	index := p.op.NumSuccessors()
	h := p.openHole(successorHole, p.Pos, index)
	p.op.AddSuccessor(p.blockNamed())
	if p.Byte('(') {
		first := len(p.operands)
		p.typedOperands()
		p.expect(')')
		for i := first; i < len(p.operands); i++ {
			p.operands[i].successor = index
		}
	}
	p.closeHole(h)
	return true
}

func (p *parser) statedType(e *element) bool {
	start := p.Start()
	t := p.optionalType()
	if t == nil {
		return false
	}
	if t.Kind != ir.MemRef && strings.ContainsAny(e.arg, "eE") {
		failAt(start, "expected a memref type, found '%s'", t)
	}
	for _, c := range []byte(e.arg) {
		switch c {
		case 'r':
			p.resultTypes = append(p.resultTypes, t)
		case 'e':
			p.resultTypes = append(p.resultTypes, t.Elem)
		case 'E':
			p.stateType(0, t.Elem)
		case '*':
			for i := range p.numOperands() {
				p.stateType(i, t)
			}
		default:
			p.stateType(int(c-'0'), t)
		}
	}
	return true
}

func (p *parser) statedTypes(e *element) bool {
	if !p.statedType(e) {
		return false
	}
	for p.Byte(',') {
		if !p.statedType(e) {
			p.expected("a type")
		}
	}
	return true
}

func (p *parser) impliedResult(e *element) bool {
	if len(p.resultTypes) == p.firstResult {
		var t *ir.Type
		if e.arg != "" {
			t = p.types.Must(e.arg)
		}
		p.resultTypes = append(p.resultTypes, t)
	}
	return true
}

// typeList pushes one type, or a list in parentheses in which each type may have attributes, onto
// p.resultTypes.
func (p *parser) typeList() {
	if !p.Byte('(') {
		p.resultTypes = append(p.resultTypes, p.typ())
		return
	}
	for more := p.Peek() != ')'; more; more = p.Byte(',') {
		p.resultTypes = append(p.resultTypes, p.typ())
		p.dictionary()
	}
	p.expect(')')
}

// functionType reads the types of the operands and results. A loose one may leave out some operands, as a
// call does its callee and its bundles, so it is never rewritten.
func (p *parser) functionType(e *element) bool {
	if p.Peek() != '(' {
		return false
	}
	start, first := p.Pos, len(p.resultTypes)
	h := len(p.holes)
	loose := e != nil && e.arg == "loose"
	if !loose {
		p.openHole(functionTypeHole, start, 0)
	}
	p.typeList()
	if inputs := p.resultTypes[first:]; len(inputs) == p.numOperands() {
		for i, t := range inputs {
			p.stateType(i, t)
		}
	} else if !loose {
		failAt(start, "expected %d operand types, found %d", p.numOperands(), len(inputs))
	}
	p.resultTypes = p.resultTypes[:first]
	if !p.Literal("->") {
		p.expected("'->'")
	}
	if p.typeList(); !loose {
		p.closeHole(h)
	}
	return true
}

func (p *parser) arrow(e *element) bool {
	kind := arrowHole
	if e.arg == "bare" {
		kind = bareArrowHole
	}
	h := p.openHole(kind, p.End(), 0)
	for more := p.Literal("->"); more; more = kind == bareArrowHole && p.Byte(',') {
		p.typeList()
	}
	p.closeHole(h)
	return true
}

func (p *parser) bound(*element) bool {
	if p.operand(nil) || p.Number() != "" {
		return true
	}
	if !p.attribute() || p.brackets('(', p.visitOperand) == "" {
		return false
	}
	p.brackets('[', p.visitOperand)
	return true
}

func (p *parser) argument(*element) bool {
	if p.Peek() != '%' {
		return false
	}
	p.arguments = append(p.arguments, argument{offset: p.Start(), name: p.valueName()})
	p.location()
	return true
}

func (p *parser) argumentList(*element) bool {
	if !p.Byte('(') {
		return false
	}
	for p.argument(nil) && p.Byte(',') {
	}
	p.expect(')')
	return true
}

func (p *parser) inits(e *element) bool {
	kind := initsHole
	if e.arg == "iter_args" {
		kind = iterArgsHole
	}
	h := p.openHole(kind, p.End(), p.numOperands())
	if e.arg == "" && p.Peek() == '(' || e.arg != "" && p.Literal(e.arg) {
		p.expect('(')
		for more := p.argument(nil); more; more = p.Byte(',') && p.argument(nil) {
			p.expect('=')
			p.requiredOperand()
		}
		p.expect(')')
	}
	p.closeHole(h)
	return true
}

func (p *parser) signature(*element) bool {
	if !p.Byte('(') {
		return false
	}
	for more := p.Peek() != ')'; more && !p.Literal("..."); more = p.Byte(',') {
		if p.argument(nil) {
			p.expect(':')
			p.arguments[len(p.arguments)-1].typ = p.typ()
		} else {
			p.typ()
		}
		p.dictionary()
		p.location()
	}
	p.expect(')')
	if p.Literal("->") {
		p.typeList()
		p.resultTypes = p.resultTypes[:p.firstResult]
	}
	return true
}

func (p *parser) elseRegion(*element) bool {
	if !p.Literal("else") {
		p.closeHole(p.openHole(elseHole, p.End(), p.op.NumRegions()))
		p.addYield(p.op.AddRegion())
	} else if !p.region(nil) {
		p.expected("'{'")
	}
	return true
}
