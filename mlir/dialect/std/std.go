// Package std defines the dialects that never touch memory, and so need only their syntax: builtin, func,
// cf, arith, math, index and ub.
package std

import (
	"slices"

	"github.com/sroa/sroa/mlir/asm"
	"github.com/sroa/sroa/mlir/dialect"
	"github.com/sroa/sroa/remark"
)

const (
	fastmath = " << fastmath $<> >>"
	overflow = " << overflow $<> >>"
	rounding = " to_nearest_even|downward|upward|toward_zero|to_nearest_away?"
	sameType = " $dict : $type=r*"
	cast     = " $dict : $type=0 to $type=r"
)

// Ops returns the operations of the dialects.
func Ops() []dialect.Op {
	plain := dialect.Plain
	return slices.Concat(
		dialect.WithPrefix("builtin.",
			dialect.Op{Syntax: asm.Syntax{Names: "module", Isolated: true, Graph: true,
				Format: "$symbol? << attributes $dict >> $region"}},
			plain("unrealized_conversion_cast", "$values to $types=r $dict"),
		),
		dialect.WithPrefix("func.",
			dialect.Op{Syntax: asm.Syntax{Names: "func", Isolated: true,
				Format: "public|private|nested? $symbol@sym_name $signature << attributes $dict >> $region?"}},
			dialect.Escaping(remark.Passed, "call", "$symbol@callee ( %* ) $dict : $functype"),
			dialect.Escaping(remark.Passed, "call_indirect", "% ( %* ) $dict : $functype=loose"),
			plain("constant", "$dict $symbol : $type=r"),
			dialect.Exit(remark.AddressUsed, "return", "$dict $values"),
		),
		dialect.WithPrefix("cf.",
			plain("assert", "% , $string $dict"),
			dialect.Branch("br", "^ $dict", "s", ""),
			dialect.Branch("cond_br", "% << weights ( $attr ) >> , ^ , ^ $dict", "oss", ""),
			dialect.Branch("switch", "% : $type=0 , [ default : ^ << , $number : ^ >>* ] $dict", "osc", "case_operand_segments"),
		),
		dialect.WithPrefix("arith.",
			dialect.Constant("constant", "$dict $attr@value << : $type=r >> $result"),
			plain("addf subf mulf divf remf maxnumf maximumf minnumf minimumf", "% , %"+fastmath+sameType),
			plain("addi subi muli shli", "% , %"+overflow+sameType),
			plain("divsi divui shrsi shrui", "% , % exact?"+sameType),
			plain("andi ori xori remsi remui ceildivsi ceildivui floordivsi maxsi maxui minsi minui", "% , %"+sameType),
			plain("negf", "%"+fastmath+sameType),
			plain("addui_extended", "% , % $dict : $type=r* , $type=r"),
			plain("mulsi_extended mului_extended", "% , % $dict : $type=rr*"),
			plain("bitcast extsi extui fptosi fptoui sitofp uitofp index_cast index_castui", "%"+cast),
			plain("extf truncf", "%"+rounding+fastmath+cast),
			plain("trunci", "%"+overflow+cast),
			plain("scaling_extf scaling_truncf", "% , %"+rounding+fastmath+" $dict : $type=0 , $type=1 to $type=r"),
			plain("cmpi cmpf", "$attr , % , %"+fastmath+" $dict : $type=* $result"),
			dialect.Escaping(remark.PointerMerge, "select", "% , % , % $dict : $type << , $type >> $result"),
		),
		dialect.WithPrefix("math.",
			plain("absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor log log10 "+
				"log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc absi ctlz cttz ctpop", "%"+fastmath+sameType),
			plain("atan2 copysign powf ipowi", "% , %"+fastmath+sameType),
			plain("fma", "% , % , %"+fastmath+sameType),
			plain("clampf", "% to [ % , % ]"+fastmath+sameType),
			plain("fpowi", "% , %"+fastmath+" $dict : $type=r0 , $type=1"),
			plain("isfinite isinf isnan isnormal", "%"+fastmath+" $dict : $type=0 $result"),
			plain("sincos", "%"+fastmath+" $dict : $type=rr0"),
		),
		dialect.WithPrefix("index.",
			dialect.Constant("constant", "$dict $number@value $result=index"),
			plain("bool.constant", "$dict true|false $result=i1"),
			plain("add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu shl shrs shru and or xor",
				"% , % $dict $result=index"),
			plain("casts castu", "%"+cast),
			plain("cmp", "$word ( % , % ) $dict $result=i1"),
			plain("sizeof", "$dict $result=index"),
		),
		dialect.WithPrefix("ub.",
			plain("poison", "$dict $<>? : $type=r"),
			dialect.Exit(remark.None, "unreachable", "$dict"),
		),
	)
}
