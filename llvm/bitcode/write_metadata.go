package bitcode

import (
	"slices"

	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/ir"
)

// An mdScope numbers the metadata of the module, or of a function, whose numbers go on from the
// module's. What is copied from the source comes first and keeps its numbers.
//
// If the source's metadata is copied the module's must not grow, so new nodes belong to each
// function that uses them. Otherwise all belong to the module.
type mdScope struct {
	outer  *mdScope
	copied *mdSpace // or nil

	strings numbering[string]
	// LLVM reads fastest when a uniqued node comes after all that it refers to.
	lists  [numLists][]ir.Value
	places map[ir.ID]mdPlace
	// constants are the numbers of the type and the value of each in that list.
	constants [][2]uint64
}

const (
	constantList = iota
	distinctList
	uniquedList
	numLists
)

type mdPlace struct {
	list  uint8
	index uint32
}

// start returns the first number of a list. That of numLists is one past the end.
func (s *mdScope) start(list int) (n uint64) {
	n = s.firstString() + uint64(len(s.strings.list))
	for _, earlier := range s.lists[:list] {
		n += uint64(len(earlier))
	}
	return n
}

func (s *mdScope) firstString() (n uint64) {
	if s.outer != nil {
		n = s.outer.start(numLists)
	}
	if s.copied != nil {
		n += uint64(s.copied.copyable)
	}
	return n
}

func (s *mdScope) copiedID(md ir.Metadata) (uint64, bool) {
	for ; s != nil; s = s.outer {
		if sp := s.copied; sp != nil {
			if n, ok := sp.handles.Index(md); ok && n < sp.copyable {
				return sp.first + uint64(n), true
			}
		}
	}
	return 0, false
}

// id returns the number of a node or a constant that s or the scope around it has.
func (s *mdScope) id(v ir.Value) uint64 {
	if id, ok := s.copiedID(v.Metadata()); ok {
		return id
	}
	if place, ok := s.places[v.ID()]; ok {
		return s.start(int(place.list)) + uint64(place.index)
	}
	if s.outer != nil && s.places == nil {
		return s.outer.id(v)
	}
	return s.stringID(v.Metadata().Node().Fields[0].Text)
}

func (s *mdScope) stringID(text string) uint64 { return s.firstString() + s.strings.id(text) }

// fieldID returns the number of an operand from 1, or 0 for null.
func (s *mdScope) fieldID(f ir.Field) uint64 {
	switch {
	case f.Kind == ir.FieldString:
		return 1 + s.stringID(f.Text)
	case f.Value.IsNil():
		return 0
	}
	return 1 + s.id(f.Value)
}

func (s *mdScope) place(list uint8, v ir.Value) {
	s.places[v.ID()] = mdPlace{list, uint32(len(s.lists[list]))}
	s.lists[list] = append(s.lists[list], v)
}

// A collector adds to a scope the nodes that are reached from its roots.
type collector struct {
	nodeWriter
	stack   []visit
	delayed []ir.Value // distinct nodes, whose operands wait until no uniqued node is open
}

type visit struct {
	value ir.Value
	done  bool // its operands are
}

func (c *collector) collect(s *mdScope, root ir.Value) {
	if _, ok := s.copiedID(root.Metadata()); ok {
		return
	}
	if s.places == nil {
		s.places = map[ir.ID]mdPlace{}
	}
	c.operand = func(f ir.Field) uint64 {
		if f.Kind == ir.FieldString {
			s.strings.id(f.Text)
		} else if !f.Value.IsNil() {
			c.stack = append(c.stack, visit{value: f.Value})
		}
		return 0
	}
	for c.stack = append(c.stack[:0], visit{value: root}); len(c.stack)+len(c.delayed) > 0; {
		if len(c.stack) == 0 {
			c.encode(pop(&c.delayed).Metadata().Node())
			continue
		}
		next := pop(&c.stack)
		v, md := next.value, next.value.Metadata()
		if next.done {
			s.place(uniquedList, v)
			continue
		}
		_, seen := s.places[v.ID()]
		if _, copied := s.copiedID(md); seen || copied {
			continue
		}
		switch node := md.Node(); {
		case md.IsNil():
			s.place(constantList, v)
		case node.Kind == ir.String:
			s.strings.id(node.Fields[0].Text)
		case node.Distinct:
			s.place(distinctList, v)
			c.delayed = append(c.delayed, v)
		default:
			s.places[v.ID()] = mdPlace{} // open, in case of a cycle
			c.stack = append(c.stack, visit{v, true})
			c.encode(node)
		}
	}
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// moduleRoots calls visit for the nodes that the module refers to outside function blocks.
func (w *writer) moduleRoots(visit func(ir.Metadata)) {
	for _, named := range w.named {
		for _, md := range named.Nodes {
			visit(md)
		}
	}
	for _, g := range w.attachedGlobals() {
		for _, a := range g.Attachments {
			visit(a.Node)
		}
	}
}

// attachedGlobals returns those that have attachments, and no function block to hold them.
func (w *writer) attachedGlobals() []*ir.Global {
	return slices.DeleteFunc(slices.Clone(w.m.Globals), func(g *ir.Global) bool {
		return len(g.Attachments) == 0 || g.Kind == ir.Function && !g.IsDeclaration()
	})
}

// canCopyMetadata reports whether the scopes that the drafts have made for themselves will do.
func (w *writer) canCopyMetadata() bool {
	ok := w.source != nil && !w.m.MetadataEdited()
	if !ok {
		return false
	}
	w.moduleRoots(func(md ir.Metadata) {
		_, copied := w.metadata.copiedID(md)
		ok = ok && copied
	})
	// A distinct node that two functions each wrote would become two.
	owned := map[ir.ID]bool{}
	for _, d := range w.drafts {
		for _, v := range d.scope.lists[distinctList] {
			_, own := w.source.spaceOf(d.f).handles.Index(v.Metadata())
			ok = ok && !owned[v.ID()] && (own || !v.Metadata().HasSource())
			owned[v.ID()] = true
		}
	}
	return ok
}

// spaceOf returns the metadata that the body of f was read with.
func (s *source) spaceOf(f *ir.Func) *mdSpace {
	if b := s.bodyOf(f); b != nil && b.metadata != nil {
		return b.metadata
	}
	return s.metadata
}

func (w *writer) numberMetadata() {
	w.named = w.namedMetadata()
	if !w.canCopyMetadata() {
		w.metadata = mdScope{}
		c := collector{nodeWriter: nodeWriter{writer: w}}
		w.moduleRoots(func(md ir.Metadata) { c.collect(&w.metadata, md.Value) })
		for _, d := range w.drafts {
			d.scope = mdScope{outer: &w.metadata}
			for _, root := range d.roots {
				c.collect(&w.metadata, w.m.MetadataOf(root).Value)
			}
		}
	}
	// Function blocks are written in parallel, when it is too late to number anything.
	number := func(s *mdScope) {
		for _, v := range s.lists[constantList] {
			s.constants = append(s.constants, [2]uint64{w.typeID(v.Type()), w.valueID(v)})
		}
	}
	number(&w.metadata)
	for _, d := range w.drafts {
		number(&d.scope)
	}
}

const metadataWidth = 3

// writeCopied writes the blocks of the source that s keeps.
func (s *mdScope) writeCopied(out *bitstream.Writer) {
	if s.copied == nil || s.copied.copyable == 0 {
		return
	}
	for _, segment := range s.copied.segments {
		if segment.end != 0 {
			out.EnterCopy(s.copied.data, segment.block, segment.end)
			out.Exit()
		}
	}
}

// writeEntries writes what s has numbered into the open block.
func (w *nodeWriter) writeEntries(out *bitstream.Writer, s *mdScope) {
	if list := s.strings.list; len(list) > 0 {
		lengths := bitstream.NewWriter(nil, 0)
		for _, text := range list {
			lengths.VBR(uint64(len(text)), 6)
		}
		blob := slices.Concat(slices.Collect(lengths.Parts())...)
		for _, text := range list {
			blob = append(blob, text...)
		}
		abbrev := out.Define(bitstream.Abbrev{literal(mdStrings), vbr(6), vbr(6), {Kind: bitstream.Blob}})
		out.Short(abbrev, []uint64{uint64(len(list)), uint64(lengths.Len())}, string(blob))
	}
	for _, record := range s.constants {
		out.Record(mdValue, record[:]...)
	}
	w.operand = s.fieldID
	for _, list := range s.lists[distinctList:] {
		for _, v := range list {
			code := w.encode(v.Metadata().Node())
			out.Record(code, w.ops...)
		}
	}
}

func (w *writer) writeModuleMetadata(out *bitstream.Writer) {
	s := &w.metadata
	// The names go in the same block, as LLVM's reader for ThinLTO expects.
	if sp := s.copied; sp != nil && len(sp.segments) == 1 && sp.copyable > 0 {
		out.EnterCopy(sp.data, sp.segments[0].block, sp.segments[0].end)
	} else {
		s.writeCopied(out)
		out.Enter(blockMetadata, metadataWidth, nil)
		(&nodeWriter{writer: w}).writeEntries(out, s)
	}
	var ops []uint64
	for _, named := range w.named {
		out.Record(mdName, appendText(ops[:0], named.Name)...)
		ops = ops[:0]
		for _, md := range named.Nodes {
			ops = append(ops, s.id(md.Value))
		}
		out.Record(mdNamed, ops...)
	}
	for _, g := range w.attachedGlobals() {
		ops = append(ops[:0], w.valueID(g.Addr()))
		for _, a := range g.Attachments {
			ops = append(ops, w.kinds.id(w.m.MDKindName(a.Kind)), s.id(a.Node.Value))
		}
		out.Record(mdGlobal, ops...)
	}
	out.Exit()
}
