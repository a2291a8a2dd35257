package ir

import "fmt"

// Call adds a direct call, with the convention of its callee.
func (b *Builder) Call(callee *Func, args ...Value) Value {
	return b.call(OpCall, &CallInfo{Signature: callee.ValueType, Conv: callee.Conv}, args, callee.Addr()).Value
}

// CallIndirect adds a call through a pointer.
func (b *Builder) CallIndirect(signature *Type, callee Value, args ...Value) Value {
	return b.call(OpCall, &CallInfo{Signature: signature}, args, callee).Value
}

// Invoke adds a direct call that ends its block. The function needs a Personality.
func (b *Builder) Invoke(callee *Func, normal, unwind Block, args ...Value) Value {
	info := &CallInfo{Signature: callee.ValueType, Conv: callee.Conv}
	return b.call(OpInvoke, info, args, normal.Value, unwind.Value, callee.Addr()).Value
}

func (b *Builder) call(op Op, info *CallInfo, args []Value, rest ...Value) Instr {
	i := b.Instr(op, info.Signature.Result(), append(append(make([]Value, 0, 8), args...), rest...)...)
	info.NumArgs = len(args)
	i.SetCallInfo(info)
	return i
}

// LandingPad adds a landingpad of type t. One with no clauses is a cleanup.
func (b *Builder) LandingPad(t *Type, clauses ...Value) Value {
	i := b.Instr(OpLandingPad, t, clauses...)
	if len(clauses) == 0 {
		i.SetFlags(Cleanup)
	}
	return i.Value
}

// Resume adds a resume of the exception that a landingpad caught.
func (b *Builder) Resume(exception Value) Instr { return b.void(OpResume, exception) }

// Memcpy adds a call of llvm.memcpy, which it declares if need be. It states no alignments.
func (b *Builder) Memcpy(to, from, size Value) Instr { return b.memIntrinsic("memcpy", to, from, size) }

// Memmove is Memcpy for ranges that may overlap.
func (b *Builder) Memmove(to, from, size Value) Instr {
	return b.memIntrinsic("memmove", to, from, size)
}

// Memset adds a call of llvm.memset, which fills memory with an i8.
func (b *Builder) Memset(to, fill, size Value) Instr { return b.memIntrinsic("memset", to, fill, size) }

func (b *Builder) memIntrinsic(stem string, to, second, size Value) Instr {
	m := b.module()
	name := fmt.Appendf(make([]byte, 0, 32), "llvm.%s.p%d", stem, to.Type().AddrSpace())
	if second.Type().IsPointer() {
		name = fmt.Appendf(name, ".p%d", second.Type().AddrSpace())
	}
	name = fmt.Appendf(name, ".i%d", size.Type().Width())
	callee := m.Declare(string(name), m.Signature(m.Void(), to.Type(), second.Type(), size.Type(), m.Int(1)))
	return b.Call(callee, to, second, size, m.ConstBool(false)).Instr()
}

// LifetimeStart marks where the memory of an alloca comes into use, with undefined content.
func (b *Builder) LifetimeStart(alloca Value) Instr { return b.lifetime("start", alloca) }

// LifetimeEnd marks where the memory of an alloca goes out of use.
func (b *Builder) LifetimeEnd(alloca Value) Instr { return b.lifetime("end", alloca) }

func (b *Builder) lifetime(which string, alloca Value) Instr {
	m, t := b.module(), alloca.Type()
	signature := m.Signature(m.Void(), t)
	if v := m.Dialect.Version; 0 < v && v < 22 {
		signature = m.Signature(m.Void(), m.Int(64), t)
	}
	// A declaration in the module shows its dialect even where the version is not known.
	marker := m.Declare(fmt.Sprintf("llvm.lifetime.%s.p%d", which, t.AddrSpace()), signature)
	if marker.NumArgs() == 2 {
		return b.Call(marker, m.ConstI64(-1), alloca).Instr()
	}
	return b.Call(marker, alloca).Instr()
}
