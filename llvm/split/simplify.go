package split

import (
	"github.com/sroa/sroa/internal/analysis"
	"github.com/sroa/sroa/llvm/ir"
)

// simplifyUses removes the uses of the alloca at hand that do nothing, or whose result is known.
// It reports whether there were any.
func (p *Pass) simplifyUses() bool {
	s := &p.slicing
	for _, id := range s.dead {
		access := p.f.Instr(id)
		if access.IsErased() {
			continue
		}
		if access.Op() == ir.OpLoad && access.Type().StoreSize() == 0 {
			access.ReplaceAllUses(p.m.Zero(access.Type()))
		}
		p.release(access)
	}
	for _, u := range s.foldable {
		user := p.f.Instr(u.user)
		if user.IsErased() {
			continue
		}
		switch user.Op() {
		case ir.OpPhi, ir.OpSelect:
			if sole := soleChoice(user, 0); !sole.IsNil() {
				user.ReplaceAllUses(sole)
				p.release(user)
			}
		case ir.OpICmp:
			if isOnlyAssumed(user) {
				for u := range user.Uses() {
					p.erase(u.User())
				}
			} else if equal, known := s.compare(user); known {
				user.ReplaceAllUses(p.m.ConstBool(equal == (user.Predicate() == ir.IntEQ)))
			} else {
				continue
			}
			p.release(user)
		case ir.OpInsertValue, ir.OpInsertElement:
			p.unpack(user)
		default:
			p.release(user)
		}
	}
	return len(s.dead)+len(s.foldable) > 0
}

// release erases an instruction, and has the allocas that it used visited again.
func (p *Pass) release(i ir.Instr) {
	for _, operand := range i.Operands() {
		if operand.IsLocal() && operand.Type().IsPointer() && analysis.Object(operand) != p.slicing.alloca.Value {
			p.touch(operand)
		}
	}
	p.erase(i)
}

// canFold reports whether simplifyUses can remove an instruction that uses the address as a value.
func (s *slicing) canFold(user ir.Instr) bool {
	switch user.Op() {
	case ir.OpICmp:
		_, known := s.compare(user)
		return known
	case ir.OpInsertValue, ir.OpInsertElement:
		fuel := maxInsertions
		return onlyUnpacked(user, &fuel)
	}
	return user.Op() == ir.OpPtrToInt && !user.HasUses()
}

// isOnlyAssumed reports whether a comparison is no more than a hint, such as promotion leaves for !nonnull.
func isOnlyAssumed(i ir.Instr) bool {
	if i.Op() != ir.OpICmp {
		return false
	}
	for u := range i.Uses() {
		if u.User().Intrinsic() != ir.Assume || u.User().NumBundles() > 0 {
			return false
		}
	}
	return true
}

// compare decides whether an address in the alloca equals null or another address in it.
func (s *slicing) compare(icmp ir.Instr) (equal, known bool) {
	if !isEquality(icmp) {
		return false, false
	}
	x, xOffset := analysis.Base(icmp.Operand(0))
	y, yOffset := analysis.Base(icmp.Operand(1))
	if y == s.alloca.Value {
		x, xOffset, y, yOffset = y, yOffset, x, xOffset
	}
	if x != s.alloca.Value {
		return false, false
	}
	if x == y {
		return xOffset == yOffset, true
	}
	return false, y.Kind() == ir.KindZero && yOffset == 0 && uint64(xOffset) < s.size && analysis.NeverNull(x)
}

// onlyUnpacked reports whether an aggregate or vector that is being built is used for nothing
// but to take whole scalars out again, at constant positions.
func onlyUnpacked(insert ir.Instr, fuel *int) bool {
	if _, known := pathOf(insert); !known || insert.Operand(1).Type().IsAggregate() {
		return false
	}
	for u := range insert.Uses() {
		user := u.User()
		if *fuel--; *fuel <= 0 {
			return false
		}
		switch {
		case user.Op().IsDebug():
		case user.Op() == insert.Op() && u.Index() == 0:
			if !onlyUnpacked(user, fuel) {
				return false
			}
		case insertion(user.Op()) == insert.Op() && !user.Type().IsAggregate():
			if _, known := pathOf(user); !known {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// unpack erases an insertion that onlyUnpacked accepted, giving each extraction what was put in.
func (p *Pass) unpack(insert ir.Instr) {
	for u := range insert.Uses() {
		if u.User().Op() == insert.Op() {
			p.unpack(u.User())
		}
	}
	for u := range insert.Uses() {
		if user := u.User(); !user.Op().IsDebug() {
			if v, found := inserted(user); found {
				user.ReplaceAllUses(v)
				p.erase(user)
			} else {
				u.Set(insert.Operand(0))
			}
		}
	}
	p.release(insert)
}
