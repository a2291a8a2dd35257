package bitcode

import (
	"encoding/binary"
	"slices"

	"github.com/sroa/sroa/llvm/ir"
)

// A refTable lists what the functions of one worker need numbers for, in order of first use.
// Every worker follows the schedule, so taking each function's new entries in that order numbers
// everything by its first use, however the work was shared.
type refTable struct {
	refs    []ref
	numbers []uint32 // once resolved
}

// A ref is one of a type, a value, the attributes of a call, or a name in a list.
type ref struct {
	typ    *ir.Type
	value  ir.Value
	attrs  *[]*ir.AttrSet // of the function, the result and the arguments
	listed *listedRef
}

type listedRef struct {
	names *numbering[string]
	name  string
}

func (t *refTable) add(r ref) uint32 {
	t.refs = append(t.refs, r)
	return uint32(len(t.refs) - 1)
}

// resolve numbers what d is the first of its worker to use.
func (w *writer) resolve(d *draft) {
	t := d.refs
	for _, r := range t.refs[len(t.numbers):d.numRefs] {
		var n uint64
		switch {
		case r.typ != nil:
			n = w.typeID(r.typ)
		case r.listed != nil:
			n = r.listed.names.id(r.listed.name)
		case r.attrs != nil:
			sets := *r.attrs
			n = w.attrListID(sets[0], sets[1], sets[2:])
		default:
			n = w.valueID(r.value)
		}
		t.numbers = append(t.numbers, uint32(n))
	}
	if d.anchors != nil {
		w.draftOf[d.f] = d
	}
}

func (w *drafter) typeRef(t *ir.Type) uint64 {
	if !w.typeRefs.Has(t.ID()) {
		w.typeRefs.Set(t.ID(), w.table.add(ref{typ: t}))
	}
	return uint64(w.typeRefs.Get(t.ID()))
}

func (w *drafter) valueRef(v ir.Value) uint64 {
	if v.IsNil() {
		refuse("an operand in @%s is missing", w.d.f.Name())
	}
	// A small cache spares most look-ups in the map.
	recent := &w.recentValues[uint32(v.ID())*0x9e3779b1>>(32-recentBits)]
	if recent.id != v.ID() {
		n, ok := w.valueRefs[v.ID()]
		if !ok {
			n = w.table.add(ref{value: v})
			w.valueRefs[v.ID()] = n
		}
		recent.id, recent.ref = v.ID(), n
	}
	if w.w.hasAnchors {
		w.findAddresses(v)
	}
	return uint64(recent.ref)
}

// findAddresses notes the other functions whose blocks a constant names. LLVM's linker has to know.
// It reports whether the constant holds any blockaddress.
func (w *drafter) findAddresses(v ir.Value) (found bool) {
	kind := v.Kind()
	if kind != ir.KindBlockAddress && kind != ir.KindAggregate && kind != ir.KindExpr {
		return false
	}
	if last, ok := w.addressed[v.ID()]; ok && (last == nil || last == w.d) {
		return last != nil
	}
	found = kind == ir.KindBlockAddress
	for _, operand := range v.Constant().Operands {
		if kind != ir.KindBlockAddress {
			found = w.findAddresses(operand) || found
		} else if f := operand.Global().Func(); f != w.d.f {
			w.d.takes = append(w.d.takes, f)
		}
	}
	if w.addressed[v.ID()] = nil; found {
		w.addressed[v.ID()] = w.d
	}
	return found
}

func (w *drafter) nameRef(names *numbering[string], name string) uint32 {
	n, ok := w.nameRefs[listedRef{names, name}]
	if !ok {
		n = w.table.add(ref{listed: &listedRef{names, name}})
		w.nameRefs[listedRef{names, name}] = n
	}
	return n
}

func (w *drafter) kindRef(kind ir.MDKind) uint64 {
	if !w.kindRefs.Has(kind) {
		w.kindRefs.Set(kind, w.nameRef(&w.w.kinds, w.m.MDKindName(kind)))
	}
	return uint64(w.kindRefs.Get(kind))
}

func (w *drafter) attrRef(call ir.Instr) uint64 {
	w.attrs, w.key = append(w.attrs[:0], call.Attrs(), call.RetAttrs()), w.key[:0]
	for n := range call.NumArgs() {
		w.attrs = append(w.attrs, call.ArgAttrs(n))
	}
	for _, set := range w.attrs {
		w.key = binary.LittleEndian.AppendUint32(w.key, set.ID())
	}
	n, ok := w.attrRefs[string(w.key)]
	if !ok {
		n = w.table.add(ref{attrs: new(slices.Clone(w.attrs))})
		w.attrRefs[string(w.key)] = n
	}
	return uint64(n)
}

// node adds a reference to a metadata node.
func (w *drafter) node(out *tokens, md ir.Metadata, form mdForm) {
	if md.IsNil() {
		if form != fromOne {
			refuse("metadata that @%s needs is null", w.d.f.Name())
		}
		out.number(0)
		return
	}
	at := &w.rootAt[int(md.ID())%len(w.rootAt)]
	if int(*at) >= len(w.roots) || w.roots[*at] != md.ID() {
		*at, w.roots = uint32(len(w.roots)), append(w.roots, md.ID())
	}
	out.add(tagRoot, uint64(*at)<<formBits|uint64(form))
}
