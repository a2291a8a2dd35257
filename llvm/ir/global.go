package ir

// A GlobalKind says what a global is.
type GlobalKind uint8

// The kinds of global.
const (
	Variable GlobalKind = iota
	Function
	Alias
	IFunc
)

// A Global is a variable, a function, an alias or an ifunc. Keywords are held as the text format
// spells them, with "" for the default.
type Global struct {
	Kind      GlobalKind
	ValueType *Type // for a function, its signature

	Linkage     string // "internal", "linkonce_odr", ...; "" is external
	Visibility  string // "hidden", "protected"
	DLLStorage  string // "dllimport", "dllexport"
	UnnamedAddr string // "unnamed_addr", "local_unnamed_addr"
	ThreadLocal string // "generaldynamic", "localdynamic", "initialexec", "localexec"
	CodeModel   string
	Section     string
	Partition   string
	Sanitizers  []string // "no_sanitize_address", ...
	Comdat      *Comdat
	Align       uint64

	DSOLocal, Constant, ExternallyInitialized bool

	Attrs       *AttrSet
	Attachments []Attachment

	// Deferred is set while the initialiser or body is still only in the module's Source.
	// SourceIndex is for that source's own use.
	Deferred    bool
	SourceIndex int

	name  string
	m     *Module
	value Value
	init  Value
	fn    *Func
}

// A Comdat is a group of globals that the linker keeps or drops together.
type Comdat struct {
	Name      string
	Selection string // "any", "exactmatch", "largest", "nodeduplicate", "samesize"
}

// A Func is a function. It is a declaration until it has a block.
type Func struct {
	Global
	Conv       uint32 // the calling convention, numbered as in bitcode; 0 is C
	RetAttrs   *AttrSet
	ParamAttrs []*AttrSet // may be shorter than the parameters
	GC         string

	Prefix, Prologue, Personality Value

	// AddressTaken is set if a blockaddress names one of the function's blocks.
	AddressTaken bool
	// Implicit is set on an intrinsic that only [Module.DeclareImplicit] has asked for.
	Implicit bool

	body *body
}

// Name returns the name of g without "@". A global with no name is written with a number.
func (g *Global) Name() string { return g.name }

// Module returns the module that g belongs to.
func (g *Global) Module() *Module { return g.m }

// Addr returns the address of g, which is how it is an operand.
func (g *Global) Addr() Value { return g.value }

// Func returns g as a function, or nil.
func (g *Global) Func() *Func { return g.fn }

// Global returns the global that v is the address of, or nil.
func (v Value) Global() *Global {
	if v.id.tag() != tagConstant {
		return nil
	}
	return v.b.m.constants.at(v.id.payload()).global
}

// Init returns the initialiser of a variable, the target of an alias or the resolver of an ifunc,
// or the zero Value. If it is deferred and cannot be read, [Module.Err] reports why.
func (g *Global) Init() Value {
	if g.Deferred && g.fn == nil {
		v, err := g.m.Source.ReadInit(g)
		if err != nil {
			g.m.fail(err)
		}
		return v
	}
	return g.init
}

// SetInit sets what Init returns.
func (g *Global) SetInit(v Value) { g.init, g.Deferred = v, false }

// IsDeclaration reports whether g has no initialiser or body.
func (g *Global) IsDeclaration() bool {
	return !g.Deferred && g.init.IsNil() && (g.fn == nil || g.fn.Entry().IsNil())
}

// Intrinsic returns which intrinsic f is.
func (f *Func) Intrinsic() Intrinsic { return f.value.Constant().intrinsic }

// ParamAttr returns the attributes of parameter n.
func (f *Func) ParamAttr(n int) *AttrSet {
	if n < len(f.ParamAttrs) {
		return f.ParamAttrs[n]
	}
	return nil
}
