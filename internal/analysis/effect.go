package analysis

import "github.com/sroa/sroa/llvm/ir"

// An Effect is what an instruction may do with a pointer that it is given.
type Effect uint8

// The effects.
const (
	Reads        Effect = 1 << iota
	Writes              // it may change the bytes
	Discards            // it may take the bytes to be unwanted afterwards
	KeepsToRead         // others may read through it later
	KeepsToWrite        // others may write through it later
	KeepsAddress        // others may compare it later

	Keeps    = KeepsToRead | KeepsToWrite
	Anything = Reads | Writes | Keeps | KeepsAddress
)

// Parts of the encodings of memory(...) and captures(...).
const (
	memoryWrites       = 0xaaaaaaaa // the write bit of every location
	argumentWrites     = 0b0010
	inaccessibleWrites = 0b1000
	capturesAddress    = 0x22 // in the result or elsewhere
	capturesForRead    = 0x44
	capturesForWrite   = 0x88
)

// ArgEffect returns what a call may do with one of its operands.
func ArgEffect(call ir.Instr, operand int) Effect {
	if operand >= call.NumArgs() {
		return Anything
	}
	sets := [2]*ir.AttrSet{call.ArgAttrs(operand)}
	if f := call.CalledFunc(); f != nil {
		sets[1] = f.ParamAttr(operand)
	}
	effect := Anything
	for _, set := range sets {
		for _, a := range set.All() {
			if a.Quoted {
				continue
			}
			switch a.Name {
			case "byval":
				return Reads
			case "inalloca", "preallocated", "swifterror", "returned":
				return Anything
			case "readonly", "readnone":
				effect &^= Writes
			case "dead_on_return", "dead_on_unwind":
				effect |= Discards
			case "nocapture":
				effect &^= Keeps | KeepsAddress
			case "captures":
				effect &^= unless(a.Int&capturesForRead, KeepsToRead) | unless(a.Int&capturesForWrite, KeepsToWrite) |
					unless(a.Int&capturesAddress, KeepsAddress)
			}
		}
	}
	if effect&(Writes|KeepsToWrite) == Writes && callWrites(call)&argumentWrites == 0 {
		effect &^= Writes
	}
	return effect
}

func unless(bits uint64, e Effect) Effect {
	if bits != 0 {
		return 0
	}
	return e
}

// callWrites returns the kinds of memory that a call may write.
func callWrites(call ir.Instr) uint64 {
	writes := uint64(memoryWrites)
	sets := [2]*ir.AttrSet{call.Attrs()}
	if f := call.CalledFunc(); f != nil && call.NumBundles() == 0 {
		sets[1] = f.Attrs
	}
	for _, set := range sets {
		if a := set.Get("memory"); a != nil {
			writes &= a.Int
		} else if set.Has("readonly") || set.Has("readnone") {
			return 0
		}
	}
	return writes
}

// Written reports whether i may change memory that the function can see, or order this thread
// after another's changes. If it changes one object only, ptr points into that.
func Written(i ir.Instr) (ptr ir.Value, writes bool) {
	switch i.Op() {
	case ir.OpLoad:
		return ptr, i.Ordering() > ir.Unordered || i.Has(ir.Volatile)
	case ir.OpStore:
		if i.Ordering() > ir.Unordered || i.Has(ir.Volatile) {
			return ptr, true
		}
		return i.Pointer(), true
	case ir.OpFence, ir.OpCmpXchg, ir.OpAtomicRMW, ir.OpVAArg, ir.OpCatchPad, ir.OpCatchRet, ir.OpCatchSwitch:
		return ptr, true
	case ir.OpCall, ir.OpInvoke, ir.OpCallBr:
		switch i.Intrinsic() {
		case ir.Memcpy, ir.MemcpyInline, ir.Memmove, ir.Memset, ir.MemsetInline:
			return i.Operand(0), true
		case ir.LifetimeStart, ir.LifetimeEnd:
			return i.Operand(i.NumArgs() - 1), true
		case ir.Assume, ir.FakeUse:
			return ptr, false
		}
		writes = callWrites(i)&^inaccessibleWrites != 0
		for n := 0; n < i.NumArgs() && !writes; n++ {
			writes = ArgEffect(i, n)&Discards != 0
		}
		return ptr, writes
	}
	return ptr, false
}

// ReturnsTwice reports whether f calls setjmp or the like, and so has paths that its blocks do not show.
func ReturnsTwice(f *ir.Func) bool {
	for i := range f.Instrs() {
		if !i.Op().IsCall() {
			continue
		}
		g := i.Callee().Global()
		if i.Attrs().Has("returns_twice") || g != nil && (g.Attrs.Has("returns_twice") || g.Name() == "llvm.eh.sjlj.setjmp") {
			return true
		}
	}
	return false
}

// CoversAlloca reports whether a lifetime marker is for all size bytes of its alloca. Before
// LLVM 22 a marker has a size of its own.
func CoversAlloca(marker ir.Instr, size uint64) bool {
	if marker.NumArgs() == 1 {
		return true
	}
	n, ok := marker.Operand(0).Uint()
	return ok && n >= size
}

// maxHints bounds the operands of an llvm.assume, since dropping each takes time for all of them.
const maxHints = 256

// IsHint reports whether an operand of a call is only a hint, which DropHint may remove.
func IsHint(call ir.Instr, operand int) bool {
	switch call.Intrinsic() {
	case ir.Assume:
		return operand >= call.NumArgs() && call.NumOperands() <= maxHints
	case ir.FakeUse, ir.InvariantEnd:
		return true
	case ir.InvariantStart:
		for u := range call.Uses() {
			if u.User().Intrinsic() != ir.InvariantEnd {
				return false
			}
		}
		return true
	}
	return false
}

// DropHint removes the use that IsHint accepted, unless the call is erased already.
func DropHint(call ir.Instr, operand int) {
	if call.IsErased() {
		return
	}
	if call.Intrinsic() != ir.Assume {
		call.Erase()
		return
	}
	info, n := call.CallInfo(), 0
	for first, bundle := range call.Bundles() {
		if first <= operand && operand < first+bundle.NumOperands {
			info.Bundles[n].Tag = "ignore"
		}
		n++
	}
	call.SetCallInfo(info)
	call.SetOperand(operand, call.Module().Poison(call.Operand(operand).Type()))
}
