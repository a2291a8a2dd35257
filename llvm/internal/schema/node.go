// Package schema lists the vocabulary of LLVM 15 to 22 that the readers, the writers and the
// verifier share: specialised metadata nodes, their enumerations, attributes and calling conventions.
// The tables are static data, so they cost nothing at start-up.
package schema

import "math"

// A Node describes one kind of specialised metadata node. DIExpression and DIArgList hold a bare
// list in place of fields, and are not among them.
type Node struct {
	Name     string
	Distinct bool    // it must be distinct
	Fields   []Field // in the order LLVM prints them
}

// A Field describes one "name: value" of a node.
type Field struct {
	Name    string
	Class   Class
	Rules   Rule
	Enum    *Enum  // the names of a Named or Flags field
	Max     uint64 // the largest value of an Unsigned, UnsignedOrRef, Named or Flags field
	Min     int64  // the smallest value of a Signed or SignedOrRef field; with Max as the largest
	Default uint64 // the value of an absent number or truth value
}

// A Class is the kind of value that a field holds.
type Class uint8

// The classes of field.
const (
	Ref           Class = iota // any metadata, or null
	String                     // "text"; the empty string is the same as none, except in an Optional field
	Bool                       // true or false
	Unsigned                   // 12
	Signed                     // -12
	Wide                       // an integer of any size
	Named                      // a name of Enum, or a number
	Flags                      // names of Enum and numbers, joined by "|"
	UnsignedOrRef              // a number, which stands for an i64 constant, or metadata
	SignedOrRef                // likewise; in a DIGenericSubrange it stands for !DIExpression(DW_OP_consts, n)
	RefList                    // {!1, null}
)

// A Rule is a set of facts about a field.
type Rule uint8

// The rules.
const (
	Required Rule = 1 << iota // the text must give it
	NotNull                   // if given it may not be null, or an empty string
	Always                    // LLVM prints it even when it has its default value
	Optional                  // absence differs from every value, zero and "" too
	Legacy                    // read, but folded into spFlags and never printed
)

// LookupNode returns the kind of node with the given name, such as "DIFile", or nil.
func LookupNode(name string) *Node {
	for i := range Nodes {
		if Nodes[i].Name == name {
			return &Nodes[i]
		}
	}
	return nil
}

// Index returns the position in n.Fields of the field with the given name, or -1.
func (n *Node) Index(name string) int {
	for i := range n.Fields {
		if n.Fields[i].Name == name {
			return i
		}
	}
	return -1
}

const (
	max8  = math.MaxUint8
	max16 = math.MaxUint16
	max32 = math.MaxUint32
	max63 = math.MaxInt64
	max64 = math.MaxUint64
	min63 = math.MinInt64
)
