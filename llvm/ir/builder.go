package ir

// A Builder adds instructions to a function at a position that moves past each one. It folds
// nothing, and leaves operands of the wrong type for [Verify] to find. An operand from another
// function or module is a bug in the caller, and it panics.
//
// Methods return the result as a Value where there is usually nothing more to set, and
// [Value.Instr] gives the instruction.
type Builder struct {
	block      Block
	before     Instr // or none, for the end of the block
	lastAlloca Instr // of EntryAlloca
	// Loc is the location given to new instructions.
	Loc Loc
}

// NewBuilder returns a builder at the end of a block.
func NewBuilder(block Block) *Builder { return &Builder{block: block} }

// AtEnd moves b to the end of a block.
func (b *Builder) AtEnd(block Block) { b.block, b.before = block, Instr{} }

// Before moves b to just before an instruction, and takes its location.
func (b *Builder) Before(i Instr) { b.block, b.before, b.Loc = i.Block(), i, i.Loc() }

// After moves b to just after an instruction, and takes its location.
func (b *Builder) After(i Instr) { b.block, b.before, b.Loc = i.Block(), i.Next(), i.Loc() }

// Block returns the block that b adds to.
func (b *Builder) Block() Block { return b.block }

func (b *Builder) module() *Module { return b.block.b.m }

// Insert places an instruction that is in no block.
func (b *Builder) Insert(i Instr) Instr {
	if b.before.id == 0 {
		b.block.Append(i)
	} else {
		i.InsertBefore(b.before)
	}
	return i
}

// Instr adds an instruction of any opcode, with result type t. [Op] lists the operands of each.
func (b *Builder) Instr(op Op, t *Type, operands ...Value) Instr {
	// Only IDs are stored, so the verifier could not tell such an operand from one of this function.
	for _, v := range operands {
		if home := b.block.b; v.b != home && v.b != &home.m.scope && v.b != nil {
			panic("ir: an operand belongs to another function or module")
		}
	}
	i := b.block.b.f.NewInstr(op, t, operands...)
	i.SetLoc(b.Loc)
	return b.Insert(i)
}

func (b *Builder) void(op Op, operands ...Value) Instr {
	return b.Instr(op, b.module().Void(), operands...)
}

// Alloca adds a stack slot for one value of type t.
func (b *Builder) Alloca(t *Type) Value {
	m := b.module()
	i := b.Instr(OpAlloca, m.Ptr(m.layout.AllocaSpace()), m.ConstI32(1))
	i.SetElemType(t)
	i.SetAlign(t.PreferredAlign())
	return i.Value
}

// EntryAlloca adds an alloca at the top of the function wherever b is, so that it takes no more
// stack each time a loop goes round. It is how a front end makes a local variable.
func (b *Builder) EntryAlloca(t *Type) Value {
	entry := b.block.Func().Entry()
	top := Builder{block: entry, before: entry.First()}
	if last := b.lastAlloca; last.b == entry.b && last.Block() == entry {
		top.before = last.Next()
	}
	b.lastAlloca = top.Alloca(t).Instr()
	return b.lastAlloca.Value
}

// Load adds a load with the alignment of its type.
func (b *Builder) Load(t *Type, ptr Value) Value {
	i := b.Instr(OpLoad, t, ptr)
	i.SetAlign(t.Align())
	return i.Value
}

// Store adds a store with the alignment of its type.
func (b *Builder) Store(v, ptr Value) Instr {
	i := b.void(OpStore, v, ptr)
	i.SetAlign(v.Type().Align())
	return i
}

// GEP adds a getelementptr with no flags.
func (b *Builder) GEP(elem *Type, ptr Value, indices ...Value) Value {
	t := ptr.Type()
	for _, index := range indices {
		if !t.IsVector() {
			t = index.Type().WithScalar(t)
		}
	}
	i := b.Instr(OpGEP, t, append(append(make([]Value, 0, 4), ptr), indices...)...)
	i.SetElemType(elem)
	return i.Value
}

// FieldAddr adds the address of field n of the struct of type t at ptr.
func (b *Builder) FieldAddr(t *Type, ptr Value, n int) Value {
	m := b.module()
	v := b.GEP(t, ptr, m.ConstI32(0), m.ConstI32(int32(n)))
	v.Instr().SetFlags(InBounds)
	return v
}

// ElementAddr adds the address of an element of the array of type t at ptr.
func (b *Builder) ElementAddr(t *Type, ptr, index Value) Value {
	v := b.GEP(t, ptr, b.module().Zero(index.Type()), index)
	v.Instr().SetFlags(InBounds)
	return v
}

// Binary adds an instruction from add to xor.
func (b *Builder) Binary(op Op, x, y Value) Value { return b.Instr(op, x.Type(), x, y).Value }

// Cast adds an instruction from trunc to addrspacecast.
func (b *Builder) Cast(op Op, v Value, to *Type) Value { return b.Instr(op, to, v).Value }

// Freeze adds a freeze.
func (b *Builder) Freeze(v Value) Value { return b.Instr(OpFreeze, v.Type(), v).Value }

// Compare adds an icmp or an fcmp, whichever has the predicate.
func (b *Builder) Compare(p Predicate, x, y Value) Value {
	op := OpICmp
	if p <= FloatTrue {
		op = OpFCmp
	}
	i := b.Instr(op, x.Type().WithScalar(b.module().Int(1)), x, y)
	i.SetPredicate(p)
	return i.Value
}

// Select adds a select.
func (b *Builder) Select(condition, then, otherwise Value) Value {
	return b.Instr(OpSelect, then.Type(), condition, then, otherwise).Value
}

// Phi adds a phi, to be filled by [Instr.AddIncoming].
func (b *Builder) Phi(t *Type) Instr { return b.Instr(OpPhi, t) }

// ExtractValue adds a read of a member of an aggregate.
func (b *Builder) ExtractValue(aggregate Value, path ...uint32) Value {
	t := aggregate.Type()
	for _, n := range path {
		t = t.Member(uint64(n))
	}
	i := b.Instr(OpExtractValue, t, aggregate)
	i.SetIndices(path...)
	return i.Value
}

// InsertValue adds a copy of an aggregate with one member replaced.
func (b *Builder) InsertValue(aggregate, v Value, path ...uint32) Value {
	i := b.Instr(OpInsertValue, aggregate.Type(), aggregate, v)
	i.SetIndices(path...)
	return i.Value
}

// ExtractElement adds a read of a lane.
func (b *Builder) ExtractElement(vector, index Value) Value {
	return b.Instr(OpExtractElement, vector.Type().Elem(), vector, index).Value
}

// InsertElement adds a copy of a vector with one lane replaced.
func (b *Builder) InsertElement(vector, v, index Value) Value {
	return b.Instr(OpInsertElement, vector.Type(), vector, v, index).Value
}

// ShuffleVector adds a shuffle of two fixed vectors. A negative lane is poison.
func (b *Builder) ShuffleVector(x, y Value, lanes ...int) Value {
	m := b.module()
	mask := make([]Value, len(lanes))
	for n, lane := range lanes {
		if mask[n] = m.Poison(m.Int(32)); lane >= 0 {
			mask[n] = m.ConstI32(int32(lane))
		}
	}
	n := uint64(len(lanes))
	return b.Instr(OpShuffleVector, m.Vector(n, x.Type().Elem()), x, y, m.ConstAggregate(m.Vector(n, m.Int(32)), mask...)).Value
}

// Br adds a jump.
func (b *Builder) Br(to Block) Instr { return b.void(OpBr, to.Value) }

// CondBr adds a conditional branch.
func (b *Builder) CondBr(condition Value, then, otherwise Block) Instr {
	return b.void(OpBr, condition, then.Value, otherwise.Value)
}

// Switch adds a switch, to be filled by [Instr.AddCase].
func (b *Builder) Switch(v Value, otherwise Block) Instr { return b.void(OpSwitch, v, otherwise.Value) }

// AddCase adds a target to a switch.
func (i Instr) AddCase(v Value, to Block) { i.AddIncoming(v, to) }

// Ret adds a return of v.
func (b *Builder) Ret(v Value) Instr { return b.void(OpRet, v) }

// RetVoid adds a return with no value.
func (b *Builder) RetVoid() Instr { return b.void(OpRet) }

// Unreachable adds an unreachable.
func (b *Builder) Unreachable() Instr { return b.void(OpUnreachable) }

// DbgValue adds a record that a variable has the value v from here on. b.Loc must be in its scope.
func (b *Builder) DbgValue(v Value, variable, expr Metadata) Instr {
	return b.void(OpDbgValue, variable.Value, expr.Value, v)
}

// DbgDeclare adds a record that a variable lives at an address. b.Loc must be in its scope.
func (b *Builder) DbgDeclare(address Value, variable, expr Metadata) Instr {
	return b.void(OpDbgDeclare, variable.Value, expr.Value, address)
}
