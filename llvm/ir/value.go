package ir

import "iter"

// An ID identifies a value without pointing to anything, for compact side tables. The ID of an
// argument, block or instruction is below [Func.NumIDs] and is never reused. The zero ID is none.
// [Func.Value] turns an ID back into a handle.
type ID uint32

// The top bits of an ID say what the rest is. The commonest constants are encoded whole, so that
// readers and passes make them without a table or a lock.
const (
	tagShift    = 29
	payloadMask = 1<<tagShift - 1

	tagLocal    ID = 0 << tagShift // a node of the function
	tagMetadata ID = 1 << tagShift // a record of Module.metadata
	tagConstant ID = 2 << tagShift // a record of Module.constants
	tagUndef    ID = 3 << tagShift // a type, as for the next two
	tagPoison   ID = 4 << tagShift
	tagZero     ID = 5 << tagShift
	tagInt      ID = 6 << tagShift // and 7: three bits of type, then a signed value

	immediateBits = 27
)

func (id ID) tag() ID         { return id &^ payloadMask }
func (id ID) payload() uint32 { return uint32(id & payloadMask) }

// Index returns a small number that tells apart the IDs of one class, such as those of metadata.
// It suits side tables, and may differ from one run to the next.
func (id ID) Index() uint32 { return id.payload() }

// IsLocal reports whether id is an argument, a block or an instruction, or is none.
func (id ID) IsLocal() bool { return id < tagMetadata }

// A Kind says what a value is.
type Kind uint8

// The kinds of value. Those from KindGlobal on are constants.
const (
	KindNone Kind = iota // the zero Value, or an erased instruction or block
	KindArg
	KindBlock
	KindInstr
	KindPlaceholder
	KindMetadata

	KindGlobal
	KindInt
	KindFloat
	KindUndef
	KindPoison
	KindZero      // null, none or zeroinitializer, by its type
	KindAggregate // a struct, array or vector of Operands
	KindBytes     // an array of i8, or a long one of wider numbers, packed in Data; see Element
	KindSplat     // a vector whose every lane is Operands[0]
	KindExpr
	KindBlockAddress
	KindDSOLocalEquivalent
	KindNoCFI
	KindPtrAuth
	KindInlineAsm
)

// A Value is anything that can be an operand. The zero Value is none.
type Value struct {
	b  *body // Module.scope for a value that is not local
	id ID
}

// ID returns the identity of v within its function or module.
func (v Value) ID() ID { return v.id }

// IsNil reports whether v is the zero Value.
func (v Value) IsNil() bool { return v.id == 0 }

// IsLocal reports whether v is an argument, a block or an instruction.
func (v Value) IsLocal() bool { return v.id-1 < tagMetadata-1 }

// IsConstant reports whether v is a constant, which includes globals and inline assembly.
func (v Value) IsConstant() bool { return v.id >= tagConstant }

// IsUndef reports whether v is undef, as opposed to poison.
func (v Value) IsUndef() bool { return v.id.tag() == tagUndef }

// IsPoison reports whether v is poison.
func (v Value) IsPoison() bool { return v.id.tag() == tagPoison }

func (v Value) node() *node { return &v.b.nodes[v.id] }

// Kind returns what v is.
func (v Value) Kind() Kind {
	switch v.id.tag() {
	case tagLocal:
		if v.id == 0 {
			return KindNone
		}
		return v.node().kind
	case tagMetadata:
		return KindMetadata
	case tagConstant:
		return v.b.m.constants.at(v.id.payload()).Kind
	case tagUndef:
		return KindUndef
	case tagPoison:
		return KindPoison
	case tagZero:
		return KindZero
	}
	return KindInt
}

// Type returns the type of v.
func (v Value) Type() *Type { return v.b.m.types.at(v.TypeID()) }

// TypeID returns v.Type().ID(), which is quicker than the type itself.
func (v Value) TypeID() uint32 {
	if v.id.IsLocal() {
		return v.node().typ
	}
	return v.globalTypeID()
}

// HasType reports whether a local value has type t. It is quicker than comparing with Type.
func (v Value) HasType(t *Type) bool { return v.node().typ == t.id }

func (v Value) globalTypeID() uint32 {
	switch {
	case v.id >= tagInt:
		return uint32(v.id>>immediateBits) & 7
	case v.id >= tagUndef:
		return v.id.payload()
	case v.id >= tagConstant:
		return v.b.m.constants.at(v.id.payload()).Type.id
	}
	return firstPrimitive + uint32(MetadataType)
}

// Op returns the opcode of v if it is an instruction, and otherwise [OpNone].
func (v Value) Op() Op {
	if v.IsLocal() {
		return v.node().op
	}
	return OpNone
}

// Instr returns v as an instruction, or the zero Instr.
func (v Value) Instr() Instr {
	if v.Op() == OpNone {
		return Instr{}
	}
	return Instr{v}
}

// AsBlock returns v as a block, or the zero Block.
func (v Value) AsBlock() Block {
	if v.IsLocal() && v.node().kind == KindBlock {
		return Block{v}
	}
	return Block{}
}

// Module returns the module that v belongs to.
func (v Value) Module() *Module { return v.b.m }

// Func returns the function that a local value belongs to, and otherwise nil.
func (v Value) Func() *Func { return v.b.f }

// ArgIndex returns the position of an argument.
func (v Value) ArgIndex() int { return int(v.id) - 1 }

// A Use is one operand of one instruction.
type Use struct {
	b     *body
	index uint32
}

// User returns the instruction that has the operand.
func (u Use) User() Instr { return Instr{Value{u.b, u.b.uses[u.index].user}} }

// Index returns the position of the operand in its instruction.
func (u Use) Index() int { return int(u.index - u.User().node().operands) }

// Set makes v the operand.
func (u Use) Set(v Value) {
	u.b.unlink(u.index)
	u.b.link(u.index, v.id)
}

// Uses iterates over the uses of a local value, those by debug records included. The loop may
// change or remove the use that it is at, but no other use of v. Constants have no use lists.
func (v Value) Uses() iter.Seq[Use] {
	return func(yield func(Use) bool) {
		if !v.IsLocal() {
			return
		}
		for u := v.node().firstUse; u != 0; {
			next := v.b.uses[u].next
			if !yield(Use{v.b, u}) {
				return
			}
			u = next
		}
	}
}

// HasUses reports whether a local value is an operand of anything.
func (v Value) HasUses() bool { return v.IsLocal() && v.node().firstUse != 0 }

// ReplaceAllUses makes every use of the local value v a use of another.
func (v Value) ReplaceAllUses(with Value) {
	if v == with {
		return
	}
	n := v.node()
	for u := n.firstUse; u != 0; {
		next := v.b.uses[u].next
		v.b.link(u, with.id)
		u = next
	}
	n.firstUse = 0
}
