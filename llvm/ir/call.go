package ir

import (
	"iter"
	"strings"
)

// CallInfo is what a call, invoke or callbr has besides its operands and flags.
type CallInfo struct {
	Signature *Type
	NumArgs   int
	Conv      uint32 // the calling convention, numbered as in bitcode; 0 is C
	Attrs     *AttrSet
	RetAttrs  *AttrSet
	ArgAttrs  []*AttrSet // may be shorter than the arguments
	Bundles   []Bundle
}

// A Bundle is an operand bundle. The operands of a call's bundles follow its arguments, in order.
type Bundle struct {
	Tag         string
	NumOperands int
}

// The words of a call, at node.extra. Attribute sets of the arguments follow, then for each bundle
// its tag and its length.
const (
	callNumArgs = iota
	callConv
	callAttrs
	callRetAttrs
	callNumBundles
	callArgAttrs
)

// SetCallInfo completes a call, invoke or callbr made by [Func.NewInstr].
func (i Instr) SetCallInfo(info *CallInfo) {
	b, n := i.b, i.node()
	n.elem, n.extra = info.Signature.id, uint32(len(b.words))
	b.words = append(b.words, uint32(info.NumArgs), info.Conv, info.Attrs.ID(), info.RetAttrs.ID(), uint32(len(info.Bundles)))
	for arg := range info.NumArgs {
		var set *AttrSet
		if arg < len(info.ArgAttrs) {
			set = info.ArgAttrs[arg]
		}
		b.words = append(b.words, set.ID())
	}
	for _, bundle := range info.Bundles {
		b.words = append(b.words, b.addName([]byte(bundle.Tag)), uint32(bundle.NumOperands))
	}
}

// CallInfo returns a copy of the details of a call, to change and give to SetCallInfo.
func (i Instr) CallInfo() *CallInfo {
	info := &CallInfo{Signature: i.ElemType(), NumArgs: i.NumArgs(), Conv: i.Conv(), Attrs: i.Attrs(), RetAttrs: i.RetAttrs()}
	for arg := range info.NumArgs {
		info.ArgAttrs = append(info.ArgAttrs, i.ArgAttrs(arg))
	}
	for _, bundle := range i.Bundles() {
		info.Bundles = append(info.Bundles, bundle)
	}
	return info
}

func (i Instr) callWord(n int) uint32 { return i.b.words[int(i.node().extra)+n] }

// NumArgs returns the number of arguments of a call, which are its first operands.
func (i Instr) NumArgs() int { return int(i.callWord(callNumArgs)) }

// Callee returns what a call calls.
func (i Instr) Callee() Value { return i.Operand(i.NumOperands() - 1) }

// CalledFunc returns the function that a call names with its own signature, or nil.
func (i Instr) CalledFunc() *Func {
	if g := i.Callee().Global(); g != nil && g.ValueType.id == i.node().elem {
		return g.Func()
	}
	return nil
}

// Conv returns the calling convention of a call.
func (i Instr) Conv() uint32 { return i.callWord(callConv) }

// Attrs returns the function attributes on a call, without those of its callee.
func (i Instr) Attrs() *AttrSet { return i.b.m.attrSet(i.callWord(callAttrs)) }

// RetAttrs returns the attributes on the result of a call.
func (i Instr) RetAttrs() *AttrSet { return i.b.m.attrSet(i.callWord(callRetAttrs)) }

// ArgAttrs returns the attributes on argument n of a call.
func (i Instr) ArgAttrs(n int) *AttrSet { return i.b.m.attrSet(i.callWord(callArgAttrs + n)) }

// SetArgAttrs replaces the attributes on argument n of a call.
func (i Instr) SetArgAttrs(n int, set *AttrSet) {
	// Clones share their words, so these are copied.
	b, node := i.b, i.node()
	at, size := len(b.words), callArgAttrs+i.NumArgs()+2*i.NumBundles()
	b.words = append(b.words, b.words[node.extra:][:size]...)
	node.extra, b.words[at+callArgAttrs+n] = uint32(at), set.ID()
}

// NumBundles returns the number of operand bundles of a call.
func (i Instr) NumBundles() int { return int(i.callWord(callNumBundles)) }

// Bundles iterates over the operand bundles of a call, each with the index of its first operand.
func (i Instr) Bundles() iter.Seq2[int, Bundle] {
	return func(yield func(int, Bundle) bool) {
		first := i.NumArgs()
		for n := range i.NumBundles() {
			at := callArgAttrs + i.NumArgs() + 2*n
			bundle := Bundle{string(i.b.nameAt(i.callWord(at))), int(i.callWord(at + 1))}
			if !yield(first, bundle) {
				return
			}
			first += bundle.NumOperands
		}
	}
}

// An Intrinsic is a family of intrinsic functions that bear on stack slots.
type Intrinsic uint8

// The intrinsics that are told apart.
const (
	NotIntrinsic Intrinsic = iota
	OtherIntrinsic
	Memcpy
	MemcpyInline
	Memmove
	Memset
	MemsetInline
	LifetimeStart
	LifetimeEnd
	InvariantStart
	InvariantEnd
	LaunderInvariantGroup
	StripInvariantGroup
	Assume
	FakeUse
)

// intrinsicNames has the longer of two names first where one begins with the other.
var intrinsicNames = [...]struct {
	name string
	id   Intrinsic
}{
	{"memcpy.element", OtherIntrinsic}, {"memmove.element", OtherIntrinsic}, {"memset.element", OtherIntrinsic},
	{"memcpy.inline", MemcpyInline}, {"memset.inline", MemsetInline},
	{"memcpy", Memcpy}, {"memmove", Memmove}, {"memset", Memset},
	{"lifetime.start", LifetimeStart}, {"lifetime.end", LifetimeEnd},
	{"invariant.start", InvariantStart}, {"invariant.end", InvariantEnd},
	{"launder.invariant.group", LaunderInvariantGroup}, {"strip.invariant.group", StripInvariantGroup},
	{"assume", Assume}, {"fake.use", FakeUse},
}

// intrinsicOf classifies a function. One whose signature does not fit its name is OtherIntrinsic,
// so that passes can rely on the operands of the rest.
func intrinsicOf(name string, signature *Type) Intrinsic {
	name, ok := strings.CutPrefix(name, "llvm.")
	if !ok {
		return NotIntrinsic
	}
	for _, known := range intrinsicNames {
		if rest, ok := strings.CutPrefix(name, known.name); ok && (rest == "" || rest[0] == '.') {
			if known.id.fits(signature) {
				return known.id
			}
			break
		}
	}
	return OtherIntrinsic
}

func (id Intrinsic) fits(signature *Type) bool {
	is := func(kinds ...TypeKind) bool {
		params := signature.Params()
		ok := len(params) == len(kinds)-1 && signature.Result().kind == kinds[0] && !signature.variadic
		for n := 0; ok && n < len(params); n++ {
			ok = params[n].kind == kinds[n+1]
		}
		return ok
	}
	switch id {
	case Memcpy, MemcpyInline, Memmove:
		return is(VoidType, PointerType, PointerType, IntType, IntType)
	case Memset, MemsetInline:
		return is(VoidType, PointerType, IntType, IntType, IntType) && signature.Params()[1].n == 8
	case LifetimeStart, LifetimeEnd:
		return is(VoidType, PointerType) || is(VoidType, IntType, PointerType)
	case InvariantStart:
		return is(PointerType, IntType, PointerType)
	case InvariantEnd:
		return is(VoidType, PointerType, IntType, PointerType)
	case LaunderInvariantGroup, StripInvariantGroup:
		return is(PointerType, PointerType)
	}
	return signature.Result().IsVoid()
}

// Intrinsic returns the intrinsic that i calls, if it is a plain call of one.
func (i Instr) Intrinsic() Intrinsic {
	if i.Op() != OpCall {
		return NotIntrinsic
	}
	return i.calledIntrinsic()
}

func (i Instr) calledIntrinsic() Intrinsic {
	n := i.node()
	if callee := i.b.uses[n.operands:][:n.numOperands][n.numOperands-1].value; callee.tag() == tagConstant {
		if c := i.b.m.constants.at(callee.payload()); c.intrinsic != NotIntrinsic && c.global.ValueType.id == n.elem {
			return c.intrinsic
		}
	}
	return NotIntrinsic
}
