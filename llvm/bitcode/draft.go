package bitcode

import (
	"slices"

	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// A draft is a function block as tokens, some of which stand for numbers not yet known.
type draft struct {
	f         *ir.Func
	numBlocks uint64
	// metadata is the function's own records: numLocations DILocations, then the values that it wraps.
	metadata, body tokens
	numLocations   uint64
	text           []byte // the names of its values and blocks

	refs    *refTable
	numRefs int     // in that table, once this function was drafted
	roots   []ir.ID // the nodes that it names, some more than once
	scope   mdScope

	anchors []uint32   // the number from 1 of each block whose address is taken
	takes   []*ir.Func // the other functions that it has a blockaddress into
	users   []*ir.Func // the reverse
}

func (d *draft) anchor(n uint64) (block uint64, ok bool) {
	if d == nil || n >= uint64(len(d.anchors)) {
		return 0, false
	}
	return uint64(d.anchors[n]) - 1, d.anchors[n] != 0
}

// tokens are each a payload above a tag. A record is its numbers, then tagEnd.
//
// Varints would be smaller, but no processor predicts their lengths: they make drafting and
// linking a tenth slower.
type tokens []uint16

const (
	tagNumber   = iota // as it is
	tagRef             // an entry of the refTable
	tagBack            // such an entry that is a value, counted back from the next value
	tagPhiBack         // the same as a signed number
	tagLocal           // an argument or a result, by its place in the function
	tagRoot            // an entry of roots, above an mdForm
	tagLocation        // one of the function's DILocations, likewise
	tagWrapped         // one of its other records, likewise
	tagLow             // bits of the next payload, the lowest first
	tagText            // so many bytes of the draft's text, which end the record
	tagEnd             // a code, above a bit for whether the record defines a value
	tagEnter           // a block
	tagExit

	tagBits     = 4
	tagMask     = 1<<tagBits - 1
	payloadBits = 16 - tagBits
)

// An mdForm is the way that a record gives a number of metadata.
type mdForm uint64

const (
	fromZero mdForm = iota
	fromOne
	backFromValue // as an argument of a call

	formBits = 2
)

func (t *tokens) add(tag, payload uint64) {
	for ; payload >= 1<<payloadBits; payload >>= payloadBits {
		*t = append(*t, uint16(payload<<tagBits|tagLow))
	}
	*t = append(*t, uint16(payload<<tagBits|tag))
}

func (t *tokens) number(n uint64) { t.add(tagNumber, n) }

func (t *tokens) end(code uint64) { t.add(tagEnd, code<<1) }

// A drafter makes drafts on one goroutine.
type drafter struct {
	w         *writer
	m         *ir.Module
	void      *ir.Type
	loader    ir.Loader
	transform func(*ir.Func) error
	collector collector
	fetched   map[ir.ID]bool
	// addressed has the last draft that each constant was searched for, or nil if it holds no blockaddress.
	addressed  map[ir.ID]*draft
	tokenStore store[uint16]
	textStore  store[byte]

	// These find entries of table.
	table        *refTable
	typeRefs     scratch.Table[uint32, uint32]
	kindRefs     scratch.Table[ir.MDKind, uint32]
	valueRefs    map[ir.ID]uint32
	recentValues [1 << recentBits]struct {
		id  ir.ID
		ref uint32
	}
	attrRefs map[string]uint32
	nameRefs map[listedRef]uint32
	attrs    []*ir.AttrSet
	key      []byte

	intrinsics [len(debugForms)]*ir.Func

	*draftState
}

const recentBits = 9

// A draftState is what a drafter knows of the function that it is at.
type draftState struct {
	d                           *draft
	out, locations, wrapped     tokens
	attachments, names          tokens
	text                        []byte
	numbers                     []uint32 // by ID and from 1: among the values, or among the blocks
	next, numInstrs, numWrapped uint32
	loc                         ir.Loc
	roots                       []ir.ID
	rootAt                      [512]uint32 // a guess at the place in roots, by the low bits of an ID
	wrappedAt                   scratch.Table[ir.ID, uint32]
}

func newDrafter(w *writer, options ir.WriteOptions) *drafter {
	d := &drafter{
		w: w, m: w.m, void: w.m.Void(), collector: collector{nodeWriter: nodeWriter{writer: w}}, table: new(refTable), draftState: new(draftState),
		fetched: map[ir.ID]bool{}, addressed: map[ir.ID]*draft{},
		valueRefs: map[ir.ID]uint32{}, attrRefs: map[string]uint32{}, nameRefs: map[listedRef]uint32{},
	}
	if options.NewTransform != nil {
		d.transform = options.NewTransform()
	}
	return d
}

func (w *drafter) draft(d *draft) (err error) {
	defer w.loader.Release(d.f)
	if err := w.loader.Load(d.f); err != nil {
		return err
	}
	if w.transform != nil {
		if err := w.transform(d.f); err != nil {
			return err
		}
	}
	defer w.w.catch(&err)
	w.d, w.next, w.numInstrs, w.numWrapped, w.loc = d, 0, 0, 0, ir.Loc{}
	w.out, w.locations, w.wrapped, w.attachments, w.names, w.roots = w.out[:0], w.locations[:0], w.wrapped[:0], w.attachments[:0], w.names[:0], w.roots[:0]
	w.text = w.text[:0]
	w.wrappedAt.Clear()
	w.numberLocals()
	w.draftBody()
	w.addBlock(blockNames, w.names)
	w.addBlock(blockAttachments, w.attachments)

	w.locations = append(w.locations, w.wrapped...)
	d.metadata, d.body, d.text, d.roots = w.tokenStore.keep(w.locations), w.tokenStore.keep(w.out), w.textStore.keep(w.text), slices.Clone(w.roots)
	d.refs, d.numRefs = w.table, len(w.table.refs)
	if s := w.w.source; s != nil {
		d.scope.outer = &w.w.metadata
		if sp := s.spaceOf(d.f); sp.outer != nil {
			d.scope.copied = sp
		}
		for _, root := range d.roots {
			w.collector.collect(&d.scope, w.m.MetadataOf(root).Value)
		}
	} else {
		w.prefetch(d.roots)
	}
	return nil
}

// prefetch reads the nodes that roots lead to while there are several workers, since one goroutine
// numbers them afterwards. It leaves out compile units, which would lead every worker to everything.
func (w *drafter) prefetch(roots []ir.ID) {
	for stack := slices.Clone(roots); len(stack) > 0; {
		id := pop(&stack)
		if w.fetched[id] {
			continue
		}
		w.fetched[id] = true
		if node := w.m.MetadataOf(id).Node(); node.Kind != "DICompileUnit" {
			for i := range node.Fields {
				if md := node.Fields[i].Value.Metadata(); !md.IsNil() {
					stack = append(stack, md.ID())
				}
			}
		}
	}
}

func (w *drafter) addBlock(id uint64, content tokens) {
	if len(content) > 0 {
		w.out.add(tagEnter, id)
		w.out = append(w.out, content...)
		w.out.add(tagExit, 0)
	}
}

// A store holds the finished parts of drafts, in ever larger pieces.
type store[T any] []T

// keep returns a lasting copy of part.
func (s *store[T]) keep(part []T) []T {
	if len(part) > cap(*s)-len(*s) {
		*s = make([]T, 0, max(len(part), min(2*cap(*s)+1024, 128<<10)))
	}
	*s = append(*s, part...)
	return (*s)[len(*s)-len(part):]
}

// numberLocals numbers the blocks and the values, and drafts the records of their names.
func (w *drafter) numberLocals() {
	d, f := w.d, w.d.f
	w.numbers = scratch.Zeroed(w.numbers, f.NumIDs())
	var values, blocks uint32
	number := func(v ir.Value, count *uint32, tag, code uint64) {
		if v.HasName() {
			w.names.add(tag, uint64(*count))
			w.names.add(tagText, uint64(len(v.NameBytes())))
			w.text = append(w.text, v.NameBytes()...)
			w.names.end(code)
		}
		*count++
		w.numbers[v.ID()] = *count
	}
	for n := range f.NumArgs() {
		number(f.Arg(n), &values, tagLocal, nameOfValue)
	}
	w.next = values
	for block := range f.Blocks() {
		number(block.Value, &blocks, tagNumber, nameOfBlock)
		for i := range block.Instrs() {
			if !i.HasType(w.void) {
				number(i.Value, &values, tagLocal, nameOfValue)
			}
		}
	}
	d.numBlocks = uint64(blocks)
	for n := 0; !f.Anchor(n).IsNil(); n++ {
		d.anchors = append(d.anchors, w.numbers[f.Anchor(n).ID()])
	}
}

// local returns the number of a block or of a local value.
func (w *drafter) local(v ir.Value) uint32 {
	n := w.numbers[v.ID()]
	if n == 0 {
		refuse("an operand in @%s is not in that function", w.d.f.Name())
	}
	return n - 1
}
