package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"

	"github.com/sroa/sroa/llvm/ir"
)

var (
	fields     = map[string]int{"x": 0, "y": 1}
	operations = map[token.Token]ir.Op{token.ADD: ir.OpAdd, token.SUB: ir.OpSub, token.MUL: ir.OpMul, token.QUO: ir.OpSDiv, token.REM: ir.OpSRem}
	predicates = map[token.Token]ir.Predicate{token.EQL: ir.IntEQ, token.NEQ: ir.IntNE, token.LSS: ir.IntSLT, token.GTR: ir.IntSGT}
)

type compiler struct {
	m         *ir.Module
	f, printf *ir.Func
	b         *ir.Builder
	point     *ir.Type
	format    ir.Value
	variables map[string]ir.Value

	positions *token.FileSet
	err       error
}

func compile(name, source string) (*ir.Module, error) {
	c := &compiler{m: ir.NewModule(), variables: map[string]ir.Value{}, positions: token.NewFileSet()}
	tree, err := parser.ParseFile(c.positions, name, "package p; func _() {/*line :1:1*/"+source+"\n}", 0)
	if err != nil {
		return nil, err
	}

	m := c.m
	m.SourceFilename = name
	c.point = m.NewStruct("point")
	c.point.SetBody(false, m.Int(64), m.Int(64))
	c.format = m.NewString("%lld\n")
	c.printf = m.NewFunc("printf", m.VariadicSignature(m.Int(32), m.Ptr(0)))
	c.f = m.NewFunc("main", m.Signature(m.Int(32)))
	c.b = ir.NewBuilder(c.f.NewBlock("entry"))
	c.statement(tree.Decls[0].(*ast.FuncDecl).Body)
	c.b.Ret(m.ConstI32(0))
	return m, c.err
}

// expected reports a fault, and returns a value to go on with.
func (c *compiler) expected(at ast.Node, what string, t *ir.Type) ir.Value {
	c.err = errors.Join(c.err, fmt.Errorf("%s: expected %s", c.positions.Position(at.Pos()), what))
	return c.m.Poison(t)
}

func (c *compiler) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.BlockStmt:
		for _, inner := range s.List {
			c.statement(inner)
		}
		return
	case *ast.AssignStmt:
		if s.Tok == token.ASSIGN && len(s.Lhs) == 1 && len(s.Rhs) == 1 {
			c.assign(s.Lhs[0], s.Rhs[0])
			return
		}
	case *ast.IfStmt:
		if s.Init == nil && s.Else == nil {
			then, done := c.f.NewBlock("then"), c.f.NewBlock("done")
			c.b.CondBr(c.condition(s.Cond), then, done)
			c.body(then, s.Body, done)
			c.b.AtEnd(done)
			return
		}
	case *ast.ForStmt:
		if s.Init == nil && s.Post == nil && s.Cond != nil {
			test, loop, done := c.f.NewBlock("test"), c.f.NewBlock("loop"), c.f.NewBlock("done")
			c.b.Br(test)
			c.b.AtEnd(test)
			c.b.CondBr(c.condition(s.Cond), loop, done)
			c.body(loop, s.Body, test)
			c.b.AtEnd(done)
			return
		}
	case *ast.ExprStmt:
		if call, ok := s.X.(*ast.CallExpr); ok && fmt.Sprint(call.Fun) == "print" && len(call.Args) == 1 {
			c.b.Call(c.printf, c.format, c.number(call.Args[0]))
			return
		}
	}
	c.expected(s, "an assignment, if, for or print", c.m.Void())
}

func (c *compiler) body(block ir.Block, s ast.Stmt, next ir.Block) {
	c.b.AtEnd(block)
	c.statement(s)
	c.b.Br(next)
}

func (c *compiler) assign(to, from ast.Expr) {
	if _, whole := to.(*ast.Ident); whole {
		c.b.Memcpy(c.variable(to), c.variable(from), c.m.ConstI64(int64(c.point.Size())))
	} else {
		c.b.Store(c.number(from), c.field(to))
	}
}

func (c *compiler) variable(e ast.Expr) ir.Value {
	name, ok := e.(*ast.Ident)
	if !ok {
		return c.expected(e, "a variable", c.m.Ptr(0))
	}
	if c.variables[name.Name].IsNil() {
		slot := c.b.EntryAlloca(c.point).Named(name.Name)
		c.variables[name.Name] = slot

		var start ir.Builder
		start.After(slot.Instr())
		start.Store(c.m.Zero(c.point), slot)
	}
	return c.variables[name.Name]
}

func (c *compiler) field(e ast.Expr) ir.Value {
	if e, ok := e.(*ast.SelectorExpr); ok {
		if n, ok := fields[e.Sel.Name]; ok {
			return c.b.FieldAddr(c.point, c.variable(e.X), n)
		}
	}
	return c.expected(e, "a field x or y", c.m.Ptr(0))
}

func (c *compiler) number(e ast.Expr) ir.Value {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		if n, err := strconv.ParseInt(e.Value, 0, 64); err == nil {
			return c.m.ConstI64(n)
		}
	case *ast.BinaryExpr:
		if op, ok := operations[e.Op]; ok {
			return c.b.Binary(op, c.number(e.X), c.number(e.Y))
		}
	case *ast.SelectorExpr:
		return c.b.Load(c.m.Int(64), c.field(e))
	}
	return c.expected(e, "a number", c.m.Int(64))
}

func (c *compiler) condition(e ast.Expr) ir.Value {
	if e, ok := e.(*ast.BinaryExpr); ok {
		if p, ok := predicates[e.Op]; ok {
			return c.b.Compare(p, c.number(e.X), c.number(e.Y))
		}
	}
	return c.expected(e, "a comparison", c.m.Int(1))
}
