package bitcode

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/ir"
)

// typeID numbers t after the types that it is made of.
func (w *writer) typeID(t *ir.Type) uint64 {
	if id, ok := w.types.numbers[t]; ok {
		return uint64(id)
	}
	eachPart(t, func(part *ir.Type) { w.typeID(part) })
	return w.types.add(t)
}

// valueID numbers a constant, but not what it is made of.
func (w *writer) valueID(v ir.Value) uint64 {
	id, isNew := w.values.of(v)
	if isNew && !v.IsConstant() {
		refuse("a value that is not constant is used outside a function")
	}
	if isNew && v.Global() != nil {
		refuse("@%s is used but is not in the module", v.Name())
	}
	return id
}

func (w *writer) optionalValueID(v ir.Value) uint64 {
	if v.IsNil() {
		return 0
	}
	return 1 + w.valueID(v)
}

// attrListID returns the number of a list from 1, or 0 if it is empty.
func (w *writer) attrListID(function, result *ir.AttrSet, params []*ir.AttrSet) uint64 {
	key := make([]byte, 0, 32)
	add := func(place uint32, set *ir.AttrSet) {
		if set != nil {
			key = binary.AppendUvarint(key, 1+w.attrGroups.id(attrGroupEntry{place, set}))
		}
	}
	add(onFunction, function)
	add(onResult, result)
	for i, set := range params {
		add(uint32(i+1), set)
	}
	if len(key) == 0 {
		return 0
	}
	if id, ok := w.attrLists.numbers[string(key)]; ok {
		return 1 + uint64(id)
	}
	return 1 + w.attrLists.add(string(key))
}

func (w *writer) writeAttributes(out *bitstream.Writer) {
	if len(w.attrLists.list) == 0 {
		return
	}
	var ops []uint64
	out.Enter(blockAttrGroups, 3, nil)
	for n, g := range w.attrGroups.list {
		ops = append(ops[:0], uint64(n+1), uint64(g.place))
		for i := range g.set.All() {
			ops = w.appendAttr(ops, &g.set.All()[i])
		}
		out.Record(attrGroup, ops...)
	}
	out.Exit()
	out.Enter(blockAttrLists, 3, nil)
	for _, list := range w.attrLists.list {
		ops = ops[:0]
		for key := []byte(list); len(key) > 0; {
			group, size := binary.Uvarint(key)
			ops, key = append(ops, group), key[size:]
		}
		out.Record(attrListEntry, ops...)
	}
	out.Exit()
}

func (w *writer) writeTypes(out *bitstream.Writer) {
	out.Enter(blockTypes, 3, nil)
	nameAbbrev := out.Define(textAbbrev(typeName))
	out.Record(typeCount, uint64(len(w.types.list)))
	var ops []uint64
	record := func(code uint64, members []*ir.Type, first ...uint64) {
		ops = append(ops[:0], first...)
		for _, member := range members {
			ops = append(ops, w.typeID(member))
		}
		out.Record(code, ops...)
	}
	for _, t := range w.types.list {
		if t.Name() != "" {
			out.Short(nameAbbrev, nil, t.Name())
		}
		switch t.Kind() {
		case ir.IntType:
			record(typeInteger, nil, t.Width())
		case ir.PointerType:
			record(typePointer, nil, uint64(t.AddrSpace()))
		case ir.ArrayType:
			record(typeArray, nil, t.Len(), w.typeID(t.Elem()))
		case ir.VectorType:
			record(typeVector, nil, t.Len(), w.typeID(t.Elem()), bit(t.IsScalableVector()))
		case ir.FuncType:
			record(typeFunction, t.Params(), bit(t.IsVariadic()), w.typeID(t.Result()))
		case ir.StructType:
			code := uint64(typeStruct)
			if t.IsOpaque() {
				code = typeOpaque
			} else if t.IsIdentified() {
				code = typeNamedStruct
			}
			record(code, t.Fields(), bit(t.IsPacked()))
		case ir.TargetType:
			params := []uint64{uint64(len(t.Params()))}
			for _, param := range t.Params() {
				params = append(params, w.typeID(param))
			}
			for _, n := range t.IntParams() {
				params = append(params, uint64(n))
			}
			record(typeTarget, nil, params...)
		default:
			record(primitiveCodes[t.Kind()], nil)
		}
	}
	out.Exit()
}

// A globalWriter writes the records of globals, and before each those of what it is the first to name.
type globalWriter struct {
	*writer
	out           *bitstream.Writer
	ops           []uint64
	sections, gcs numbering[string]
	comdats       numbering[*ir.Comdat]
}

// writeDefinitions writes all that lies between the attributes and the function blocks.
func (w *writer) writeDefinitions(out *bitstream.Writer) {
	m := w.m
	dataLayout := m.Layout().String()
	if m.LayoutImplied {
		dataLayout = ""
	}
	for code, value := range [...]string{moduleTriple: m.Triple, moduleLayout: dataLayout, moduleAsm: m.Asm, moduleSource: m.SourceFilename} {
		if value != "" {
			out.Record(uint64(code), appendText(nil, value)...)
		}
	}
	size := 0
	for _, g := range m.Globals {
		size += len(g.Name())
	}
	w.strings.Grow(size + size/16 + 256)
	// A value gets its number by the place of its record.
	globals := globalWriter{writer: w, out: out}
	for n := 0; n < len(w.values.list); {
		if g := w.values.list[n].Global(); g != nil {
			globals.write(g)
			n++
		} else {
			n = w.writeConstants(out, n)
		}
	}
	metadata := bitstream.NewWriter(nil, moduleWidth)
	w.writeModuleMetadata(metadata)

	out.Enter(blockMetadataKinds, 3, nil)
	for n, name := range w.kinds.list {
		out.Record(mdKind, appendText([]uint64{uint64(n)}, name)...)
	}
	out.Exit()
	splice(out, metadata)
	writeNames(out, blockBundleTags, w.bundleTags.list)
	writeNames(out, blockSyncScopes, w.syncScopes.list)
	writeFunctionAbbrevs(out)
}

func writeNames(out *bitstream.Writer, block uint64, names []string) {
	out.Enter(block, 3, nil)
	for _, name := range names {
		out.Record(listedName, appendText(nil, name)...)
	}
	out.Exit()
}

// symbol adds to the string table.
func (w *globalWriter) symbol(name string) (offset, size uint64) {
	if name == "" {
		return 0, 0
	}
	w.strings.WriteString(name)
	return uint64(w.strings.Len() - len(name)), uint64(len(name))
}

func (w *globalWriter) listed(names *numbering[string], code uint64, name string) uint64 {
	if name == "" {
		return 0
	}
	id, isNew := names.of(name)
	if isNew {
		w.out.Record(code, appendText(nil, name)...)
	}
	return 1 + id
}

// comdat returns the number of the comdat of g, whose own name is at offset in the string table.
func (w *globalWriter) comdat(g *ir.Global, offset uint64) uint64 {
	c := g.Comdat
	if c == nil {
		return 0
	}
	id, isNew := w.comdats.of(c)
	if isNew {
		if c.Name != g.Name() {
			offset, _ = w.symbol(c.Name)
		}
		w.out.Record(moduleComdat, offset, uint64(len(c.Name)), keywordCode(selections, c.Selection))
	}
	return 1 + id
}

func (w *globalWriter) write(g *ir.Global) {
	offset, size := w.symbol(cmp.Or(w.renamed[g], g.Name()))
	partition, partitionSize := w.symbol(g.Partition)
	space, section := uint64(g.Addr().Type().AddrSpace()), w.listed(&w.sections, moduleSection, g.Section)
	linkage, visibility := keywordCode(linkages, g.Linkage), keywordCode(visibilities, g.Visibility)
	storage, threadLocal := keywordCode(dllStorages, g.DLLStorage), keywordCode(threadLocals, g.ThreadLocal)
	unnamed, local := keywordCode(unnamedAddrs, g.UnnamedAddr), bit(g.DSOLocal)

	var code uint64
	ops := append(w.ops[:0], offset, size, w.typeID(g.ValueType))
	switch g.Kind {
	case ir.Variable:
		const explicitType = 2
		var sanitizerBits uint64
		for _, word := range g.Sanitizers {
			sanitizerBits |= 1 << keywordCode(sanitizers, word)
		}
		code, ops = moduleVariable, append(ops, space<<2|explicitType|bit(g.Constant), w.inits[g], linkage,
			encodeAlign(g.Align), section, visibility, threadLocal, unnamed, bit(g.ExternallyInitialized), storage, w.comdat(g, offset),
			w.attrListID(g.Attrs, nil, nil), local, partition, partitionSize, sanitizerBits, keywordCode(codeModels, g.CodeModel))
	case ir.Function:
		f := g.Func()
		attrs, align := f.Attrs, f.Align
		// The text format lets an attribute group give the alignment.
		if a := attrs.Get("align"); a != nil {
			align, attrs = a.Int, w.m.AttrSet(slices.DeleteFunc(slices.Clone(attrs.All()), func(b ir.Attr) bool { return b.Name == a.Name && !b.Quoted })...)
		}
		code, ops = moduleFunction, append(ops, uint64(f.Conv), bit(f.IsDeclaration()), linkage, w.attrListID(attrs, f.RetAttrs, f.ParamAttrs),
			encodeAlign(align), section, visibility, w.listed(&w.gcs, moduleGC, f.GC), unnamed, w.optionalValueID(f.Prologue), storage,
			w.comdat(g, offset), w.optionalValueID(f.Prefix), w.optionalValueID(f.Personality), local, space, partition, partitionSize)
	case ir.Alias:
		code, ops = moduleAlias, append(ops, space, w.inits[g]-1, linkage, visibility, storage, threadLocal, unnamed, local, partition, partitionSize)
	case ir.IFunc:
		code, ops = moduleIFunc, append(ops, space, w.inits[g]-1, linkage, visibility, local, partition, partitionSize)
	}
	w.out.Record(code, ops...)
	w.ops = ops
}
