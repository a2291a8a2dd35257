package ir

import "slices"

// An Attr is an attribute of a function, a result, a parameter or a global variable.
type Attr struct {
	// Name is the keyword, as the input spells it, or the key of a string attribute.
	Name string
	// Quoted marks a string attribute, "Name"="Text".
	Quoted bool
	Text   string
	// Int is the argument of align, dereferenceable, memory, captures and the like, encoded as in
	// the bitcode of LLVM 22, but with alignments in bytes.
	Int  uint64
	Type *Type // of byval, sret and the like, or of range
	// Bounds are the integer constants of range and initializes: lower, upper, lower, ...
	Bounds []Value
}

// An AttrSet is an interned list of attributes. The nil *AttrSet is empty.
type AttrSet struct {
	id    uint32
	attrs []Attr
}

// AttrSet returns the set that has these attributes in this order.
func (m *Module) AttrSet(attrs ...Attr) *AttrSet {
	if len(attrs) == 0 {
		return nil
	}
	k := make(key, 0, 128)
	for _, a := range attrs {
		k = k.text(a.Name).bool(a.Quoted).text(a.Text).int(a.Int).typ(a.Type).int(uint64(len(a.Bounds)))
		for _, bound := range a.Bounds {
			k = k.int(uint64(bound.id))
		}
	}
	return m.attrSets.at(m.attrSets.intern(k, func(id uint32, s *AttrSet) { *s = AttrSet{id, slices.Clone(attrs)} }))
}

func (m *Module) attrSet(id uint32) *AttrSet {
	if id == 0 {
		return nil
	}
	return m.attrSets.at(id)
}

// ID returns a small number that identifies s in its module, or 0 if it is empty. It suits caches,
// and may differ from one run to the next.
func (s *AttrSet) ID() uint32 {
	if s == nil {
		return 0
	}
	return s.id
}

// All returns the attributes of s. The caller must not change them.
func (s *AttrSet) All() []Attr {
	if s == nil {
		return nil
	}
	return s.attrs
}

// Get returns the attribute that has a keyword, or nil.
func (s *AttrSet) Get(name string) *Attr {
	attrs := s.All()
	for i := range attrs {
		if attrs[i].Name == name && !attrs[i].Quoted {
			return &attrs[i]
		}
	}
	return nil
}

// Has reports whether s has the attribute with a keyword.
func (s *AttrSet) Has(name string) bool { return s.Get(name) != nil }
