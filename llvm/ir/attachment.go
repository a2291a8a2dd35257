package ir

import "iter"

// An MDKind is the name of a metadata attachment, such as !tbaa. See [Module.MDKind].
type MDKind uint32

// The kinds that every module has. The location, !dbg, is a [Loc] on an instruction and an
// attachment only on a global.
const (
	MDDbg MDKind = iota + 1
	MDTBAA
	MDProf
	MDRange
	MDTBAAStruct
	MDInvariantLoad
	MDAliasScope
	MDNoAlias
	MDNonTemporal
	MDParallelLoopAccess
	MDNonNull
	MDDereferenceable
	MDDereferenceableOrNull
	MDUnpredictable
	MDInvariantGroup
	MDAlign
	MDLoop
	MDAccessGroup
	MDNoUndef
	MDAssignID
)

var commonKinds = [...]string{
	"dbg", "tbaa", "prof", "range", "tbaa.struct", "invariant.load", "alias.scope", "noalias", "nontemporal",
	"llvm.mem.parallel_loop_access", "nonnull", "dereferenceable", "dereferenceable_or_null", "unpredictable",
	"invariant.group", "align", "llvm.loop", "llvm.access.group", "noundef", "DIAssignID",
}

// MDKind returns the kind of attachment that has a name, given without "!". The number of a kind
// that has no constant here may differ from one run to the next.
func (m *Module) MDKind(name string) MDKind {
	return MDKind(m.kinds.intern(key(name), func(_ uint32, record *string) { *record = name }))
}

// MDKindName returns the name of a kind of attachment.
func (m *Module) MDKindName(kind MDKind) string { return *m.kinds.at(uint32(kind)) }

// An Attachment is a metadata node on an instruction or a global.
type Attachment struct {
	Kind MDKind
	Node Metadata
}

// HasAttachments reports whether i has metadata other than its location.
func (i Instr) HasAttachments() bool { return i.node().attachments != 0 }

// Attachments iterates over the metadata of i other than its location, in the order it was added.
func (i Instr) Attachments() iter.Seq2[MDKind, Metadata] {
	return func(yield func(MDKind, Metadata) bool) {
		list := i.b.wordsAt(i.node().attachments)
		for n := 0; n < len(list); n += 2 {
			if !yield(MDKind(list[n]), Metadata{Value{&i.b.m.scope, ID(list[n+1])}}) {
				return
			}
		}
	}
}

// Attachment returns the metadata of a kind on i, or the zero Metadata.
func (i Instr) Attachment(kind MDKind) Metadata {
	for k, md := range i.Attachments() {
		if k == kind {
			return md
		}
	}
	return Metadata{}
}

// SetAttachment puts metadata on i in place of any of that kind. The zero Metadata removes it.
func (i Instr) SetAttachment(kind MDKind, md Metadata) {
	if n := i.node(); n.attachments == 0 && md.id != 0 {
		n.attachments = uint32(len(i.b.words))
		i.b.words = append(i.b.words, 2, uint32(kind), uint32(md.id))
		return
	}
	list := make([]uint32, 0, 16)
	for k, other := range i.Attachments() {
		if k != kind {
			list = append(list, uint32(k), uint32(other.id))
		}
	}
	if md.id != 0 {
		list = append(list, uint32(kind), uint32(md.id))
	}
	i.node().attachments = i.b.addWords(list)
}

// SetAttachments replaces all the metadata of i other than its location.
func (i Instr) SetAttachments(attachments []Attachment) {
	b, n := i.b, i.node()
	if n.attachments = 0; len(attachments) > 0 {
		n.attachments, b.words = uint32(len(b.words)), append(b.words, uint32(2*len(attachments)))
	}
	for _, a := range attachments {
		b.words = append(b.words, uint32(a.Kind), uint32(a.Node.id))
	}
}
