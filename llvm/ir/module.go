package ir

import (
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
	declared map[string]*Func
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
	m := &Module{layout: layout.Default(), symbols: map[string]*Global{}, declared: map[string]*Func{}}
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
	m.layout = l
	for id := range m.types.last {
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
	g := m.newGlobal(kind, name, valueType, addrSpace)
	m.Globals = append(m.Globals, g)
	if name != "" {
		m.symbols[name] = g
	}
	return g
}

func (m *Module) newGlobal(kind GlobalKind, name string, valueType *Type, addrSpace uint32) *Global {
	var g *Global
	if kind == Function {
		f := &Func{intrinsic: intrinsicOf(name, valueType)}
		g, f.fn = &f.Global, f
	} else {
		g = new(Global)
	}
	g.Kind, g.name, g.ValueType, g.m = kind, name, valueType, m
	ptr := m.Ptr(addrSpace)
	g.value = m.constantAt(m.constants.add(func(_ uint32, c *Constant) { c.Kind, c.Type, c.global = KindGlobal, ptr, g }))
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

// Declare returns the function that has a name, such as an intrinsic, and declares it if there is
// none. Unlike NewFunc it is safe while other goroutines work on m: a new declaration goes into
// [Module.Declared] and not into m.Globals.
func (m *Module) Declare(name string, signature *Type) *Func {
	if g := m.symbols[name]; g != nil && g.fn != nil {
		return g.fn
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	f := m.declared[name]
	if f == nil {
		f = m.newGlobal(Function, name, signature, m.layout.ProgramSpace()).fn
		m.declared[name] = f
	}
	return f
}

// Declared returns the functions that Declare has made, by name. Writers put them after m.Globals.
func (m *Module) Declared() []*Func {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.SortedFunc(maps.Values(m.declared), func(a, b *Func) int { return strings.Compare(a.name, b.name) })
}
