package split

import (
	"slices"
	"sort"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// A partition is a range of the alloca's bytes that share a fate.
//
// Poison belongs to a whole value, so two fields in one integer would need a freeze. The alloca is
// therefore cut wherever a write begins or ends. An integer store across a cut writes each part
// and a load joins them, which is poison exactly when the original was. Only stores of other types,
// and loads of vectors and pointers, hold their bytes together.
type partition struct {
	begin, end uint64
	fate       fate
	read       bool
	obstacle   // for those that stay
	typ        *ir.Type
	alloca     ir.Instr
	uses       int64
	evidence
}

type fate uint8

const (
	promoted fate = iota // it becomes SSA values
	pinned               // it must stay in memory
	copied               // it is only copied and filled, and stays for now
	unread               // it is only written, in bulk
	blank                // it is only copied out, and never written
)

func (p *partition) size() uint64 { return p.end - p.begin }
func (p *partition) stays() bool  { return p.fate == pinned || p.fate == copied }

// A partitioner cuts the bytes of a slicing.
type partitioner struct {
	list   []partition
	bounds []uint64 // every begin and end of a slice, ascending
	marks  []mark   // for each bound
}

// A mark counts, as differences from the mark before, the slices that cover the bytes after a
// bound and those that cross the bound itself.
type mark struct {
	cover   struct{ all, reads, writes, typed, pins int32 }
	cross   struct{ all, glue, stores, bulkWrites int32 }
	written bool // a write begins or ends here
}

func (m *mark) add(o *mark) {
	m.cover.all += o.cover.all
	m.cover.reads += o.cover.reads
	m.cover.writes += o.cover.writes
	m.cover.typed += o.cover.typed
	m.cover.pins += o.cover.pins
	m.cross.all += o.cross.all
	m.cross.glue += o.cross.glue
	m.cross.stores += o.cross.stores
	m.cross.bulkWrites += o.cross.bulkWrites
}

// maxHeld is the most bytes that are held in values only to be copied: four vector registers.
const maxHeld = 64

// build partitions s, and leaves the types to chooseTypes. With hold, small ranges that are only copied are promoted too.
func (t *partitioner) build(s *slicing, hold bool) {
	t.count(s)
	t.cut()
	if hold {
		t.hold(s)
	}
}

func (t *partitioner) count(s *slicing) {
	t.bounds = t.bounds[:0]
	for _, sl := range s.slices {
		t.bounds = append(t.bounds, sl.begin, sl.end)
	}
	slices.Sort(t.bounds)
	t.bounds = slices.Compact(t.bounds)
	t.marks = scratch.Zeroed(t.marks, len(t.bounds))
	for _, sl := range s.slices {
		first, _ := slices.BinarySearch(t.bounds, sl.begin)
		last, _ := slices.BinarySearch(t.bounds, sl.end)
		begin, inside, end := &t.marks[first], &t.marks[first+1], &t.marks[last]
		count := func(holds bool, from, to *int32) {
			if holds {
				*from++
				*to--
			}
		}
		pin := sl.pin != remark.None
		count(true, &begin.cover.all, &end.cover.all)
		count(sl.kind.reads(), &begin.cover.reads, &end.cover.reads)
		// An inline copy must not become a memset, which may be a call, so its bytes are never blank.
		inline := sl.kind == copyOut && s.instr(sl.user).Intrinsic() == ir.MemcpyInline
		count(!sl.kind.reads() && sl.kind != erase || inline, &begin.cover.writes, &end.cover.writes)
		count(sl.kind.typed(), &begin.cover.typed, &end.cover.typed)
		count(pin, &begin.cover.pins, &end.cover.pins)
		count(true, &inside.cross.all, &end.cross.all)
		count(pin || sl.kind.typed() && holdsTogether(s.typeOf(sl), sl.kind), &inside.cross.glue, &end.cross.glue)
		count(sl.kind == store, &inside.cross.stores, &end.cross.stores)
		count(sl.kind == copyIn, &inside.cross.bulkWrites, &end.cross.bulkWrites)
		if pin || !sl.kind.reads() {
			begin.written, end.written = true, true
		}
	}
	for n := 1; n < len(t.marks); n++ {
		t.marks[n].add(&t.marks[n-1])
	}
}

func holdsTogether(t *ir.Type, kind sliceKind) bool {
	return !t.IsInt() && (kind == store || !t.IsFloat())
}

// typeOf returns the type of a load or store.
func (s *slicing) typeOf(sl slice) *ir.Type { return analysis.AccessType(s.instr(sl.user)) }

func (t *partitioner) cut() {
	t.list = t.list[:0]
	for n := 0; n+1 < len(t.marks); n++ {
		m := &t.marks[n]
		if m.cover.all == 0 {
			continue
		}
		next := partition{begin: t.bounds[n], end: t.bounds[n+1], read: m.cover.reads > 0}
		switch {
		case m.cover.pins > 0:
			next.fate = pinned
		case m.cover.typed > 0:
			next.fate = promoted
		case m.cover.reads == 0:
			next.fate = unread
		case m.cover.writes == 0:
			next.fate = blank
		default:
			next.fate = copied
		}
		if m.cross.all == 0 {
			t.list = append(t.list, next)
			continue
		}
		// A narrow load takes its bytes out of a wider store. Out of a wider copy it would also
		// take the poison of its neighbours.
		last := &t.list[len(t.list)-1]
		if m.cross.glue > 0 || !m.written && m.cross.stores > 0 && m.cross.bulkWrites == 0 || next.fate >= copied && next.fate == last.fate {
			last.end, last.read, last.fate = next.end, last.read || next.read, max(last.fate, next.fate)
		} else {
			t.list = append(t.list, next)
		}
	}
}

// hold replaces each small partition that is only copied by ones of register size.
func (t *partitioner) hold(s *slicing) {
	count := len(t.list)
	for _, part := range t.list[:count] {
		if part.fate != copied || part.size() > maxHeld && !isBits(subtype(s.alloca, part.begin, part.size())) {
			t.list = append(t.list, part)
			continue
		}
		for at := part.begin; at < part.end; {
			next, _ := slices.BinarySearch(t.bounds, at+1)
			typ := carrier(s.alloca, at, t.bounds[next]-at)
			t.list = append(t.list, partition{begin: at, end: at + typ.StoreSize(), read: true, typ: typ})
			at += typ.StoreSize()
		}
	}
	t.list = slices.Delete(t.list, 0, count)
}

// overlapping returns the partitions that have bytes in [begin, end).
func (t *partitioner) overlapping(begin, end uint64) []partition {
	rest := t.list[sort.Search(len(t.list), func(n int) bool { return t.list[n].end > begin }):]
	return rest[:sort.Search(len(rest), func(n int) bool { return rest[n].begin >= end })]
}
