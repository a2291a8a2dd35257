package ir

import "iter"

// A Value is the result of an operation or the argument of a block.
type Value struct {
	b  *Body
	id uint32
}

type valueData struct {
	typ      *Type
	def      uint32
	firstUse uint32 // of a circular list
	replaced uint32 // the value that took this one's place
}

// NewValue returns a value with no definition, to stand for one that is yet to be made.
func (b *Body) NewValue(t *Type) Value {
	b.values = append(b.values, valueData{typ: t})
	return Value{b, uint32(len(b.values) - 1)}
}

// Value returns the value with the given ID.
func (b *Body) Value(id uint32) Value { return Value{b, id} }

func (v Value) data() *valueData { return &v.b.values[v.id] }

// Valid reports whether v is a value rather than none.
func (v Value) Valid() bool { return v.id != 0 }

// ID returns a small number that no other value of the body has.
func (v Value) ID() uint32 { return v.id }

// Type returns the type of the value. It is nil if the text spells it out neither at the definition nor
// at any use, as for an unused comparison.
func (v Value) Type() *Type { return v.data().typ }

// SetType changes the type of the value.
func (v Value) SetType(t *Type) { v.data().typ = t }

// Def returns the operation of which v is a result, if it is one.
func (v Value) Def() Op { return v.b.op(v.data().def) }

// Uses yields the uses, oldest first. They must not change meanwhile.
func (v Value) Uses() iter.Seq[Use] {
	return func(yield func(Use) bool) {
		first := v.data().firstUse
		for id := first; id != 0 && yield(Use{v.b, id}); {
			if id = v.b.uses[id].next; id == first {
				return
			}
		}
	}
}

// ReplaceWith makes every use of v, now and later, a use of w. It takes constant time: the lists are
// spliced, and each use finds its new value when asked. Moving them one by one would be quadratic when
// a long chain of copies collapses from its far end.
func (v Value) ReplaceWith(w Value) {
	from, to := v.b.current(v.id), v.b.current(w.id)
	if from == to {
		return
	}
	old := &v.b.values[from]
	v.b.splice(to, old.firstUse)
	old.firstUse, old.replaced = 0, to
	if v.b.values[to].typ == nil {
		v.b.values[to].typ = old.typ
	}
}

// current follows replacements, halving the path as it goes.
func (b *Body) current(id uint32) uint32 {
	for {
		next := b.values[id].replaced
		if next == 0 {
			return id
		}
		if after := b.values[next].replaced; after != 0 {
			b.values[id].replaced, next = after, after
		}
		id = next
	}
}

// splice appends a circular list of uses to those of a value.
func (b *Body) splice(value, second uint32) {
	first := b.values[value].firstUse
	if first == 0 {
		b.values[value].firstUse = second
	} else if second != 0 {
		firstEnd, secondEnd := b.uses[first].prev, b.uses[second].prev
		b.uses[firstEnd].next, b.uses[second].prev = second, firstEnd
		b.uses[secondEnd].next, b.uses[first].prev = first, secondEnd
	}
}

// A Use is one operand of an operation.
type Use struct {
	b  *Body
	id uint32
}

type useData struct {
	value, op, prev, next uint32
	index                 int32
}

func (b *Body) newUse(op uint32, index int32, v Value) Use {
	b.uses = append(b.uses, useData{op: op, index: index})
	u := Use{b, uint32(len(b.uses) - 1)}
	u.link(v)
	return u
}

// Use returns the use with the given ID.
func (b *Body) Use(id uint32) Use { return Use{b, id} }

// ID returns a small number that no other use in the body has.
func (u Use) ID() uint32 { return u.id }

// Op returns the user.
func (u Use) Op() Op { return Op{u.b, u.b.uses[u.id].op} }

// Index returns the number of the operand, or -1 if the value is passed to a successor.
func (u Use) Index() int { return int(u.b.uses[u.id].index) }

// Value returns the value used.
func (u Use) Value() Value { return Value{u.b, u.b.current(u.b.uses[u.id].value)} }

// Set changes the value used to another of the same type.
func (u Use) Set(v Value) {
	u.unlink()
	u.link(v)
}

func (u Use) link(v Value) {
	d := &u.b.uses[u.id]
	d.value, d.prev, d.next = u.b.current(v.id), u.id, u.id
	u.b.splice(d.value, u.id)
}

func (u Use) unlink() {
	d, value := &u.b.uses[u.id], u.Value().data()
	u.b.uses[d.prev].next, u.b.uses[d.next].prev = d.next, d.prev
	if value.firstUse == u.id {
		if value.firstUse = d.next; d.next == u.id {
			value.firstUse = 0
		}
	}
}
