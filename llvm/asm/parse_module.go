package asm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sroa/sroa/internal/parallel"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
)

// A name may be used before its definition, so the outline is read in the order of what depends on
// what: the target and the names of types; the bodies of types; attribute groups; the headers of
// globals; and last whatever refers to a global.

// sorted is the entities of a module by kind.
type sorted struct {
	targets, types, comdats, groups, globals, named, orders []entity
	addresses                                               []uint32
}

func (s *source) readOutline(ctx context.Context, opts Options) error {
	chunks, err := s.scan(ctx)
	if err != nil {
		return err
	}
	by := s.sort(chunks)
	s.mayBeCut = len(by.named) == 0
	end := uint32(len(s.text))
	err = s.parse(end, func(p *parser) { p.target(by.targets, opts) })
	if err == nil {
		err = s.tables(ctx, chunks, by)
	}
	if err == nil {
		err = s.globalHeaders(ctx, by.globals)
	}
	if err == nil {
		err = s.parse(end, func(p *parser) {
			for _, pos := range by.addresses {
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

func (s *source) sort(chunks []*outline) *sorted {
	by, total := new(sorted), 0
	for _, c := range chunks {
		total += len(c.entities)
		by.addresses = append(by.addresses, c.addresses...)
		s.typedPointers = s.typedPointers || c.typedPointers
		s.addressInMetadata = s.addressInMetadata || c.addressInMetadata
	}
	by.globals, by.comdats = make([]entity, 0, total), make([]entity, 0, total)
	for _, c := range chunks {
		for _, e := range c.entities {
			list := by.list(e.first)
			if *list = append(*list, e); e.first == 'd' {
				s.largest = max(s.largest, e.end-e.start)
			}
		}
	}
	return by
}

// list returns the list for the entities that start with a byte.
func (by *sorted) list(first byte) *[]entity {
	switch first {
	case '@', 'd':
		return &by.globals
	case '%':
		return &by.types
	case '$':
		return &by.comdats
	case 'a':
		return &by.groups
	case '!':
		return &by.named
	case 'u':
		return &by.orders
	}
	return &by.targets
}

// tables reads the things that have nothing to do with each other or with globals.
func (s *source) tables(ctx context.Context, chunks []*outline, by *sorted) error {
	parts := []func(*parser){
		func(*parser) { s.indexNodes(chunks) },
		func(p *parser) {
			p.typeDefinitions(by.types)
			s.groups = make(map[uint32]attrGroup, len(by.groups))
			p.all(by.groups, p.attrGroupDefinition)
		},
		func(p *parser) { p.comdatDefinitions(by.comdats) },
	}
	batch := 1
	if len(chunks) <= 4 { // too small to be worth waking a worker
		batch = len(parts)
	}
	return s.each(ctx, len(parts), batch, func(p *parser, n int) { parts[n](p) })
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

func (s *source) indexNodes(chunks []*outline) {
	total := 0
	for _, c := range chunks {
		total += len(c.nodes)
	}
	nodes, dense := make([]nodeDef, 0, total), true
	for _, c := range chunks {
		s.runs = append(s.runs, c.runs...)
		for _, def := range c.nodes {
			dense = dense && int(def.number) == len(nodes)
			nodes = append(nodes, def)
		}
	}
	if s.nodes, s.dense = nodes, dense; !dense {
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

// globalHeaders makes the globals, and adds each batch to the module while others are being read.
func (s *source) globalHeaders(ctx context.Context, entities []entity) error {
	const batch = 128
	s.globals, s.numbered = make([]globalDef, len(entities)), map[uint32]*ir.Global{}
	s.m.Globals = make([]*ir.Global, 0, len(entities))
	defs, next := slices.Collect(slices.Chunk(s.globals, batch)), uint32(0)
	return parallel.Ordered(ctx, len(defs), s.jobs, func() func(int, *struct{}) error {
		return func(job int, _ *struct{}) error {
			return s.parse(uint32(len(s.text)), func(p *parser) {
				for n := job * batch; n < job*batch+len(defs[job]); n++ {
					p.globalHeader(n, entities[n])
				}
			})
		}
	}, func(job int, _ *struct{}) error {
		if f := try(func() { s.addGlobals(defs[job], &next) }); f != nil {
			return s.error(f)
		}
		return nil
	})
}

// addGlobals adds globals to the module. Those with no name take numbers from next on.
func (s *source) addGlobals(defs []globalDef, next *uint32) {
	for n := range defs {
		def := &defs[n]
		if def.global.Name() == "" {
			def.number = takeNumber(next, def.number, int(def.start))
			s.numbered[def.number] = def.global
		}
		if s.m.AddGlobals(def.global) != nil {
			failAt(int(def.start), "%s is defined twice", symbol{name: def.global.Name()}.spell('@'))
		}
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
