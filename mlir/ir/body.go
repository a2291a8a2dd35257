// Package ir holds MLIR operations, values, blocks and regions in memory. It knows no dialect's
// operations.
//
// A [Body] owns a few top-level operations, usually one function, and everything nested in them. The
// other types are small handles into it, valid until it is reset; the zero handle means none. Types and
// attributes keep the text that they were written in, and an attribute is decoded only when asked.
package ir

import (
	"iter"
	"math/bits"
)

// A Body is an arena of operations. It must be Reset before its first use.
type Body struct {
	// Types interns the types of the body, and knows the aliases of its file.
	Types *Types

	// Index 0 of each of these is unused, so that 0 can mean none.
	ops     []opData
	values  []valueData
	uses    []useData
	blocks  []blockData
	regions []regionData
	edges   []edgeData

	operands, results, arguments, members pool[uint32]
	attrs                                 pool[namedAttr]
}

// Reset empties b and keeps its storage.
func (b *Body) Reset() {
	b.ops = append(b.ops[:0], opData{})
	b.values = append(b.values[:0], valueData{})
	b.uses = append(b.uses[:0], useData{})
	b.blocks = append(b.blocks[:0], blockData{})
	b.regions = append(b.regions[:0], regionData{})
	b.edges = append(b.edges[:0], edgeData{})
	b.operands, b.results, b.arguments, b.members = b.operands[:0], b.results[:0], b.arguments[:0], b.members[:0]
	b.attrs = b.attrs[:0]
	b.NewBlock()
}

// Top returns the block that holds the top-level operations. It is in no region.
func (b *Body) Top() Block { return Block{b, 1} }

// A pool stores many short lists in one slice.
type pool[T any] []T

// A list is part of a pool. Its capacity is its length until it first has to move, and from then on the
// next power of two.
type list struct {
	start uint32
	size  uint32 // the length times two, plus one if it has moved
}

func (l list) len() int { return int(l.size >> 1) }

func (p pool[T]) items(l list) []T { return p[l.start : l.start+l.size>>1] }

func (p *pool[T]) add(l *list, item T) {
	n, moved := l.size>>1, l.size&1 != 0
	switch {
	case n == 0:
		l.start = uint32(len(*p))
		fallthrough
	case !moved && l.start+n == uint32(len(*p)):
		*p = append(*p, item)
	case moved && n&(n-1) != 0:
		(*p)[l.start+n] = item
	default:
		start := uint32(len(*p))
		*p = append(append(*p, p.items(*l)...), item)
		*p = append(*p, make([]T, 1<<bits.Len32(n)-n-1)...)
		l.start, l.size = start, l.size|1
	}
	l.size += 2
}

// A Region is a list of blocks that belongs to an operation.
type Region struct {
	b  *Body
	id uint32
}

type regionData struct {
	owner  uint32
	blocks list
}

// Owner returns the operation that holds r.
func (r Region) Owner() Op { return r.b.op(r.b.regions[r.id].owner) }

// NumBlocks returns the number of blocks.
func (r Region) NumBlocks() int { return r.b.regions[r.id].blocks.len() }

// Block returns the ith block. The first is the entry.
func (r Region) Block(i int) Block {
	return Block{r.b, r.b.members.items(r.b.regions[r.id].blocks)[i]}
}

// Blocks yields the blocks in order.
func (r Region) Blocks() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for i := 0; i < r.NumBlocks() && yield(r.Block(i)); i++ {
		}
	}
}

// Append adds a block that is in no region.
func (r Region) Append(block Block) {
	block.data().region = r.id
	r.b.members.add(&r.b.regions[r.id].blocks, block.id)
}

// A Block is a list of operations, with arguments.
type Block struct {
	b  *Body
	id uint32
}

type blockData struct {
	region, first, last uint32
	arguments           list
}

// NewBlock returns an empty block that is in no region.
func (b *Body) NewBlock() Block {
	b.blocks = append(b.blocks, blockData{})
	return Block{b, uint32(len(b.blocks) - 1)}
}

func (k Block) data() *blockData { return &k.b.blocks[k.id] }

// ID returns a small number that no other block of the body has.
func (k Block) ID() uint32 { return k.id }

// Region returns the region that holds k, and whether there is one.
func (k Block) Region() (Region, bool) { return Region{k.b, k.data().region}, k.data().region != 0 }

// IsEntry reports whether k is the first block of a region.
func (k Block) IsEntry() bool {
	r, ok := k.Region()
	return ok && r.Block(0) == k
}

// First returns the first operation, if there is one.
func (k Block) First() Op { return k.b.op(k.data().first) }

// Last returns the last operation, if there is one.
func (k Block) Last() Op { return k.b.op(k.data().last) }

// Ops yields the operations in order. The one yielded may be erased.
func (k Block) Ops() iter.Seq[Op] {
	return func(yield func(Op) bool) {
		for id := k.data().first; id != 0; {
			op := Op{k.b, id}
			if id = op.data().next; !yield(op) {
				return
			}
		}
	}
}

// NumArguments returns the number of arguments.
func (k Block) NumArguments() int { return k.data().arguments.len() }

// Argument returns the ith argument.
func (k Block) Argument(i int) Value { return Value{k.b, k.b.arguments.items(k.data().arguments)[i]} }

// AddArgument appends an argument.
func (k Block) AddArgument(t *Type) Value {
	v := k.b.NewValue(t)
	k.b.arguments.add(&k.data().arguments, v.id)
	return v
}

// Insert puts op, which is in no block, before the operation next, or at the end if next is none.
func (k Block) Insert(op, next Op) {
	d, block := op.data(), k.data()
	d.block, d.next = k.id, next.id
	if next.id == 0 {
		d.prev, block.last = block.last, op.id
	} else {
		d.prev, next.data().prev = next.data().prev, op.id
		d.order = next.data().order
	}
	if d.prev == 0 {
		block.first = op.id
	} else {
		k.b.ops[d.prev].next = op.id
	}
}

// Renumber makes [Op.Order] grow along the block.
func (k Block) Renumber() {
	order := uint32(0)
	for id := k.data().first; id != 0; id = k.b.ops[id].next {
		order++
		k.b.ops[id].order = order
	}
}
