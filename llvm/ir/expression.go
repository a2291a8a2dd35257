package ir

import "github.com/sroa/sroa/llvm/internal/schema"

// ExpressionOperands returns the number of elements that follow an operation in a DIExpression.
func ExpressionOperands(op uint64) int { return schema.Operands(op) }
