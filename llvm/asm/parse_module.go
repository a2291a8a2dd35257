package asm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
)

// A name may be used before its definition, so the outline is read in the order of what depends on
// what: the target and the names of types; the bodies of types; attribute groups; the headers of
// globals; and last whatever refers to a global.

// sorted is the entities of a module by kind.
type sorted struct {
	targets, types, comdats, groups, named, orders []entity
}

func (s *source) readOutline(ctx context.Context, opts Options) error {
	o, err := s.scan(ctx)
	if err != nil {
		return err
	}
	s.nodes, s.runs, s.typedPointers, s.addressInMetadata = o.nodes, o.runs, o.typedPointers, o.addressInMetadata
	by := s.sort(o.entities)
	s.mayBeCut = len(by.named) == 0
	end := uint32(len(s.text))
	err = s.parse(end, func(p *parser) { p.target(by.targets, opts) })
	if err == nil {
		// Comdats have nothing to do with the rest, and C++ has thousands.
		err = s.each(ctx, min(2, 1+len(by.comdats)/256), 1, func(p *parser, part int) {
			if part == 0 {
				s.indexNodes()
				p.typeDefinitions(by.types)
				s.groups = make(map[uint32]attrGroup, len(by.groups))
				p.all(by.groups, p.attrGroupDefinition)
			}
			if part == 1 || len(by.comdats) < 256 {
				p.comdatDefinitions(by.comdats)
			}
		})
	}
	if err == nil {
		err = s.each(ctx, len(s.globals), 128, (*parser).globalHeader)
	}
	if err == nil {
		err = s.parse(end, func(p *parser) {
			s.addGlobals()
			for _, pos := range o.addresses {
				p.seek(int(pos))
				p.addAnchor()
			}
		})
	}
	if err == nil {
		err = s.each(ctx, len(s.globals), 512, (*parser).globalReferences)
	}
	if err != nil {
		return err
	}
	return s.parse(end, func(p *parser) {
		index := map[string]int{}
		p.all(by.named, func() { p.namedMetadata(index) })
		p.all(by.orders, p.globalUseListOrder)
		p.checkLastNodes()
		s.m.Dialect.DebugCalls = s.declaresDebugIntrinsic() && firstRecord(s.text) < 0
	})
}

func (s *source) sort(entities []entity) (by sorted) {
	var counts [256]int
	for _, e := range entities {
		if counts[e.first]++; e.first == 'd' {
			s.largest = max(s.largest, e.end-e.start)
		}
	}
	s.globals, by.comdats = make([]globalDef, 0, counts['@']+counts['d']), make([]entity, 0, counts['$'])
	for _, e := range entities {
		switch e.first {
		case '@', 'd':
			s.globals = append(s.globals, globalDef{entity: e})
		case '%':
			by.types = append(by.types, e)
		case '$':
			by.comdats = append(by.comdats, e)
		case 'a':
			by.groups = append(by.groups, e)
		case '!':
			by.named = append(by.named, e)
		case 'u':
			by.orders = append(by.orders, e)
		default:
			by.targets = append(by.targets, e)
		}
	}
	return by
}

// all calls read at each entity, which it must read to the end.
func (p *parser) all(entities []entity, read func()) {
	for _, e := range entities {
		p.seek(int(e.start))
		read()
		p.finish(e.end)
	}
}

// finish checks that the parser has come to the end of an entity.
func (p *parser) finish(end uint32) {
	if p.pos < int(end) {
		p.expected("a top-level entity")
	}
}

// target reads the lines that describe the module as a whole, and settles its data layout.
func (p *parser) target(entities []entity, opts Options) {
	m := p.m
	var text string
	var asm strings.Builder
	var layoutPos, triplePos int
	p.all(entities, func() {
		switch {
		case p.accept('^'):
			p.summary()
		case p.acceptWord("module"):
			p.expectWord("asm")
			if asm.WriteString(p.string()); asm.Len() > 0 && !strings.HasSuffix(asm.String(), "\n") {
				asm.WriteByte('\n')
			}
		case p.acceptWord("source_filename"):
			p.expect('=')
			m.SourceFilename = p.string()
		case p.acceptWord("target") && p.acceptWord("triple"):
			p.expect('=')
			triplePos = p.pos
			m.Triple = p.string()
		case p.acceptWord("datalayout"):
			p.expect('=')
			layoutPos = p.pos
			text = p.string()
		default:
			p.expected("'triple' or 'datalayout'")
		}
	})
	m.Asm, m.Triple, text = asm.String(), cmp.Or(opts.Triple, m.Triple), cmp.Or(opts.DataLayout, text)
	implied := text == "" && m.Triple != "" && !strings.HasPrefix(m.Triple, "unknown")
	if implied {
		var known bool
		if text, known = layout.ForTriple(m.Triple); !known {
			failAt(triplePos, "the module has no data layout, and that of the target %q is not known: give one with -data-layout", m.Triple)
		}
	}
	l, err := layout.Parse(text)
	if err != nil && opts.DataLayout != "" {
		failAt(-1, "-data-layout: %v", err)
	} else if err != nil {
		failAt(layoutPos, "%v", err)
	}
	m.SetLayout(l)
	m.LayoutImplied = implied
}

// summary passes over an entry of a ThinLTO summary.
func (p *parser) summary() {
	p.uint32()
	p.expect('=')
	at, tag := p.here(), p.word("the kind of a summary entry")
	p.expect(':')
	switch tag {
	case "flags", "blockcount":
		p.unsigned(1<<64 - 1)
	case "gv", "module", "typeid", "typeidCompatibleVTable":
		p.expect('(')
		for depth := 1; depth > 0 && !p.atEnd(); {
			switch {
			case p.accept('('):
				depth++
			case p.accept(')'):
				depth--
			case p.c == '"':
				p.string()
			default:
				p.seek(p.pos + 1)
			}
		}
	default:
		failAt(at, "%q is no kind of summary entry", tag)
	}
}

func (s *source) indexNodes() {
	s.dense = true
	for n, def := range s.nodes {
		s.dense = s.dense && def.number == uint32(n)
	}
	if !s.dense {
		slices.SortStableFunc(s.nodes, func(a, b nodeDef) int { return cmp.Compare(a.number, b.number) })
		for n := 1; n < len(s.nodes); n++ {
			if def := s.nodes[n]; def.number == s.nodes[n-1].number {
				failAt(int(def.start), "!%d is defined twice", def.number)
			}
		}
	}
	s.metadata = s.m.ReserveMetadata(len(s.nodes), s)
}

// checkLastNodes catches a file that is cut off between two lines of metadata. LLVM prints a node
// soon after the first that names it, so one of the last lines then names a node that is missing.
func (p *parser) checkLastNodes() {
	nodes := p.s.nodes
	for _, def := range nodes[max(0, len(nodes)-100):] {
		p.seek(int(def.start))
		p.nodeDefinition()
	}
}

func (p *parser) comdatName() string {
	if p.c != '$' {
		p.expected("the name of a comdat")
	}
	at, name := p.here(), p.symbol().name
	need(name != "", at, "a comdat must have a name")
	return name
}

func (p *parser) comdatDefinitions(entities []entity) {
	p.s.comdats, p.m.Comdats = make(map[string]*ir.Comdat, len(entities)), make([]*ir.Comdat, 0, len(entities))
	all := make([]ir.Comdat, len(entities))
	p.all(entities, func() { p.comdatDefinition(&all[len(p.m.Comdats)]) })
}

func (p *parser) comdatDefinition(c *ir.Comdat) {
	at := p.pos
	c.Name = p.comdatName()
	p.expect('=')
	p.expectWord("comdat")
	if c.Selection = p.oneOf("any", "exactmatch", "largest", "nodeduplicate", "samesize"); c.Selection == "" {
		p.expected("a selection kind")
	}
	p.s.comdats[c.Name] = c
	if p.m.Comdats = append(p.m.Comdats, c); len(p.s.comdats) < len(p.m.Comdats) {
		failAt(at, "the comdat %s is defined twice", symbol{name: c.Name}.spell('$'))
	}
}

func (s *source) addGlobals() {
	globals := make([]*ir.Global, len(s.globals))
	s.numbered = map[uint32]*ir.Global{}
	var next uint32
	for n := range s.globals {
		def := &s.globals[n]
		if globals[n] = def.global; def.global.Name() == "" {
			def.number = takeNumber(&next, def.number, int(def.start))
			s.numbered[def.number] = def.global
		}
	}
	if g := s.m.AddGlobals(globals...); g != nil {
		failAt(int(s.globals[g.SourceIndex].start), "%s is defined twice", symbol{name: g.Name()}.spell('@'))
	}
}

// takeNumber returns the number of a definition. Numbers may be skipped, but must rise.
func takeNumber(next *uint32, number uint32, pos int) uint32 {
	if number == nextNumber {
		number = *next
		need(number < nextNumber, pos, "the number is too large")
	} else if number < *next {
		panic(&fault{pos, fmt.Sprintf("expected the number %d or a greater one", *next)})
	}
	*next = number + 1
	return number
}

func (p *parser) namedMetadata(index map[string]int) {
	name := p.metadataName()
	if _, ok := index[name]; !ok {
		index[name], p.m.NamedMetadata = len(p.m.NamedMetadata), append(p.m.NamedMetadata, ir.NamedMetadata{Name: name})
	}
	list := &p.m.NamedMetadata[index[name]]
	p.expect('=')
	p.expect('!')
	p.expect('{')
	for n := 0; p.more(n, '}'); n++ {
		if p.lookingAt("!DIExpression") {
			list.Nodes = append(list.Nodes, p.node())
		} else {
			p.expect('!')
			list.Nodes = append(list.Nodes, p.numberedNode())
		}
	}
}

func (s *source) declaresDebugIntrinsic() bool {
	for op := ir.OpDbgValue; op < ir.NumOps; op++ {
		if s.m.Lookup(debugIntrinsic(op)) != nil {
			return true
		}
	}
	return false
}

// debugIntrinsic returns the function whose calls stood for a kind of debug record.
func debugIntrinsic(op ir.Op) string {
	return [...]string{"llvm.dbg.value", "llvm.dbg.declare", "llvm.dbg.declare_value", "llvm.dbg.assign", "llvm.dbg.label"}[op-ir.OpDbgValue]
}

// firstRecord returns the offset of the first debug record, or -1.
func firstRecord(text string) int {
	for pos := 0; ; pos = lineEnd(text, pos) {
		n := strings.Index(text[pos:], "#dbg_")
		if n < 0 {
			return -1
		}
		if pos += n; !strings.ContainsAny(text[strings.LastIndexByte(text[:pos], '\n')+1:pos], `;"`) {
			return pos
		}
	}
}
