package asm

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/internal/parallel"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/internal/schema"
	"github.com/sroa/sroa/llvm/ir"
)

// A source is the text of a module with the tables that give its names a meaning. The tables do
// not change once the outline is read, so parsers share them.
type source struct {
	name string
	src  []byte
	text string // the same bytes
	jobs int
	m    *ir.Module

	types    map[symbol]*ir.Type
	comdats  map[string]*ir.Comdat
	groups   map[uint32]attrGroup
	numbered map[uint32]*ir.Global
	anchors  map[*ir.Func]*anchors
	globals  []globalDef // by Global.SourceIndex
	largest  uint32      // the bytes of the largest function

	nodes    []nodeDef // by number
	dense    bool      // node n has the number n
	metadata ir.MetadataRange
	runs     []nodeRun

	typedPointers, addressInMetadata bool
	// loaded is set once no initialiser or metadata is deferred, so that none is to be copied.
	loaded bool
	// mayBeCut is set if the file lacks the named metadata that compilers put near the end.
	mayBeCut bool
	// typeAliases is set if a type that is no struct has a name, which the output will not define.
	typeAliases bool

	sawRecords, sawDebugCalls atomic.Bool
	parsers                   sync.Pool
}

// A globalDef is where the parts of a global lie.
type globalDef struct {
	entity
	global *ir.Global
	number uint32 // if it has no name
	// spelling is the name as the text has it, with its sigil.
	spelling string
	// value is where the initialiser or the body starts.
	value uint32
	// rest is where the references to other globals start, or 0.
	rest uint32
	args []uint32 // where the name of each argument starts, or 0
}

// anchors are the blocks of one function that blockaddress constants name.
type anchors struct {
	blocks []symbol
	starts []uint32 // where each is first named
	index  map[symbol]int
}

// A parser reads any part of a source. It is for one goroutine.
type parser struct {
	lexer
	s     *source
	m     *ir.Module
	depth int
	rules ir.Verifier

	void, label, ptr, i1, i8, i16, i32, i64 *ir.Type

	typeStack  []*ir.Type
	valueStack []ir.Value
	attrStack  []ir.Attr
	fieldStack []ir.Field
	memos      *memos
	offsets    scratch.Slab[uint32]
	attrLists  scratch.Slab[*ir.AttrSet]

	function
}

type memos struct {
	types       memo[*ir.Type]
	attrs       memo[attrList]
	attrNames   memo[*schema.Attr]
	expressions memo[ir.Metadata]
	kinds       memo[ir.MDKind]
	signatures  [256]*ir.Type
}

func (s *source) newParser() *parser {
	if p, ok := s.parsers.Get().(*parser); ok {
		return p
	}
	m := s.m
	return &parser{
		lexer: lexer{text: s.text}, s: s, m: m, memos: new(memos),
		void: m.Void(), label: m.Primitive(ir.LabelType), ptr: m.Ptr(0),
		i1: m.Int(1), i8: m.Int(8), i16: m.Int(16), i32: m.Int(32), i64: m.Int(64),
	}
}

// at runs read from an offset, and returns the fault that it finds.
func (p *parser) at(pos uint32, read func()) error {
	p.depth, p.f = 0, nil
	p.typeStack, p.valueStack, p.attrStack, p.fieldStack = p.typeStack[:0], p.valueStack[:0], p.attrStack[:0], p.fieldStack[:0]
	if f := try(func() { p.seek(int(pos)); read() }); f != nil {
		return p.s.error(f)
	}
	return nil
}

// parse is like parser.at, with a parser that it borrows.
func (s *source) parse(pos uint32, read func(*parser)) error {
	p := s.newParser()
	defer s.parsers.Put(p)
	return p.at(pos, func() { read(p) })
}

// each calls read for the numbers below n, in parallel batches.
func (s *source) each(ctx context.Context, n, batch int, read func(p *parser, i int)) error {
	return parallel.Each(ctx, (n+batch-1)/batch, s.jobs, func() func(int) error {
		return func(job int) error {
			return s.parse(uint32(len(s.text)), func(p *parser) {
				for i := job * batch; i < min(n, (job+1)*batch); i++ {
					read(p, i)
				}
			})
		}
	})
}

func (s *source) error(f *fault) *diag.Error {
	if f.pos < 0 {
		return &diag.Error{File: s.name, Message: f.message}
	}
	return diag.At(s.name, s.src, f.pos, f.message)
}

// enter counts one level of nesting, which the caller ends with p.depth--.
func (p *parser) enter() {
	if p.depth++; p.depth > MaxDepth {
		failAt(p.pos, "the nesting is deeper than the limit of %d", MaxDepth)
	}
}

func checkMerged(n, pos int, what string) {
	if n > MaxMerged {
		failAt(pos, "there are more %s here than the limit of %d", what, MaxMerged)
	}
}

// NewBodyReader implements [ir.Source].
func (s *source) NewBodyReader() func(f *ir.Func) error {
	p := s.newParser()
	return func(f *ir.Func) error {
		def := &s.globals[f.SourceIndex]
		return p.at(def.value, func() { p.body(f, def) })
	}
}

// ReadInit implements [ir.Source].
func (s *source) ReadInit(g *ir.Global) (v ir.Value, err error) {
	def := &s.globals[g.SourceIndex]
	err = s.parse(def.value, func(p *parser) { v = p.initialiser(def) })
	return v, err
}

// ReadNode implements [ir.MetadataSource].
func (s *source) ReadNode(n int) (node *ir.Node, err error) {
	err = s.parse(s.nodes[n].start, func(p *parser) { node = p.nodeDefinition() })
	return node, err
}

// nodeIndex returns the position in s.nodes of the node that has a number.
func (s *source) nodeIndex(number uint32) (int, bool) {
	if s.dense {
		return int(number), int(number) < len(s.nodes)
	}
	return slices.BinarySearchFunc(s.nodes, number, func(d nodeDef, n uint32) int { return cmp.Compare(d.number, n) })
}

// definitionOf returns where g lies in the text, or nil.
func (s *source) definitionOf(g *ir.Global) *globalDef {
	if s != nil && g.SourceIndex < len(s.globals) && s.globals[g.SourceIndex].global == g {
		return &s.globals[g.SourceIndex]
	}
	return nil
}

// loadAll reads every initialiser and metadata node, and perhaps every body.
func (s *source) loadAll(ctx context.Context, bodies bool) error {
	const batch = 16
	err := parallel.Each(ctx, (len(s.globals)+batch-1)/batch, s.jobs, func() func(int) error {
		var loader ir.Loader
		return func(job int) error {
			for _, def := range s.globals[job*batch : min(len(s.globals), (job+1)*batch)] {
				switch g, f := def.global, def.global.Func(); {
				case g.Deferred && f == nil:
					v, err := s.ReadInit(g)
					if err != nil {
						return err
					}
					g.SetInit(v)
				case g.Deferred && bodies:
					if err := loader.Load(f); err != nil {
						return err
					}
					loader.Keep(f)
				}
			}
			return nil
		}
	})
	if err != nil {
		return err
	}
	if s.sawRecords.Load() && s.sawDebugCalls.Load() {
		return s.error(&fault{firstRecord(s.text), "a module cannot have both debug records and calls of llvm.dbg intrinsics"})
	}
	s.loaded = true
	return s.each(ctx, len(s.nodes), 1024, func(p *parser, n int) {
		p.seek(int(s.nodes[n].start))
		s.metadata.At(n).SetNode(p.nodeDefinition())
	})
}

// ErrorAt returns an error at the place in the text where v is defined. That is an argument,
// block or instruction, the address of a global, or a numbered metadata node. For a value that a
// pass has made, the place is its function. The error has no line if there is no such place, and
// no file if the module was not read from text.
func ErrorAt(v ir.Value, message string) *diag.Error {
	s, ok := v.Module().Source.(*source)
	if !ok {
		return &diag.Error{Message: message}
	}
	if n, ok := s.metadata.Index(v.Metadata()); ok {
		return s.error(&fault{int(s.nodes[n].start), message})
	}
	g := v.Global()
	if v.IsLocal() {
		g = &v.Func().Global
	}
	if g == nil || s.definitionOf(g) == nil {
		return &diag.Error{File: s.name, Message: message}
	}
	def := s.definitionOf(g)
	pos := int(def.start)
	if v.IsLocal() && def.value != 0 {
		// Reading the body again gives its values the same IDs.
		twin := s.m.NewDetachedGlobal(ir.Function, "", g.ValueType, 0).Func()
		_ = s.parse(def.value, func(p *parser) { // a fault would only leave the place less exact
			p.onDefine = func(defined ir.Value, at int) {
				if defined.ID() == v.ID() {
					pos = at
				}
			}
			defer func() { p.onDefine = nil }()
			p.body(twin, def)
		})
	}
	return s.error(&fault{pos, message})
}
