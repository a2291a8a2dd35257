package ir

import "iter"

// An Op is an operation.
type Op struct {
	b  *Body
	id uint32
}

// A Kind is what operations of one name have in common.
type Kind struct {
	Name string // such as "llvm.load"
	// Index is the position of the operation's definition in the reader's table. It is 0 for operations
	// that have none.
	Index int
}

type opData struct {
	kind                     *Kind
	block, prev, next, order uint32
	operands, results        list
	successors, regions      list // in Body.members
	attrs                    list
}

// A namedAttr is one attribute, or a whole dictionary if name is empty.
type namedAttr struct{ name, text string }

// NewOp returns an operation that has no parts and is in no block.
func (b *Body) NewOp(kind *Kind) Op {
	b.ops = append(b.ops, opData{kind: kind})
	return Op{b, uint32(len(b.ops) - 1)}
}

func (b *Body) op(id uint32) Op {
	if id == 0 {
		return Op{}
	}
	return Op{b, id}
}

func (o Op) data() *opData { return &o.b.ops[o.id] }

// Valid reports whether o is an operation rather than none.
func (o Op) Valid() bool { return o.id != 0 }

// ID returns a small number that no other operation of the body has.
func (o Op) ID() uint32 { return o.id }

// Kind returns the kind of the operation.
func (o Op) Kind() *Kind { return o.data().kind }

// Name returns the full name of the operation.
func (o Op) Name() string { return o.data().kind.Name }

// Block returns the block that holds the operation.
func (o Op) Block() Block { return Block{o.b, o.data().block} }

// Erased reports whether the operation is in no block.
func (o Op) Erased() bool { return o.data().block == 0 }

// Next returns the operation after o in its block, if there is one.
func (o Op) Next() Op { return o.b.op(o.data().next) }

// Order returns the position given by the last [Block.Renumber]. An operation inserted since then has
// the position of the one that it was put before.
func (o Op) Order() int { return int(o.data().order) }

// NumOperands returns the number of operands, leaving out those passed to successors.
func (o Op) NumOperands() int { return o.data().operands.len() }

// Use returns the use that is the ith operand.
func (o Op) Use(i int) Use { return Use{o.b, o.b.operands.items(o.data().operands)[i]} }

// Operand returns the ith operand.
func (o Op) Operand(i int) Value { return o.Use(i).Value() }

// AddOperand appends an operand.
func (o Op) AddOperand(v Value) Use {
	u := o.b.newUse(o.id, int32(o.NumOperands()), v)
	o.b.operands.add(&o.data().operands, u.id)
	return u
}

// NumResults returns the number of results.
func (o Op) NumResults() int { return o.data().results.len() }

// Result returns the ith result.
func (o Op) Result(i int) Value { return Value{o.b, o.b.results.items(o.data().results)[i]} }

// AddResult appends a result.
func (o Op) AddResult(t *Type) Value {
	v := o.b.NewValue(t)
	v.data().def = o.id
	o.b.results.add(&o.data().results, v.id)
	return v
}

// NumRegions returns the number of regions.
func (o Op) NumRegions() int { return o.data().regions.len() }

// Region returns the ith region, in the order of the text.
func (o Op) Region(i int) Region { return Region{o.b, o.b.members.items(o.data().regions)[i]} }

// AddRegion appends an empty region.
func (o Op) AddRegion() Region {
	id := uint32(len(o.b.regions))
	o.b.regions = append(o.b.regions, regionData{owner: o.id})
	o.b.members.add(&o.data().regions, id)
	return Region{o.b, id}
}

// Blocks yields the blocks of all the regions of o.
func (o Op) Blocks() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for i := range o.NumRegions() {
			for block := range o.Region(i).Blocks() {
				if !yield(block) {
					return
				}
			}
		}
	}
}

// NumSuccessors returns the number of successors.
func (o Op) NumSuccessors() int { return o.data().successors.len() }

// Successor returns the edge to the ith successor.
func (o Op) Successor(i int) Edge { return Edge{o.b, o.b.members.items(o.data().successors)[i]} }

// AddSuccessor appends an edge to a block.
func (o Op) AddSuccessor(to Block) Edge {
	id := uint32(len(o.b.edges))
	o.b.edges = append(o.b.edges, edgeData{from: o.id, to: to.id})
	o.b.members.add(&o.data().successors, id)
	return Edge{o.b, id}
}

// AddAttr gives the operation an attribute, as text.
func (o Op) AddAttr(name, text string) { o.b.attrs.add(&o.data().attrs, namedAttr{name, text}) }

// AddAttrs gives the operation the attributes in the text of a dictionary.
func (o Op) AddAttrs(dictionary string) { o.AddAttr("", dictionary) }

// Attr returns an attribute or a property. Parts of an operation's custom syntax are attributes too.
func (o Op) Attr(name string) Attr {
	for _, a := range o.b.attrs.items(o.data().attrs) {
		if a.name == name {
			return o.b.Types.Aliases.Attr(a.text)
		}
		if a.name == "" {
			if found := o.b.Types.Aliases.Attr(a.text).Field(name); found.Valid() {
				return found
			}
		}
	}
	return Attr{}
}

// Erase takes an operation without regions out of its block and drops its uses.
func (o Op) Erase() {
	d := o.data()
	block := &o.b.blocks[d.block]
	if d.prev == 0 {
		block.first = d.next
	} else {
		o.b.ops[d.prev].next = d.next
	}
	if d.next == 0 {
		block.last = d.prev
	} else {
		o.b.ops[d.next].prev = d.prev
	}
	d.block = 0
	for i := range o.NumOperands() {
		o.Use(i).unlink()
	}
	for i := range o.NumSuccessors() {
		for _, id := range o.b.operands.items(o.Successor(i).data().operands) {
			Use{o.b, id}.unlink()
		}
	}
}

// An Edge leads from a terminator to one of its successors.
type Edge struct {
	b  *Body
	id uint32
}

type edgeData struct {
	from, to uint32
	operands list
}

func (e Edge) data() *edgeData { return &e.b.edges[e.id] }

// To returns the successor.
func (e Edge) To() Block { return Block{e.b, e.data().to} }

// NumOperands returns the number of values passed to the successor's arguments.
func (e Edge) NumOperands() int { return e.data().operands.len() }

// Operand returns the ith value passed.
func (e Edge) Operand(i int) Value {
	return Use{e.b, e.b.operands.items(e.data().operands)[i]}.Value()
}

// AddOperand appends a value to pass.
func (e Edge) AddOperand(v Value) Use {
	u := e.b.newUse(e.data().from, -1, v)
	e.b.operands.add(&e.data().operands, u.id)
	return u
}
