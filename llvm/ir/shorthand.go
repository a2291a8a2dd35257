package ir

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
