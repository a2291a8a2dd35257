package asm

import (
	"hash/maphash"

	"github.com/sroa/sroa/internal/scratch"
)

// A nameTable maps names to values. Unlike a Go map, it finds or adds an entry in one probe, and emptying
// it after a large function does not slow down the small ones that follow.
type nameTable[V any] struct {
	entries []nameEntry[V]
	slots   []uint32 // open addressing; an index in entries plus one
}

type nameEntry[V any] struct {
	name  string
	hash  uint32
	value V
}

var nameSeed = maphash.MakeSeed()

func (t *nameTable[V]) reset() { t.entries, t.slots = t.entries[:0], scratch.Zeroed(t.slots, 128) }

// entry returns the value of name, which starts as zero. The pointer is valid until a name is added.
func (t *nameTable[V]) entry(name string) *V {
	hash, mask := uint32(maphash.String(nameSeed, name)), uint32(len(t.slots)-1)
	i := hash & mask
	for ; t.slots[i] != 0; i = (i + 1) & mask {
		if e := &t.entries[t.slots[i]-1]; e.hash == hash && e.name == name {
			return &e.value
		}
	}
	t.entries = append(t.entries, nameEntry[V]{name: name, hash: hash})
	if t.slots[i] = uint32(len(t.entries)); 2*len(t.entries) > len(t.slots) {
		t.grow()
	}
	return &t.entries[len(t.entries)-1].value
}

func (t *nameTable[V]) grow() {
	t.slots = scratch.Zeroed(t.slots, 4*len(t.slots))
	mask := uint32(len(t.slots) - 1)
	for n := range t.entries {
		i := t.entries[n].hash & mask
		for t.slots[i] != 0 {
			i = (i + 1) & mask
		}
		t.slots[i] = uint32(n + 1)
	}
}
