package convert

// Since the end of a gamma is no block, its outputs cannot simply be phis. Each output of a gamma or
// a theta, and each loop variable, is a variable instead. The first landing after it reads it. The
// results that feed it assign it, in the latest landing of their region; but a result whose origin is
// a port that has not landed stands for the results of that port, in turn. Nothing else assigns the
// variable in between, so assigning it early is safe. Reads then become SSA values in the usual way.

import (
	"slices"

	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
)

// binder is the part of a recovery that turns ports into values.
type binder struct {
	g      *rvsdg.Graph
	values []ref  // by output; zero until it has landed
	notes  []note // by input
	reads  []read

	variables   []variable // those that something needs
	variableOf  scratch.Table[int32, int32]
	assignments []note
	web         []rvsdg.Output

	assigned  scratch.Table[int32, ref] // by block, for one variable
	joined    scratch.Table[int32, ref] // likewise, its phis
	sites     []int32
	reach     cfg.Reach
	haveReach bool

	phis     []phi
	incoming []ref                      // of each phi in turn, one for each predecessor
	reused   scratch.Table[ir.ID, bool] // phis and blocks of the old body
}

// A ref is a value of the function, or else a read. The zero ref is undefined.
type ref struct {
	id   ir.ID
	read int32
}

// A read is the value of a variable at the top of a block.
type read struct {
	variable    rvsdg.Output
	block, next int32 // next is of the same variable
	needed      bool
	value       ref
}

// A note is what an input or a result assigns: a value at a site, or whatever a port is assigned.
type note struct {
	value ref
	site  int32
	port  int32 // the ID of an output
}

type variable struct {
	port       rvsdg.Output
	firstRead  int32
	start, end int // in assignments
}

type phi struct {
	instr    ir.Instr
	block    int32
	incoming int
}

func (r *recovery) resetValues(g *rvsdg.Graph) {
	r.g = g
	r.values = scratch.Zeroed(r.values, g.NumOutputs())
	r.notes = scratch.Zeroed(r.notes, g.NumInputs())
	r.reads, r.assignments = append(r.reads[:0], read{}), r.assignments[:0]
}

func (r *recovery) newRead(variable rvsdg.Output, block int32) ref {
	r.reads = append(r.reads, read{variable: variable, block: block})
	return ref{read: int32(len(r.reads) - 1)}
}

func (r *recovery) typeOf(o rvsdg.Output) *ir.Type {
	if t := o.Type().LLVM; t != nil {
		return t
	}
	return r.f.Module().Int(32)
}

// valueOf returns the value of an origin that has landed.
func (r *recovery) valueOf(o rvsdg.Output) ref {
	if !o.IsConstant() {
		return r.values[o.ID()]
	}
	if k, ok := o.Alternative(); ok {
		return ref{id: r.f.Module().ConstInt(r.typeOf(o), int64(k)).ID()}
	}
	return ref{id: o.Const().ID()}
}

// unlandedPort reports whether o is an output of a gamma or a theta that no landing has read.
func (r *recovery) unlandedPort(o rvsdg.Output) bool {
	return r.values[o.ID()] == ref{} && o.Node().Kind() >= rvsdg.Gamma && !o.IsArgument()
}

// valueAt returns the value of an origin for a block that takes some of the open edges.
func (r *recovery) valueAt(o rvsdg.Output, block int32) ref {
	if r.unlandedPort(o) {
		return r.newRead(o, block)
	}
	return r.valueOf(o)
}

// note records what in assigns, given its origin in the region being traced.
func (r *recovery) note(in rvsdg.Input, origin rvsdg.Output) {
	switch {
	case origin.IsNil() || origin.Type().IsState():
	case r.unlandedPort(origin):
		r.notes[in.ID()] = note{port: origin.ID()}
	default:
		site := r.scope().landing
		r.notes[in.ID()], r.blocks[site].assigns = note{value: r.valueOf(origin), site: site}, true
	}
}

// collect appends the assignments of a variable.
func (r *recovery) collect(port rvsdg.Output) {
	add := func(in rvsdg.Input) {
		if n := r.notes[in.ID()]; n.port != 0 {
			r.web = append(r.web, r.g.Output(n.port))
		} else if n.value != (ref{}) {
			r.assignments = append(r.assignments, n)
		}
	}
	r.web = append(r.web[:0], port)
	add(port.Input())
	for k := 0; k < len(r.web); k++ {
		for result := range r.web[k].Results() {
			add(result)
		}
	}
}

// index fills assigned and sites for one variable.
func (r *recovery) index(assignments []note) {
	r.assigned.Clear()
	r.sites = r.sites[:0]
	for _, a := range assignments {
		r.assigned.Set(a.site, a.value)
		r.sites = append(r.sites, a.site)
	}
}

// bind gives a value to each read that an instruction needs.
func (r *recovery) bind() {
	r.variables, r.phis, r.incoming, r.haveReach = r.variables[:0], r.phis[:0], r.incoming[:0], false
	r.variableOf.Clear()
	r.reused.Clear()
	for _, n := range r.nodes {
		for in := range n.Inputs() {
			r.need(r.values[in.Origin().ID()])
		}
	}
	for _, b := range r.dom.ReversePostorder() {
		r.need(r.blocks[b].operand)
	}
	for k := 0; k < len(r.variables); k++ {
		start := len(r.assignments)
		r.collect(r.variables[k].port)
		r.variables[k].start, r.variables[k].end = start, len(r.assignments)
		for _, a := range r.assignments[start:] {
			r.need(a.value)
		}
	}
	for _, v := range r.variables {
		r.bindVariable(v)
	}
}

func (r *recovery) need(v ref) {
	rd := &r.reads[v.read]
	if v.read == 0 || rd.needed {
		return
	}
	if id := rd.variable.ID(); !r.variableOf.Has(id) {
		r.variableOf.Set(id, int32(len(r.variables)))
		r.variables = append(r.variables, variable{port: rd.variable})
	}
	owner := &r.variables[r.variableOf.Get(rd.variable.ID())]
	rd.needed, rd.next, owner.firstRead = true, owner.firstRead, v.read
}

func (r *recovery) bindVariable(v variable) {
	r.index(r.assignments[v.start:v.end])
	r.joined.Clear()
	placed := false
	for k := v.firstRead; k != 0; k = r.reads[k].next {
		rd := &r.reads[k]
		if !r.dom.Reachable(rd.block) || r.bindLocally(rd) {
			continue
		}
		if !r.haveReach {
			r.reach.Init(&r.graph, &r.dom)
		}
		if !placed {
			r.reach.Place(r.sites)
		}
		r.haveReach, placed = true, true
		first := len(r.phis)
		rd.value = r.definition(r.reach.Entry(rd.block), rd)
		for ; first < len(r.phis); first++ {
			p := r.phis[first]
			for n, from := range r.graph.Preds(p.block) {
				value := r.definition(r.reach.Exit(from), rd)
				r.incoming[p.incoming+n] = value
			}
		}
	}
}

// bindLocally settles the two kinds of read that conversion itself makes: of a value that has left
// its region, and of a phi. Their frontiers, which can be as long as the function, are not needed.
func (r *recovery) bindLocally(rd *read) bool {
	if len(r.sites) == 1 && r.sites[0] != rd.block && r.dom.Dominates(r.sites[0], rd.block) {
		rd.value = r.assigned.Get(r.sites[0])
		return true
	}
	preds := r.graph.Preds(rd.block)
	if len(preds) == 0 || slices.ContainsFunc(preds, func(from int32) bool { return !r.assigned.Has(from) || !r.dom.Reachable(from) }) {
		return false
	}
	rd.value = r.assigned.Get(preds[0])
	switch {
	case !slices.ContainsFunc(preds, func(from int32) bool { return r.assigned.Get(from) != rd.value }):
	case r.joined.Has(rd.block):
		rd.value = r.joined.Get(rd.block)
	default:
		rd.value = r.definition(cfg.Def{Node: rd.block, Phi: true}, rd)
		for n, from := range preds {
			r.incoming[len(r.incoming)-len(preds)+n] = r.assigned.Get(from)
		}
	}
	return true
}

// definition returns the value of a definition. The caller fills in any phi that this adds.
func (r *recovery) definition(def cfg.Def, rd *read) ref {
	switch {
	case def.Node == cfg.None:
		return ref{}
	case !def.Phi:
		return r.assigned.Get(def.Node)
	case r.joined.Has(def.Node):
		return r.joined.Get(def.Node)
	}
	instr := rd.variable.Source().Instr()
	if instr.Op() != ir.OpPhi || def.Node != rd.block || r.reused.Has(instr.ID()) {
		instr = r.f.NewInstr(ir.OpPhi, r.typeOf(rd.variable))
	}
	r.reused.Set(instr.ID(), true)
	r.joined.Set(def.Node, ref{id: instr.ID()})
	r.phis = append(r.phis, phi{instr, def.Node, len(r.incoming)})
	r.incoming = append(r.incoming, make([]ref, len(r.graph.Preds(def.Node)))...)
	return ref{id: instr.ID()}
}

// resolve returns the value of type t that v has come to stand for.
func (r *recovery) resolve(v ref, t *ir.Type) ir.Value {
	end := v
	for end.read != 0 {
		end = r.reads[end.read].value
	}
	for v.read != 0 {
		rd := &r.reads[v.read]
		v, rd.value = rd.value, end
	}
	if end.id == 0 {
		return r.f.Module().Poison(t)
	}
	return r.f.Value(end.id)
}
