// Package scf defines structured control flow: the scf dialect, and the loops, conditionals and index
// arithmetic of the affine dialect. Slots are promoted through their regions.
package scf

import (
	"slices"

	"github.com/sroa/sroa/mlir/asm"
	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/mlir/ir"
	"github.com/sroa/sroa/remark"
	"github.com/sroa/sroa/slot"
)

// Ops returns the operations of the dialects.
func Ops() []dialect.Op {
	const (
		body     = " $arrow $region $dict"
		operands = "$(%) $[%]?" // the dimensions and symbols of an affine map or set
	)
	return slices.Concat(
		dialect.WithPrefix("scf.",
			structured(slot.Branch, asm.Syntax{Names: "if", Regions: 2, Yield: "scf.yield",
				Format: "% $arrow $region $else $dict"}),
			structured(slot.Branch, asm.Syntax{Names: "index_switch", Regions: 1, Yield: "scf.yield",
				Format: "% $dict $arrow=bare << case $number $region >>* default $region"}),
			structured(slot.Branch, asm.Syntax{Names: "execute_region", Regions: 1,
				Format: "$arrow no_inline? $region $dict"}),
			structured(slot.Loop, asm.Syntax{Names: "for", Regions: 1, Yield: "scf.yield",
				Format: "unsigned? $arg = % to % step % $inits=iter_args $arrow << : $type >> $region $dict"}),
			structured(slot.Loop, asm.Syntax{Names: "while", Regions: 2,
				Format: "$inits : $functype $region do $region << attributes $dict >>"}),
			structured(slot.ReadOnly, asm.Syntax{Names: "parallel", Regions: 1, Yield: "scf.reduce",
				Format: "$args = $(%) to $(%) step $(%) << init $(%) >>" + body}),
			structured(slot.ReadOnly, asm.Syntax{Names: "forall", Regions: 1, Yield: "scf.forall.in_parallel {}",
				Format: "$args in|= $(%) << to $(%) step $(%) >> $inits=shared_outs" + body}),
			dialect.Exit(remark.PointerMerge, "yield", "$dict $values"),
			dialect.Exit(remark.PointerMerge, "condition", "( % ) $dict $values"),
			dialect.Exit(remark.PointerMerge, "reduce", "$(%)? << $region ,? >>*"),
			dialect.Exit(remark.PointerMerge, "reduce.return", "% $dict : $type=0"),
			dialect.Op{Syntax: asm.Syntax{Names: "forall.in_parallel", Terminator: true, Graph: true, Format: "$region $dict"}},
		),
		dialect.WithPrefix("affine.",
			structured(slot.Loop, asm.Syntax{Names: "for", Regions: 1, Yield: "affine.yield", Segments: "ooo",
				Format: "$arg = max? $bound to min? $bound << step $number >> $inits=iter_args" + body}),
			structured(slot.Branch, asm.Syntax{Names: "if", Regions: 2, Yield: "affine.yield",
				Format: "$attr " + operands + " $arrow $region $else $dict"}),
			structured(slot.ReadOnly, asm.Syntax{Names: "parallel", Regions: 1, Yield: "affine.yield",
				Format: "$args = $(%) to $(%) << step $(%) >> << reduce $(%) >>" + body}),
			dialect.Exit(remark.PointerMerge, "yield", "$dict $values"),
			dialect.Plain("apply min max", "$attr "+operands+" $dict $result=index"),
			dialect.Plain("delinearize_index", "% into $(%) $dict : $types=r"),
			dialect.Plain("linearize_index", "disjoint? [ %* ] by $(%) $dict : $type=r"),
		),
		dialect.WithPrefix("memref.",
			structured(slot.Branch, asm.Syntax{Names: "alloca_scope", Regions: 1, Yield: "memref.alloca_scope.return", Format: body}),
			dialect.Exit(remark.PointerMerge, "alloca_scope.return", "$dict $values"),
		),
	)
}

func structured(kind slot.RegionKind, syntax asm.Syntax) dialect.Op {
	return dialect.Op{Syntax: syntax, Escape: remark.PointerMerge, Model: func(f *dialect.Function) dialect.Model {
		return dialect.Model{RegionOp: regions{f, kind}, EndsWith: isUnderstood}
	}}
}

// isUnderstood rejects a terminator that may leave a region without yielding, as one of any dialect can in
// an scf.execute_region.
func isUnderstood(terminator ir.Op) bool {
	switch terminator.Name() {
	case "scf.reduce", "scf.forall.in_parallel", "llvm.unreachable", "ub.unreachable":
		return true
	}
	return terminator.NumSuccessors() > 0 || yields(terminator)
}

func yields(terminator ir.Op) bool {
	switch terminator.Name() {
	case "scf.yield", "scf.condition", "affine.yield", "memref.alloca_scope.return":
		return true
	}
	return false
}

// All these operations take a new value at the end of each list: operands, region arguments, yielded values
// and results. For scf.while that holds of both its regions.
type regions struct {
	f    *dialect.Function
	kind slot.RegionKind
}

func (r regions) Kind() slot.RegionKind { return r.kind }

func (r regions) Blocks(op ir.Op) (entries, exits []int) {
	for block := range op.Blocks() {
		if block.IsEntry() {
			entries = append(entries, r.f.Number(block))
		}
		if yields(block.Last()) {
			exits = append(exits, r.f.Number(block))
		}
	}
	return entries, exits
}

func (regions) AddResult(op ir.Op, t *ir.Type) ir.Value { return op.AddResult(t) }

func (regions) AddOperand(op ir.Op, v ir.Value) { op.AddOperand(v) }
