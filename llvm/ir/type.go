package ir

import (
	"slices"
	"sync/atomic"
)

// A TypeKind is the outermost form of a type.
type TypeKind uint8

// The kinds of type.
const (
	VoidType TypeKind = iota
	LabelType
	MetadataType
	TokenType
	AMXType // x86_amx
	MMXType // x86_mmx, before LLVM 20
	HalfType
	BFloatType
	FloatType
	DoubleType
	FP80Type // x86_fp80
	FP128Type
	PPCFP128Type
	IntType
	PointerType
	VectorType
	ArrayType
	StructType
	FuncType
	TargetType
)

// MaxIntBits is the width of the widest integer type.
const MaxIntBits = 1 << 23

// A Type is an LLVM type. Types come from the methods of a [Module] and are equal when their
// pointers are.
type Type struct {
	kind                       TypeKind
	packed, variadic, scalable bool
	identified, opaque         bool
	id                         uint32
	n                          uint64 // bits, address space or length
	elem                       *Type  // element or result
	members                    []*Type
	ints                       []uint32
	name                       string
	m                          *Module
	shape                      atomic.Pointer[shape]
}

// The types that every module has are numbered first, starting with those of immediate integers.
const (
	firstPrimitive = 7
	ptrTypeID      = firstPrimitive + uint32(IntType)
)

var commonWidths = [firstPrimitive - 1]uint64{1, 8, 16, 32, 64, 128}

func (m *Module) addCommonTypes() {
	add := func(kind TypeKind, n uint64) {
		id, t := m.types.add()
		t.kind, t.n, t.id, t.m = kind, n, id, m
	}
	for _, width := range commonWidths {
		add(IntType, width)
	}
	for kind := range IntType {
		add(kind, 0)
	}
	add(PointerType, 0)
}

// internType returns the type that equals proto.
func (m *Module) internType(proto *Type, members []*Type, ints []uint32) *Type {
	k := make(key, 0, 64).int(uint64(proto.kind)).int(proto.n).typ(proto.elem).text(proto.name)
	k = k.bool(proto.packed || proto.variadic || proto.scalable).int(uint64(len(members)))
	for _, member := range members {
		k = k.typ(member)
	}
	for _, n := range ints {
		k = k.int(uint64(n))
	}
	return m.types.at(m.types.intern(k, func(id uint32, t *Type) {
		t.kind, t.n, t.elem, t.name, t.id, t.m = proto.kind, proto.n, proto.elem, proto.name, id, m
		t.packed, t.variadic, t.scalable = proto.packed, proto.variadic, proto.scalable
		t.members, t.ints = slices.Clone(members), slices.Clone(ints)
	}))
}

// Primitive returns the only type of a kind from [VoidType] to [PPCFP128Type].
func (m *Module) Primitive(kind TypeKind) *Type { return m.types.at(firstPrimitive + uint32(kind)) }

// Void returns the type void.
func (m *Module) Void() *Type { return m.Primitive(VoidType) }

// Int returns the integer type of a width.
func (m *Module) Int(bits uint64) *Type {
	for i, width := range commonWidths {
		if width == bits {
			return m.types.at(uint32(i) + 1)
		}
	}
	return m.internType(&Type{kind: IntType, n: bits}, nil, nil)
}

// Ptr returns the pointer type of an address space.
func (m *Module) Ptr(space uint32) *Type {
	if space == 0 {
		return m.types.at(ptrTypeID)
	}
	return m.internType(&Type{kind: PointerType, n: uint64(space)}, nil, nil)
}

// Array returns the type [n x elem].
func (m *Module) Array(n uint64, elem *Type) *Type {
	return m.internType(&Type{kind: ArrayType, n: n, elem: elem}, nil, nil)
}

// Vector returns the type <n x elem>.
func (m *Module) Vector(n uint64, elem *Type) *Type {
	return m.internType(&Type{kind: VectorType, n: n, elem: elem}, nil, nil)
}

// ScalableVector returns the type <vscale x n x elem>.
func (m *Module) ScalableVector(n uint64, elem *Type) *Type {
	return m.internType(&Type{kind: VectorType, n: n, elem: elem, scalable: true}, nil, nil)
}

// Struct returns the literal type { fields }.
func (m *Module) Struct(fields ...*Type) *Type {
	return m.internType(&Type{kind: StructType}, fields, nil)
}

// PackedStruct returns the literal type <{ fields }>.
func (m *Module) PackedStruct(fields ...*Type) *Type {
	return m.internType(&Type{kind: StructType, packed: true}, fields, nil)
}

// Signature returns the function type result (params).
func (m *Module) Signature(result *Type, params ...*Type) *Type {
	return m.internType(&Type{kind: FuncType, elem: result}, params, nil)
}

// VariadicSignature returns the function type result (params, ...).
func (m *Module) VariadicSignature(result *Type, params ...*Type) *Type {
	return m.internType(&Type{kind: FuncType, elem: result, variadic: true}, params, nil)
}

// Target returns the type target("name", types, ints).
func (m *Module) Target(name string, types []*Type, ints []uint32) *Type {
	return m.internType(&Type{kind: TargetType, name: name}, types, ints)
}

// NewStruct returns a new identified struct, opaque until [Type.SetBody], and appends it to
// m.Structs. One with no name is written with a number. It needs exclusive access to the module.
func (m *Module) NewStruct(name string) *Type {
	id, t := m.types.add()
	t.kind, t.name, t.identified, t.opaque, t.id, t.m = StructType, name, true, true, id, m
	m.Structs = append(m.Structs, t)
	return t
}

// SetBody gives an identified struct its fields, before anything asks for its size.
// They must not contain the struct itself.
func (t *Type) SetBody(packed bool, fields ...*Type) {
	t.packed, t.opaque, t.members = packed, false, slices.Clone(fields)
}

// ID returns a small number that identifies t in its module, or 0 for nil. It suits caches, and may
// differ from one run to the next.
func (t *Type) ID() uint32 {
	if t == nil {
		return 0
	}
	return t.id
}

// Module returns the module that t belongs to.
func (t *Type) Module() *Module { return t.m }

// Kind returns the outermost form of t.
func (t *Type) Kind() TypeKind { return t.kind }

// IsVoid reports whether t is void.
func (t *Type) IsVoid() bool { return t.kind == VoidType }

// IsInt reports whether t is an integer type.
func (t *Type) IsInt() bool { return t.kind == IntType }

// IsFloat reports whether t is a floating-point type.
func (t *Type) IsFloat() bool { return HalfType <= t.kind && t.kind <= PPCFP128Type }

// IsPointer reports whether t is a pointer type.
func (t *Type) IsPointer() bool { return t.kind == PointerType }

// IsVector reports whether t is a vector type, fixed or scalable.
func (t *Type) IsVector() bool { return t.kind == VectorType }

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.kind == ArrayType || t.kind == StructType }

// IsScalableVector reports whether t is <vscale x n x elem>.
func (t *Type) IsScalableVector() bool { return t.scalable }

// IsPacked reports whether t is a struct without padding.
func (t *Type) IsPacked() bool { return t.packed }

// IsVariadic reports whether t is a function type that ends in "...".
func (t *Type) IsVariadic() bool { return t.variadic }

// IsIdentified reports whether t was made by [Module.NewStruct].
func (t *Type) IsIdentified() bool { return t.identified }

// IsOpaque reports whether t is an identified struct with no body.
func (t *Type) IsOpaque() bool { return t.opaque }

// Name returns the name of an identified struct or a target type.
func (t *Type) Name() string { return t.name }

// Width returns the bits of an integer type.
func (t *Type) Width() uint64 { return t.n }

// AddrSpace returns the address space of a pointer type.
func (t *Type) AddrSpace() uint32 { return uint32(t.n) }

// Len returns the number of elements of an array or vector, or of fields of a struct.
func (t *Type) Len() uint64 {
	if t.kind == StructType {
		return uint64(len(t.members))
	}
	return t.n
}

// Elem returns the element type of an array or vector.
func (t *Type) Elem() *Type { return t.elem }

// Scalar returns the element type of a vector, and any other type as it is.
func (t *Type) Scalar() *Type {
	if t.kind == VectorType {
		return t.elem
	}
	return t
}

// WithScalar returns scalar, or a vector of it that is as long as t if t is a vector.
func (t *Type) WithScalar(scalar *Type) *Type {
	if t.kind != VectorType {
		return scalar
	}
	return t.m.internType(&Type{kind: VectorType, n: t.n, elem: scalar, scalable: t.scalable}, nil, nil)
}

// Fields returns the fields of a struct. The caller must not change them.
func (t *Type) Fields() []*Type { return t.members }

// Member returns the type of field or element i of a struct, array or vector, or else nil.
// It does not check i against the length of an array or vector.
func (t *Type) Member(i uint64) *Type {
	switch {
	case t.kind == ArrayType || t.kind == VectorType:
		return t.elem
	case t.kind == StructType && i < uint64(len(t.members)):
		return t.members[i]
	}
	return nil
}

// Result returns the result of a function type.
func (t *Type) Result() *Type { return t.elem }

// Params returns the parameters of a function type, or the type parameters of a target type.
// The caller must not change them.
func (t *Type) Params() []*Type { return t.members }

// IntParams returns the integer parameters of a target type. The caller must not change them.
func (t *Type) IntParams() []uint32 { return t.ints }
