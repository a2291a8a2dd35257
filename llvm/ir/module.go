package ir

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/sroa/sroa/layout"
)

// A Module is a translation unit.
type Module struct {
	SourceFilename string
	Triple         string
	Asm            string // module-level assembly, each line ended by a newline
	Dialect        Dialect
	// LayoutImplied is set if the data layout was inferred from the triple. Writers leave it out.
	LayoutImplied bool

	Structs       []*Type
	Comdats       []*Comdat
	Globals       []*Global // of every kind, in order of appearance
	NamedMetadata []NamedMetadata

	// Source is the input, if parts of the module are still to be read from it.
	Source Source

	layout  *layout.Layout
	symbols map[string]*Global
	scope   body // what the handles of constants and metadata point to

	types     table[Type]
	constants table[Constant]
	attrSets  table[AttrSet]
	kinds     table[string]
	metadata  metadataTable

	mu       sync.Mutex
	declared map[declaration]*Func
	err      error
}

// A Dialect is what a writer must know of the LLVM that produced a module.
type Dialect struct {
	// Version is the major version of that LLVM, or 0 if it is the current one or is not known.
	Version int
	// DebugCalls spells debug records as calls of llvm.dbg intrinsics, as before LLVM 19.
	DebugCalls bool
}

// NamedMetadata is a list such as !llvm.module.flags.
type NamedMetadata struct {
	Name  string
	Nodes []Metadata
}

// NewModule returns an empty module with LLVM's default data layout.
func NewModule() *Module {
	m := &Module{layout: layout.Default(), declared: map[declaration]*Func{}}
	m.scope.m = m
	m.addCommonTypes()
	for _, name := range commonKinds {
		m.MDKind(name)
	}
	return m
}

// Layout returns the data layout of m.
func (m *Module) Layout() *layout.Layout { return m.layout }

// SetLayout changes the data layout of m, and with it the sizes of its types.
func (m *Module) SetLayout(l *layout.Layout) {
	m.layout, m.LayoutImplied = l, false
	for id := range m.types.last.Load() {
		m.types.at(id + 1).shape.Store(nil)
	}
}

// Err returns the first fault found while reading metadata or an initialiser on demand.
func (m *Module) Err() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.err
}

func (m *Module) fail(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.err == nil {
		m.err = err
	}
}

// NewGlobal appends a global of any kind to m. Its name is "" or is not yet in use.
func (m *Module) NewGlobal(kind GlobalKind, name string, valueType *Type, addrSpace uint32) *Global {
	g := m.NewDetachedGlobal(kind, name, valueType, addrSpace)
	m.AddGlobals(g)
	return g
}

// AddGlobals appends detached globals to m. It stops at one whose name is in use and returns it,
// and m is then of no further use. A caller that adds many in batches first makes room in m.Globals.
func (m *Module) AddGlobals(globals ...*Global) (clash *Global) {
	if m.symbols == nil {
		m.symbols = make(map[string]*Global, max(len(globals), cap(m.Globals)))
	}
	m.Globals = slices.Grow(m.Globals, len(globals))
	for _, g := range globals {
		if g.name != "" {
			// This hashes the name once, and names are long.
			before := len(m.symbols)
			if m.symbols[g.name] = g; len(m.symbols) == before {
				return g
			}
		}
		m.Globals = append(m.Globals, g)
	}
	return nil
}

// NewDetachedGlobal returns a global that is not yet in m. Goroutines may call it at once.
func (m *Module) NewDetachedGlobal(kind GlobalKind, name string, valueType *Type, addrSpace uint32) *Global {
	var g *Global
	if kind == Function {
		f := new(Func)
		g, f.fn = &f.Global, f
	} else {
		g = new(Global)
	}
	g.Kind, g.name, g.ValueType, g.m = kind, name, valueType, m
	id, c := m.constants.add()
	c.Kind, c.Type, c.global, g.value = KindGlobal, m.Ptr(addrSpace), g, m.constantAt(id)
	if kind == Function {
		c.intrinsic = intrinsicOf(name, valueType)
	}
	return g
}

// NewFunc appends a function to m.
func (m *Module) NewFunc(name string, signature *Type) *Func {
	return m.NewGlobal(Function, name, signature, m.layout.ProgramSpace()).fn
}

// NewVariable appends a global variable with an initialiser to m.
func (m *Module) NewVariable(name string, init Value) *Global {
	g := m.NewGlobal(Variable, name, init.Type(), m.layout.GlobalSpace())
	g.init = init
	return g
}

// Lookup returns the global that has a name, or nil.
func (m *Module) Lookup(name string) *Global { return m.symbols[name] }

// Funcs iterates over the functions in m.Globals.
func (m *Module) Funcs() iter.Seq[*Func] {
	return func(yield func(*Func) bool) {
		for _, g := range m.Globals {
			if g.fn != nil && !yield(g.fn) {
				return
			}
		}
	}
}

type declaration struct {
	name      string
	signature *Type
}

// Declare returns the function that has a name, such as an intrinsic, and declares it if there is
// none. Unlike NewFunc it is safe while other goroutines work on m: a new declaration goes into
// [Module.Declared] and not into m.Globals.
func (m *Module) Declare(name string, signature *Type) *Func {
	return m.declare(name, signature, false)
}

// DeclareImplicit is Declare for an intrinsic that text calls without declaring, as it may since
// LLVM 21. The name may lack the suffixes of its types, and so come with several signatures.
func (m *Module) DeclareImplicit(name string, signature *Type) *Func {
	return m.declare(name, signature, true)
}

func (m *Module) declare(name string, signature *Type, implicit bool) *Func {
	if g := m.symbols[name]; g != nil && g.fn != nil {
		return g.fn
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	f := m.declared[declaration{name, signature}]
	if f == nil {
		f = m.NewDetachedGlobal(Function, name, signature, m.layout.ProgramSpace()).fn
		f.Implicit = true
		m.declared[declaration{name, signature}] = f
	}
	f.Implicit = f.Implicit && implicit
	return f
}

// Declared returns the functions that Declare has made, by name. Writers put them after m.Globals.
func (m *Module) Declared() []*Func {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.SortedFunc(maps.Values(m.declared), func(a, b *Func) int {
		return cmp.Or(strings.Compare(a.name, b.name), compareTypes(a.ValueType, b.ValueType))
	})
}

// compareTypes orders types by their form, because their numbers depend on scheduling.
func compareTypes(a, b *Type) int {
	if a == b || a == nil || b == nil {
		return cmp.Compare(a.ID(), b.ID())
	}
	order := cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.n, b.n), strings.Compare(a.name, b.name))
	if order != 0 || a.identified {
		return order
	}
	return cmp.Or(compareTypes(a.elem, b.elem), slices.CompareFunc(a.members, b.members, compareTypes))
}
