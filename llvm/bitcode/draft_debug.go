package bitcode

import (
	"slices"

	"github.com/sroa/sroa/llvm/ir"
)

// draftLoc gives the last instruction its location.
func (w *drafter) draftLoc(loc ir.Loc) {
	if loc.IsNil() {
		return
	}
	if loc == w.loc {
		w.out.end(funcLocationAgain)
	} else if l := loc.Location(); !l.Scope.IsNil() {
		w.loc = loc
		w.location(&w.out, &l, fromOne)
		w.out.end(funcLocation)
	}
}

func (w *drafter) location(out *tokens, l *ir.Location, scopeForm mdForm) {
	out.number(uint64(l.Line))
	out.number(uint64(l.Column))
	w.node(out, l.Scope, scopeForm)
	w.node(out, l.InlinedAt, fromOne)
	out.number(bit(l.Implicit))
	if l.AtomGroup != 0 || l.AtomRank != 0 {
		out.number(l.AtomGroup)
		out.number(uint64(l.AtomRank))
	}
}

// wrap returns the place of the function's metadata record that stands for a value.
func (w *drafter) wrap(v ir.Value) uint64 {
	if v.IsLocal() && w.wrappedAt.Has(v.ID()) {
		return uint64(w.wrappedAt.Get(v.ID()))
	}
	if v.IsLocal() {
		w.wrappedAt.Set(v.ID(), w.numWrapped)
	}
	w.wrapped.add(tagRef, w.typeRef(v.Type()))
	w.absolute(&w.wrapped, v)
	return w.endWrapped(mdValue)
}

func (w *drafter) endWrapped(code uint64) uint64 {
	w.wrapped.end(code)
	w.numWrapped++
	return uint64(w.numWrapped - 1)
}

// metadataValue adds a node, or any other value as metadata.
func (w *drafter) metadataValue(v ir.Value, form mdForm) {
	if md := v.Metadata(); !md.IsNil() {
		w.node(&w.out, md, form)
	} else {
		w.out.add(tagWrapped, w.wrap(v)<<formBits|uint64(form))
	}
}

// debugLocations adds the places that a debug record describes.
func (w *drafter) debugLocations(i ir.Instr, form mdForm) {
	first := i.FirstDebugLocation()
	if !i.Has(ir.ArgList) {
		w.metadataValue(i.Operand(first), form)
		return
	}
	places := make([]uint64, 0, 8)
	for n := first; n < i.NumOperands(); n++ {
		places = append(places, w.wrap(i.Operand(n)))
	}
	for _, place := range places {
		w.wrapped.add(tagWrapped, place<<formBits|uint64(fromZero))
	}
	w.out.add(tagWrapped, w.endWrapped(mdArgList)<<formBits|uint64(form))
}

func debugFormOf(op ir.Op) *debugForm { return &debugForms[op-ir.OpDbgValue] }

// draftDebugRecord adds a record, after the instruction that it stands before.
func (w *drafter) draftDebugRecord(i ir.Instr) {
	out, op := &w.out, i.Op()
	if md := i.Loc().Metadata(); !md.IsNil() {
		w.node(out, md, fromZero)
	} else {
		l := i.Loc().Location()
		w.locations.number(0) // not distinct
		w.location(&w.locations, &l, fromZero)
		w.locations.end(mdLocation)
		out.add(tagLocation, w.d.numLocations<<formBits|uint64(fromZero))
		w.d.numLocations++
	}
	w.node(out, i.DebugVariable(), fromZero)
	if op != ir.OpDbgLabel {
		w.node(out, i.DebugExpression(), fromZero)
		if op == ir.OpDbgValue && !i.Has(ir.ArgList) {
			if v := i.Operand(i.FirstDebugLocation()); v.IsConstant() || v.IsLocal() && w.local(v) < w.next {
				w.value(v)
				out.end(funcDebugSimpleValue)
				return
			}
		}
		w.debugLocations(i, fromZero)
	}
	if op == ir.OpDbgAssign {
		id, address, expr := i.DebugAssignment()
		w.node(out, id, fromZero)
		w.node(out, expr, fromZero)
		w.metadataValue(address, fromZero)
	}
	out.end(debugFormOf(op).code)
}

// draftDebugCall is draftInstr for a debug record that is spelled as a call.
func (w *drafter) draftDebugCall(i ir.Instr) uint64 {
	n := i.Op() - ir.OpDbgValue
	form := debugFormOf(i.Op())
	if w.intrinsics[n] == nil {
		if form.intrinsic == "" {
			refuse("%v has no form as a call", i.Op())
		}
		params := slices.Repeat([]*ir.Type{w.m.Primitive(ir.MetadataType)}, form.arguments)
		w.intrinsics[n] = w.m.Declare(form.intrinsic, w.m.Signature(w.void, params...))
	}
	callee := w.intrinsics[n]
	w.out.number(0) // no attributes
	w.out.number(callExplicitType)
	w.typ(callee.ValueType)
	w.typedValue(callee.Addr())
	others := form.arguments
	if form.op != ir.OpDbgLabel {
		w.debugLocations(i, backFromValue)
		others--
	}
	for n := range others {
		w.metadataValue(i.Operand(n), backFromValue)
	}
	return funcCall
}
