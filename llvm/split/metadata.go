package split

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/ir"
)

// inherit gives an access the metadata that holds for it as size bytes, at an offset, of origin.
func (e *emitter) inherit(access, origin ir.Instr, offset, size uint64) {
	if !origin.HasAttachments() {
		return
	}
	for kind, md := range origin.Attachments() {
		switch kind {
		case ir.MDTBAA:
			if len(md.Node().Fields) <= 3 || origin.Op() != ir.OpCall && analysis.AccessType(origin).StoreSize() == size {
				access.SetAttachment(kind, md) // a longer tag may state the size of the access
			}
		case ir.MDTBAAStruct:
			e.inheritFields(access, md, offset, size)
		case ir.MDAliasScope, ir.MDNoAlias, ir.MDAccessGroup, ir.MDParallelLoopAccess:
			access.SetAttachment(kind, md)
		case ir.MDNonTemporal:
			if access.Op() == origin.Op() {
				access.SetAttachment(kind, md)
			}
		}
	}
}

// inheritFields takes from a !tbaa.struct the tag of the one field that a load or store covers,
// or for a shorter copy the fields that it still moves, at their new offsets.
func (e *emitter) inheritFields(access ir.Instr, fields ir.Metadata, offset, size uint64) {
	var kept []ir.Value
	for list := fields.Node().Fields; len(list) >= 3; list = list[3:] {
		at, okAt := list[0].Value.Uint()
		length, okLength := list[1].Value.Uint()
		if !okAt || !okLength {
			return
		}
		begin, end := max(at, offset), min(at+length, offset+size)
		switch {
		case begin >= end:
		case access.Op() == ir.OpCall:
			t := list[0].Value.Type()
			kept = append(kept, e.m.ConstInt(t, int64(begin-offset)), e.m.ConstInt(t, int64(end-begin)), list[2].Value)
		case at == offset && length == size:
			access.SetAttachment(ir.MDTBAA, list[2].Value.Metadata())
		}
	}
	if len(kept) > 0 {
		access.SetAttachment(ir.MDTBAAStruct, e.m.Tuple(kept...))
	}
}

// forgetAliasing removes what an access claims about the memory that it cannot touch.
func forgetAliasing(access ir.Instr) {
	if access.HasAttachments() {
		for _, kind := range [...]ir.MDKind{ir.MDTBAA, ir.MDTBAAStruct, ir.MDAliasScope, ir.MDNoAlias, ir.MDInvariantGroup,
			ir.MDInvariantLoad, ir.MDAccessGroup, ir.MDParallelLoopAccess} {
			access.SetAttachment(kind, ir.Metadata{})
		}
	}
}

// dropInvariantGroup is for an access whose new address bypasses the barriers that it relied on.
func dropInvariantGroup(access ir.Instr) {
	if !access.Attachment(ir.MDInvariantGroup).IsNil() {
		access.SetAttachment(ir.MDInvariantGroup, ir.Metadata{})
	}
}
