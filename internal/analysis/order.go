package analysis

import (
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
)

// An order gives instructions positions that rise along each block. A reader makes them in that
// order, so as a rule their IDs will do, and only those that a pass adds are numbered.
type order struct {
	byID      ir.ID                        // instructions below this are placed by their IDs
	positions scratch.Table[ir.ID, uint64] // of the others, counted from byID
	changes   int                          // how often positions that were given out have been withdrawn
}

// gap is left between positions, so that new instructions rarely renumber their block.
const gap = 1 << 32

// known returns the position of an instruction, or 0 if it has none yet.
func (o *order) known(id ir.ID) uint64 {
	if id < o.byID {
		return uint64(id) * gap
	}
	return o.positions.Get(id - o.byID)
}

// Positions calls assign, which asks Position for instructions that are to be compared. It calls
// it again if some had to change to make room for others.
func (o *order) Positions(assign func()) {
	for before := -1; before != o.changes; {
		before = o.changes
		assign()
	}
}

// Position returns a number that rises along the block of i. See Positions.
func (o *order) Position(i ir.Instr) uint64 {
	if i.ID() < o.byID {
		return uint64(i.ID()) * gap
	}
	return o.number(i)
}

// Moved forgets the position of an instruction.
func (o *order) Moved(i ir.Instr) {
	if i.ID() < o.byID {
		o.forgetIDs()
	}
	o.positions.Delete(i.ID() - o.byID)
}

func (o *order) forgetIDs() {
	if o.byID != 0 {
		o.byID = 0
		o.positions.Clear()
	}
}

// number gives i a position if it has none, and with it those around it that have none.
func (o *order) number(i ir.Instr) uint64 {
	if at := o.known(i.ID()); at != 0 {
		return at
	}
	first, count := i, uint64(0)
	for prev := i.Prev(); !prev.IsNil() && o.known(prev.ID()) == 0; prev = prev.Prev() {
		first = prev
		count++
	}
	end := i
	for ; !end.IsNil() && o.known(end.ID()) == 0; end = end.Next() {
		count++
	}
	at, step := o.known(first.Prev().ID()), uint64(gap)
	if !end.IsNil() {
		step = (o.known(end.ID()) - at) / (count + 1)
	}
	if step == 0 {
		o.forgetIDs()
		o.changes++
		first, end, at, step = i.Block().First(), ir.Instr{}, 0, gap
	}
	for ; first != end; first = first.Next() {
		at += step
		o.positions.Set(first.ID()-o.byID, at)
	}
	return o.known(i.ID())
}
