package bitcode

import (
	"slices"

	"github.com/sroa/sroa/llvm/ir"
)

// The tables here serve both directions: the place of an entry is its number in bitcode.

// obsolete marks a number that no LLVM we read writes.
const obsolete = "-"

var (
	linkages = []string{
		"", obsolete, "appending", "internal", obsolete, obsolete, obsolete, "extern_weak", "common", "private",
		obsolete, obsolete, "available_externally", obsolete, obsolete, obsolete, "weak", "weak_odr", "linkonce", "linkonce_odr",
	}
	// oldLinkages are the same with the numbers that Zig still writes.
	oldLinkages  = []string{1: "weak", 4: "linkonce", 10: "weak_odr", 11: "linkonce_odr", 13: "private", 14: "private", 15: ""}
	visibilities = []string{"", "hidden", "protected"}
	dllStorages  = []string{"", "dllimport", "dllexport"}
	unnamedAddrs = []string{"", "unnamed_addr", "local_unnamed_addr"}
	threadLocals = []string{"", "generaldynamic", "localdynamic", "initialexec", "localexec"}
	codeModels   = []string{"", "tiny", "small", "kernel", "medium", "large"}
	selections   = []string{obsolete, "any", "exactmatch", "largest", "nodeduplicate", "samesize"}
	// sanitizers are numbered by bit.
	sanitizers = []string{"no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag", "sanitize_address_dyninit"}
	// fixedScopes are the synchronisation scopes that every file has.
	fixedScopes = []string{"singlethread", ""}

	primitiveCodes = [ir.IntType]uint64{
		ir.VoidType: typeVoid, ir.LabelType: typeLabel, ir.MetadataType: typeMetadata, ir.TokenType: typeToken,
		ir.AMXType: typeAMX, ir.MMXType: typeMMX, ir.HalfType: typeHalf, ir.BFloatType: typeBFloat, ir.FloatType: typeFloat,
		ir.DoubleType: typeDouble, ir.FP80Type: typeFP80, ir.FP128Type: typeFP128, ir.PPCFP128Type: typePPCFP128,
	}

	casts = []ir.Op{
		ir.OpTrunc, ir.OpZExt, ir.OpSExt, ir.OpFPToUI, ir.OpFPToSI, ir.OpUIToFP, ir.OpSIToFP, ir.OpFPTrunc, ir.OpFPExt,
		ir.OpPtrToInt, ir.OpIntToPtr, ir.OpBitCast, ir.OpAddrSpaceCast, ir.OpPtrToAddr,
	}
	intBinaries = []ir.Op{
		ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem, ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpAnd, ir.OpOr, ir.OpXor,
	}
	floatBinaries = []ir.Op{ir.OpFAdd, ir.OpFSub, ir.OpFMul, 4: ir.OpFDiv, 6: ir.OpFRem}
)

func keywordCode(table []string, word string) uint64 {
	n := slices.Index(table, word)
	if n < 0 {
		refuse("unknown keyword %q", word)
	}
	return uint64(n)
}

// opCode returns the number of a cast or a binary operator.
func opCode(op ir.Op) uint64 {
	if op.IsCast() {
		return uint64(slices.Index(casts, op))
	}
	return uint64(max(slices.Index(intBinaries, op), slices.Index(floatBinaries, op)))
}

func binaryOp(code uint64, t *ir.Type) ir.Op {
	op := ir.OpNone
	if scalar := t.Scalar(); scalar.IsInt() {
		op = pick(intBinaries, code, "integer operator")
	} else if scalar.IsFloat() {
		op = pick(floatBinaries, code, "floating-point operator")
	}
	if op == ir.OpNone {
		corrupt("an operator does not suit its operands")
	}
	return op
}

// compareOp returns the instruction that has a predicate.
func compareOp(predicate uint64) ir.Op {
	if predicate <= uint64(ir.FloatTrue) {
		return ir.OpFCmp
	}
	if predicate < uint64(ir.IntEQ) || predicate > uint64(ir.IntSLE) {
		corrupt("there is no predicate %d", predicate)
	}
	return ir.OpICmp
}

// flagBits lists flags by their bit in a record.
type flagBits []ir.Flags

var (
	wrapBits     = flagBits{ir.NUW, ir.NSW}
	exactBits    = flagBits{ir.Exact}
	disjointBits = flagBits{ir.Disjoint}
	nnegBits     = flagBits{ir.NNeg}
	sameSignBits = flagBits{ir.SameSign}
	gepBits      = flagBits{ir.InBounds, ir.NUSW, ir.NUW}
	mathBits     = flagBits{ir.Fast, ir.NoNaNs, ir.NoInfs, ir.NoSignedZeros, ir.AllowReciprocal, ir.Contract, ir.ApproxFunc, ir.Reassoc}
	asmBits      = flagBits{ir.SideEffect, ir.AlignStack, ir.IntelDialect, ir.CanUnwind}
)

func bitsOf(op ir.Op) flagBits {
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl, ir.OpTrunc:
		return wrapBits
	case ir.OpUDiv, ir.OpSDiv, ir.OpLShr, ir.OpAShr:
		return exactBits
	case ir.OpOr:
		return disjointBits
	case ir.OpZExt, ir.OpUIToFP:
		return nnegBits
	case ir.OpICmp:
		return sameSignBits
	case ir.OpGEP:
		return gepBits
	case ir.OpFNeg, ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem, ir.OpFPTrunc, ir.OpFPExt, ir.OpFCmp, ir.OpPhi, ir.OpSelect, ir.OpCall:
		return mathBits
	}
	return nil
}

// flagsCode returns the flags of an instruction or an expression as its record has them. It drops
// those that an older LLVM would refuse or mistake, which only makes fewer results poison.
func (w *writer) flagsCode(op ir.Op, flags ir.Flags) uint64 {
	since := 0
	switch op {
	case ir.OpOr, ir.OpZExt:
		since = 18
	case ir.OpTrunc, ir.OpUIToFP:
		since = 19
	case ir.OpICmp, ir.OpFPTrunc, ir.OpFPExt:
		since = 20
	case ir.OpGEP:
		if w.version < 19 {
			flags &= ir.InBounds
		}
	}
	if w.version < since {
		return 0
	}
	return bitsOf(op).encode(flags)
}

func (table flagBits) decode(n uint64) (flags ir.Flags) {
	for i := 0; n != 0 && i < len(table); i, n = i+1, n>>1 {
		flags |= table[i] * ir.Flags(n&1)
	}
	if flags&ir.InBounds != 0 {
		flags &^= ir.NUSW
	}
	return flags
}

func (table flagBits) encode(flags ir.Flags) (n uint64) {
	if flags == 0 {
		return 0
	}
	for i, flag := range table {
		// The bit for all fast-math flags at once is only read.
		if flags&flag != 0 && flag != ir.Fast {
			n |= 1 << i
		}
	}
	return n
}

// The bits of a call's second field, and of an alloca's last.
const (
	callTail         = 1 << 0
	callConvShift    = 1
	callMustTail     = 1 << 14
	callExplicitType = 1 << 15
	callNoTail       = 1 << 16
	callHasFlags     = 1 << 17

	invokeExplicitType = 1 << 13
	maxConv            = 1023

	allocaAlignBits    = 5
	allocaInAlloca     = 1 << 5
	allocaExplicitType = 1 << 6
	allocaSwiftError   = 1 << 7
	allocaHighShift    = 8 // of the rest of the alignment

	// bundledMetadata comes before an operand of a bundle that is metadata.
	bundledMetadata = 1 << 31
)

// debugForms gives each debug record its code, and the intrinsic that it was before LLVM 19.
var debugForms = [...]debugForm{
	{ir.OpDbgValue, funcDebugValue, "llvm.dbg.value", 3},
	{ir.OpDbgDeclare, funcDebugDeclare, "llvm.dbg.declare", 3},
	{ir.OpDbgDeclareValue, funcDebugDeclareValue, "", 3},
	{ir.OpDbgAssign, funcDebugAssign, "llvm.dbg.assign", 6},
	{ir.OpDbgLabel, funcDebugLabel, "llvm.dbg.label", 1},
}

type debugForm struct {
	op        ir.Op
	code      uint64
	intrinsic string
	arguments int
}
