package ir

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
)

const pageSize = 256

// A table is an append-only array that goroutines read without locking. Its records lie in pages,
// so growth moves nothing. Record 0 is unused, so that 0 can mean none.
//
// Which number a record gets depends on scheduling. Output must never depend on it.
type table[T any] struct {
	_     cacheLine
	pages atomic.Pointer[[]*[pageSize]T]
	_     cacheLine

	last    atomic.Uint32
	growing sync.Mutex
	shards  [8]shard
}

// A cacheLine keeps what changes away from what every core reads.
type cacheLine [64]byte

// A shard has some of the keys of a table. A worker that finds a lock taken soon goes to sleep, and
// waking it takes as long as reading hundreds of instructions.
type shard struct {
	mu    sync.Mutex
	byKey map[string]uint32
}

func (t *table[T]) at(i uint32) *T { return &(*t.pages.Load())[i/pageSize][i%pageSize] }

// reserve adds n zero records and returns the number of the first.
func (t *table[T]) reserve(n int) uint32 {
	last := t.last.Add(uint32(n))
	if pages := t.pages.Load(); pages == nil || int(last/pageSize) >= len(*pages) {
		t.grow(int(last/pageSize) + 1)
	}
	return last + 1 - uint32(n)
}

func (t *table[T]) grow(count int) {
	t.growing.Lock()
	defer t.growing.Unlock()
	var pages []*[pageSize]T
	if p := t.pages.Load(); p != nil {
		pages = *p
	}
	fresh := make([][pageSize]T, max(0, count-len(pages)))
	for i := range fresh {
		pages = append(pages, &fresh[i])
	}
	t.pages.Store(&pages)
}

// add returns a new zero record and its number.
func (t *table[T]) add() (uint32, *T) {
	id := t.reserve(1)
	return id, t.at(id)
}

// intern returns the record with the given key, which fill fills in if it is new.
func (t *table[T]) intern(k key, fill func(id uint32, record *T)) uint32 {
	s := &t.shards[maphash.Bytes(shardSeed, k)%uint64(len(t.shards))]
	s.mu.Lock()
	defer s.mu.Unlock()
	id, ok := s.byKey[string(k)]
	if !ok {
		if s.byKey == nil {
			s.byKey = map[string]uint32{}
		}
		id = t.reserve(1)
		fill(id, t.at(id))
		s.byKey[string(k)] = id
	}
	return id
}

var shardSeed = maphash.MakeSeed()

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
