package split

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// A root is a use after which the offset is no longer one known number: an operand of a phi or
// a select, or the base of a run-time index. Roots whose pointers meet form a web.
type root struct {
	use
	at         span   // of its user
	begin, end uint64 // the bytes that are accessed through it
	web        int32  // a root of the same web; see webOf
	indexed    bool   // a run-time index or a loop moves its pointers
	pin        remark.Cause
}

// A reached access is one through a root.
type reached struct {
	use
	at   span // of offsets at which it is in bounds
	hits bool // there are any
	root int32
	kind sliceKind
	size uint64
}

// roots is the part of a slicing that follows pointers past roots.
type roots struct {
	list    []root
	reached []reached
	nodes   []pointer                 // each pointer past a root, with the span over all roots
	nodeOf  scratch.Map[ir.ID, int32] // index in nodes
	current scratch.Map[ir.ID, visit] // for the root being followed
	pending []pointer
	fuel    int
}

type visit struct {
	at    span
	times int32
}

// Following is linear for each root, and the fuel keeps it so for all of them together.
const (
	baseFuel      = 4096
	fuelPerRoot   = 128
	fuelPerChoice = 32 // a phi or select costs more than an access, as other allocas follow it too
	// widenAfter is how often a span may grow before it is taken to grow without end.
	widenAfter = 6
)

func (r *roots) clearRoots() {
	r.list, r.reached, r.nodes, r.fuel = r.list[:0], r.reached[:0], r.nodes[:0], baseFuel
	r.nodeOf.Clear()
}

// derive records that the user of ptr is itself a pointer, into a span that is not exact.
func (s *slicing) derive(u use, ptr pointer, at span, indexed bool) {
	if !at.isModest() || s.size == toEnd {
		s.expose(u, analysis.Anything, remark.RuntimeIndex)
		return
	}
	if ptr.root != exact {
		s.list[ptr.root].indexed = s.list[ptr.root].indexed || indexed
		s.reach(pointer{u.user, at, ptr.root})
		return
	}
	s.list = append(s.list, root{use: u, at: at, web: int32(len(s.list)), indexed: indexed})
	s.fuel += fuelPerRoot
}

// follow visits all that is derived from a root.
func (s *slicing) follow(n int32) {
	s.current.Clear()
	s.pending = s.pending[:0]
	s.reach(pointer{s.list[n].user, s.list[n].at, n})
	for len(s.pending) > 0 && !s.stopped() && s.fuel >= 0 {
		ptr := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		if op := s.instr(ptr.id).Op(); op == ir.OpPhi || op == ir.OpSelect {
			s.fuel -= fuelPerChoice
		}
		if s.visitUses(ptr); s.fuel < 0 {
			s.expose(s.list[n].use, analysis.Anything, s.list[n].cause())
			return
		}
	}
}

func (s *slicing) reach(ptr pointer) {
	seen := s.current.Get(ptr.id)
	if seen.times > 0 {
		if ptr.at = ptr.at.union(seen.at); ptr.at == seen.at {
			return
		}
		if seen.times >= widenAfter || !ptr.at.isBounded() {
			ptr.at, s.list[ptr.root].indexed = ptr.at.widened(), true
			if seen.at.step == ptr.at.step && !seen.at.isBounded() {
				return
			}
		}
	}
	s.current.Set(ptr.id, visit{ptr.at, seen.times + 1})
	s.pending = append(s.pending, ptr)
	if !s.nodeOf.Has(ptr.id) {
		s.nodeOf.Set(ptr.id, int32(len(s.nodes)))
		s.nodes = append(s.nodes, ptr)
		return
	}
	node := &s.nodes[s.nodeOf.Get(ptr.id)]
	node.at = node.at.union(ptr.at)
	s.list[s.webOf(ptr.root)].web = s.webOf(node.root)
}

// webOf returns the root that stands for all of a web.
func (r *roots) webOf(n int32) int32 {
	for r.list[n].web != n {
		r.list[n].web = r.list[r.list[n].web].web
		n = r.list[n].web
	}
	return n
}

// addReached records an access through a root. One that would leave the alloca is undefined
// behaviour, so those offsets are left out.
func (s *slicing) addReached(u use, ptr pointer, size uint64, kind sliceKind, pin remark.Cause) {
	least := size
	if size == toEnd || pin == remark.RuntimeLength || !kind.typed() && pin != remark.None {
		least = 0
	}
	at, hits := ptr.at.within(0, int64(s.size)-int64(least))
	s.reached = append(s.reached, reached{u, at, hits, ptr.root, kind, size})
	r := &s.list[ptr.root]
	if pin != remark.None {
		r.pin = pin
	}
	if begin, end := uint64(at.lo), min(uint64(at.hi)+size, s.size); hits && begin < end {
		if r.end == 0 {
			r.begin = begin
		}
		r.begin, r.end = min(r.begin, begin), max(r.end, end)
	}
}

func (r *root) cause() remark.Cause {
	switch {
	case r.pin != remark.None:
		return r.pin
	case r.indexed:
		return remark.RuntimeIndex
	}
	return remark.PointerMerge
}

// pinRoots keeps in memory the bytes that are reached through roots.
func (s *slicing) pinRoots() {
	for _, r := range s.list {
		if r.begin < r.end {
			s.slices = append(s.slices, slice{r.use, r.begin, r.end, varying, r.cause()})
		}
	}
}

// soleChoice returns the operand that a phi or select always has, if there is one. The search
// starts at a given operand, so that the inputs of a large phi do not each rescan one run of others.
func soleChoice(i ir.Instr, from int) ir.Value {
	if i.Op() == ir.OpSelect {
		switch c, constant := i.Operand(0).Int(); {
		case constant && c == 0, i.Operand(1).IsPoison():
			return i.Operand(2)
		case constant, i.Operand(1) == i.Operand(2), i.Operand(2).IsPoison():
			return i.Operand(1)
		}
		return ir.Value{}
	}
	var sole ir.Value
	for n := range i.NumIncoming() {
		if v := i.Operand((from + 2*n) % i.NumOperands()); v != i.Value && v != sole {
			if !sole.IsNil() {
				return ir.Value{}
			}
			sole = v
		}
	}
	return sole
}
