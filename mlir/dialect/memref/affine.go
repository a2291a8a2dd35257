package memref

import (
	"strconv"
	"strings"

	"github.com/sroa/sroa/mlir/internal/lex"
	"github.com/sroa/sroa/mlir/ir"
)

// subscripts evaluates the indices of an affine load or store, given the values of its index operands. The
// custom syntax names the operands within the expressions; the generic form has a map.
func subscripts(op ir.Op, operands []int64) ([]int64, bool) {
	e := evaluator{operands: operands, ok: true}
	if e.Src = op.Attr("map").Text; !e.Byte('[') {
		e.ok = e.Literal("affine_map") && e.Byte('<') && e.Byte('(')
		if e.parameters(')'); e.Byte('[') {
			e.parameters(']')
		}
		e.ok = e.ok && e.Literal("->") && e.Byte('(')
	}
	var results []int64
	for more := e.Peek() != ']' && e.Peek() != ')'; more && e.ok; more = e.Byte(',') {
		results = append(results, e.sum())
	}
	return results, e.ok && (e.Byte(']') || e.Byte(')'))
}

// An evaluator computes affine expressions. It gives up on values too large to index a slot, so that nothing
// overflows.
type evaluator struct {
	lex.Scanner
	operands []int64 // those not yet named
	names    map[string]int64
	depth    int
	ok       bool
}

func (e *evaluator) operand() int64 {
	if e.ok = e.ok && len(e.operands) > 0; !e.ok {
		return 0
	}
	n := e.operands[0]
	e.operands = e.operands[1:]
	return e.small(n)
}

func (e *evaluator) small(n int64) int64 {
	e.ok = e.ok && n == int64(int32(n))
	return n
}

func (e *evaluator) parameters(closer byte) {
	for name := e.Word(); name != ""; name = e.Word() {
		if e.names == nil {
			e.names = map[string]int64{}
		}
		e.names[name] = e.operand()
		e.Byte(',')
	}
	e.ok = e.ok && e.Byte(closer)
}

func (e *evaluator) sum() int64 {
	for n := e.product(); ; {
		switch {
		case e.Byte('+'):
			n = e.small(n + e.product())
		case e.Byte('-'):
			n = e.small(n - e.product())
		default:
			return n
		}
	}
}

func (e *evaluator) product() int64 {
	for n := e.factor(); ; {
		switch {
		case e.Byte('*'):
			n = e.small(n * e.factor())
		case e.Literal("floordiv"):
			n, _ = e.divide(n)
		case e.Literal("ceildiv"):
			negated, _ := e.divide(-n)
			n = -negated
		case e.Literal("mod"):
			_, n = e.divide(n)
		default:
			return n
		}
	}
}

// divide divides n by the next factor, rounding down.
func (e *evaluator) divide(n int64) (quotient, remainder int64) {
	divisor := e.factor()
	if e.ok = e.ok && divisor > 0; !e.ok {
		return 0, 0
	}
	remainder = (n%divisor + divisor) % divisor
	return (n - remainder) / divisor, remainder
}

func (e *evaluator) factor() (n int64) {
	e.depth++
	switch {
	case e.depth > lex.MaxDepth:
		e.ok = false
	case e.Byte('-'):
		n = -e.factor()
	case e.Byte('(') || e.Literal("symbol") && e.Byte('('):
		n = e.sum()
		e.ok = e.Byte(')') && e.ok
	case e.Name('%') != "":
		if n = e.operand(); e.Byte('#') {
			e.Digits()
		}
	case lex.IsDigit(e.Peek()):
		digits := e.Digits()
		n, _ = strconv.ParseInt(digits, 10, 64) // too large a number gives the largest
		e.ok = e.ok && !strings.HasPrefix(e.Src[e.Pos:], "x")
	default:
		var known bool
		n, known = e.names[e.Word()]
		e.ok = e.ok && known
	}
	e.depth--
	return e.small(n)
}
