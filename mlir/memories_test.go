package mlir_test

import (
	"fmt"
	"maps"
	"strings"
)

// memrefs keeps slots in memrefs. Some are left unwritten at first, so it tracks which elements surely hold a
// value: those written in this scope or one around it.
type memrefs struct {
	g       *generator
	slots   []memrefSlot
	written map[string]bool
}

type memrefSlot struct {
	name  string
	shape []int
}

func newMemrefs(g *generator) memory { return &memrefs{g: g, written: map[string]bool{}} }

func (m *memrefs) scope() func() {
	slots, written := len(m.slots), maps.Clone(m.written)
	return func() { m.slots, m.written = m.slots[:slots], written }
}

func (s memrefSlot) typ(dynamic bool) string {
	text := "memref<"
	for _, n := range s.shape {
		if dynamic {
			text += "?x"
		} else {
			text += fmt.Sprint(n, "x")
		}
	}
	return text + "i64>"
}

func (s memrefSlot) size() int {
	size := 1
	for _, n := range s.shape {
		size *= n
	}
	return size
}

func (m *memrefs) allocate() {
	s := memrefSlot{shape: pick(m.g, nil, nil, []int{1, 1}, []int{2}, []int{3}, []int{2, 3})}
	s.name = m.g.op("memref.alloca() : %s", s.typ(false))
	m.slots = append(m.slots, s)
	for i := range s.size() * min(m.g.IntN(4), 1) {
		m.element(s, i, true)
	}
}

func (m *memrefs) access() {
	g, s := m.g, pick(m.g, m.slots...)
	switch i := g.IntN(s.size()); {
	case g.IntN(60) == 0:
		g.line("func.call @keep(%s) : (memref<*xi64>) -> ()", g.op("memref.cast %s : %s to memref<*xi64>", s.name, s.typ(false)))
	case g.IntN(20) == 0 && len(s.shape) == 1:
		g.line("memref.store %s, %s[%s] : %s", g.value(), s.name, g.indexBelow(s.size()), s.typ(false))
	default:
		m.element(s, i, !m.written[fmt.Sprint(s.name, " ", i)] || g.IntN(2) == 0)
	}
}

// element loads or stores the element at a row-major position.
func (m *memrefs) element(s memrefSlot, position int, store bool) {
	g, ref, typ, dialect := m.g, s.name, s.typ(false), pick(m.g, "memref", "affine")
	m.written[fmt.Sprint(s.name, " ", position)] = true
	if g.IntN(5) == 0 {
		ref, typ = g.op("memref.cast %s : %s to %s", ref, typ, s.typ(true)), s.typ(true)
	}
	indices := make([]string, len(s.shape))
	for d := len(s.shape) - 1; d >= 0; d-- {
		i := position % s.shape[d]
		position /= s.shape[d]
		if indices[d] = g.constant(i, "index"); dialect == "affine" {
			indices[d] = pick(g, indices[d], fmt.Sprint(i),
				fmt.Sprintf("(%s * 3 + 2) floordiv 3", indices[d]),
				fmt.Sprintf("(symbol(%s) - 7) mod 7", indices[d]),
				fmt.Sprintf("-((-%s * 2 - 1) ceildiv 2)", indices[d]))
		}
	}
	if subscripts := strings.Join(indices, ", "); store {
		g.line("%s.store %s, %s[%s] : %s", dialect, g.value(), ref, subscripts, typ)
	} else {
		g.read(g.op("%s.load %s[%s] : %s", dialect, ref, subscripts, typ))
	}
}

// pointers keeps slots in llvm.allocas. Every byte is written at once, padding too, and may be read as any type.
type pointers struct {
	g     *generator
	slots []pointerSlot
	types []*llvmType // reused, so that copies between slots of one type are common
}

type pointerSlot struct {
	name string
	typ  *llvmType
}

type llvmType struct {
	text        string
	size, align int
	dense       bool // without padding, which a store of the type would make undefined
	fields      []*llvmType
	offsets     []int
}

func newPointers(g *generator) memory { return &pointers{g: g} }

func (p *pointers) scope() func() {
	slots := len(p.slots)
	return func() { p.slots = p.slots[:slots] }
}

func (p *pointers) scalar() *llvmType {
	size := pick(p.g, 1, 2, 4, 4, 8, 8)
	names := map[int][]string{1: {"i8"}, 2: {"i16"}, 4: {"i32", "i32", "f32"}, 8: {"i64", "f64", "!llvm.ptr", "vector<2xi32>"}}
	return &llvmType{text: pick(p.g, names[size]...), size: size, align: size, dense: true}
}

func (p *pointers) newType(depth int) *llvmType {
	if depth == 0 || p.g.IntN(4) == 0 {
		return p.scalar()
	}
	t, array, packed := &llvmType{align: 1}, p.g.IntN(3) == 0, pick(p.g, "", "", "", "packed ")
	var texts []string
	for i := range 1 + p.g.IntN(3) {
		field := p.newType(depth - 1)
		if array && i > 0 {
			field = t.fields[0]
		}
		if array || packed == "" {
			t.size, t.align = (t.size+field.align-1)/field.align*field.align, max(t.align, field.align)
		}
		t.fields, t.offsets, texts = append(t.fields, field), append(t.offsets, t.size), append(texts, field.text)
		t.size += field.size
	}
	t.size = (t.size + t.align - 1) / t.align * t.align
	filled := 0
	for _, field := range t.fields {
		if field.dense {
			filled += field.size
		}
	}
	t.dense = filled == t.size
	if t.text = fmt.Sprintf("!llvm.struct<%s(%s)>", packed, strings.Join(texts, ", ")); array {
		t.text = fmt.Sprintf("!llvm.array<%d x %s>", len(texts), texts[0])
	}
	return t
}

func (p *pointers) allocate() {
	g := p.g
	if len(p.types) == 0 || g.IntN(2) == 0 {
		p.types = append(p.types, p.newType(2))
	}
	t := pick(g, p.types...)
	s := pointerSlot{g.op("llvm.alloca %s x %s : (i32) -> !llvm.ptr", g.constant(1, "i32"), t.text), t}
	p.slots = append(p.slots, s)
	if g.IntN(2) == 0 {
		p.fill(s.name, t.size)
	} else {
		p.copy(s.name, p.outside(), t.size)
	}
}

// outside returns an unaligned address in a global that is larger than any slot.
func (p *pointers) outside() string {
	return p.advance(p.g.op("llvm.mlir.addressof @outside : !llvm.ptr"), p.g.IntN(9))
}

func (p *pointers) advance(ptr string, bytes int) string {
	return p.g.op("llvm.getelementptr %s[%d] : (!llvm.ptr) -> !llvm.ptr, i8", ptr, bytes)
}

func (p *pointers) fill(to string, size int) {
	g := p.g
	b := pick(g, g.constant(0, "i8"), g.constant(-91, "i8"), g.op("arith.trunci %s : i64 to i8", g.value()))
	g.line(`"llvm.intr.memset"(%s, %s, %s) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()`, to, b, g.constant(size, "i64"))
}

func (p *pointers) copy(to, from string, size int) {
	p.g.line(`"llvm.intr.memmove"(%s, %s, %s) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()`,
		to, from, p.g.constant(size, "i64"))
}

// part returns the address of a random part of a slot, its type, and the bytes from there to the slot's end.
func (p *pointers) part(scalar bool) (ptr string, t *llvmType, room int) {
	g, s := p.g, pick(p.g, p.slots...)
	t, offset, path := s.typ, 0, "0"
	for t.fields != nil && (scalar || g.IntN(3) == 0) {
		i := g.IntN(len(t.fields))
		t, offset, path = t.fields[i], offset+t.offsets[i], fmt.Sprint(path, ", ", i)
	}
	switch first := g.IntN(s.typ.size + 1); g.IntN(4) {
	case 0:
		ptr = p.advance(s.name, offset)
	case 1:
		if ptr = s.name; offset > 0 {
			ptr = p.advance(p.advance(s.name, first), offset-first)
		}
	default:
		ptr = g.op("llvm.getelementptr %s[%s] : (!llvm.ptr) -> !llvm.ptr, %s", s.name, path, s.typ.text)
	}
	return ptr, t, s.typ.size - offset
}

func (p *pointers) access() {
	g := p.g
	if g.IntN(3) == 0 {
		p.transfer()
		return
	}
	ptr, t, room := p.part(true)
	if other := p.scalar(); g.IntN(3) == 0 && (other.size <= t.size || other.size <= room && g.IntN(8) == 0) {
		t = other
	}
	integer, toInt, fromInt := fmt.Sprint("i", 8*t.size), "bitcast", "bitcast"
	if t.text == "!llvm.ptr" {
		toInt, fromInt = "ptrtoint", "inttoptr"
	}
	if g.IntN(2) == 0 {
		v := g.op("llvm.%s %s : %s to %s", toInt, g.op("llvm.load %s {alignment = 1} : !llvm.ptr -> %s", ptr, t.text), t.text, integer)
		if t.size < 8 {
			v = g.op("llvm.zext %s : %s to i64", v, integer)
		}
		g.read(v)
		return
	}
	v := g.value()
	if t.size < 8 {
		v = g.op("llvm.trunc %s : i64 to %s", v, integer)
	}
	g.line("llvm.store %s, %s {alignment = 1} : %s, !llvm.ptr", g.op("llvm.%s %s : %s to %s", fromInt, v, integer, t.text), ptr, t.text)
}

func (p *pointers) transfer() {
	g := p.g
	ptr, t, _ := p.part(false)
	switch g.IntN(7) {
	case 0:
		p.fill(ptr, pick(g, t.size, t.size, g.IntN(t.size+1)))
	case 1:
		p.copy(ptr, p.outside(), t.size)
	case 2:
		if t.fields != nil && t.dense {
			v := g.op("llvm.load %s {alignment = 1} : !llvm.ptr -> %s", pick(g, ptr, p.outside()), t.text)
			g.line("llvm.store %s, %s {alignment = 1} : %s, !llvm.ptr", v, pick(g, ptr, p.outside()), t.text)
		}
	case 3:
		p.copy(p.outside(), ptr, t.size)
		word := p.advance(g.op("llvm.mlir.addressof @outside : !llvm.ptr"), g.IntN(t.size))
		g.read(g.op("llvm.load %s {alignment = 1} : !llvm.ptr -> i64", word))
	default:
		for range 4 {
			if from, u, room := p.part(false); u == t || room >= t.size && g.IntN(8) == 0 {
				p.copy(ptr, from, t.size)
				return
			}
		}
	}
}
