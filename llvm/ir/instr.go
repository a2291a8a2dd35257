package ir

import (
	"iter"
	"math/bits"
)

// An Instr is an instruction or a debug record. [Op] lists the operands of each.
type Instr struct{ Value }

func (b *body) instr(id ID) Instr {
	if id == 0 {
		return Instr{}
	}
	return Instr{Value{b, id}}
}

// Block returns the block that i is in, or the zero Block.
func (i Instr) Block() Block { return i.b.block(i.node().parent) }

// Next returns the instruction after i in its block, or the zero Instr.
func (i Instr) Next() Instr { return i.b.instr(i.node().next) }

// Prev returns the instruction before i in its block, or the zero Instr.
func (i Instr) Prev() Instr { return i.b.instr(i.node().prev) }

// InsertBefore places i, which is in no block, before next.
func (i Instr) InsertBefore(next Instr) { next.Block().place(i, next.node().prev, next.id) }

// InsertAfter places i, which is in no block, after prev.
func (i Instr) InsertAfter(prev Instr) { prev.Block().place(i, prev.id, prev.node().next) }

// Detach takes i out of its block. It keeps its operands and uses, and can be placed again.
func (i Instr) Detach() {
	if n := i.node(); n.parent != 0 {
		parent := &i.b.nodes[n.parent]
		i.b.remove(i.id, parent.firstInstr(), parent.lastInstr())
		n.parent = 0
	}
}

// Erase removes i for good. Any uses that remain become poison.
func (i Instr) Erase() {
	i.Detach()
	i.Truncate(0)
	n := i.node()
	if n.firstUse != 0 {
		i.ReplaceAllUses(i.b.value(tagPoison | ID(n.typ)))
	}
	n.kind = KindNone
}

// IsErased reports whether i has been erased. It still has its opcode, type and name.
func (i Instr) IsErased() bool { return i.node().kind == KindNone }

// NumOperands returns the number of operands of i.
func (i Instr) NumOperands() int { return int(i.node().numOperands) }

func (i Instr) operands() []use {
	n := i.node()
	return i.b.uses[n.operands:][:n.numOperands]
}

// Operand returns operand n of i.
func (i Instr) Operand(n int) Value { return i.b.value(i.operands()[n].value) }

// Operands iterates over the operands of i.
func (i Instr) Operands() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for n := range i.NumOperands() {
			if !yield(n, i.Operand(n)) {
				return
			}
		}
	}
}

// SetOperand makes v operand n of i.
func (i Instr) SetOperand(n int, v Value) {
	_ = i.operands()[n]
	Use{i.b, i.node().operands + uint32(n)}.Set(v)
}

// AddOperand appends an operand to i.
func (i Instr) AddOperand(v Value) {
	b, n := i.b, i.node()
	if n.room == 0 || n.numOperands == 1<<n.room {
		old := n.operands
		n.room, n.operands = uint8(bits.Len32(n.numOperands|2)), uint32(len(b.uses))
		for range 1 << n.room {
			b.uses = append(b.uses, use{user: i.id})
		}
		for k := range n.numOperands {
			b.unlink(old + k)
			b.link(n.operands+k, b.uses[old+k].value)
		}
	}
	b.link(n.operands+n.numOperands, v.id)
	n.numOperands++
}

// Truncate drops all but the first n operands of i.
func (i Instr) Truncate(n int) {
	node := i.node()
	for k := uint32(n); k < node.numOperands; k++ {
		i.b.unlink(node.operands + k)
	}
	node.numOperands = min(node.numOperands, uint32(n))
}

// NumIncoming returns the number of edges that a phi has a value for.
func (i Instr) NumIncoming() int { return i.NumOperands() / 2 }

// Incoming returns value n of a phi, and the block that it comes from.
func (i Instr) Incoming(n int) (Value, Block) { return i.Operand(2 * n), Block{i.Operand(2*n + 1)} }

// AddIncoming gives a phi its value for the edge from a block.
func (i Instr) AddIncoming(v Value, from Block) {
	i.AddOperand(v)
	i.AddOperand(from.Value)
}

// Pointer returns the address that a load, store, getelementptr, cmpxchg or atomicrmw works on.
func (i Instr) Pointer() Value {
	if i.node().op == OpStore {
		return i.Operand(1)
	}
	return i.Operand(0)
}

// Flags returns the flags of i.
func (i Instr) Flags() Flags { return i.node().flags }

// Has reports whether i has any of the given flags.
func (i Instr) Has(flags Flags) bool { return i.node().flags&flags != 0 }

// SetFlags replaces the flags of i.
func (i Instr) SetFlags(flags Flags) { i.node().flags = flags }

// ElemType returns the type that an alloca allocates, that a getelementptr indexes or that a call calls.
func (i Instr) ElemType() *Type { return i.b.m.types.at(i.node().elem) }

// SetElemType sets what ElemType returns.
func (i Instr) SetElemType(t *Type) { i.node().elem = t.id }

// Align returns the alignment in bytes of an alloca or a memory access. Where none is stated it
// returns the one that LLVM would assume, and for other instructions 0.
func (i Instr) Align() uint64 {
	if a := i.node().align; a != 0 {
		return 1 << (a - 1)
	}
	return i.defaultAlign()
}

func (i Instr) defaultAlign() uint64 {
	switch i.Op() {
	case OpAlloca:
		return i.ElemType().PreferredAlign()
	case OpLoad:
		return i.Type().Align()
	case OpStore:
		return i.Operand(0).Type().Align()
	case OpCmpXchg, OpAtomicRMW:
		return i.Operand(1).Type().StoreSize()
	}
	return 0
}

// HasAlign reports whether i states an alignment.
func (i Instr) HasAlign() bool { return i.node().align != 0 }

// SetAlign states an alignment, a power of two, or none if it is 0.
func (i Instr) SetAlign(bytes uint64) { i.node().align = uint8(bits.Len64(bytes)) }

// Predicate returns the condition of an icmp or fcmp.
func (i Instr) Predicate() Predicate { return Predicate(i.node().variant) }

// SetPredicate sets the condition of an icmp or fcmp.
func (i Instr) SetPredicate(p Predicate) { i.node().variant = uint8(p) }

// AtomicOp returns the operation of an atomicrmw.
func (i Instr) AtomicOp() AtomicOp { return AtomicOp(i.node().variant) }

// SetAtomicOp sets the operation of an atomicrmw.
func (i Instr) SetAtomicOp(op AtomicOp) { i.node().variant = uint8(op) }

// Ordering returns the memory ordering of i, which for a cmpxchg is the one on success.
func (i Instr) Ordering() Ordering { return Ordering(i.node().ordering & 15) }

// FailureOrdering returns the ordering of a cmpxchg that fails.
func (i Instr) FailureOrdering() Ordering { return Ordering(i.node().ordering >> 4) }

// SyncScope returns the synchronisation scope of an atomic instruction: "" for the whole system.
func (i Instr) SyncScope() string {
	if i.Ordering() == NotAtomic {
		return ""
	}
	return string(i.b.nameAt(i.node().extra))
}

// SetAtomic makes i atomic. The ordering on failure is NotAtomic except for a cmpxchg.
func (i Instr) SetAtomic(success, failure Ordering, syncScope string) {
	n := i.node()
	n.ordering, n.extra = uint8(success|failure<<4), i.b.addName([]byte(syncScope))
}

// addWords stores a list behind its length. Lists never change, so instructions can share them.
func (b *body) addWords(list []uint32) uint32 {
	if len(list) == 0 {
		return 0
	}
	at := len(b.words)
	b.words = append(append(b.words, uint32(len(list))), list...)
	return uint32(at)
}

func (b *body) wordsAt(at uint32) []uint32 { return b.words[at+1:][:b.words[at]:b.words[at]] }

// Indices returns the path of an extractvalue or insertvalue. The caller must not change it.
func (i Instr) Indices() []uint32 { return i.b.wordsAt(i.node().extra) }

// SetIndices sets the path of an extractvalue or insertvalue.
func (i Instr) SetIndices(path ...uint32) { i.node().extra = i.b.addWords(path) }

// Clone returns an instruction like i, in no block and with no name, but with the given operands.
// It has the flags, attributes, metadata and location of i, which must belong to f.
func (f *Func) Clone(i Instr, operands ...Value) Instr {
	clone := f.NewInstr(i.node().op, i.Type(), operands...)
	from, to := i.node(), clone.node()
	to.align, to.variant, to.ordering, to.flags = from.align, from.variant, from.ordering, from.flags
	to.elem, to.loc, to.attachments, to.extra = from.elem, from.loc, from.attachments, from.extra
	return clone
}
