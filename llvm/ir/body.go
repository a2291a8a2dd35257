package ir

import "slices"

// A body holds the arguments, blocks and instructions of one function.
type body struct {
	m *Module
	f *Func
	arena
	firstBlock, lastBlock ID
	anchors               []ID

	taken      map[string]bool // the names in use, once SetName has needed them
	nextSuffix uint64          // above every ".N" that ends a name, once DeriveName has needed it
}

// An arena is the storage of a body: pointer-free pools, each with index 0 unused. Nothing is
// freed singly, and a [Loader] reuses the whole for the next function.
type arena struct {
	nodes     []node
	uses      []use
	words     []uint32 // attachments, call details and index lists
	names     []byte   // each with its length before it
	locations []location
}

// A node is an argument, a block, an instruction or a placeholder.
type node struct {
	kind     Kind
	op       Op
	align    uint8 // 1 + its logarithm, or 0
	variant  uint8 // a Predicate or an AtomicOp
	ordering uint8 // on success, and above it on failure
	room     uint8 // logarithm of the operands that fit where they are, or 0 if no more do
	flags    Flags
	typ      uint32
	elem     uint32 // the type allocated, indexed or called

	operands, numOperands uint32 // in uses
	firstUse              uint32
	prev, next            ID
	parent                ID // the block of an instruction

	name        uint32 // in names
	loc         uint32 // see Loc
	attachments uint32 // in words
	extra       uint32 // in words for a call or an index list, in names for a sync scope
}

// A block has no operands, and keeps the ends of its instruction list in their place.
func (n *node) firstInstr() *ID { return (*ID)(&n.operands) }
func (n *node) lastInstr() *ID  { return (*ID)(&n.extra) }

// A use is an operand, and a link in the list of uses of its value if that is local.
type use struct {
	value, user ID
	prev, next  uint32
}

func (a *arena) reset() {
	a.nodes = append(a.nodes[:0], node{})
	a.uses = append(a.uses[:0], use{})
	a.words = append(a.words[:0], 0)
	a.names = append(a.names[:0], 0)
	a.locations = append(a.locations[:0], location{})
}

func (a *arena) clone() arena {
	return arena{slices.Clone(a.nodes), slices.Clone(a.uses), slices.Clone(a.words), slices.Clone(a.names), slices.Clone(a.locations)}
}

// startBody gives f its arguments and no blocks, in the storage of b.
func (f *Func) startBody(b *body) {
	*b = body{m: f.m, f: f, arena: b.arena}
	b.reset()
	for _, param := range f.ValueType.Params() {
		b.newNode(KindArg, param)
	}
	f.body = b
}

func (b *body) newNode(kind Kind, t *Type) Value {
	b.nodes = append(b.nodes, node{})
	n := &b.nodes[len(b.nodes)-1]
	n.kind, n.typ = kind, t.id
	return Value{b, ID(len(b.nodes) - 1)}
}

func (b *body) value(id ID) Value {
	if id == 0 {
		return Value{}
	}
	if id.IsLocal() {
		return Value{b, id}
	}
	return Value{&b.m.scope, id}
}

// link makes use u a use of id.
func (b *body) link(u uint32, id ID) {
	r := &b.uses[u]
	r.value = id
	if id.IsLocal() {
		n := &b.nodes[id]
		r.prev, r.next = 0, n.firstUse
		b.uses[n.firstUse].prev = u // harmless for use 0
		n.firstUse = u
	}
}

// setUse fills in a new use. It takes the pools themselves, which a loop can keep in registers.
func setUse(nodes []node, uses []use, u uint32, user, value ID) {
	var next uint32
	if value.IsLocal() {
		first := &nodes[value].firstUse
		next, *first = *first, u
		uses[next].prev = u // harmless for use 0
	}
	r := &uses[u]
	r.value, r.user, r.prev, r.next = value, user, 0, next
}

func (b *body) unlink(u uint32) {
	r := &b.uses[u]
	if !r.value.IsLocal() {
		return
	}
	if r.prev == 0 {
		b.nodes[r.value].firstUse = r.next
	} else {
		b.uses[r.prev].next = r.next
	}
	b.uses[r.next].prev = r.prev
}

// defined returns the body of f, which it starts if f was a declaration.
func (f *Func) defined() *body {
	if f.body == nil {
		f.startBody(new(body))
	}
	return f.body
}

// Reserve makes room for about n more values in f, which a reader can estimate from its input.
// Room that stays unused costs next to nothing, and growing by steps would copy the body many times.
func (f *Func) Reserve(n int) {
	b := f.defined()
	b.nodes, b.uses = reserve(b.nodes, n), reserve(b.uses, 2*n)
	b.words, b.names = reserve(b.words, n), reserve(b.names, 8*n)
}

// reserve is slices.Grow, but leaves the new room untouched, so it takes no page faults.
func reserve[T any](s []T, n int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	return append(make([]T, 0, max(len(s)+n, 3*cap(s))), s...)
}

// NumIDs returns a bound on the IDs of the local values of f so far.
func (f *Func) NumIDs() int { return len(f.defined().nodes) }

// Value returns the value that has an ID, in f or in its module.
func (f *Func) Value(id ID) Value { return f.body.value(id) }

// Instr returns the instruction that has an ID, even one that is erased.
func (f *Func) Instr(id ID) Instr { return Instr{Value{f.body, id}} }

// Arg returns argument i of f.
func (f *Func) Arg(i int) Value { return Value{f.defined(), ID(i + 1)} }

// NumArgs returns the number of parameters of f.
func (f *Func) NumArgs() int { return len(f.ValueType.Params()) }

// NewPlaceholder returns a value that stands for one not yet made, as for a use that comes before
// its definition. [Value.ReplaceAllUses] resolves it.
func (f *Func) NewPlaceholder(t *Type) Value { return f.defined().newNode(KindPlaceholder, t) }

// NewInstr returns an instruction of result type t that is in no block yet. [Op] lists the operands
// of each opcode. A [Builder] is the easier way to make instructions.
func (f *Func) NewInstr(op Op, t *Type, operands ...Value) Instr {
	b := f.body
	v := b.newNode(KindInstr, t)
	n := v.node()
	n.op, n.operands, n.numOperands = op, uint32(len(b.uses)), uint32(len(operands))
	b.uses = slices.Grow(b.uses, len(operands))[:len(b.uses)+len(operands)]
	for k, operand := range operands {
		setUse(b.nodes, b.uses, n.operands+uint32(k), v.id, operand.id)
	}
	return Instr{v}
}

// ClearBlocks erases every block and instruction from f. The handles of erased instructions keep
// their details, though not their operands, for [Func.Clone].
func (f *Func) ClearBlocks() {
	b := f.defined()
	for id := range b.nodes {
		n := &b.nodes[id]
		n.firstUse = 0
		if n.kind != KindArg {
			n.kind, n.numOperands, n.room, n.parent, n.prev, n.next = KindNone, 0, 0, 0, 0, 0
		}
	}
	b.firstBlock, b.lastBlock = 0, 0
}
