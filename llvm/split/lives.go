package split

import (
	"cmp"
	"slices"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// facts is a set of things that hold at a point of the function.
type facts uint8

const (
	guestLive  facts = 1 << iota // the bytes of the guest may still be read
	regionLive                   // so may the bytes of the host that the guest would occupy
	hostLive                     // so may any bytes of the host
	needed                       // either may be accessed before a new lifetime starts
	exposed                      // an address that has got out may be used; the only fact that flows forwards
)

// An event is what one instruction does to one of two allocas.
type event struct {
	position      uint64
	block         int32
	instr         ir.ID
	kind          eventKind
	guest         bool
	inRegion      bool
	gen, kill     facts
	before, after facts
}

// The events of one instruction happen in this order.
type eventKind uint8

const (
	reads eventKind = iota
	calls           // it may read and write, in any order
	writes
	links // it is a copy between the bytes that would be shared
	starts
	ends
)

// lives solves data-flow problems over a few events. It visits only the blocks in which a fact
// holds, which lifetime markers keep to a few.
type lives struct {
	cache  *analysis.Cache
	events []event
	blocks scratch.Table[int32, blockFacts]
	seen   []int32
	work   []int32
	fuel   int
	entry  facts // at the start of the function
}

type blockFacts struct {
	first, end int32 // its events
	in         facts // at its top if they flow forwards, and at its bottom otherwise
}

// livesFuel bounds the events, blocks and instructions looked at for one copy.
const livesFuel = 4096

// order sorts the events, and reports whether they are few enough.
func (l *lives) order(cache *analysis.Cache) bool {
	l.cache, l.fuel, l.entry, l.seen = cache, livesFuel-8*len(l.events), 0, l.seen[:0]
	if l.fuel < 0 {
		return false
	}
	flow := cache.Flow()
	cache.Positions(func() {
		for n := range l.events {
			e := &l.events[n]
			i := cache.F.Instr(e.instr)
			e.block, e.position = flow.Number(i.Block()), cache.Position(i)
		}
	})
	slices.SortFunc(l.events, func(a, b event) int {
		switch {
		case a.block != b.block:
			return int(a.block - b.block)
		case a.instr != b.instr:
			return cmp.Compare(a.position, b.position)
		}
		return int(a.kind) - int(b.kind)
	})
	l.blocks.Clear()
	for n, e := range l.events {
		b := l.block(e.block)
		if b.first == b.end {
			b.first = int32(n)
		}
		b.end = int32(n) + 1
		l.blocks.Set(e.block, b)
	}
	return true
}

func (l *lives) block(n int32) blockFacts {
	if !l.blocks.Has(n) {
		l.seen = append(l.seen, n)
	}
	return l.blocks.Get(n)
}

// solve works out facts that all flow the same way, and reports whether the fuel lasted.
func (l *lives) solve(wanted facts) bool {
	flow := l.cache.Flow()
	l.work = l.work[:0]
	for _, n := range l.seen {
		if b := l.blocks.Get(n); b.first < b.end {
			l.work = append(l.work, n)
		}
	}
	for len(l.work) > 0 && l.fuel >= 0 {
		n := l.work[len(l.work)-1]
		l.work = l.work[:len(l.work)-1]
		b := l.blocks.Get(n)
		now, next := b.in&wanted, flow.Graph.Preds(n)
		if wanted == exposed {
			next = flow.Graph.Succs(n)
			for k := b.first; k < b.end; k++ {
				e := &l.events[k]
				now = e.pass(now, wanted, &e.before, &e.after)
			}
		} else {
			for k := b.end - 1; k >= b.first; k-- {
				e := &l.events[k]
				now = e.pass(now, wanted, &e.after, &e.before)
			}
			if n == 0 {
				l.entry |= now
			}
		}
		if now == 0 {
			continue
		}
		l.fuel -= len(next)
		for _, to := range next {
			if other := l.blocks.Get(to); now&^other.in != 0 && flow.Dom.Reachable(to) {
				other = l.block(to)
				other.in |= now
				l.blocks.Set(to, other)
				l.work = append(l.work, to)
			}
		}
	}
	return l.fuel >= 0
}

func (e *event) pass(now, wanted facts, in, out *facts) facts {
	*in |= now
	now = now&^e.kill | e.gen&wanted
	*out |= now
	return now
}

// mayChange reports whether an instruction other than the events may write to an object at a point
// where all the given facts hold.
func (l *lives) mayChange(object ir.Value, where facts) bool {
	f := l.cache.F
	scan := func(from, to ir.Instr, hold facts) bool {
		for i := from; hold&where == where && i != to; i = i.Next() {
			if i.Op().IsDebug() {
				continue
			}
			if l.fuel--; l.fuel < 0 || mayWrite(i, object) {
				return true
			}
		}
		return false
	}
	for _, n := range l.seen {
		b := l.blocks.Get(n)
		from, hold := l.cache.Flow().Block(n).First(), b.in
		for k := b.first; k < b.end; k++ {
			e := &l.events[k]
			if (k == b.first || e.instr != l.events[k-1].instr) && scan(from, f.Instr(e.instr), e.before) {
				return true
			}
			from, hold = f.Instr(e.instr).Next(), e.after
		}
		if scan(from, ir.Instr{}, hold) {
			return true
		}
	}
	return false
}

func mayWrite(i ir.Instr, object ir.Value) bool {
	ptr, writes := analysis.Written(i)
	return writes && (ptr.IsNil() || !analysis.Distinct(analysis.Object(ptr), object))
}
