package mlir_test

// A generator of random programs that keep their state in stack slots, under every kind of control flow that
// slots are promoted through. A program folds what it reads into a checksum, and never reads what it has not
// written.

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A memory emits one dialect's allocas and accesses.
type memory interface {
	// allocate declares a slot, which stays in scope until the scope is cut back to what it was.
	allocate()
	access()
	scope() (restore func())
}

type generator struct {
	*rand.Rand
	text   *strings.Builder
	memory memory
	values []string // the i64 values in scope
	names  int
	depth  int
}

const prelude = `
llvm.mlir.global internal @sum(0 : i64) : i64
llvm.mlir.global internal constant @format("%lld %llx\0A\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
func.func @observe(%x: i64) {
  %p = llvm.mlir.addressof @sum : !llvm.ptr
  %old = llvm.load %p : !llvm.ptr -> i64
  %prime = arith.constant 1099511628211 : i64
  %scaled = arith.muli %old, %prime : i64
  %new = arith.addi %scaled, %x : i64
  llvm.store %new, %p : i64, !llvm.ptr
  return
}
func.func @report(%seed: i64) {
  %p = llvm.mlir.addressof @sum : !llvm.ptr
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %sum = llvm.load %p : !llvm.ptr -> i64
  %n = llvm.call @printf(%format, %seed, %sum) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64, i64) -> i32
  llvm.store %seed, %p : i64, !llvm.ptr
  return
}
func.func private @keep(%m: memref<*xi64>) { return }
llvm.mlir.global internal @outside(dense<[3, -5, 7, -11, 13, -17, 19, -23, 29, -31, 37, -41]> : tensor<12xi64>) : !llvm.array<12 x i64>
`

// generate returns a module whose main prints a line for each of n programs, from the seed first on.
func generate(first, n int, newMemory func(*generator) memory) []byte {
	var text strings.Builder
	text.WriteString(`module attributes {llvm.data_layout = "e-i64:64-i128:128-n8:16:32:64-S128"} {` + prelude)
	for seed := first; seed < first+n; seed++ {
		g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), text: &text, values: []string{"%a", "%b"}}
		g.memory = newMemory(g)
		g.line("func.func @program%d(%%a: i64, %%b: i64) {", seed)
		for range 1 + g.IntN(4) {
			g.memory.allocate()
		}
		g.statements(4 + g.IntN(8))
		for range 4 {
			g.memory.access()
		}
		g.line("return\n}")
	}
	g := &generator{text: &text}
	g.line("func.func @main() -> i32 {")
	for seed := first; seed < first+n; seed++ {
		for i := range 3 {
			g.line("call @program%d(%s, %s) : (i64, i64) -> ()", seed, g.constant(seed*7919+i, "i64"), g.constant(i*i*104729-seed, "i64"))
		}
		g.line("call @report(%s) : (i64) -> ()", g.constant(seed, "i64"))
	}
	g.line("return %s : i32\n}\n}", g.constant(0, "i32"))
	return []byte(text.String())
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(g.text, format+"\n", args...) }

func (g *generator) name(sigil string) string {
	g.names++
	return fmt.Sprint(sigil, g.names)
}

// op emits an operation with one result and returns its name.
func (g *generator) op(format string, args ...any) string {
	name := g.name("%v")
	g.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

func (g *generator) constant(n int, typ string) string { return g.op("arith.constant %d : %s", n, typ) }

func (g *generator) value() string {
	x := g.op("arith.muli %s, %s : i64", pick(g, g.values...), g.constant(2*g.IntN(1<<40)+1, "i64"))
	return g.op("arith.%s %s, %s : i64", pick(g, "addi", "xori"), x, pick(g, g.values...))
}

// read records a value that came from a slot.
func (g *generator) read(v string) {
	g.values = append(g.values, v)
	g.line("func.call @observe(%s) : (i64) -> ()", v)
}

// below returns a value from 0 to n-1 that is known only at run time.
func (g *generator) below(n int) string {
	high := g.op("arith.shrui %s, %s : i64", g.value(), g.constant(20, "i64"))
	return g.op("arith.remui %s, %s : i64", high, g.constant(n, "i64"))
}

func (g *generator) indexBelow(n int) string {
	return g.op("arith.index_cast %s : i64 to index", g.below(n))
}

func (g *generator) condition() string { return g.op("arith.trunci %s : i64 to i1", g.below(2)) }

func (g *generator) statements(n int) {
	for range n {
		switch choice := g.IntN(12); {
		case choice == 0:
			g.memory.allocate()
		case choice < 5 && g.depth < 3:
			pick(g, g.conditional, g.forLoop, g.whileLoop, g.indexSwitch, g.blocks, g.affineIf)()
		default:
			g.memory.access()
		}
	}
}

// nested emits statements in a scope of their own, and then calls end, which can see their values.
func (g *generator) nested(end func(), arguments ...string) {
	values, restore := len(g.values), g.memory.scope()
	g.values = append(g.values, arguments...)
	g.depth++
	g.statements(g.IntN(5))
	end()
	g.depth--
	g.values = g.values[:values]
	restore()
}

// A results is what an operation with regions already yields: nothing, or two values.
type results struct {
	g    *generator
	name string
}

func (g *generator) results() results {
	if g.IntN(2) == 0 {
		return results{g, ""}
	}
	return results{g, g.name("%r")}
}

// text returns s if there are results.
func (r results) text(s string) string {
	if r.name == "" {
		return ""
	}
	return s
}

func (r results) prefix() string { return r.text(r.name + ":2 = ") }

func (r results) yield(name string, optional bool) func() {
	return func() {
		if r.name != "" {
			r.g.line("%s %s, %s : i64, i64", name, r.g.value(), r.g.value())
		} else if !optional || r.g.IntN(2) == 0 {
			r.g.line("%s", name)
		}
	}
}

func (r results) end() {
	if r.g.line("}"); r.name != "" {
		r.g.read(r.name + "#1")
	}
}

func (g *generator) conditional() { g.branches("scf", "scf.if "+g.condition()) }

func (g *generator) affineIf() {
	g.branches("affine", fmt.Sprintf("affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%s)", g.constant(g.IntN(2), "index")))
}

func (g *generator) branches(dialect, header string) {
	r := g.results()
	g.line("%s%s%s {", r.prefix(), header, r.text(" -> (i64, i64)"))
	if g.nested(r.yield(dialect+".yield", true)); r.name != "" || g.IntN(2) == 0 {
		g.line("} else {")
		g.nested(r.yield(dialect+".yield", true))
	}
	r.end()
}

func (g *generator) forLoop() {
	r, dialect := g.results(), pick(g, "scf", "affine")
	bounds := pick(g, "0 to 0", "0 to 3", "1 to 6 step 2")
	if dialect == "scf" {
		bounds = fmt.Sprintf("%s to %s step %s", g.constant(0, "index"), g.indexBelow(4), g.constant(1, "index"))
	}
	x, y := g.name("%x"), g.name("%y")
	inits := fmt.Sprintf(" iter_args(%s = %s, %s = %s) -> (i64, i64)", x, g.value(), y, g.value())
	g.line("%s%s.for %s = %s%s {", r.prefix(), dialect, g.name("%i"), bounds, r.text(inits))
	g.nested(r.yield(dialect+".yield", true), strings.Fields(r.text(x+" "+y))...)
	r.end()
}

func (g *generator) whileLoop() {
	one, zero := g.constant(1, "i64"), g.constant(0, "i64")
	if g.IntN(4) == 0 { // with nothing to carry, and so no label on its body
		never := g.op("arith.constant false")
		g.line("scf.while : () -> () {")
		g.nested(func() { g.line("scf.condition(%s)\n} do {", never) })
		g.nested(func() { g.line("scf.yield\n}") })
		return
	}
	r, left, again, extra := g.name("%r"), g.name("%n"), g.name("%n"), g.name("%e")
	g.line("%s:2 = scf.while (%s = %s) : (i64) -> (i64, i64) {", r, left, g.below(4))
	g.nested(func() {
		g.line("scf.condition(%s) %s, %s : i64, i64", g.op("arith.cmpi ne, %s, %s : i64", left, zero), left, g.value())
	}, left)
	g.line("} do {\n^body(%s: i64, %s: i64):", again, extra)
	g.nested(func() { g.line("scf.yield %s : i64\n}", g.op("arith.subi %s, %s : i64", again, one)) }, extra)
	g.read(r + "#1")
}

func (g *generator) indexSwitch() {
	r := g.results()
	g.line("%sscf.index_switch %s%s", r.prefix(), g.indexBelow(4), r.text(" -> i64, i64"))
	for i := range g.IntN(4) {
		g.line("case %d {", i)
		g.nested(r.yield("scf.yield", false))
		g.line("}")
	}
	g.line("default {")
	g.nested(r.yield("scf.yield", false))
	r.end()
}

// blocks emits an execute_region whose blocks branch at random. Each passes on one less unit of fuel, and
// jumps to the last block when that runs out.
func (g *generator) blocks() {
	r, n, one := g.results(), 1+g.IntN(4), g.constant(1, "i64")
	g.line("%sscf.execute_region%s {", r.prefix(), r.text(" -> (i64, i64)"))
	g.nested(func() { g.line("cf.br ^b0(%s : i64)", g.constant(6, "i64")) })
	for i := range n {
		fuel := g.name("%fuel")
		g.line("^b%d(%s: i64):", i, fuel)
		left := g.op("arith.subi %s, %s : i64", fuel, one)
		g.line("cf.cond_br %s, ^last, ^c%d\n^c%[2]d:", g.op("arith.cmpi slt, %s, %s : i64", left, one), i)
		if i+1 < n { // MLIR does not lower unreachable blocks
			g.line("cf.cond_br %s, ^b%d(%s : i64), ^d%d\n^d%[4]d:", g.condition(), i+1, left, i)
		}
		target := func() string { return fmt.Sprintf("^b%d(%s : i64)", g.IntN(n), left) }
		g.nested(pick(g,
			r.yield("scf.yield", false),
			func() { g.line("cf.cond_br %s, %s, %s", g.condition(), target(), target()) },
			func() {
				g.line("cf.switch %s : i64, [default: %s, 0: ^last, 1: %s]", g.below(4), target(), target())
			},
		), left)
	}
	g.line("^last:")
	g.nested(r.yield("scf.yield", false))
	r.end()
}
