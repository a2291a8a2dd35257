package convert

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sroa/sroa/internal/cfg"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/rvsdg"
)

// Module returns the graph of m, whose function bodies must be in memory. Each definition is an
// exported lambda or delta, inside a phi if it can reach itself through the globals that it mentions.
// Declarations and functions with an [Obstacle] are imports, which stay only if they are used.
func Module(m *ir.Module) (*rvsdg.Graph, error) {
	b := moduleBuilder{
		globals: slices.Clone(m.Globals),
		origins: map[*ir.Global]rvsdg.Output{},
		root:    new(rvsdg.Graph).Root(),
	}
	for _, f := range m.Declared() {
		b.globals = append(b.globals, &f.Global)
	}
	b.findDependences()

	// Dependences have lower numbers, so this order defines each group before its users.
	groups := &b.groups
	slices.SortStableFunc(b.defined, func(x, y int32) int { return cmp.Compare(groups.Of(x), groups.Of(y)) })
	for rest := b.defined; len(rest) > 0; {
		n := 1
		for n < len(rest) && groups.Of(rest[n]) == groups.Of(rest[0]) {
			n++
		}
		b.addGroup(rest[:n])
		rest = rest[n:]
	}
	if err := cmp.Or(m.Err(), b.err); err != nil {
		return nil, err
	}
	b.root.Graph().Prune()
	return b.root.Graph(), nil
}

type moduleBuilder struct {
	Converter
	globals []*ir.Global
	defined []int32 // indices of globals
	groups  cfg.Components
	origins map[*ir.Global]rvsdg.Output
	root    rvsdg.Region
	err     error
}

// findDependences groups the definitions and imports the rest.
func (b *moduleBuilder) findDependences() {
	numbers := map[*ir.Global]int32{}
	for k, global := range b.globals {
		numbers[global] = int32(k)
	}
	var dependences cfg.Graph
	var trial rvsdg.Graph
	mention := func(v ir.Value) {
		for _, global := range globalsIn(v) {
			dependences.AddEdge(numbers[global])
		}
	}
	for k, global := range b.globals {
		dependences.AddNode()
		defined := !global.IsDeclaration()
		if f := global.Func(); f == nil {
			mention(global.Init())
		} else if _, err := b.ToGraph(&trial, f); err != nil {
			defined = false
		} else {
			for i := range f.Instrs() {
				for _, v := range i.Operands() {
					mention(v)
				}
			}
		}
		if defined {
			b.defined = append(b.defined, int32(k))
		} else {
			b.origins[global] = b.root.AddArgument(rvsdg.Value(global.Addr().Type()))
			b.origins[global].SetSource(global.Addr())
		}
	}
	dependences.Seal()
	b.groups.Build(&dependences)
}

func (b *moduleBuilder) addGroup(group []int32) {
	if global := b.globals[group[0]]; !b.groups.OnCycle(group[0]) {
		b.export(global, b.define(b.root, global))
		return
	}
	phi := b.root.AtEnd().Phi()
	variables := make([]rvsdg.Variable, len(group))
	for k, index := range group {
		global := b.globals[index]
		variables[k] = phi.AddRecursionVar(rvsdg.Value(global.Addr().Type()))
		variables[k].Argument.SetSource(global.Addr())
		b.origins[global] = variables[k].Argument
	}
	for k, index := range group {
		variables[k].Result.SetOrigin(b.define(phi.Subregion(0), b.globals[index]))
	}
	for k, index := range group {
		variables[k].Output.SetSource(b.globals[index].Addr())
		b.export(b.globals[index], variables[k].Output)
	}
}

func (b *moduleBuilder) export(global *ir.Global, o rvsdg.Output) {
	b.origins[global] = o
	b.root.AddResult(o)
}

func (b *moduleBuilder) define(in rvsdg.Region, global *ir.Global) rvsdg.Output {
	if f := global.Func(); f != nil {
		lambda, obstacle := b.builder.lambda(in, f, b.origins)
		if obstacle != 0 { // the ports of its globals have broken the budget
			b.err = fmt.Errorf("@%s has no graph: %w", f.Name(), obstacle)
		}
		return lambda.Output(0)
	}
	delta := in.AtEnd().Delta(global)
	body := delta.Subregion(0)
	body.AddResult(constantIn(body, global.Init(), func(g *ir.Global) rvsdg.Output { return b.origins[g] }))
	return delta.Output(0)
}

// constantIn returns an origin in r for a constant, given one around r for each global.
func constantIn(r rvsdg.Region, v ir.Value, origin func(*ir.Global) rvsdg.Output) rvsdg.Output {
	var origins []rvsdg.Output
	for _, global := range globalsIn(v) {
		origins = append(origins, r.Route(origin(global)))
	}
	switch {
	case len(origins) == 0:
		return r.Graph().Const(v)
	case v.Global() != nil:
		return origins[0]
	}
	return r.AtEnd().Constant(v, origins...)
}

// globalsIn returns the globals that a constant mentions, each once.
func globalsIn(v ir.Value) []*ir.Global {
	if !v.IsConstant() {
		return nil
	}
	var globals []*ir.Global
	seen := map[ir.Value]bool{}
	for parts := []ir.Value{v}; len(parts) > 0; parts = parts[1:] {
		if global := parts[0].Global(); global != nil {
			globals = append(globals, global)
			continue
		}
		for _, part := range parts[0].Constant().Operands {
			if !seen[part] {
				seen[part], parts = true, append(parts, part)
			}
		}
	}
	return globals
}
