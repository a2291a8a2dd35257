package split

import (
	"slices"

	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/ir"
)

// A phiLoad is a load at a constant offset from a phi.
type phiLoad struct {
	load   ir.Instr
	offset int64
}

// speculate turns a phi of addresses that is only loaded from into a phi of loads, one at the end
// of each predecessor. It reports whether that was safe.
//
//	%p = phi ptr [ %a, %x ], [ %q, %y ]   =>   %v = phi i32 [ %va, %x ], [ %vq, %y ]
//	%v = load i32, ptr %p
func (p *Pass) speculate(phi ir.Instr) bool {
	// Each input of a large phi would ask again.
	if phi.NumIncoming() > maxInputs {
		if p.tried.Has(phi.ID()) {
			return false
		}
		p.tried.Set(phi.ID(), struct{}{})
	}
	loads, ok := loadsOf(phi.Value, 0, nil)
	if !ok || len(loads) == 0 {
		return false
	}
	certain, ok := reachedUnchanged(phi, loads)
	for n := 0; ok && n < phi.NumIncoming(); n++ {
		ptr, pred := phi.Incoming(n)
		last := pred.Last()
		_, writes := analysis.Written(last)
		ok = !writes && last.Value != ptr
		for _, l := range loads {
			ok = ok && (certain && last.NumOperands() == 1 && last.Op() == ir.OpBr || p.safeAlign(ptr, l.offset, l.load, last, selectDepth) != 0)
		}
	}
	if !ok {
		return false
	}
	results := make([]ir.Value, len(loads))
	for n, l := range loads {
		same := slices.IndexFunc(loads[:min(n, 16)], func(o phiLoad) bool { return o.offset == l.offset && o.load.Type() == l.load.Type() })
		if same >= 0 {
			results[n] = results[same]
		} else {
			results[n] = p.loadInPredecessors(phi, l)
		}
	}
	for n, l := range loads {
		l.load.ReplaceAllUses(results[n])
		p.erase(l.load)
	}
	p.eraseWithUsers(phi)
	return true
}

// loadsOf lists the plain loads from ptr at constant offsets, if it has no other uses.
func loadsOf(ptr ir.Value, offset int64, loads []phiLoad) (_ []phiLoad, ok bool) {
	for u := range ptr.Uses() {
		switch user := u.User(); {
		case user.Op().IsDebug():
		case user.Op() == ir.OpLoad && !user.Has(ir.Volatile) && user.Ordering() == ir.NotAtomic && !user.Type().IsScalable():
			loads = append(loads, phiLoad{user, offset})
		case user.Op() == ir.OpGEP && ptr.Op() == ir.OpPhi:
			step, ok := analysis.Terms(user, nil)
			if ok {
				loads, ok = loadsOf(user.Value, step, loads)
			}
			if !ok {
				return nil, false
			}
		default:
			return nil, false
		}
	}
	return loads, true
}

// maxScan bounds the instructions looked at between a phi and its loads.
const maxScan = 512

// reachedUnchanged reports whether loads follow the phi in its block with no write before them,
// and whether they are certain to run once the block is entered.
func reachedUnchanged(phi ir.Instr, loads []phiLoad) (certain, ok bool) {
	certain = true
	left := len(loads)
	for i, n := phi, 0; !i.IsNil() && n < maxScan; i = i.Next() {
		if i.Op() == ir.OpLoad && slices.ContainsFunc(loads, func(l phiLoad) bool { return l.load == i }) {
			if left--; left == 0 {
				return certain, true
			}
		}
		if _, writes := analysis.Written(i); writes {
			break
		}
		certain = certain && !i.Op().IsCall()
		if !i.Op().IsDebug() {
			n++
		}
	}
	return false, false
}

// safeAlign returns the alignment with which what a load reads can be read from ptr+offset, just
// before an instruction and whether or not the program would. It returns 0 if that may trap.
func (p *Pass) safeAlign(ptr ir.Value, offset int64, load, before ir.Instr, depth int) uint64 {
	size := load.Type().StoreSize()
	if load.Type().IsScalable() {
		return 0
	}
	if ptr.Op() == ir.OpSelect && depth > 0 {
		return min(p.safeAlign(ptr.Instr().Operand(1), offset, load, before, depth-1), p.safeAlign(ptr.Instr().Operand(2), offset, load, before, depth-1))
	}
	if analysis.Object(ptr) != p.slicing.alloca.Value {
		for _, sanitizer := range [...]string{"sanitize_address", "sanitize_hwaddress", "sanitize_thread", "sanitize_memtag"} {
			if p.f.Attrs.Has(sanitizer) {
				return 0
			}
		}
	}
	if align := analysis.Dereferenceable(ptr, offset, size); align != 0 {
		return align
	}
	// An access just above has shown that the address is good, if no call has freed it since.
	for i, n := before.Prev(), 0; !i.IsNil() && n < 16 && offset == 0 && (!i.Op().IsCall() || i.Intrinsic() > ir.OtherIntrinsic); i = i.Prev() {
		if (i.Op() == ir.OpLoad || i.Op() == ir.OpStore) && i.Pointer() == ptr && !i.Has(ir.Volatile) && analysis.AccessType(i).StoreSize() >= size {
			return i.Align()
		}
		if i.Op() != ir.OpCall && i.Ordering() > ir.Monotonic {
			break // another thread may now free it
		}
		if !i.Op().IsDebug() {
			n++
		}
	}
	return 0
}

// selectDepth is how many selects of addresses safeAlign looks through.
const selectDepth = 3

// loadSafely adds a load that safeAlign has allowed. It loads both sides of a select, since the
// condition may be poison where the program would not have used it.
func (p *Pass) loadSafely(t *ir.Type, ptr ir.Value, offset int64, align uint64, depth int) ir.Value {
	if i := ptr.Instr(); ptr.Op() == ir.OpSelect && depth > 0 {
		p.maybeDead(ptr)
		return p.choose(i.Operand(0), p.loadSafely(t, i.Operand(1), offset, align, depth-1), p.loadSafely(t, i.Operand(2), offset, align, depth-1))
	}
	p.touch(ptr)
	return p.load(t, p.offset(ptr, offset, false), align).Value
}

func (p *Pass) loadInPredecessors(phi ir.Instr, l phiLoad) ir.Value {
	t := l.load.Type()
	values := p.mapPhi(phi, t, func(ptr ir.Value) ir.Value {
		p.Stats.LoadsSpeculated++
		if align := p.safeAlign(ptr, l.offset, l.load, p.Block().Last(), selectDepth); align != 0 {
			return p.loadSafely(t, ptr, l.offset, align, selectDepth)
		}
		return p.load(t, p.offset(ptr, l.offset, false), l.load.Align()).Value
	})
	values.DeriveName(l.load.Value)
	values.SetLoc(l.load.Loc())
	return values.Value
}

func (p *Pass) eraseWithUsers(phi ir.Instr) {
	for u := range phi.Uses() {
		if u.User().Op() == ir.OpGEP {
			p.erase(u.User())
		}
	}
	p.release(phi)
}
