package ir

// An Op is the opcode of an instruction or of a constant expression.
type Op uint8

// The opcodes, with their operands in order where the text format does not show it.
const (
	OpNone Op = iota

	OpRet         // [value]
	OpBr          // target; or condition, then, else
	OpSwitch      // value, default, then pairs of case and target
	OpIndirectBr  // address, targets
	OpInvoke      // arguments, bundle operands, normal, unwind, callee
	OpCallBr      // arguments, bundle operands, default, indirect targets, callee
	OpResume      // exception
	OpCatchRet    // pad, target
	OpCleanupRet  // pad, [unwind]
	OpCatchSwitch // parent, handlers, [unwind, with the flag HasUnwind]
	OpUnreachable

	OpFNeg
	OpFreeze

	OpAdd
	OpFAdd
	OpSub
	OpFSub
	OpMul
	OpFMul
	OpUDiv
	OpSDiv
	OpFDiv
	OpURem
	OpSRem
	OpFRem
	OpShl
	OpLShr
	OpAShr
	OpAnd
	OpOr
	OpXor

	OpTrunc
	OpZExt
	OpSExt
	OpFPToUI
	OpFPToSI
	OpUIToFP
	OpSIToFP
	OpFPTrunc
	OpFPExt
	OpPtrToInt
	OpPtrToAddr
	OpIntToPtr
	OpBitCast
	OpAddrSpaceCast

	OpAlloca // count, always present; ElemType is the type allocated
	OpLoad   // pointer
	OpStore  // value, pointer
	OpGEP    // pointer, indices; ElemType is the type indexed
	OpFence
	OpCmpXchg   // pointer, expected, new
	OpAtomicRMW // pointer, value

	OpICmp
	OpFCmp
	OpPhi // pairs of value and block
	OpSelect
	OpCall // arguments, bundle operands, callee; ElemType is the function type
	OpVAArg
	OpExtractElement
	OpInsertElement
	OpShuffleVector // left, right, mask
	OpExtractValue  // aggregate; see Indices
	OpInsertValue   // aggregate, value; see Indices
	OpLandingPad    // clauses: a filter has an array type, and a catch does not
	OpCatchPad      // parent, arguments
	OpCleanupPad    // parent, arguments

	// Debug records are void instructions, whether the input spells them as records or as calls.
	// With the flag ArgList there is any number of locations, and otherwise one. A location may be
	// metadata, as for the empty "!{}".
	OpDbgValue        // variable, expression, locations
	OpDbgDeclare      // variable, expression, locations
	OpDbgDeclareValue // variable, expression, locations
	OpDbgAssign       // variable, expression, assign ID, address, address expression, locations
	OpDbgLabel        // label

	// NumOps is a bound on opcodes.
	NumOps
)

var opNames = [NumOps]string{
	"none", "ret", "br", "switch", "indirectbr", "invoke", "callbr", "resume", "catchret", "cleanupret",
	"catchswitch", "unreachable", "fneg", "freeze",
	"add", "fadd", "sub", "fsub", "mul", "fmul", "udiv", "sdiv", "fdiv", "urem", "srem", "frem",
	"shl", "lshr", "ashr", "and", "or", "xor",
	"trunc", "zext", "sext", "fptoui", "fptosi", "uitofp", "sitofp", "fptrunc", "fpext",
	"ptrtoint", "ptrtoaddr", "inttoptr", "bitcast", "addrspacecast",
	"alloca", "load", "store", "getelementptr", "fence", "cmpxchg", "atomicrmw",
	"icmp", "fcmp", "phi", "select", "call", "va_arg", "extractelement", "insertelement", "shufflevector",
	"extractvalue", "insertvalue", "landingpad", "catchpad", "cleanuppad",
	"#dbg_value", "#dbg_declare", "#dbg_declare_value", "#dbg_assign", "#dbg_label",
}

// String returns the keyword of op.
func (op Op) String() string { return opNames[op] }

// IsTerminator reports whether op ends a block.
func (op Op) IsTerminator() bool { return OpRet <= op && op <= OpUnreachable }

// IsBinary reports whether op is one of add to xor.
func (op Op) IsBinary() bool { return OpAdd <= op && op <= OpXor }

// IsCast reports whether op is one of trunc to addrspacecast.
func (op Op) IsCast() bool { return OpTrunc <= op && op <= OpAddrSpaceCast }

// IsCall reports whether op is call, invoke or callbr.
func (op Op) IsCall() bool { return op == OpCall || op == OpInvoke || op == OpCallBr }

// IsPad reports whether op must be the first instruction after the phis of its block.
func (op Op) IsPad() bool { return OpLandingPad <= op && op <= OpCleanupPad || op == OpCatchSwitch }

// IsDebug reports whether op is a debug record.
func (op Op) IsDebug() bool { return op >= OpDbgValue }

// Flags are the keywords that an instruction, a constant expression or inline assembly may have.
type Flags uint32

// The flags. InBounds implies NUSW without setting it.
const (
	NUW Flags = 1 << iota
	NSW
	Exact
	Disjoint
	NNeg
	SameSign
	InBounds
	NUSW
	Volatile
	Weak
	Reassoc
	NoNaNs
	NoInfs
	NoSignedZeros
	AllowReciprocal
	Contract
	ApproxFunc
	Tail
	MustTail
	NoTail
	InAlloca
	SwiftError
	Cleanup   // of a landingpad
	HasUnwind // of a catchswitch
	ArgList   // of a debug record
	SideEffect
	AlignStack
	IntelDialect
	CanUnwind

	// Fast is every fast-math flag.
	Fast = Reassoc | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal | Contract | ApproxFunc
)

// A Predicate is the condition of a comparison, numbered as in bitcode.
type Predicate uint8

// The predicates of fcmp.
const (
	FloatFalse Predicate = iota
	FloatOEQ
	FloatOGT
	FloatOGE
	FloatOLT
	FloatOLE
	FloatONE
	FloatORD
	FloatUNO
	FloatUEQ
	FloatUGT
	FloatUGE
	FloatULT
	FloatULE
	FloatUNE
	FloatTrue
)

// The predicates of icmp.
const (
	IntEQ Predicate = iota + 32
	IntNE
	IntUGT
	IntUGE
	IntULT
	IntULE
	IntSGT
	IntSGE
	IntSLT
	IntSLE
)

var predicateNames = [...]string{
	"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
	IntEQ: "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
}

// String returns the keyword of p.
func (p Predicate) String() string { return predicateNames[p] }

// An Ordering is the memory ordering of an atomic instruction, numbered as in bitcode.
type Ordering uint8

// The orderings.
const (
	NotAtomic Ordering = iota
	Unordered
	Monotonic
	Acquire
	Release
	AcqRel
	SeqCst
)

var orderingNames = [...]string{"", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}

// String returns the keyword of o.
func (o Ordering) String() string { return orderingNames[o] }

// An AtomicOp is the operation of an atomicrmw, numbered as in bitcode.
type AtomicOp uint8

// The atomic operations.
const (
	AtomicXchg AtomicOp = iota
	AtomicAdd
	AtomicSub
	AtomicAnd
	AtomicNand
	AtomicOr
	AtomicXor
	AtomicMax
	AtomicMin
	AtomicUMax
	AtomicUMin
	AtomicFAdd
	AtomicFSub
	AtomicFMax
	AtomicFMin
	AtomicUIncWrap
	AtomicUDecWrap
	AtomicUSubCond
	AtomicUSubSat
	AtomicFMaximum
	AtomicFMinimum

	// NumAtomicOps is a bound on atomic operations.
	NumAtomicOps
)

var atomicOpNames = [NumAtomicOps]string{
	"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin", "fadd", "fsub", "fmax", "fmin",
	"uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum",
}

// String returns the keyword of op.
func (op AtomicOp) String() string { return atomicOpNames[op] }
