// Package llvm defines the llvm dialect.
//
// Its pointers are untyped, so every access is taken as a range of bytes: it makes no difference whether a
// field is reached by its number, by a byte offset or through another type.
package llvm

import (
	"slices"

	"github.com/sroa/sroa/mlir/asm"
	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/remark"
)

const (
	sameType  = " $dict : $type=r*"
	convert   = " $dict : $type=0 to $type=r"
	signature = " $dict : $functype"
	overflow  = " << overflow $<> >>"
	scope     = " << syncscope ( $string ) >>"
	ordering  = " not_atomic|unordered|monotonic|acquire|release|acq_rel|seq_cst"
	atomic    = " << atomic" + scope + ordering + " >>"
	callee    = "$words $symbol@callee? %? ( %* )"
	// An indirect call has the callee's type first.
	callTypes = " << vararg ( $type ) >> $[%]? $dict : << !llvm.ptr $<>? , >> $functype=loose"
	comdat    = " << comdat ( $symbol ) >>"
)

// Ops returns the operations of the dialect.
func Ops() []dialect.Op {
	return slices.Concat(
		dialect.WithPrefix("llvm.", slices.Concat(memoryOps(), instructions(), symbols())...),
		dialect.WithPrefix("llvm.intr.", slices.Concat(memoryIntrinsics(), intrinsics())...),
	)
}

func modelled(names, format string, operands, results int, model func(*dialect.Function) dialect.Model) dialect.Op {
	return dialect.Op{Syntax: asm.Syntax{Names: names, Format: format, Operands: operands, Results: results}, Model: model}
}

func memoryOps() []dialect.Op {
	return []dialect.Op{
		modelled("alloca", "inalloca? % x $type@elem_type $dict : $functype", 1, 1, allocaModel),
		modelled("load", "volatile@volatile_? %"+atomic+" invariant? invariant_group? << dereferenceable $<> >> "+
			"$dict : $type=0 -> $type=r", 1, 1, accessModel(0)),
		modelled("store", "volatile@volatile_? % , %"+atomic+" invariant_group? $dict : $type=0 , $type=1", 2, 0, accessModel(1)),
		modelled("getelementptr", "<< inbounds|nusw|nuw|none |? >>* % $[%]@rawConstantIndices"+signature+" , $type@elem_type", 1, 1, gepModel),
		modelled("bitcast addrspacecast", "%"+convert, 1, 1, castModel),
	}
}

func memoryIntrinsics() []dialect.Op {
	return []dialect.Op{
		modelled("memset", "", 3, 0, transferModel(true, false)),
		modelled("memset.inline", "", 2, 0, transferModel(true, true)),
		modelled("memcpy memmove", "", 3, 0, transferModel(false, false)),
		modelled("memcpy.inline", "", 2, 0, transferModel(false, true)),
		modelled("lifetime.start lifetime.end", "<< $number , >> % $dict : $type=0", 1, 0, markerModel),
		modelled("invariant.start", "$number , % $dict : $type=0 $result=!llvm.ptr", 1, 1, markerModel),
		modelled("invariant.end", "% , $number , % $dict : $type=1", 2, 0, markerModel),
		modelled("launder.invariant.group strip.invariant.group", "% $dict : $type=0r", 1, 1, castModel),
		modelled("dbg.declare", debugFormat, 1, 0, declareModel),
		modelled("dbg.value", debugFormat, 1, 0, debugValueModel),
	}
}

func instructions() []dialect.Op {
	plain, escaping := dialect.Plain, dialect.Escaping
	invoke := dialect.Branch("invoke", callee+" to ^ unwind ^"+callTypes, "osso", "")
	invoke.Escape = remark.Passed
	return []dialect.Op{
		dialect.Constant("mlir.constant", "( $typed@value ) $dict : $type=r"),
		plain("mlir.undef mlir.poison mlir.zero mlir.none", "$dict : $type=r"),
		plain("mlir.addressof dso_local_equivalent blockaddress", "$attr $dict : $type=r"),
		plain("add sub mul shl", "% , %"+overflow+sameType),
		plain("sdiv udiv ashr lshr", "exact? % , %"+sameType),
		plain("or", "disjoint? % , %"+sameType),
		plain("and xor srem urem fadd fsub fmul fdiv frem", "% , %"+sameType),
		plain("fneg", "%"+sameType),
		escaping(remark.AddressUsed, "freeze", "%"+sameType),
		escaping(remark.AddressUsed, "icmp fcmp", "$string % , % $dict : $type=* $result"),
		escaping(remark.PointerMerge, "select", "% , % , % $dict : $type=0 , $type=r12"),
		escaping(remark.AddressUsed, "ptrtoint ptrtoaddr sext fpext fptrunc fptosi fptoui sitofp", "%"+convert),
		plain("zext uitofp", "nneg? %"+convert),
		plain("trunc", "%"+overflow+convert),
		plain("inttoptr", "% << dereferenceable $<> >>"+convert),
		plain("extractvalue", "% $attr $dict : $type=0 $result"),
		escaping(remark.AddressUsed, "insertvalue", "% , % $attr $dict : $type=r1"),
		plain("extractelement", "% [ % : $type=1 ] $dict : $type=0 $result"),
		escaping(remark.AddressUsed, "insertelement", "% , % [ % : $type=2 ] $dict : $type=r1"),
		plain("shufflevector", "% , % $attr $dict : $type=* $result"),
		plain("atomicrmw", "volatile? $word % , %"+scope+ordering+" $dict : $type=0 , $type=r1"),
		plain("cmpxchg", "weak? volatile? % , % , %"+scope+ordering+ordering+" $dict : $type=0 , $type=12 $result"),
		plain("fence", scope+ordering+" $dict"),
		plain("va_arg", "%"+signature),
		plain("landingpad", "cleanup? << $(%) >>* $dict : $type=r"),
		plain("blocktag", "$attr $dict"),
		escaping(remark.Passed, "call", callee+callTypes),
		escaping(remark.Passed, "call_intrinsic", "$string@callee ( %* )"+callTypes),
		escaping(remark.Passed, "inline_asm", "has_side_effects? is_align_stack? << tail_call_kind = $attr >> "+
			"<< asm_dialect = $attr >> << operand_attrs = $attr >> "+
			"$dict $string , $string %* : $functype"),
		invoke,
		dialect.Branch("br", "^ $dict", "s", ""),
		dialect.Branch("cond_br", "% << weights ( $attr ) >> , ^ , ^ $dict", "oss", ""),
		dialect.Branch("switch", "% : $type=0 , ^ [ << $number : ^ ,? >>* ] $dict", "osc", "case_operand_segments"),
		dialect.Branch("indirectbr", "% : $type=0 , [ << ^ ,? >>* ] $dict", "oc", "indbr_operand_segments"),
		dialect.Exit(remark.AddressUsed, "return", "$dict $values"),
		dialect.Exit(remark.AddressUsed, "resume", "% $dict : $type=0"),
		dialect.Exit(remark.None, "unreachable", "$dict"),
	}
}

func symbols() []dialect.Op {
	isolated := func(name, format string) dialect.Op {
		return dialect.Op{Syntax: asm.Syntax{Names: name, Format: format, Isolated: true}}
	}
	return []dialect.Op{
		isolated("func", "$words $symbol@sym_name $signature << vscale_range $(%) >>"+comdat+" << attributes $dict >> $region?"),
		isolated("mlir.global", "$words $symbol@sym_name ( $typed? )"+comdat+" $dict << : $type >> $region?"),
		isolated("mlir.alias", "$words $symbol@sym_name $dict : $type $region"),
		{Syntax: asm.Syntax{Names: "comdat", Format: "$symbol $region $dict", Isolated: true, Graph: true}},
		dialect.Plain("comdat_selector", "$symbol $word $dict"),
		dialect.Plain("mlir.ifunc", "$words $symbol : $type , $type $symbol $dict"),
		dialect.Plain("mlir.global_ctors mlir.global_dtors", "ctors|dtors = $attr , priorities = $attr , data = $attr $dict"),
		dialect.Plain("linker_options module_flags", "$attr $dict"),
	}
}

func intrinsics() []dialect.Op {
	plain, escaping := dialect.Plain, dialect.Escaping
	return []dialect.Op{
		plain("acos asin atan atan2 bitreverse bswap ceil copysign cos cosh ctpop exp exp10 exp2 fabs floor fma fmuladd "+
			"frexp fshl fshr ldexp llrint llround log log10 log2 lrint lround maximum maxnum minimum minnum nearbyint pow "+
			"powi rint round roundeven sadd.sat scmp sin sincos sinh smax smin sqrt sshl.sat ssub.sat tan tanh trunc "+
			"uadd.sat ucmp umax umin ushl.sat usub.sat vector.reduce.fmax vector.reduce.fmaximum vector.reduce.fmin "+
			"vector.reduce.fminimum", "( %* )"+signature),
		plain("coro.begin coro.end coro.free coro.id coro.promise coro.save eh.typeid.for masked.load masked.gather ptrmask",
			"%*"+signature),
		plain("coro.align coro.size coro.suspend stepvector stacksave", "%* $dict : $type=r"),
		escaping(remark.Passed, "coro.resume stackrestore vastart vaend", "% $dict : $type=0"),
		escaping(remark.Passed, "vacopy", "% to % $dict : $type=0 , $type=1"),
		escaping(remark.AddressUsed, "assume", "% $[%]? : $type=0 $dict"),
		plain("expect ssa.copy", "%*"+sameType),
		plain("expect.with.probability", "% , % , $number"+sameType),
		plain("trap debugtrap", "$dict"),
		plain("ubsantrap", "$<> $dict"),
		plain("dbg.label experimental.noalias.scope.decl", "$attr $dict"),
		plain("experimental.constrained.fpext experimental.constrained.fptrunc experimental.constrained.sitofp "+
			"experimental.constrained.uitofp", "% $words"+convert),
		plain("get.active.lane.mask", "% , % $dict : $type=0 , $type=1 to $type=r"),
		plain("masked.store masked.scatter", "% , % , % $dict : $type=0 , $type=2 into $type=1"),
		plain("matrix.column.major.load", "% , < stride = % > $dict : $type=r from $type=0 stride $type=1"),
		plain("matrix.column.major.store", "% , % , < stride = % > $dict : $type=0 to $type=1 stride $type=2"),
		plain("matrix.multiply", "% , %"+signature),
		plain("matrix.transpose", "% $dict : $type=0 into $type=r"),
		plain("vector.extract", "% [ $number ] $dict : $type=r from $type=0"),
		plain("vector.insert", "% , % [ $number ] $dict : $type=0 into $type=r1"),
	}
}
