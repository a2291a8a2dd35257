// Package scratch has the containers that a worker reuses from one function to the next.
package scratch

// Zeroed returns a slice of n zero elements, in the storage of s if that is large enough.
func Zeroed[T any](s []T, n int) []T {
	if n > cap(s) {
		s = make([]T, 0, room(n))
	}
	// Even new storage is cleared. A fresh page that is read before it is written faults twice, and
	// the second fault, which stops every core, takes three times as long as the first.
	s = s[:n]
	clear(s)
	return s
}

// room returns a capacity for n elements and for those of a larger function. Room that stays unused
// costs no page faults, and each move to new storage does.
func room(n int) int { return n + max(n/4, min(3*n, 1<<16)) }

// Filled is like Zeroed, with v in every element.
func Filled[T any](s []T, n int, v T) []T {
	s = Zeroed(s, n)
	for i := range s {
		s[i] = v
	}
	return s
}

// A Table maps small dense keys to values. It grows on demand and is emptied in constant time,
// so work on one alloca never costs time in proportion to its function.
// The zero Table is empty.
type Table[K ~uint32 | ~int32, V any] struct {
	cells []cell[V]
	epoch uint32 // a cell is present when its stamp is epoch+1
}

type cell[V any] struct {
	stamp uint32
	value V
}

// Clear removes every key.
func (t *Table[K, V]) Clear() {
	t.epoch++
	if t.epoch+1 == 0 {
		clear(t.cells)
		t.epoch = 0
	}
}

// Has reports whether k is present.
func (t *Table[K, V]) Has(k K) bool {
	return uint(k) < uint(len(t.cells)) && t.cells[k].stamp == t.epoch+1
}

// Get returns the value of k, or the zero value.
func (t *Table[K, V]) Get(k K) (v V) {
	if t.Has(k) {
		return t.cells[k].value
	}
	return v
}

// Set makes v the value of k.
func (t *Table[K, V]) Set(k K, v V) {
	if uint(k) >= uint(len(t.cells)) {
		t.grow(int(k))
	}
	t.cells[k] = cell[V]{t.epoch + 1, v}
}

// Delete removes k.
func (t *Table[K, V]) Delete(k K) {
	if t.Has(k) {
		t.cells[k].stamp = 0
	}
}

func (t *Table[K, V]) grow(k int) {
	old, n := len(t.cells), k+k/8+64
	if n > cap(t.cells) {
		t.cells = append(make([]cell[V], 0, max(room(n), 2*old)), t.cells...)
	}
	t.cells = t.cells[:n]
	clear(t.cells[old:]) // see Zeroed
}

// A Slab hands out many short lasting slices from a few allocations. The zero Slab is ready for use.
type Slab[T any] struct {
	free []T
	size int // of the last allocation
}

// Clone returns a copy of s with no spare capacity, or nil if s is empty.
func (b *Slab[T]) Clone(s []T) []T {
	if len(s) == 0 {
		return nil
	}
	if len(s) > len(b.free) {
		b.size = min(2*b.size+16, 1024)
		b.free = make([]T, max(b.size, len(s)))
	}
	clone := b.free[:len(s):len(s)]
	b.free = b.free[copy(clone, s):]
	return clone
}
