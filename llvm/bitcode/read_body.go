package bitcode

import (
	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/ir"
)

// maxReserved bounds the instructions for which room is made on a guess.
const maxReserved = 1 << 20

// A bodyReader reads function blocks on one goroutine.
type bodyReader struct {
	*source
	cursor
	inner     cursor // for nested blocks and metadata
	constants constantReader
	rules     ir.Verifier
	void      *ir.Type
	debugs    [len(debugForms)]ir.Value // the intrinsics that stand for debug records

	f       *ir.Func
	body    *body
	space   *mdSpace
	locals  []ir.Value          // arguments, constants and results, numbered after the module's values
	forward map[uint32]ir.Value // placeholders, by number
	blocks  []ir.Block
	current int // the block being filled
	instrs  []ir.ID
	loc     ir.Loc

	operands    []ir.Value
	bundled     []ir.Value
	call        ir.CallInfo
	indices     []uint32
	attachments []ir.Attachment
	entries     []mdEntry
}

// NewBodyReader implements [ir.Source].
func (s *source) NewBodyReader() func(f *ir.Func) error {
	r := &bodyReader{source: s, constants: constantReader{source: s}, void: s.m.Void(), forward: map[uint32]ir.Value{}}
	for i, form := range debugForms {
		if g := s.m.Lookup(form.intrinsic); g != nil && len(g.ValueType.Params()) == form.arguments {
			r.debugs[i] = g.Addr()
		}
	}
	return r.read
}

func (r *bodyReader) read(f *ir.Func) (err error) {
	defer r.catch(&err, r.where)
	r.f, r.body, r.space = f, r.bodies[f.SourceIndex], r.metadata
	r.locals, r.blocks, r.instrs, r.current, r.loc = r.locals[:0], r.blocks[:0], r.instrs[:0], 0, ir.Loc{}
	r.bundled, r.call.Bundles, r.constants.pending = r.bundled[:0], r.call.Bundles[:0], r.constants.pending[:0]
	if len(r.forward) > 0 {
		clear(r.forward)
	}
	for i := range f.NumArgs() {
		r.locals = append(r.locals, f.Arg(i))
	}
	r.open(&r.cursor, r.body.block)
	for entry := r.readPreamble(); entry != bitstream.End; entry = r.advance() {
		switch {
		case entry == bitstream.Record:
			r.readRecord()
		case r.Sub.ID == blockNames:
			r.readNames(r.Sub)
		case r.Sub.ID == blockAttachments:
			r.readAttachments(r.Sub)
		case r.Sub.ID == blockConstants, r.Sub.ID == blockMetadata:
			corrupt("constants or metadata come too late")
		}
	}
	if r.current < len(r.blocks) {
		corrupt("block %d has no terminator", r.current)
	}
	if len(r.forward) > 0 {
		corrupt("a value is used but never defined")
	}
	r.body.read = true
	return nil
}

// readPreamble reads the blocks, constants and metadata, and returns the entry after them.
func (r *bodyReader) readPreamble() bitstream.Entry {
	if r.advance() != bitstream.Record || r.Code != funcBlocks || r.optional() == 0 {
		corrupt("the number of blocks is missing")
	}
	// An instruction takes 50 to 150 bits, by how much debug information it has.
	r.f.Reserve(int(min((r.body.block.End-r.Pos())/56, maxReserved)))
	// Each block needs a record.
	for range atMost(r.Ops[0], (r.body.block.End-r.Pos())/uint64(r.body.block.Width), "number of blocks") {
		block := r.f.NewDetachedBlock()
		r.f.AppendBlock(block)
		r.blocks = append(r.blocks, block)
	}
	for anchor, n := range r.body.anchors {
		r.f.SetAnchor(anchor, pick(r.blocks, n, "block"))
	}
	entry := r.advance()
	if entry == bitstream.SubBlock && r.Sub.ID == blockConstants {
		r.locals = r.constants.resolve(r.values, r.constants.read(r.Sub, r.locals))
		entry = r.advance()
	}
	// Metadata keeps its handles if the body is read again.
	var fresh *mdSpace
	for ; entry == bitstream.SubBlock && r.Sub.ID == blockMetadata; entry = r.advance() {
		if r.body.metadata != nil {
			continue
		}
		if fresh == nil {
			fresh = &mdSpace{source: r.source, outer: r.metadata, first: uint64(len(r.metadata.entries)), entries: r.entries[:0]}
		}
		fresh.scan(&r.inner, r.Sub, nil)
	}
	if fresh != nil {
		r.entries, fresh.entries = fresh.entries, append([]mdEntry(nil), fresh.entries...)
		fresh.reserve()
		r.body.metadata = fresh
	}
	if r.body.metadata != nil {
		r.space = r.body.metadata
	}
	return entry
}

func (r *bodyReader) readNames(b bitstream.Block) {
	c := &r.inner
	r.open(c, b)
	for c.Text = 1<<nameOfValue | 1<<nameOfBlock; c.nextRecord(); {
		var v ir.Value
		switch c.Code {
		case nameOfValue:
			v = pick(r.locals, c.first()-uint64(len(r.values)), "value")
		case nameOfBlock:
			v = pick(r.blocks, c.first(), "block").Value
		}
		if v.IsLocal() {
			v.SetUniqueName(c.restText())
		}
	}
}

func (r *bodyReader) readAttachments(b bitstream.Block) {
	c := &r.inner
	for r.open(c, b); c.nextRecord(); {
		switch {
		case c.Code != mdAttachment:
		case len(c.Ops)%2 == 1:
			i := r.f.Instr(pick(r.instrs, c.next(), "instruction"))
			r.attachments = r.space.appendAttachments(r.attachments[:0], c.rest())
			i.SetAttachments(r.attachments)
		case !r.body.read:
			r.f.Attachments = r.space.appendAttachments(r.f.Attachments, c.Ops)
		}
	}
}

// nextValue returns the number that the next result will have. Operands count back from it.
func (r *bodyReader) nextValue() uint32 { return uint32(len(r.values) + len(r.locals)) }

// known returns the value with a number, or the zero Value if it comes later.
func (r *bodyReader) known(id uint32) ir.Value {
	if int(id) < len(r.values) {
		return r.values[id]
	}
	if n := int(id) - len(r.values); n < len(r.locals) {
		return r.locals[n]
	}
	return ir.Value{}
}

// absolute returns the value with a number, which has type t.
func (r *bodyReader) absolute(id uint32, t *ir.Type) ir.Value {
	v := r.known(id)
	if v.IsNil() {
		if v = r.forward[id]; v.IsNil() {
			v = r.f.NewPlaceholder(t)
			r.forward[id] = v
		}
	}
	return typed(v, t)
}

// value reads an operand whose type is t.
func (r *bodyReader) value(t *ir.Type) ir.Value { return r.absolute(r.nextValue()-uint32(r.next()), t) }

// typedValue reads an operand, and its type if it is defined later.
func (r *bodyReader) typedValue() ir.Value {
	id := r.nextValue() - uint32(r.next())
	if v := r.known(id); !v.IsNil() {
		return v
	}
	return r.absolute(id, r.valueType(r.next()))
}

func (r *bodyReader) block() ir.Value { return pick(r.blocks, r.next(), "block").Value }

// add appends an instruction to the current block.
func (r *bodyReader) add(op ir.Op, t *ir.Type, operands ...ir.Value) ir.Instr {
	if r.current == len(r.blocks) {
		corrupt("an instruction comes after the last block")
	}
	i := r.f.NewInstr(op, t, operands...)
	r.blocks[r.current].Append(i)
	r.instrs = append(r.instrs, i.ID())
	if op.IsTerminator() {
		r.current++
	}
	if t != r.void {
		if len(r.forward) > 0 {
			if early, ok := r.forward[r.nextValue()]; ok {
				early.ReplaceAllUses(typed(i.Value, early.Type()))
				delete(r.forward, r.nextValue())
			}
		}
		r.locals = append(r.locals, i.Value)
	}
	return i
}

// last returns the instruction that a location or a debug record belongs to.
func (r *bodyReader) last() ir.Instr {
	if len(r.instrs) == 0 {
		corrupt("debug information comes before any instruction")
	}
	return r.f.Instr(r.instrs[len(r.instrs)-1])
}

func (r *bodyReader) readLocation() {
	l := ir.Location{Line: uint32(r.next()), Column: uint32(r.next()), Scope: r.space.handle(r.next() - 1), InlinedAt: r.space.optional(r.next())}
	l.Implicit, l.AtomGroup, l.AtomRank = r.optional() != 0, r.optional(), uint8(r.optional())
	r.loc = r.f.NewLoc(l)
	r.last().SetLoc(r.loc)
}

// metadataValue returns the metadata with a number, or the value that it wraps.
func (r *bodyReader) metadataValue(id uint64) ir.Value {
	sp, n := r.space.find(id)
	if e, _ := sp.look(&r.inner, n); e.kind() == entryValue {
		return r.absolute(uint32(e.high()), r.valueType(e.low()))
	}
	return sp.handles.At(n).Value
}

// addLocations appends to the operands the places that a debug record describes.
func (r *bodyReader) addLocations(id uint64) ir.Flags {
	sp, n := r.space.find(id)
	if _, code := sp.look(&r.inner, n); code != mdArgList {
		r.operands = append(r.operands, r.metadataValue(id))
		return 0
	}
	r.inner.advance()
	r.indices = appendUint32s(r.indices[:0], r.inner.Ops)
	for _, id := range r.indices {
		r.operands = append(r.operands, r.metadataValue(uint64(id)))
	}
	return ir.ArgList
}

// readDebugRecord reads a record, which follows the instruction that it stands before.
func (r *bodyReader) readDebugRecord(op ir.Op) {
	loc := r.space.handle(r.next()).Loc()
	r.operands = append(r.operands, r.space.handle(r.next()).Value)
	var flags ir.Flags
	if op != ir.OpDbgLabel {
		r.operands = append(r.operands, r.space.handle(r.next()).Value)
		if r.Code == funcDebugSimpleValue {
			r.operands = append(r.operands, r.typedValue())
		} else {
			locations := r.next()
			if op == ir.OpDbgAssign {
				id, expr := r.space.handle(r.next()), r.space.handle(r.next())
				r.operands = append(r.operands, id.Value, r.metadataValue(r.next()), expr.Value)
			}
			flags = r.addLocations(locations)
		}
	}
	i := r.f.NewInstr(op, r.void, r.operands...)
	i.SetFlags(flags)
	i.SetLoc(loc)
	i.InsertBefore(r.last())
}

// readDebugCall reads the arguments of a debug intrinsic: the locations, then the other operands.
func (r *bodyReader) readDebugCall(form *debugForm) {
	argument := func() uint64 { return uint64(r.nextValue() - uint32(r.next())) }
	first, flags := argument(), ir.Flags(0)
	for range form.arguments - 1 {
		r.operands = append(r.operands, r.metadataValue(argument()))
	}
	if form.op == ir.OpDbgLabel {
		r.operands = append(r.operands, r.space.handle(first).Value)
	} else {
		flags = r.addLocations(first)
	}
	r.add(form.op, r.void, r.operands...).SetFlags(flags)
}
