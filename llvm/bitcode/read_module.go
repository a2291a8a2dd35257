package bitcode

import (
	"cmp"
	"math"
	"strings"

	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/ir"
)

// A moduleReader holds what is needed only while the module block is read.
type moduleReader struct {
	*source
	cursor
	groups    map[uint64]attrGroupEntry
	globals   []*ir.Global
	sections  []string
	gcs       []string
	constants constantReader
	// Globals come before the constants that they refer to, so these wait for the end.
	later     []func()
	numBodies int
}

func newModuleReader(s *source) *moduleReader {
	s.kinds, s.metadata, s.anchors = map[uint64]ir.MDKind{}, &mdSpace{source: s}, map[blockRef]int{}
	return &moduleReader{source: s, groups: map[uint64]attrGroupEntry{}, constants: constantReader{source: s}}
}

// read reads all of the module block but function bodies and metadata nodes.
func (r *moduleReader) read(b bitstream.Block, opts Options) {
	s := r.source
	for s.open(&r.cursor, b); ; {
		entry := r.advance()
		if entry == bitstream.End {
			break
		}
		if entry == bitstream.SubBlock {
			r.readBlock(r.Sub)
		} else {
			r.readRecord()
		}
	}
	r.cursor = cursor{} // the faults below lie in no one record
	if r.numBodies < len(s.bodies) {
		corrupt("function %q has no body", s.bodies[r.numBodies].f.Name())
	}
	if clash := s.m.AddGlobals(r.globals...); clash != nil {
		corrupt("two globals are called %q", clash.Name())
	}
	r.setTarget(opts)
	r.findAnchors()
	s.values = r.constants.resolve(nil, s.values)
	s.metadata.reserve()
	for _, step := range r.later {
		step()
	}
	s.m.Dialect.DebugCalls = 0 < s.version && s.version < 19
	for _, form := range debugForms {
		if s.m.Lookup(form.intrinsic) != nil {
			s.m.Dialect.DebugCalls = true
		}
	}
}

// setTarget applies the options, and infers a missing data layout as opt does.
func (r *moduleReader) setTarget(opts Options) {
	m := r.m
	r.allocaSpace, m.Triple = m.Layout().AllocaSpace(), cmp.Or(opts.Triple, m.Triple)
	text := cmp.Or(opts.DataLayout, m.Layout().String())
	implied := text == "" && m.Triple != "" && !strings.HasPrefix(m.Triple, "unknown")
	if implied {
		var known bool
		if text, known = layout.ForTriple(m.Triple); !known {
			refuse("the module has no data layout, and that of the target %q is not known: give one with -data-layout", m.Triple)
		}
	}
	if text != m.Layout().String() {
		l, err := layout.Parse(text)
		if err != nil {
			refuse("-data-layout: %v", err)
		}
		m.SetLayout(l)
	}
	m.LayoutImplied = implied
}

func (r *moduleReader) readBlock(b bitstream.Block) {
	switch b.ID {
	case bitstream.InfoBlock:
		var err error
		if r.info, err = bitstream.ReadInfo(r.data, b); err != nil {
			corrupt("%v", err)
		}
	case blockTypes:
		r.readTypes(b)
	case blockAttrGroups:
		r.readAttrGroups(b)
	case blockAttrLists:
		r.readAttrLists(b)
	case blockConstants:
		r.values = r.constants.read(b, r.values)
	case blockMetadata:
		r.metadata.scan(new(cursor), b, r.readMetadataRecord)
	case blockMetadataKinds:
		for c := range r.records(b) {
			r.readMetadataRecord(c)
		}
	case blockBundleTags:
		r.bundleTags = r.readNames(b)
	case blockSyncScopes:
		r.syncScopes = r.readNames(b)
	case blockFunction:
		pick(r.bodies, uint64(r.numBodies), "function for body").block = b
		r.numBodies++
	}
}

func (s *source) readNames(b bitstream.Block) (names []string) {
	for c := range s.records(b) {
		names = append(names, text(c.Ops))
	}
	return names
}

func (r *moduleReader) readRecord() {
	m := r.m
	switch r.Code {
	case moduleVersion:
		if version := r.next(); version < 2 {
			refuse("the bitcode is from an LLVM older than %d", oldestVersion)
		} else if version > 2 {
			refuse("the bitcode is from an LLVM newer than %d", newestVersion)
		}
	case moduleTriple:
		m.Triple = text(r.Ops)
	case moduleLayout:
		l, err := layout.Parse(text(r.Ops))
		if err != nil {
			corrupt("%v", err)
		}
		if len(r.values) > 0 {
			corrupt("the data layout comes after a global")
		}
		m.SetLayout(l)
	case moduleAsm:
		if m.Asm = text(r.Ops); m.Asm != "" && m.Asm[len(m.Asm)-1] != '\n' {
			m.Asm += "\n"
		}
	case moduleSource:
		m.SourceFilename = text(r.Ops)
	case moduleSection:
		r.sections = append(r.sections, text(r.Ops))
	case moduleGC:
		r.gcs = append(r.gcs, text(r.Ops))
	case moduleComdat:
		m.Comdats = append(m.Comdats, &ir.Comdat{Name: r.symbol(), Selection: r.keyword(selections)})
	case moduleVariable:
		r.readVariable()
	case moduleFunction:
		r.readFunction()
	case moduleAlias:
		r.readIndirect(ir.Alias)
	case moduleIFunc:
		r.readIndirect(ir.IFunc)
	}
}

// symbol reads a reference to the string table.
func (r *moduleReader) symbol() string {
	offset, size := r.optional(), r.optional()
	if size == 0 {
		return ""
	}
	if size > uint64(len(r.strings)) || offset > uint64(len(r.strings))-size {
		corrupt("a name lies outside the string table")
	}
	return r.strings[offset:][:size]
}

func (r *moduleReader) keyword(table []string) string {
	n := r.optional()
	word := pick(table, n, "keyword")
	if word == obsolete {
		corrupt("there is no keyword %d", n)
	}
	return word
}

func (r *moduleReader) linkage() string {
	n := r.next()
	if word := pick(linkages, n, "linkage"); word != obsolete {
		return word
	}
	return oldLinkages[n]
}

func (r *moduleReader) newGlobal(kind ir.GlobalKind, name string, t *ir.Type, space uint64) *ir.Global {
	g := r.m.NewDetachedGlobal(kind, name, t, addrSpace(space))
	r.globals, r.values = append(r.globals, g), append(r.values, g.Addr())
	return g
}

// settle drops what the linkage of g makes meaningless or implies, as the text format does.
func settle(g *ir.Global) {
	local := g.Linkage == "internal" || g.Linkage == "private"
	if local {
		g.Visibility, g.DLLStorage = "", ""
	}
	if local || g.Visibility != "" && g.Linkage != "extern_weak" {
		g.DSOLocal = false
	}
}

func (r *moduleReader) readVariable() {
	const constant, spaceShift = 1, 2
	name, t, flags := r.symbol(), r.valueType(r.next()), r.next()
	g := r.newGlobal(ir.Variable, name, t, flags>>spaceShift)
	g.Constant = flags&constant != 0
	if init := r.next(); init != 0 {
		r.later = append(r.later, func() { g.SetInit(typed(pick(r.values, init-1, "value"), t)) })
	}
	g.Linkage, g.Align, g.Section = r.linkage(), decodeAlign(r.next()), pickOptional(r.sections, r.next(), "section")
	g.Visibility, g.ThreadLocal, g.UnnamedAddr = r.keyword(visibilities), r.keyword(threadLocals), r.keyword(unnamedAddrs)
	g.ExternallyInitialized, g.DLLStorage = r.optional() != 0, r.keyword(dllStorages)
	g.Comdat = pickOptional(r.m.Comdats, r.optional(), "comdat")
	g.Attrs, _, _ = r.attrList(r.optional()).spread(0, nil)
	g.DSOLocal, g.Partition = r.optional() != 0, r.symbol()
	set := r.optional()
	for i, word := range sanitizers {
		if set>>i&1 != 0 {
			g.Sanitizers = append(g.Sanitizers, word)
		}
	}
	g.CodeModel = r.keyword(codeModels)
	settle(g)
}

func (r *moduleReader) readFunction() {
	const spaceField = 18
	name, t, space := r.symbol(), r.signature(r.next()), uint64(r.m.Layout().ProgramSpace())
	if len(r.Ops) > spaceField {
		space = r.Ops[spaceField]
	}
	f := r.newGlobal(ir.Function, name, t, space).Func()
	f.Conv = uint32(atMost(r.next(), maxConv, "calling convention"))
	if f.Deferred = r.next() == 0; f.Deferred {
		f.SourceIndex = len(r.bodies)
		r.bodies = append(r.bodies, &body{f: f})
	}
	f.Linkage = r.linkage()
	f.Attrs, f.RetAttrs, f.ParamAttrs = r.attrList(r.next()).spread(f.NumArgs(), nil)
	f.Align, f.Section = decodeAlign(r.next()), pickOptional(r.sections, r.next(), "section")
	f.Visibility, f.GC, f.UnnamedAddr = r.keyword(visibilities), pickOptional(r.gcs, r.optional(), "collector"), r.keyword(unnamedAddrs)
	r.constantLater(&f.Prologue)
	f.DLLStorage, f.Comdat = r.keyword(dllStorages), pickOptional(r.m.Comdats, r.optional(), "comdat")
	r.constantLater(&f.Prefix)
	r.constantLater(&f.Personality)
	f.DSOLocal = r.optional() != 0
	r.optional() // the address space
	f.Partition = r.symbol()
	settle(&f.Global)
}

func (r *moduleReader) constantLater(v *ir.Value) {
	if n := r.optional(); n != 0 {
		r.later = append(r.later, func() { *v = pick(r.values, n-1, "value") })
	}
}

func (r *moduleReader) readIndirect(kind ir.GlobalKind) {
	g := r.newGlobal(kind, r.symbol(), r.typ(r.next()), r.next())
	target := r.next()
	r.later = append(r.later, func() { g.SetInit(pointer(pick(r.values, target, "value"))) })
	g.Linkage, g.Visibility = r.linkage(), r.keyword(visibilities)
	if kind == ir.Alias {
		g.DLLStorage, g.ThreadLocal, g.UnnamedAddr = r.keyword(dllStorages), r.keyword(threadLocals), r.keyword(unnamedAddrs)
	}
	g.DSOLocal, g.Partition = r.optional() != 0, r.symbol()
	settle(g)
}

// readMetadataRecord reads the records of a metadata block that define no metadata.
func (r *moduleReader) readMetadataRecord(c *cursor) {
	switch c.Code {
	case mdKind:
		r.kinds[atMost(c.next(), math.MaxUint32, "kind of metadata")] = r.m.MDKind(text(c.rest()))
	case mdName:
		named := ir.NamedMetadata{Name: text(c.Ops)}
		if !c.nextRecord() || c.Code != mdNamed {
			corrupt("the named metadata %q has no list", named.Name)
		}
		ids := append([]uint64(nil), c.Ops...)
		r.later = append(r.later, func() {
			for _, id := range ids {
				named.Nodes = append(named.Nodes, r.metadata.handle(id))
			}
			r.m.NamedMetadata = append(r.m.NamedMetadata, named)
		})
	case mdGlobal:
		owner, pairs := c.next(), append([]uint64(nil), c.rest()...)
		r.later = append(r.later, func() {
			g := pick(r.values, owner, "value").Global()
			if g == nil {
				corrupt("metadata is attached to a constant")
			}
			g.Attachments = r.metadata.appendAttachments(g.Attachments, pairs)
		})
	}
}

// findAnchors learns which blocks have their address taken. A function's own constants can take
// that of a block in any other, so they are looked through before any body is read.
func (r *moduleReader) findAnchors() {
	note := func(function, block uint64) {
		g := pick(r.values, function, "function").Global()
		if g == nil || !g.Deferred {
			corrupt("a blockaddress names no function with a body")
		}
		ref, b := blockRef{g.Func(), block}, r.bodies[g.SourceIndex]
		if _, ok := r.anchors[ref]; !ok {
			r.anchors[ref], ref.f.AddressTaken, b.anchors = len(b.anchors), true, append(b.anchors, block)
		}
	}
	for _, p := range r.constants.pending {
		if p.kind == ir.KindBlockAddress {
			note(r.constants.operands[p.start], p.block)
		}
	}
	var c, constants cursor
	for _, b := range r.bodies {
		r.open(&c, b.block)
		if c.advance() != bitstream.Record || c.advance() != bitstream.SubBlock || c.Sub.ID != blockConstants {
			continue
		}
		r.open(&constants, c.Sub)
		for constants.Skip = ^uint64(1 << constBlockAddress); constants.nextRecord(); {
			if constants.Code == constBlockAddress {
				constants.next()
				note(constants.next(), constants.next())
			}
		}
	}
}

func typed(v ir.Value, t *ir.Type) ir.Value {
	if v.TypeID() != t.ID() {
		corrupt("a value has the wrong type for its use")
	}
	return v
}

func pointer(v ir.Value) ir.Value {
	if !v.Type().IsPointer() {
		corrupt("a value that should be a pointer is not")
	}
	return v
}
