package bitcode

import (
	"math"
	"slices"

	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/ir"
)

func (s *source) typ(n uint64) *ir.Type {
	if n >= uint64(len(s.types)) || s.types[n] == nil {
		corrupt("there is no type %d", n)
	}
	return s.types[n]
}

// valueType returns a type that a constant or a place in memory can have.
func (s *source) valueType(n uint64) *ir.Type {
	t := s.typ(n)
	switch t.Kind() {
	case ir.VoidType, ir.LabelType, ir.MetadataType, ir.FuncType:
		corrupt("no value can have type %d", n)
	}
	return t
}

func (s *source) signature(n uint64) *ir.Type {
	t := s.typ(n)
	if t.Kind() != ir.FuncType {
		corrupt("type %d is not a function type", n)
	}
	return t
}

// readTypes reads the type table twice, because an identified struct may be used before its entry.
func (s *source) readTypes(b bitstream.Block) {
	if s.types != nil {
		corrupt("there are two type tables")
	}
	var name string
	names := map[string]bool{}
	for c := range s.records(b) {
		switch c.Code {
		case typeCount:
		case typeName:
			name = text(c.Ops)
		case typeTypedPointer:
			refuse("the bitcode has typed pointers, as before LLVM %d: convert it with a newer llvm-dis", oldestVersion)
		case typeOpaque, typeNamedStruct:
			if name != "" && names[name] {
				corrupt("two types are called %q", name)
			}
			s.types, names[name], name = append(s.types, s.m.NewStruct(name)), true, ""
		default:
			s.types, name = append(s.types, nil), ""
		}
	}
	n := 0
	for c := range s.records(b) {
		if c.Code == typeName {
			name = text(c.Ops)
		} else if c.Code != typeCount {
			s.types[n], name = s.readType(c, s.types[n], name), ""
			n++
		}
	}
	depths := map[*ir.Type]int{}
	for _, t := range s.types {
		typeDepth(t, depths, 0)
	}
}

func (s *source) readType(c *cursor, identified *ir.Type, name string) *ir.Type {
	m := s.m
	list := func(ops []uint64, read func(uint64) *ir.Type) []*ir.Type {
		types := make([]*ir.Type, len(ops))
		for i, n := range ops {
			types[i] = read(n)
		}
		return types
	}
	switch c.Code {
	case typeInteger:
		return intType(m, c.next())
	case typePointer:
		return m.Ptr(addrSpace(c.next()))
	case typeArray:
		return m.Array(c.next(), s.valueType(c.next()))
	case typeVector:
		n, elem := atMost(c.next(), math.MaxUint32, "vector length"), s.valueType(c.next())
		if n == 0 || elem.IsAggregate() || elem.IsVector() {
			corrupt("a vector type is malformed")
		}
		if c.optional() != 0 {
			return m.ScalableVector(n, elem)
		}
		return m.Vector(n, elem)
	case typeStruct:
		if c.next() != 0 {
			return m.PackedStruct(list(c.rest(), s.valueType)...)
		}
		return m.Struct(list(c.rest(), s.valueType)...)
	case typeNamedStruct:
		identified.SetBody(c.next() != 0, list(c.rest(), s.valueType)...)
		return identified
	case typeOpaque:
		s.opaque = append(s.opaque, identified)
		return identified
	case typeFunction:
		variadic, result, params := c.next() != 0, s.typ(c.next()), list(c.rest(), s.typ)
		if result.Kind() == ir.FuncType || result.Kind() == ir.LabelType ||
			slices.ContainsFunc(params, func(t *ir.Type) bool { return t.IsVoid() || t.Kind() == ir.FuncType }) {
			corrupt("a function type is malformed")
		}
		if variadic {
			return m.VariadicSignature(result, params...)
		}
		return m.Signature(result, params...)
	case typeTarget:
		return m.Target(name, list(c.take(c.next()), s.typ), appendUint32s(nil, c.rest()))
	}
	kind := slices.Index(primitiveCodes[:], c.Code)
	if kind < 0 {
		corrupt("unknown type record %d", c.Code)
	}
	return m.Primitive(ir.TypeKind(kind))
}

func appendUint32s(list []uint32, ops []uint64) []uint32 {
	for _, n := range ops {
		list = append(list, uint32(atMost(n, math.MaxUint32, "number")))
	}
	return list
}

// eachPart calls visit for the types that t is made of.
func eachPart(t *ir.Type, visit func(*ir.Type)) {
	if t.Elem() != nil {
		visit(t.Elem())
	}
	for _, member := range t.Fields() {
		visit(member)
	}
}

// typeDepth returns how deeply t nests, and refuses too much, as of a struct that contains itself.
func typeDepth(t *ir.Type, known map[*ir.Type]int, outer int) int {
	depth, ok := known[t]
	if !ok && outer <= MaxDepth {
		eachPart(t, func(part *ir.Type) { depth = max(depth, 1+typeDepth(part, known, outer+1)) })
		known[t] = depth
	}
	if outer+depth > MaxDepth {
		refuse("a type contains itself or is nested more than %d deep", MaxDepth)
	}
	return depth
}
