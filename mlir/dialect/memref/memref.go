// Package memref defines the memref dialect, and the loads and stores of the affine dialect.
//
// A memref.alloca of static shape that is accessed only at constant indices is split into memrefs of one
// element, and those are promoted.
package memref

import (
	"slices"

	"github.com/sroa/sroa/mlir/asm"
	"github.com/sroa/sroa/mlir/dialect"
)

// Ops returns the operations of the dialects.
func Ops() []dialect.Op {
	const (
		alloc   = "( %* ) $[%]? $dict : $type=r"
		convert = " $dict : $type=0 to|into $type=r"
	)
	plain := dialect.Plain
	return slices.Concat(
		dialect.WithPrefix("memref.",
			dialect.Op{Syntax: asm.Syntax{Names: "alloca", Format: alloc, Results: 1}, Model: allocaModel},
			dialect.Op{Syntax: asm.Syntax{Names: "load", Format: "% [ %* ] $dict : $type=0e", Operands: 1, Results: 1},
				Model: accessModel(access{})},
			dialect.Op{Syntax: asm.Syntax{Names: "store", Format: "% , % [ %* ] $dict : $type=1E", Operands: 2},
				Model: accessModel(access{memref: 1})},
			dialect.Op{Syntax: asm.Syntax{Names: "cast", Format: "%" + convert, Operands: 1, Results: 1}, Model: castModel},
			plain("alloc", alloc),
			plain("dealloc", "% $dict : $type=0"),
			plain("copy", "% , % $dict : $type=0 to $type=1"),
			plain("dim", "$dict % , % : $type=0 $result=index"),
			plain("rank", "% $dict : $type=0 $result=index"),
			plain("assume_alignment", "% , $number $dict : $type=0r"),
			plain("distinct_objects", "%* $dict : $types=r"),
			plain("memory_space_cast", "%"+convert),
			plain("realloc", "% $(%)?"+convert),
			plain("view", "% [ % ] [ %* ]"+convert),
			plain("subview", "% $[%] $[%] $[%]"+convert),
			plain("collapse_shape", "% $attr"+convert),
			plain("expand_shape", "% $attr output_shape $[%]"+convert),
			plain("reinterpret_cast", "% to offset : $[%] , sizes : $[%] , strides : $[%]"+convert),
			plain("transpose", "% $(%) -> $(%)"+convert),
			plain("reshape", "% ( % ) $dict : $functype"),
			plain("extract_aligned_pointer_as_index extract_strided_metadata", "% : $type=0 -> $types=r $dict"),
			plain("global", "$string? constant? $symbol : $type << = $attr >> $dict"),
			plain("get_global", "$symbol : $type=r $dict"),
			plain("atomic_rmw", "$attr % , % [ %* ] $dict : $functype=loose"),
			dialect.Op{Syntax: asm.Syntax{Names: "generic_atomic_rmw", Format: "% [ %* ] : $type=0e $region $dict"}},
			dialect.Op{Syntax: asm.Syntax{Names: "atomic_yield", Format: "% $dict : $type=0", Terminator: true}},
			plain("prefetch", prefetch),
			plain("dma_start", dmaStart),
			plain("dma_wait", dmaWait),
		),
		dialect.WithPrefix("affine.",
			dialect.Op{Syntax: asm.Syntax{Names: "load", Format: "% $[%]@map $dict : $type=0e", Operands: 1, Results: 1},
				Model: accessModel(access{affine: true})},
			dialect.Op{Syntax: asm.Syntax{Names: "store", Format: "% , % $[%]@map $dict : $type=1E", Operands: 2},
				Model: accessModel(access{affine: true, memref: 1})},
			plain("vector_load", "% $[%] $dict : $type=0 , $type=r"),
			plain("vector_store", "% , % $[%] $dict : $type=1 , $type=0"),
			plain("prefetch", prefetch),
			plain("dma_start", dmaStart),
			plain("dma_wait", dmaWait),
		),
	)
}

// Both dialects write these alike.
const (
	prefetch = "% $[%] , read|write , locality $<> , data|instr $dict : $type=0"
	dmaStart = "% $[%] << , %? $[%]? >>* $dict : $types"
	dmaWait  = "% $[%] , % $dict : $type=0"
)
