package ir

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Metadata is a handle for a metadata [Node]. The zero Metadata is null.
type Metadata struct{ Value }

// A Node is the content of a piece of metadata. It must not change once it is in a module.
type Node struct {
	// Kind is the name of a specialised node, such as "DILocation", or else Tuple or String.
	Kind     string
	Distinct bool
	// Fields are those that the input has, in its order. The elements of a tuple have no names,
	// and a string is one field.
	Fields []Field
	// Ops are the elements of a DIExpression.
	Ops []uint64
}

// The kinds of node that are not specialised.
const (
	Tuple  = ""
	String = "string" // a string by itself, as in the operand: metadata !"round.dynamic"
)

// A Field is a named field of a specialised node, or an element of a tuple.
type Field struct {
	Name  string
	Kind  FieldKind
	Int   uint64
	Text  string
	Value Value
}

// A FieldKind says which member of a [Field] holds its content.
type FieldKind uint8

// The kinds of field.
const (
	FieldNull   FieldKind = iota
	FieldInt              // Int: a number that is not negative, a boolean, an enumeration or flags
	FieldSigned           // Int: a negative number in two's complement
	FieldBigInt           // Text: a number in decimal that needs more than 64 bits
	FieldString           // Text
	FieldValue            // Value: metadata or a constant
)

// Field returns the field that has a name, or a null one.
func (n *Node) Field(name string) Field {
	for i := range n.Fields {
		if n.Fields[i].Name == name {
			return n.Fields[i]
		}
	}
	return Field{}
}

// Ref returns the node that a field refers to, or the zero Metadata.
func (n *Node) Ref(name string) Metadata { return n.Field(name).Value.Metadata() }

// Metadata returns v as metadata, or the zero Metadata.
func (v Value) Metadata() Metadata {
	if v.id.tag() != tagMetadata {
		return Metadata{}
	}
	return Metadata{v}
}

// MetadataOf returns the node that has an ID, or the zero Metadata if id is of something else.
func (m *Module) MetadataOf(id ID) Metadata { return Value{&m.scope, id}.Metadata() }

// A MetadataSource reads nodes when they are first asked for. Goroutines may call it at once.
type MetadataSource interface {
	// ReadNode returns node n of the range that the source was given for.
	ReadNode(n int) (*Node, error)
}

// A MetadataRange is a run of handles whose nodes come from one source.
type MetadataRange struct {
	first  Metadata
	len    int
	source MetadataSource
}

// At returns handle n of r.
func (r MetadataRange) At(n int) Metadata { return Metadata{Value{r.first.b, r.first.id + ID(n)}} }

// Index returns the position of md in r, if it is there.
func (r MetadataRange) Index(md Metadata) (int, bool) {
	n := int(md.id) - int(r.first.id)
	return n, 0 <= n && n < r.len
}

// Len returns the number of handles in r.
func (r MetadataRange) Len() int { return r.len }

type metadataTable struct {
	table[atomic.Pointer[Node]]
	mu     sync.Mutex
	ranges []MetadataRange // ascending
	edited atomic.Bool
}

func (m *Module) metadataAt(n uint32) Metadata { return Metadata{Value{&m.scope, tagMetadata | ID(n)}} }

// ReserveMetadata returns n new handles. Their nodes are read from source on demand, or, if it is
// nil, are to be given by [Metadata.SetNode], which is how cycles are made.
func (m *Module) ReserveMetadata(n int, source MetadataSource) MetadataRange {
	t := &m.metadata
	t.mu.Lock()
	defer t.mu.Unlock()
	r := MetadataRange{m.metadataAt(t.reserve(n)), n, source}
	if source != nil && n > 0 {
		t.ranges = append(t.ranges, r)
	}
	return r
}

// SetNode gives md its content.
func (md Metadata) SetNode(n *Node) {
	t := &md.b.m.metadata
	t.at(md.id.payload()).Store(n)
	if md.HasSource() {
		t.edited.Store(true)
	}
}

// MetadataEdited reports whether SetNode has replaced a node that came from a source, so that a
// writer can no longer copy metadata from there.
func (m *Module) MetadataEdited() bool { return m.metadata.edited.Load() }

// Node returns the content of md, which the caller must not change. It is an empty tuple for
// null, and for a node that cannot be read, whose fault [Module.Err] then reports.
func (md Metadata) Node() *Node {
	if md.id == 0 {
		return &Node{}
	}
	cell := md.b.m.metadata.at(md.id.payload())
	if n := cell.Load(); n != nil {
		return n
	}
	cell.CompareAndSwap(nil, md.read())
	return cell.Load()
}

// source returns where md is read from, if anywhere, and its place there.
func (md Metadata) source() (MetadataSource, int) {
	t := &md.b.m.metadata
	t.mu.Lock()
	ranges := t.ranges
	t.mu.Unlock()
	after, _ := slices.BinarySearchFunc(ranges, md.id+1, func(r MetadataRange, id ID) int { return int(r.first.id) - int(id) })
	if after > 0 {
		if index, ok := ranges[after-1].Index(md); ok {
			return ranges[after-1].source, index
		}
	}
	return nil, 0
}

// HasSource reports whether md lies in a range that is read from a source.
func (md Metadata) HasSource() bool {
	source, _ := md.source()
	return source != nil
}

func (md Metadata) read() *Node {
	if source, index := md.source(); source != nil {
		n, err := source.ReadNode(index)
		if err == nil {
			return n
		}
		md.b.m.fail(err)
	}
	return &Node{}
}

// NewNode adds a node to m, which keeps n. Unless it is distinct, equal nodes that were added
// this way share a handle.
func (m *Module) NewNode(n *Node) Metadata {
	if n.Distinct {
		id, cell := m.metadata.add()
		cell.Store(n)
		return m.metadataAt(id)
	}
	k := make(key, 0, 128).text(n.Kind).int(uint64(len(n.Ops)))
	for _, op := range n.Ops {
		k = k.int(op)
	}
	for _, f := range n.Fields {
		k = k.text(f.Name).int(uint64(f.Kind)).int(f.Int).text(f.Text).int(uint64(f.Value.id))
	}
	return m.metadataAt(m.metadata.intern(k, func(_ uint32, cell *atomic.Pointer[Node]) { cell.Store(n) }))
}

// Expression returns the DIExpression that has the given elements.
func (m *Module) Expression(ops ...uint64) Metadata {
	return m.NewNode(&Node{Kind: "DIExpression", Ops: slices.Clone(ops)})
}

// Tuple returns the node !{elements}. Each is metadata, a constant, or the zero Value for null.
func (m *Module) Tuple(elements ...Value) Metadata {
	fields := make([]Field, len(elements))
	for i, v := range elements {
		if !v.IsNil() {
			fields[i] = Field{Kind: FieldValue, Value: v}
		}
	}
	return m.NewNode(&Node{Fields: fields})
}
