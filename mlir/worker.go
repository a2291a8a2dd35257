package mlir

import (
	"cmp"
	"context"
	"slices"

	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/mlir/asm"
	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/mlir/ir"
	"github.com/sroa/sroa/slot"
)

// A worker parses, transforms and writes one item after another, in storage that it reuses.
type worker struct {
	ctx     context.Context
	opts    *Options
	layouts map[*asm.Module]*layout.Layout
	out     *batch

	f            *dialect.Function
	destructurer slot.Destructurer[ir.Op, ir.Value, *ir.Type, int]
	promoter     slot.Promoter[ir.Op, ir.Value, *ir.Type]
	refusals     [2]map[ir.Op]slot.Refusal[ir.Op] // by pass kind, and only if remarks are asked for
	blamed       map[ir.Op]blame
}

func newWorker(ctx context.Context, file *asm.File, layouts map[*asm.Module]*layout.Layout, opts *Options) *worker {
	w := &worker{ctx: ctx, opts: opts, layouts: layouts}
	w.f = dialect.NewFunction(asm.NewUnit(file, registry().Table()), registry())
	w.destructurer.IR, w.destructurer.Compare = w.f, cmp.Compare[int]
	w.promoter.IR, w.promoter.Flow = w.f, w.f
	return w
}

const (
	specAttr   = "dlti.dl_spec"
	stringAttr = "llvm.data_layout"
	moduleName = "builtin.module"
)

// moduleLayouts returns the data layout within each module of a file, and under the key nil that outside them.
func moduleLayouts(file *asm.File) (map[*asm.Module]*layout.Layout, error) {
	layouts, types := map[*asm.Module]*layout.Layout{nil: layout.Default()}, ir.NewTypes(file.Aliases)
	for _, m := range file.Modules {
		attrs := file.Aliases.Attr(m.Attrs)
		l, err := dialect.NestedLayout(layouts[m.Parent], types, attrs.Field(specAttr), attrs.Field(stringAttr))
		if err != nil {
			return nil, file.Source.ErrorAt(m.Offset, err.Error())
		}
		layouts[m] = l
	}
	return layouts, nil
}

// layoutIn returns the data layout within the regions of op.
func (w *worker) layoutIn(op ir.Op, outer *layout.Layout) (*layout.Layout, error) {
	l, err := dialect.NestedLayout(outer, w.f.Types, op.Attr(specAttr), op.Attr(stringAttr))
	if err != nil {
		return nil, w.f.Source().ErrorAt(w.f.Offset(op), err.Error())
	}
	return l, nil
}

func (w *worker) run(items []asm.Item, out *batch) error {
	passes := w.opts.Pipeline.passes
	out.text.Reset()
	*out = batch{text: out.text, counts: scratch.Zeroed(out.counts, len(passes))}
	w.out = out
	for _, item := range items {
		warning, err := w.f.Parse(item)
		if err != nil {
			return err
		}
		if warning != nil {
			out.warnings = append(out.warnings, warning)
		}
		if err := w.f.Edit(func() error { return w.transform(item.Module) }); err != nil {
			return err
		}
		if err := w.f.Append(&out.text); err != nil {
			return err
		}
		if w.opts.Remarks {
			w.explain(w.f.Top(), "", w.layouts[item.Module])
			w.refusals, w.blamed = [2]map[ir.Op]slot.Refusal[ir.Op]{}, nil
		}
	}
	return nil
}

// A stage is one pass, or sroa and the mem2reg that follows it on the same operations.
type stage struct{ first, last int }

// transform runs the pipeline on the operations just parsed, which stand in the given module.
func (w *worker) transform(module *asm.Module) error {
	passes := w.opts.Pipeline.passes
	for i := 0; i < len(passes); i++ {
		s, anchors := stage{i, i}, passes[i].anchors
		if passes[i].kind == sroa && i+1 < len(passes) && passes[i+1].kind == mem2reg && slices.Equal(anchors, passes[i+1].anchors) {
			i++
			s.last = i
		}
		matches := true
		for n := module.Nesting(); n > 0 && len(anchors) > 0 && matches; n-- {
			matches, anchors = anchoredOn(anchors[0], moduleName), anchors[1:]
		}
		if !matches {
			continue
		}
		if err := w.visitAll(w.f.Top(), s, anchors, w.layouts[module]); err != nil {
			return err
		}
	}
	return nil
}

func anchoredOn(anchor, name string) bool { return anchor == name || anchor == "any" }

// visitAll runs a stage within the operations of a block that the remaining anchors select.
func (w *worker) visitAll(block ir.Block, s stage, anchors []string, outer *layout.Layout) error {
	for op := range block.Ops() {
		if op.NumRegions() > 0 && (len(anchors) == 0 || anchoredOn(anchors[0], op.Name())) {
			if err := w.visit(op, s, anchors[min(1, len(anchors)):], outer); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *worker) visit(op ir.Op, s stage, anchors []string, outer *layout.Layout) error {
	l, err := w.layoutIn(op, outer)
	if err != nil {
		return err
	}
	if len(anchors) > 0 || op.Name() == moduleName {
		for block := range op.Blocks() {
			if err := w.visitAll(block, s, anchors, l); err != nil {
				return err
			}
		}
		return nil
	}
	for i := range op.NumRegions() {
		w.f.SetLayout(l)
		if err := w.runStage(op.Region(i), s); err != nil {
			return err
		}
		for _, module := range slices.Clone(w.f.Modules) {
			if err := w.visit(module, s, nil, l); err != nil {
				return err
			}
		}
	}
	return nil
}

// maxRounds bounds how often sroa and mem2reg take turns. Each round frees the aggregates whose address, or an
// index into which, the one before held in a slot.
const maxRounds = 8

func (w *worker) runStage(region ir.Region, s stage) error {
	w.f.Enter(region)
	if s.first == s.last {
		_, _, err := w.runPass(region, s.first)
		return err
	}
	for round := range maxRounds {
		split, aggregates, err := w.runPass(region, s.first)
		if err != nil || round > 0 && !split {
			return err
		}
		if promoted, _, err := w.runPass(region, s.last); err != nil || !promoted || aggregates == 0 {
			return err
		}
	}
	return nil
}

// runPass runs the ith pass on the region entered. It returns whether that changed, and how many slots were refused.
func (w *worker) runPass(region ir.Region, i int) (changed bool, refused int, err error) {
	p, stats := w.opts.Pipeline.passes[i], counts{}
	w.f.Allocators = slices.DeleteFunc(w.f.Allocators, ir.Op.Erased)
	var remaining []slot.Remaining[ir.Op, ir.Value, *ir.Type]
	if p.kind == sroa {
		w.destructurer.MaxArray, w.destructurer.Stats = cmp.Or(p.maxArray, w.opts.MaxArray), slot.DestructureStats{}
		remaining, err = w.destructurer.Run(w.ctx, w.f.Allocators)
		if stats.DestructureStats = w.destructurer.Stats; stats.Destructured > 0 {
			w.f.Enter(region) // for the subslots, and the order of their accesses
		}
	} else {
		w.promoter.Stats = slot.PromoteStats{}
		remaining, err = w.promoter.Run(w.ctx, w.f.Allocators)
		stats.PromoteStats = w.promoter.Stats
	}
	w.out.counts[i].add(stats)
	if w.opts.Remarks {
		w.record(p.kind, remaining)
	}
	return stats != counts{}, len(remaining), err
}
