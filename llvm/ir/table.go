package ir

import (
	"sync"
	"sync/atomic"
)

const pageSize = 256

// A table is an append-only array that goroutines read without locking. Its records lie in pages,
// so growth moves nothing. Record 0 is unused, so that 0 can mean none.
//
// Which number a record gets depends on scheduling. Output must never depend on it.
type table[T any] struct {
	pages atomic.Pointer[[]*[pageSize]T]

	mu    sync.Mutex
	last  uint32
	byKey map[string]uint32
}

func (t *table[T]) at(i uint32) *T { return &(*t.pages.Load())[i/pageSize][i%pageSize] }

// reserve adds n zero records and returns the number of the first. The caller holds mu.
func (t *table[T]) reserve(n int) uint32 {
	first := t.last + 1
	t.last += uint32(n)
	var pages []*[pageSize]T
	if p := t.pages.Load(); p != nil {
		pages = *p
	}
	if missing := int(t.last/pageSize) + 1 - len(pages); missing > 0 {
		fresh, grown := make([][pageSize]T, missing), pages
		for i := range fresh {
			grown = append(grown, &fresh[i])
		}
		t.pages.Store(&grown)
	}
	return first
}

// add returns a new record, filled in by fill.
func (t *table[T]) add(fill func(id uint32, record *T)) uint32 {
	t.mu.Lock()
	defer t.mu.Unlock()
	id := t.reserve(1)
	fill(id, t.at(id))
	return id
}

// intern returns the record with the given key, which fill fills in if it is new.
func (t *table[T]) intern(k key, fill func(id uint32, record *T)) uint32 {
	t.mu.Lock()
	defer t.mu.Unlock()
	id, ok := t.byKey[string(k)]
	if !ok {
		if t.byKey == nil {
			t.byKey = map[string]uint32{}
		}
		id = t.reserve(1)
		fill(id, t.at(id))
		t.byKey[string(k)] = id
	}
	return id
}

// A key is the identity of an interned record.
type key []byte

func (k key) int(n uint64) key {
	for ; n >= 0x80; n >>= 7 {
		k = append(k, byte(n)|0x80)
	}
	return append(k, byte(n))
}

func (k key) text(s string) key { return append(k.int(uint64(len(s))), s...) }

func (k key) bool(b bool) key {
	if b {
		return append(k, 1)
	}
	return append(k, 0)
}

func (k key) typ(t *Type) key { return k.int(uint64(t.ID())) }
