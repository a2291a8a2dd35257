package bitcode

import "github.com/sroa/sroa/llvm/ir"

// A numbering gives out numbers from 0, in the order that it is asked for them.
type numbering[T comparable] struct {
	list    []T
	numbers map[T]uint32
}

// add gives x the next number, even if it has one.
func (n *numbering[T]) add(x T) uint64 {
	if n.numbers == nil {
		n.numbers = map[T]uint32{}
	}
	n.numbers[x] = uint32(len(n.list))
	n.list = append(n.list, x)
	return uint64(len(n.list) - 1)
}

// of returns the number of x, and whether it is new.
func (n *numbering[T]) of(x T) (uint64, bool) {
	if id, ok := n.numbers[x]; ok {
		return uint64(id), false
	}
	return n.add(x), true
}

func (n *numbering[T]) id(x T) uint64 {
	id, _ := n.of(x)
	return id
}

// reserve makes room in an empty numbering for somewhat more than count.
func (n *numbering[T]) reserve(count int) {
	room := count + count/4
	n.list, n.numbers = make([]T, 0, room), make(map[T]uint32, room)
}

func (n *numbering[T]) addAll(list []T) {
	n.reserve(len(list))
	for _, x := range list {
		n.add(x)
	}
}

// A valueNumbering is a numbering of constants. It looks them up by ID, which hashes much faster
// than a handle.
type valueNumbering struct {
	list []ir.Value
	ids  numbering[ir.ID]
}

// of returns the number of v, and whether it is new.
func (n *valueNumbering) of(v ir.Value) (uint64, bool) {
	id, isNew := n.ids.of(v.ID())
	if isNew {
		n.list = append(n.list, v)
	}
	return id, isNew
}

func (n *valueNumbering) add(v ir.Value) {
	n.ids.add(v.ID())
	n.list = append(n.list, v)
}

func (n *valueNumbering) addAll(list []ir.Value) {
	n.ids.reserve(len(list))
	n.list = make([]ir.Value, 0, cap(n.ids.list))
	for _, v := range list {
		n.add(v)
	}
}
