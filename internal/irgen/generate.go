// Package irgen makes random functions that lean on the stack, for package interp to run.
//
// The generator knows the extent, alignment and life of what each pointer points to, so its
// functions have next to no undefined behaviour. Each uses a random subset of the features, as in
// Groce et al., "Swarm Testing" (2012): with all of them on, nearly every local would escape.
package irgen

import (
	"math/rand/v2"

	"github.com/sroa/sroa/internal/interp"
	"github.com/sroa/sroa/layout"
	"github.com/sroa/sroa/llvm/ir"
)

// Features are a set of things that a function may have.
type Features uint32

// The features.
const (
	Punning       Features = 1 << iota // accesses that ignore declared types and overlap
	OddWidths                          // i1, i24, x86_fp80, <4 x i1> and the like
	Vectors                            // vector types
	Aggregates                         // loads and stores of whole structs and arrays
	Memsets                            // memset
	Copies                             // memcpy and memmove
	Lifetimes                          // lifetime markers
	Branches                           // br, switch and early returns
	Loops                              // counted loops
	Choices                            // phis and selects of pointers
	Indices                            // indices known only at run time
	Undefined                          // undef and poison operands
	Escapes                            // calls that write or capture locals, and compared addresses
	ReadOnlyCalls                      // calls that only read locals
	HeldPointers                       // addresses of locals in locals, vectors and aggregates
	OddAllocas                         // allocas with a count, or outside the entry block
	Irreducible                        // loops with several entries
	Volatile                           // volatile and atomic accesses
	Invokes                            // invoke and landingpad
	DeadCode                           // nonsense that never runs
	Casts                              // addrspacecast, laundering, assume bundles, fake uses
	Metadata                           // !range, !nonnull and !noundef
	DebugInfo                          // declares and assignment tracking
	Large                              // locals of hundreds of bytes

	lastFeature = Large
)

var layouts = [...]string{
	"e-i64:64-i128:128-f80:128-n8:16:32:64-S128",
	"e-i64:64-i128:128-f80:128-n8:16:32:64-S128",
	"E-i64:64-n32:64",
	"E-i64:64-n32:64",
	"e-p:32:32-f80:32-n8:16:32",
	"E-p:32:32-i64:64-n32",
}

type generator struct {
	*rand.Rand
	features Features
	m        *ir.Module
	f        *ir.Func
	b        *ir.Builder

	i8, i32, i64, ptr *ir.Type
	palette           []*ir.Type // the types of most objects
	byteGEPs          bool
	debug             *debugInfo

	budget   int // statements still to make
	nesting  int
	objects  int
	retired  []place // locals whose life has ended, to be started again
	captures bool

	scope
}

// A scope is what the current block may use.
type scope struct {
	places     []place
	values     []ir.Value
	conditions []ir.Value
	holders    []holder
	started    []place
	depth      int // how many lifetimes enclose the block
}

// The parameters of the function.
const (
	argFirst    = iota // a dereferenceable pointer
	argSecond          // a pointer that is not null
	argNullable        // a pointer
	argBits            // an i64 that is neither undef nor poison
	argDoubtful        // an i32
)

// Generate returns the function that a seed stands for, in a module of its own. It has none of the
// features in without.
func Generate(seed uint64, without Features) *ir.Func {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), m: ir.NewModule()}
	for feature := Features(1); feature <= lastFeature; feature <<= 1 {
		if feature <= Undefined && g.oneIn(2) || feature > Undefined && g.oneIn(5) {
			g.features |= feature &^ without
		}
	}
	g.startModule()
	g.startFunc()
	for range 1 + g.IntN(3) {
		g.places = append(g.places, g.newLocal(g.objectType()))
		g.initialise(g.places[len(g.places)-1])
	}
	locals := g.places
	for g.budget = 2 + g.IntN(18); g.budget > 0; {
		g.statement()
	}
	for _, p := range locals {
		if p.isLocal() {
			g.inspect(p)
		}
	}
	g.b.Ret(g.value(g.f.ValueType.Result()))
	return g.f
}

func (g *generator) has(f Features) bool { return g.features&f == f }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// sometimes reports true once in n times if the function has a feature.
func (g *generator) sometimes(f Features, n int) bool { return g.has(f) && g.oneIn(n) }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) startModule() {
	m := g.m
	l, err := layout.Parse(pick(g, layouts[:]...))
	if err != nil {
		panic(err)
	}
	m.SetLayout(l)
	if g.oneIn(8) {
		m.Dialect.Version = 19
	}
	g.i8, g.i32, g.i64, g.ptr = m.Int(8), m.Int(32), m.Int(64), m.Ptr(0)
	g.byteGEPs = g.oneIn(2)
	for range 1 + g.IntN(2) {
		g.palette = append(g.palette, g.smallType())
	}

	bytes := m.Array(interp.ArgumentSize, g.i8)
	variable := m.NewVariable("variable", m.Zero(bytes))
	variable.Align = interp.ArgumentAlign
	constant := m.NewVariable("constant", g.constant(g.palette[0]))
	constant.Align, constant.Constant = constant.ValueType.Align(), true
	g.places = append(g.places, g.external(variable.Addr()),
		place{ptr: constant.Addr(), typ: constant.ValueType, room: constant.ValueType.Size(), align: constant.Align, constant: true})
}

func (g *generator) startFunc() {
	m := g.m
	g.f = m.NewFunc("f", m.Signature(g.scalarType(), g.ptr, g.ptr, g.ptr, g.i64, g.i32))
	aligned, noundef := ir.Attr{Name: "align", Int: interp.ArgumentAlign}, ir.Attr{Name: "noundef"}
	first := []ir.Attr{noundef, aligned, {Name: "dereferenceable", Int: interp.ArgumentSize}}
	if g.oneIn(3) {
		first = append([]ir.Attr{{Name: "noalias"}}, first...)
	}
	g.f.ParamAttrs = []*ir.AttrSet{m.AttrSet(first...), m.AttrSet(noundef, ir.Attr{Name: "nonnull"}), m.AttrSet(noundef), m.AttrSet(noundef)}
	for n, name := range [...]string{"p", "q", "nullable", "bits", "doubtful"} {
		g.f.Arg(n).SetUniqueName([]byte(name))
	}
	g.b = ir.NewBuilder(g.newBlock("entry"))
	g.places = append(g.places, g.external(g.f.Arg(argFirst)), g.external(g.f.Arg(argSecond)))
	if g.has(DebugInfo) {
		g.startDebugInfo()
	}
}

// A statementKind is one way to extend the function, with how often it is taken.
type statementKind struct {
	needs  Features
	weight int
	nests  bool
	make   func(*generator)
}

func (g *generator) statement() {
	kinds := [...]statementKind{
		{0, 20, false, func(g *generator) { g.access(g.local()) }},
		{0, 1, false, func(g *generator) { g.access(pick(g, g.places...)) }},
		{Choices, 5, false, (*generator).selectPlace},
		{Indices, 6, false, (*generator).indexPlace},
		{OddAllocas, 4, false, (*generator).lateLocal},
		{Casts, 4, false, (*generator).castPlace},
		{Escapes, 2, false, (*generator).clobber},
		{Escapes, 1, false, func(g *generator) { g.compareAddresses(g.model(), g.local()) }},
		{Escapes, 2, false, (*generator).disguisePlace},
		{Lifetimes, 2, false, (*generator).restart},
		{Indices | Branches, 2, true, (*generator).checkedIndex},
		{HeldPointers, 3, false, (*generator).newHolder},
		{HeldPointers, 6, false, (*generator).useHolder},
		{Invokes, 3, true, (*generator).invoke},
		{Branches, 6, true, (*generator).branch},
		{Branches | Choices, 2, true, (*generator).branch},
		{Loops, 4, true, (*generator).loop},
		{Irreducible, 3, true, (*generator).tangle},
		{Lifetimes, 4, true, (*generator).block},
		{Copies, 4, true, (*generator).relay},
		{DeadCode, 2, true, (*generator).deadCode},
	}
	const heaviest, deepest = 20, 3
	for g.budget--; ; {
		if k := &kinds[g.IntN(len(kinds))]; g.has(k.needs) && g.IntN(heaviest) < k.weight && (!k.nests || g.nesting < deepest) {
			k.make(g)
			return
		}
	}
}

// statements makes a few statements, one level further in.
func (g *generator) statements() {
	g.nesting++
	for n := 1 + g.IntN(3); n > 0 && g.budget > -4; n-- {
		g.statement()
	}
	g.nesting--
}
