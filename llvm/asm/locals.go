package asm

import (
	"math/bits"

	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// A local is what a name means in a function.
type local struct {
	id  ir.ID
	typ uint32 // the ID of its type
	// pending is where the name was first used, until it is defined.
	pending uint32
}

// locals is the symbol table of a function. Its storage is reused, and is cleared in time that
// follows the size of the function.
type locals struct {
	slots   []uint32 // open addressing: 1 + an index into named, or 0
	named   []namedLocal
	numbers []local
	sparse  map[uint32]*local // numbers far beyond the size of the function
	limit   uint32
}

type namedLocal struct {
	name string
	hash uint32
	local
}

// reset prepares for a function of some bytes.
func (t *locals) reset(size uint32) {
	t.slots = scratch.Zeroed(t.slots, 1<<bits.Len32(size/32|15))
	t.named, t.numbers, t.sparse, t.limit = t.named[:0], t.numbers[:0], nil, size
}

// at returns the entry of a name, which is valid until the next call.
func (t *locals) at(name symbol) *local {
	if name.name == "" {
		return t.numbered(name.number)
	}
	h, mask := uint32(hash(name.name)), uint32(len(t.slots)-1)
	slot := h & mask
	for ; t.slots[slot] != 0; slot = (slot + 1) & mask {
		if e := &t.named[t.slots[slot]-1]; e.hash == h && e.name == name.name {
			return &e.local
		}
	}
	t.named = append(t.named, namedLocal{name: name.name, hash: h})
	if t.slots[slot] = uint32(len(t.named)); 2*len(t.named) > len(t.slots) {
		t.grow()
	}
	return &t.named[len(t.named)-1].local
}

func (t *locals) grow() {
	t.slots = scratch.Zeroed(t.slots, 4*len(t.slots))
	mask := uint32(len(t.slots) - 1)
	for n, e := range t.named {
		slot := e.hash & mask
		for t.slots[slot] != 0 {
			slot = (slot + 1) & mask
		}
		t.slots[slot] = uint32(n + 1)
	}
}

func (t *locals) numbered(n uint32) *local {
	if int(n) < len(t.numbers) {
		return &t.numbers[n]
	}
	return t.addNumber(n)
}

func (t *locals) addNumber(n uint32) *local {
	if n < t.limit {
		t.numbers = append(t.numbers, make([]local, min(n+32, t.limit)-uint32(len(t.numbers)))...)
		return &t.numbers[n]
	}
	if t.sparse == nil {
		t.sparse = map[uint32]*local{}
	}
	if t.sparse[n] == nil {
		t.sparse[n] = new(local)
	}
	return t.sparse[n]
}

// firstPending returns where the first name that has no definition is used.
func (t *locals) firstPending() uint32 {
	first := uint32(0)
	note := func(l local) {
		if l.pending != 0 && (first == 0 || l.pending < first) {
			first = l.pending
		}
	}
	for _, e := range t.named {
		note(e.local)
	}
	for _, l := range t.numbers {
		note(l)
	}
	for _, l := range t.sparse {
		note(*l)
	}
	return first
}
