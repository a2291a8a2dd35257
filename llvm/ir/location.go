package ir

// A Loc is the debug location of an instruction: a DILocation node, or the same facts held by the
// function, which spares a reader of bitcode the node. The zero Loc is none.
type Loc struct {
	b   *body
	ref uint32 // the ID of a node, or an index into b.locations
}

// A Location is the content of a DILocation.
type Location struct {
	Line, Column     uint32
	Scope, InlinedAt Metadata
	Implicit         bool
	AtomGroup        uint64
	AtomRank         uint8
}

type location struct {
	atomGroup        uint64
	line, column     uint32
	scope, inlinedAt ID
	atomRank         uint8
	implicit         bool
}

// Loc returns the location of i.
func (i Instr) Loc() Loc {
	if ref := i.node().loc; ref != 0 {
		return Loc{i.b, ref}
	}
	return Loc{}
}

// SetLoc gives i a location that came from its own function or from [Metadata.Loc].
func (i Instr) SetLoc(loc Loc) { i.node().loc = loc.ref }

// Loc returns a DILocation node as a location.
func (md Metadata) Loc() Loc { return Loc{md.b, uint32(md.id)} }

// NewLoc returns a location for instructions of f.
func (f *Func) NewLoc(l Location) Loc {
	b := f.defined()
	b.locations = append(b.locations, location{l.AtomGroup, l.Line, l.Column, l.Scope.id, l.InlinedAt.id, l.AtomRank, l.Implicit})
	return Loc{b, uint32(len(b.locations) - 1)}
}

// IsNil reports whether l is none.
func (l Loc) IsNil() bool { return l.ref == 0 }

// Metadata returns the node that l is, or the zero Metadata if it came from [Func.NewLoc].
func (l Loc) Metadata() Metadata {
	if ID(l.ref).IsLocal() {
		return Metadata{}
	}
	return l.b.value(ID(l.ref)).Metadata()
}

// Location returns the content of l, which is zero for none.
func (l Loc) Location() Location {
	if l.ref == 0 {
		return Location{}
	}
	if md := l.Metadata(); !md.IsNil() {
		n := md.Node()
		return Location{
			uint32(n.Field("line").Int), uint32(n.Field("column").Int), n.Ref("scope"), n.Ref("inlinedAt"),
			n.Field("isImplicitCode").Int != 0, n.Field("atomGroup").Int, uint8(n.Field("atomRank").Int),
		}
	}
	r := &l.b.locations[l.ref]
	return Location{r.line, r.column, l.b.value(r.scope).Metadata(), l.b.value(r.inlinedAt).Metadata(), r.implicit, r.atomGroup, r.atomRank}
}
