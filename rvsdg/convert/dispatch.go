package convert

// The jumps to the header of an irreducible loop have each chosen an entry, so they can go straight
// there. That takes the header away, and with it the one block that dominates the loop.

import (
	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/rvsdg"
)

// A dispatch is a theta whose header only branches on a loop variable.
type dispatch struct {
	header int32
	gamma  rvsdg.Node
	reads  int // where those of the header end
}

// threadDispatch removes the header, unless something has to happen there.
func (r *recovery) threadDispatch(d dispatch) {
	header, choice := &r.blocks[d.header], d.gamma.Predicate().Origin()
	if header.assigns || choice.IsRouted() {
		return
	}
	first := d.reads
	for first > 1 && r.reads[first-1].block == d.header {
		if first--; r.entryFor(d, r.reads[first].variable) == cfg.None {
			return
		}
	}
	r.indexVariable(choice)
	chosen := func(from int32) int32 {
		k, ok := r.f.Value(r.assigned.Get(from).id).Uint()
		if !ok || k >= uint64(header.numArms) {
			return cfg.None
		}
		return header.firstArm + int32(k)
	}
	for from := header.firstJump; from != cfg.None; from = r.blocks[from].nextJump {
		if chosen(from) == cfg.None {
			return
		}
	}

	for from := header.firstJump; from != cfg.None; from = r.blocks[from].nextJump {
		r.blocks[from].next = chosen(from)
	}
	for k := first; k < d.reads; k++ {
		r.reads[k].block = r.entryFor(d, r.reads[k].variable)
	}
	header.numArms = 0
}

// entryFor returns the entry that can read a variable in place of the header, or cfg.None. That is
// the only one that uses a loop variable, and any for a value that is the same on every way in.
func (r *recovery) entryFor(d dispatch, variable rvsdg.Output) int32 {
	entry := r.blocks[d.header].firstArm
	if !variable.IsArgument() {
		if r.indexVariable(variable); len(r.sites) != 1 || !r.dom.Dominates(r.sites[0], d.header) {
			return cfg.None
		}
		return entry
	}
	users := 0
	for user := range variable.Users() {
		if users++; users > 1 || user.Node() != d.gamma {
			return cfg.None
		}
		if arg := user.Port(); !arg.IsNil() {
			entry += int32(arg.Region().Index())
		}
	}
	return entry
}

// indexVariable fills assigned and sites for a variable.
func (r *recovery) indexVariable(variable rvsdg.Output) {
	r.collect(variable)
	r.index(r.assignments)
	r.assignments = r.assignments[:0]
}
