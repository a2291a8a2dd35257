package convert

import (
	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/rvsdg"
)

// A dispatch is a theta whose header only branches on a loop variable.
type dispatch struct {
	header int32
	gamma  rvsdg.Node
}

// threadDispatch leads the jumps to the header of an irreducible loop straight to its entries. That
// is possible if each has chosen its entry, and nothing else happens in the header.
func (r *recovery) threadDispatch(d dispatch) {
	header, choice := &r.blocks[d.header], d.gamma.Predicate().Origin()
	if header.assigns || choice.IsRouted() {
		return
	}
	for arg := range choice.Region().Arguments() {
		if v := r.values[arg.ID()]; v.read == 0 || r.reads[v.read].block != d.header {
			continue
		}
		users := 0
		for user := range arg.Users() {
			if users++; users > 1 || user.Node() != d.gamma || user.IsResult() {
				return
			}
		}
	}
	first := len(r.assignments)
	r.collect(choice)
	r.index(r.assignments[first:])
	r.assignments = r.assignments[:first]
	for from := header.firstJump; from != cfg.None; from = r.blocks[from].nextJump {
		if k, ok := r.f.Value(r.assigned.Get(from).id).Uint(); !ok || k >= uint64(header.numArms) {
			return
		}
	}

	for from := header.firstJump; from != cfg.None; from = r.blocks[from].nextJump {
		k, _ := r.f.Value(r.assigned.Get(from).id).Uint()
		r.blocks[from].next = header.firstArm + int32(k)
	}
	for in := range d.gamma.Inputs() {
		if v, arg := r.valueOf(in.Origin()), in.Port(); !arg.IsNil() && v.read != 0 && r.reads[v.read].block == d.header {
			r.reads[v.read].block = header.firstArm + int32(arg.Region().Index())
		}
	}
	header.numArms = 0
}
