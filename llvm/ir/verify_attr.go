package ir

import "github.com/sroa/sroa/llvm/internal/schema"

// exclusive lists groups of attributes of which a set may have only one.
var exclusive = [...][]string{
	{"byval", "byref", "inalloca", "preallocated", "sret", "nest"},
	{"zeroext", "signext", "noext"},
	{"readnone", "readonly", "writeonly"},
	{"readnone", "readonly", "writable"},
	{"inalloca", "readonly"},
	{"sret", "returned"},
	{"noinline", "alwaysinline"},
	{"optnone", "optsize"},
	{"optnone", "minsize"},
}

// An attrUse is a set of attributes in one position.
type attrUse struct {
	set   *AttrSet
	on    *Type
	where schema.Place
}

func (v *Verifier) checkFuncAttrs(set *AttrSet) {
	if v.checkAttrs(attrUse{set, nil, schema.OnFunc | schema.OnOldFunc}) {
		v.need(!set.Has("optnone") || set.Has("noinline") || !v.instr.IsNil(), "optnone needs noinline")
	}
}

func (v *Verifier) checkResultAttrs(set *AttrSet, t *Type) {
	v.checkAttrs(attrUse{set, t, schema.OnReturn})
}

func (v *Verifier) checkParamAttrs(set *AttrSet, t *Type) {
	if v.checkAttrs(attrUse{set, t, schema.OnParam}) && set.Has("immarg") {
		n := len(set.All())
		v.need(n == 1 || n == 2 && set.Has("range"), "only range can stand beside immarg")
	}
}

// checkAttrs checks a use of a set, and reports whether that was the first time.
func (v *Verifier) checkAttrs(use attrUse) bool {
	if use.set == nil || v.seenAttrs[use] {
		return false
	}
	v.seenAttrs[use] = true
	for _, a := range use.set.All() {
		if a.Quoted {
			continue
		}
		switch known := schema.LookupAttr(a.Name); {
		case known == nil:
			v.need(false, "there is no attribute "+a.Name)
		case known.Where&use.where == 0:
			v.need(false, "the attribute "+a.Name+" cannot stand here")
		case use.on != nil && !attrFits(&a, use.on):
			v.need(false, "the attribute "+a.Name+" does not suit its type")
		case known.Arg == schema.AlignArg || known.Arg == schema.StackAlignArg:
			v.need(a.Int != 0 && a.Int&(a.Int-1) == 0 && a.Int <= maxAlign, "an alignment must be a power of two up to 2^32")
		}
	}
	for _, group := range exclusive {
		first := ""
		for _, name := range group {
			if use.set.Has(name) {
				if first != "" {
					v.need(false, "the attributes "+first+" and "+name+" exclude each other")
				}
				first = name
			}
		}
	}
	return true
}

func attrFits(a *Attr, t *Type) bool {
	switch a.Name {
	case "zeroext", "signext", "allocalign":
		return t.IsInt()
	case "range":
		return a.Type == t.Scalar()
	case "align":
		return t.Scalar().IsPointer()
	case "byval", "byref", "inalloca", "preallocated", "sret":
		return t.IsPointer() && a.Type != nil && a.Type.IsSized()
	case "noalias", "nocapture", "captures", "nonnull", "readnone", "readonly", "dereferenceable", "dereferenceable_or_null",
		"writable", "dead_on_unwind", "dead_on_return", "initializes", "nest", "swifterror", "elementtype", "allocptr":
		return t.IsPointer()
	case "nofpclass":
		for t.kind == ArrayType || t.kind == StructType && len(t.members) > 0 {
			t = t.Member(0)
		}
		return t.Scalar().IsFloat()
	}
	return !t.IsVoid() || a.Name != "noundef"
}
