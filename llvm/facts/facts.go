// Package facts lends what the LLVM passes know about addresses and debug records to the other
// packages of this module.
package facts

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/debuginfo"
	"github.com/sroa/sroa/llvm/ir"
)

// Terms takes apart the offset that a getelementptr adds.
func Terms(gep ir.Instr, variable func(ir.Value, int64)) (int64, bool) {
	return analysis.Terms(gep, variable)
}

// CoversAlloca reports whether a lifetime marker is for all size bytes of its alloca.
func CoversAlloca(marker ir.Instr, size uint64) bool { return analysis.CoversAlloca(marker, size) }

// AlignAttr returns the alignment that a set of attributes promises.
func AlignAttr(attrs *ir.AttrSet) uint64 { return analysis.AlignAttr(attrs) }

// Locate interprets a debug record whose given operand is an address.
func Locate(record ir.Instr, operand int) (debuginfo.Place, bool) {
	return debuginfo.Locate(record, operand)
}
