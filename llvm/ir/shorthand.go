package ir

import (
	"fmt"

	"github.com/sroa/sroa/layout"
)

// SetTarget gives m a target triple, such as "x86_64-unknown-linux-gnu", and the data layout of that
// target. Call it before building code, since alignments and offsets follow from the layout. For a
// target that it does not know, set Triple and call [Module.SetLayout].
func (m *Module) SetTarget(triple string) error {
	text, known := layout.ForTriple(triple)
	if !known {
		return fmt.Errorf("the data layout of the target %q is not known", triple)
	}
	l, err := layout.Parse(text)
	if err == nil {
		m.Triple, m.LayoutImplied = triple, false
		m.SetLayout(l)
	}
	return err
}

// ConstI32 returns n as an i32.
func (m *Module) ConstI32(n int32) Value { return m.ConstInt(m.Int(32), int64(n)) }

// ConstI64 returns n as an i64.
func (m *Module) ConstI64(n int64) Value { return m.ConstInt(m.Int(64), n) }

// NewString appends a private constant that holds text and a terminating zero, as a C string
// literal does, and returns its address.
func (m *Module) NewString(text string) Value {
	g := m.NewVariable("", m.ConstBytes(text+"\x00"))
	g.Linkage, g.UnnamedAddr, g.Constant, g.Align = "private", "unnamed_addr", true, 1
	return g.Addr()
}

// IntField returns a field that holds a number, a truth value, an enumeration or flags.
func IntField(name string, n uint64) Field { return Field{Name: name, Kind: FieldInt, Int: n} }

// TextField returns a field that holds a string.
func TextField(name, text string) Field { return Field{Name: name, Kind: FieldString, Text: text} }

// RefField returns a field that refers to a node.
func RefField(name string, md Metadata) Field {
	if md.IsNil() {
		return Field{Name: name}
	}
	return Field{Name: name, Kind: FieldValue, Value: md.Value}
}

// Named calls [Value.SetName] and returns v.
func (v Value) Named(name string) Value {
	v.SetName(name)
	return v
}

// ReplaceWith makes the uses of i uses of v, and erases i.
func (i Instr) ReplaceWith(v Value) {
	i.ReplaceAllUses(v)
	i.Erase()
}

// File returns the name of the source file that l is in, as the compiler was given it, or "".
func (l Location) File() string { return l.Scope.Node().Ref("file").Node().Field("filename").Text }

// GlobalUses lists the operands that are the address of each global, in the order of the module.
// It covers the bodies that are in memory, but not addresses within other constants, and takes
// time in proportion to the module. Changes to the module do not update the result.
func (m *Module) GlobalUses() map[*Global][]Use {
	uses := map[*Global][]Use{}
	for f := range m.Funcs() {
		for i := range f.Instrs() {
			for n, v := range i.Operands() {
				if g := v.Global(); g != nil {
					uses[g] = append(uses[g], Use{i.b, i.node().operands + uint32(n)})
				}
			}
		}
	}
	return uses
}
