package split

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/internal/scratch"
	"github.com/sroa/sroa/llvm/ir"
	"github.com/sroa/sroa/remark"
)

// A use is an operand that points into the alloca at a known offset.
type use struct {
	user    ir.ID
	operand int32
	offset  int64
}

// A slice is the range of bytes that a use touches.
type slice struct {
	use
	begin, end uint64
	kind       sliceKind
	pin        remark.Cause // why these bytes must stay in memory, if they must
}

type sliceKind uint8

const (
	load sliceKind = iota
	store
	fill    // memset
	erase   // memset with undef
	copyIn  // the destination of memcpy or memmove
	copyOut // the source
	varying // all that is reached through a root
)

func (k sliceKind) typed() bool  { return k == load || k == store }
func (k sliceKind) isCopy() bool { return k == copyIn || k == copyOut }
func (k sliceKind) reads() bool  { return k == load || k == copyOut }

// An exposure is a use that hands the address to something else.
type exposure struct {
	use
	effect analysis.Effect
}

// A pointer is a value that points into the alloca: at one offset or, past a root, at any of a span.
type pointer struct {
	id   ir.ID
	at   span
	root int32 // or exact
}

const exact = -1

// A slicing sorts the uses of one alloca by what they do to its bytes. Building it changes nothing.
type slicing struct {
	alloca ir.Instr
	size   uint64

	slices    []slice
	pointers  []pointer // the exact ones, starting with the alloca, each after its operand
	markers   []ir.ID   // of lifetime
	records   []use     // of debug info
	hints     []use
	dead      []ir.ID // accesses that are empty, out of bounds or copy onto themselves
	irregular []use   // loads and stores that regularise must rewrite
	foldable  []use   // uses that simplifyUses can remove
	inward    []use   // stores of the address into the alloca itself
	compares  []use   // tests for equality that do not fold
	exposures []exposure

	escape obstacle // the address gets out of sight
	loan   obstacle // it gets out, but only to be read through

	roots
	copies  scratch.Map[ir.ID, int32] // the slice of the first side seen
	choices scratch.Map[ir.ID, ir.ID] // the soleChoice of each phi and select
	extent  extent
	visited int
}

// maxSize keeps spans far from overflow. A larger alloca counts as having no end, and is
// promoted entirely or not at all.
const maxSize = 1 << 36

// An extent says how many of the uses of an alloca are worth looking at.
type extent uint8

const (
	untilEscape extent = iota
	untilMany          // so that an alloca with many partners is not sliced whole for each
	everything
)

const manyUses = 1024

// build slices an alloca.
func (s *slicing) build(alloca ir.Instr, extent extent) {
	s.alloca, s.extent, s.visited, s.escape, s.loan = alloca, extent, 0, obstacle{}, obstacle{}
	s.slices, s.markers, s.records, s.hints, s.dead = s.slices[:0], s.markers[:0], s.records[:0], s.hints[:0], s.dead[:0]
	s.irregular, s.foldable, s.inward, s.exposures = s.irregular[:0], s.foldable[:0], s.inward[:0], s.exposures[:0]
	s.compares = s.compares[:0]
	s.clearRoots()
	s.copies.Clear()
	s.choices.Clear()
	if _, constant := alloca.Operand(0).Uint(); !constant || alloca.ElemType().IsScalable() {
		s.escape = obstacle{remark.DynamicSize, alloca.ID()}
		return
	}
	var known bool
	if s.size, known = analysis.AllocaSize(alloca); !known || s.size >= maxSize {
		s.size = toEnd
	}
	s.pointers = append(s.pointers[:0], pointer{id: alloca.ID(), root: exact})
	for n := 0; n < len(s.pointers) && !s.stopped(); n++ {
		s.visitUses(s.pointers[n])
	}
	for n := 0; n < len(s.list) && !s.stopped(); n++ {
		s.follow(int32(n))
	}
}

func (s *slicing) stopped() bool {
	return s.extent == untilEscape && s.escape.cause != remark.None || s.extent == untilMany && s.visited > manyUses
}

func (s *slicing) instr(id ir.ID) ir.Instr { return s.alloca.Func().Instr(id) }

func (s *slicing) visitUses(ptr pointer) {
	for u := range s.instr(ptr.id).Uses() {
		s.visited++
		if ptr.root != exact {
			s.fuel--
		}
		if s.visitUse(u.User(), use{u.User().ID(), int32(u.Index()), ptr.at.lo}, ptr); s.stopped() || s.fuel < 0 {
			return
		}
	}
}

func (s *slicing) visitUse(user ir.Instr, u use, ptr pointer) {
	switch op := user.Op(); op {
	case ir.OpLoad:
		s.addTyped(user, u, ptr, load, user.Type())
	case ir.OpStore:
		if u.operand == 1 {
			s.addTyped(user, u, ptr, store, user.Operand(0).Type())
		} else if base, _ := analysis.Base(user.Pointer()); base == s.alloca.Value && ptr.root == exact {
			s.inward = append(s.inward, u)
		} else {
			s.expose(u, analysis.Anything, remark.AddressStored)
		}
	case ir.OpGEP:
		s.addGEP(user, u, ptr)
	case ir.OpBitCast, ir.OpAddrSpaceCast:
		s.addCast(user, u, ptr)
	case ir.OpCall, ir.OpInvoke, ir.OpCallBr:
		s.addCall(user, u, ptr)
	case ir.OpPhi, ir.OpSelect:
		s.addChoice(user, u, ptr)
	default:
		switch {
		case op.IsDebug():
			if ptr.root == exact {
				s.records = append(s.records, u)
			}
		case ptr.root == exact && s.canFold(user), isOnlyAssumed(user):
			s.foldable = append(s.foldable, u)
		case isEquality(user):
			s.compares = append(s.compares, u)
		case op == ir.OpCmpXchg || op == ir.OpAtomicRMW || op == ir.OpVAArg:
			s.expose(u, analysis.Anything, remark.UnknownUser)
		default:
			s.expose(u, analysis.Anything, remark.AddressUsed)
		}
	}
}

// expose records that the address gets out. The earliest such use takes the blame.
func (s *slicing) expose(u use, effect analysis.Effect, cause remark.Cause) {
	s.exposures = append(s.exposures, exposure{u, effect})
	why := &s.loan
	if effect&(analysis.Writes|analysis.KeepsToWrite) != 0 {
		why = &s.escape
	}
	if why.cause == remark.None || u.user < why.blame {
		*why = obstacle{cause, u.user}
	}
}

func (s *slicing) addGEP(gep ir.Instr, u use, ptr pointer) {
	if offset, ok := analysis.Terms(gep, nil); ok {
		s.addOffset(gep, u, ptr, point(offset), false)
	} else if step, ok := offsetSpan(gep); ok {
		s.addOffset(gep, u, ptr, step, !step.isPoint())
	} else if !gep.HasUses() {
		s.foldable = append(s.foldable, u)
	} else {
		s.expose(u, analysis.Anything, remark.RuntimeIndex)
	}
}

func (s *slicing) addOffset(i ir.Instr, u use, ptr pointer, step span, indexed bool) {
	width := analysis.IndexBits(i.Type())
	switch {
	case ptr.root == exact && !indexed:
		s.pointers = append(s.pointers, pointer{i.ID(), point(analysis.SignExtend(ptr.at.lo+step.lo, width)), exact})
	case ptr.at.isModest() && step.isModest():
		s.derive(u, ptr, ptr.at.add(step).wrapped(width), indexed)
	default:
		s.expose(u, analysis.Anything, remark.RuntimeIndex)
	}
}

func (s *slicing) addChoice(choice ir.Instr, u use, ptr pointer) {
	if ptr.root == exact {
		if !s.choices.Has(u.user) {
			sole := soleChoice(choice, int(u.operand)).ID()
			if s.choices.Set(u.user, sole); sole != 0 {
				s.foldable = append(s.foldable, u)
			}
		}
		if sole := s.choices.Get(u.user); sole == ptr.id && sole != u.user {
			s.choices.Set(u.user, u.user) // followed once, so that a chain of them folds in one go
			s.pointers = append(s.pointers, pointer{u.user, ptr.at, exact})
			return
		} else if sole != 0 {
			return
		}
	}
	s.derive(u, ptr, ptr.at, false)
}

func (s *slicing) addCast(cast ir.Instr, u use, ptr pointer) {
	if !cast.Type().IsPointer() || ptr.root != exact && cast.Op() == ir.OpCall {
		s.expose(u, analysis.Anything, remark.AddressUsed)
		return
	}
	s.addOffset(cast, u, ptr, point(0), false)
}

func (s *slicing) addCall(call ir.Instr, u use, ptr pointer) {
	id := call.Intrinsic()
	if int(u.operand) >= call.NumArgs() && id != ir.Assume {
		id = ir.NotIntrinsic
	}
	switch id {
	case ir.Memset, ir.MemsetInline:
		if call.Operand(1).IsUndef() {
			s.addBulk(call, u, ptr, erase)
		} else {
			s.addBulk(call, u, ptr, fill)
		}
	case ir.Memcpy, ir.MemcpyInline, ir.Memmove:
		s.addBulk(call, u, ptr, copyIn+sliceKind(u.operand))
	case ir.LaunderInvariantGroup, ir.StripInvariantGroup:
		s.addCast(call, u, ptr)
	case ir.LifetimeStart, ir.LifetimeEnd:
		if ptr.root == exact {
			s.markers = append(s.markers, u.user)
		} else {
			s.expose(u, analysis.Anything, remark.PointerMerge)
		}
	default:
		if id != ir.NotIntrinsic && analysis.IsHint(call, int(u.operand)) {
			s.hints = append(s.hints, u)
		} else {
			s.expose(u, analysis.ArgEffect(call, int(u.operand)), remark.Passed)
		}
	}
}

// toEnd is the length of an access that may reach the end of the alloca.
const toEnd = 1 << 62

func (s *slicing) addTyped(access ir.Instr, u use, ptr pointer, kind sliceKind, t *ir.Type) {
	size, pin := t.StoreSize(), remark.None
	regular := !t.IsAggregate() || !isExpandable(t)
	if t.IsScalable() {
		if vscale := knownVScale(access.Func()); vscale != 0 && t.IsVector() {
			size, regular = size*vscale, false
		} else {
			size, pin = toEnd, remark.RuntimeLength
		}
	}
	if access.Has(ir.Volatile) {
		if pin = remark.Volatile; size == 0 { // it has no bytes to pin
			s.expose(u, analysis.Anything, pin)
			return
		}
	}
	if ptr.root == exact && pin == remark.None && uint64(u.offset) < s.size {
		if overhangs := size > s.size-uint64(u.offset); !regular || overhangs && kind == load && isBits(t) {
			s.irregular = append(s.irregular, u)
		} else if overhangs {
			size = 0 // undefined behaviour, and nothing sensible to be made of it
		}
	}
	s.add(u, ptr, size, kind, pin)
}

func (s *slicing) addBulk(call ir.Instr, u use, ptr pointer, kind sliceKind) {
	length, constant := call.Operand(2).Uint()
	pin := remark.None
	if !constant {
		lengths := valueSpan(call.Operand(2), call.Block())
		if length = toEnd; lengths.lo >= 0 {
			length = uint64(lengths.hi)
		}
		if !lengths.isPoint() || lengths.lo < 0 {
			pin = remark.RuntimeLength
		}
	}
	if volatile, ok := call.Operand(3).Int(); volatile != 0 || !ok {
		pin = remark.Volatile
	}
	s.add(u, ptr, min(length, toEnd), kind, pin)
	if kind.isCopy() {
		s.pairCopy(u, ptr)
	}
}

func (s *slicing) add(u use, ptr pointer, size uint64, kind sliceKind, pin remark.Cause) {
	switch begin := uint64(u.offset); {
	case ptr.root != exact && (size > 0 || pin != remark.None):
		s.addReached(u, ptr, size, kind, pin)
	case begin < s.size && size > 0:
		s.slices = append(s.slices, slice{u, begin, min(begin+size, s.size), kind, pin})
	default:
		s.dead = append(s.dead, u.user)
	}
}

// pairCopy notices a copy with both sides in the alloca. Its parts cannot be moved one by one,
// since they may overlap.
func (s *slicing) pairCopy(u use, ptr pointer) {
	mine := int32(-1)
	if last := len(s.slices) - 1; ptr.root == exact && last >= 0 && s.slices[last].use == u {
		mine = int32(last)
	}
	if !s.copies.Has(u.user) {
		s.copies.Set(u.user, mine)
		return
	}
	theirs := s.copies.Get(u.user)
	if theirs < 0 {
		return
	}
	other := &s.slices[theirs]
	switch {
	case mine >= 0 && other.begin == s.slices[mine].begin && other.pin != remark.Volatile:
		s.dead = append(s.dead, u.user)
	case other.pin != remark.None:
	case ptr.root != exact:
		other.pin = remark.PointerMerge
	case mine < 0:
	case other.end-other.begin <= maxSelfCopy:
		s.irregular = append(s.irregular, u)
	default:
		other.pin, s.slices[mine].pin = remark.TooCostly, remark.TooCostly
	}
}

// knownVScale returns the vscale of a function, or 0 if it may vary.
func knownVScale(f *ir.Func) uint64 {
	if a := f.Attrs.Get("vscale_range"); a != nil && a.Int>>32 == a.Int&(1<<32-1) {
		return a.Int >> 32
	}
	return 0
}
