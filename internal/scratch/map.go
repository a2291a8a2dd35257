package scratch

import "math/bits"

// A Map is a [Table] for a few keys out of many. It hashes them, so its memory follows their number
// and not their size: a table for the values of a large function takes a page fault for each key.
// The zero Map is empty.
type Map[K ~uint32, V any] struct {
	entries []entry[K, V] // a power of two of them, at most half in use
	count   int
	epoch   uint32 // an entry is present when its stamp is epoch+1
}

type entry[K, V any] struct {
	stamp uint32
	key   K
	value V
}

// Clear removes every key.
func (m *Map[K, V]) Clear() {
	m.count = 0
	if m.epoch++; m.epoch+1 == 0 {
		clear(m.entries)
		m.epoch = 0
	}
}

// find returns the entry that has k, or else the free one where it belongs.
func (m *Map[K, V]) find(k K) *entry[K, V] {
	at, _ := bits.Mul64(uint64(k)*0x9e3779b97f4a7c15, uint64(len(m.entries)))
	for m.entries[at].stamp == m.epoch+1 && m.entries[at].key != k {
		at = (at + 1) & uint64(len(m.entries)-1)
	}
	return &m.entries[at]
}

// Has reports whether k is present.
func (m *Map[K, V]) Has(k K) bool { return m.count > 0 && m.find(k).stamp == m.epoch+1 }

// Get returns the value of k, or the zero value.
func (m *Map[K, V]) Get(k K) (v V) {
	if m.count > 0 {
		if e := m.find(k); e.stamp == m.epoch+1 {
			return e.value
		}
	}
	return v
}

// Set makes v the value of k.
func (m *Map[K, V]) Set(k K, v V) { *m.At(k) = v }

// At returns the value of k, which it adds if need be. The pointer is valid until a key is added.
func (m *Map[K, V]) At(k K) *V {
	if 2*m.count >= len(m.entries) {
		m.grow()
	}
	e := m.find(k)
	if e.stamp != m.epoch+1 {
		*e = entry[K, V]{stamp: m.epoch + 1, key: k}
		m.count++
	}
	return &e.value
}

func (m *Map[K, V]) grow() {
	old := m.entries
	m.entries = make([]entry[K, V], max(32, 2*len(old)))
	for _, e := range old {
		if e.stamp == m.epoch+1 {
			*m.find(e.key) = e
		}
	}
}
