package irgen

import (
	"strconv"

	"github.com/sroa/sroa/llvm/ir"
)

// The DWARF and LLVM numbers that are needed.
const (
	languageC99      = 0xc
	tagStructure     = 0x13
	flagIsDefinition = 8
	opFragment       = 0x1000
)

// debugInfo is there for the verifier, as the interpreter ignores it.
type debugInfo struct {
	subprogram ir.Metadata
	// tracked has the variable of each alloca, in a function that tracks assignments.
	tracked map[ir.Value]ir.Metadata
}

func (g *generator) node(kind string, fields ...ir.Field) ir.Metadata {
	distinct := kind == "DICompileUnit" || kind == "DISubprogram" || kind == "DIAssignID"
	return g.m.NewNode(&ir.Node{Kind: kind, Distinct: distinct, Fields: fields})
}

func (g *generator) startDebugInfo() {
	m := g.m
	file := ir.RefField("file", g.node("DIFile", ir.TextField("filename", "f.c"), ir.TextField("directory", "/")))
	unit := g.node("DICompileUnit", ir.IntField("language", languageC99), file, ir.IntField("emissionKind", 1))
	subprogram := g.node("DISubprogram", ir.TextField("name", "f"), file, ir.IntField("spFlags", flagIsDefinition), ir.RefField("unit", unit))
	version := g.node(ir.Tuple, ir.Field{Kind: ir.FieldValue, Value: g.int(g.i32, 2)},
		ir.TextField("", "Debug Info Version"), ir.Field{Kind: ir.FieldValue, Value: g.int(g.i32, 3)})
	m.NamedMetadata = []ir.NamedMetadata{
		{Name: "llvm.dbg.cu", Nodes: []ir.Metadata{unit}}, {Name: "llvm.module.flags", Nodes: []ir.Metadata{version}},
	}
	g.f.Attachments = []ir.Attachment{{Kind: ir.MDDbg, Node: subprogram}}
	g.b.Loc = g.node("DILocation", ir.IntField("line", 1), ir.RefField("scope", subprogram)).Loc()
	if g.debug = (&debugInfo{subprogram: subprogram}); g.oneIn(3) {
		g.debug.tracked = map[ir.Value]ir.Metadata{}
	}
}

// declareVariable says that a new local is a variable, which may be shorter, or a fragment of one.
func (g *generator) declareVariable(p place) {
	if g.debug == nil || p.room == 0 {
		return
	}
	bits, expr := 8*p.room, g.m.Expression()
	switch {
	case g.debug.tracked != nil:
	case g.oneIn(4):
		bits, expr = bits+32, g.m.Expression(opFragment, pick[uint64](g, 0, 32), bits)
	case g.oneIn(4):
		bits = 8 * (1 + g.Uint64N(p.room))
	}
	t := g.node("DICompositeType", ir.IntField("tag", tagStructure), ir.IntField("size", bits))
	variable := g.node("DILocalVariable", ir.TextField("name", "v"+strconv.Itoa(g.objects)), ir.RefField("scope", g.debug.subprogram), ir.RefField("type", t))
	if g.debug.tracked == nil {
		g.b.DbgDeclare(p.ptr, variable, expr)
		return
	}
	g.debug.tracked[p.ptr] = variable
	g.assign(p.ptr.Instr(), variable, expr, g.m.Poison(g.m.Int(1)), p.ptr)
}

func (g *generator) trackStore(store ir.Instr, s spot) {
	if g.debug == nil || s.typ.StoreSize() == 0 {
		return
	}
	variable, ok := g.debug.tracked[s.ptr]
	if !ok {
		return
	}
	expr := g.m.Expression()
	if bits := 8 * s.typ.StoreSize(); bits != variable.Node().Ref("type").Node().Field("size").Int {
		expr = g.m.Expression(opFragment, 8*s.offset, bits)
	}
	g.assign(store, variable, expr, store.Operand(0), store.Pointer())
}

func (g *generator) assign(i ir.Instr, variable, expr ir.Metadata, v, address ir.Value) {
	id := g.node("DIAssignID")
	i.SetAttachment(ir.MDAssignID, id)
	g.b.Instr(ir.OpDbgAssign, g.m.Void(), variable.Value, expr.Value, id.Value, address, g.m.Expression().Value, v)
}
