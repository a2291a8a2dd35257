// Package scratch has the containers that a worker reuses from one function to the next.
package scratch

// Zeroed returns a slice of n zero elements, in the storage of s if that is large enough.
func Zeroed[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	s = s[:n]
	clear(s)
	return s
}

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
	cells := make([]cell[V], 2*k+64)
	copy(cells, t.cells)
	t.cells = cells
}
