package ir

import (
	"slices"
	"strings"
)

func (v *Verifier) checkGlobal(g *Global) {
	v.checkLinkage(g)
	v.need(g.Align&(g.Align-1) == 0 && g.Align <= maxAlign, "the alignment must be a power of two up to 2^32")
	if g.fn != nil {
		v.checkHeader(g.fn)
		return
	}
	v.checkGlobalAttachments(g)
	init := g.Init()
	if !init.IsNil() && !v.need(init.IsConstant(), "the initialiser must be a constant") {
		return
	}
	v.reach(init)
	if g.Kind != Variable {
		if v.need(!init.IsNil() && init.Type().IsPointer(), "an alias or ifunc needs a pointer to stand for") {
			v.checkAlias(g)
		}
		return
	}
	t := g.ValueType
	v.need(t.isValue() && t.kind != TokenType && !t.IsScalable(), "a global variable cannot have this type")
	v.need(init.IsNil() || init.Type() == t && t.IsSized(), "the initialiser must have the variable's type, and a size")
	switch g.name {
	case "llvm.used", "llvm.compiler.used", "llvm.global_ctors", "llvm.global_dtors":
		v.need(init.IsNil() || g.Linkage == "appending", "this variable must have appending linkage")
	}
}

func (v *Verifier) checkLinkage(g *Global) {
	if g.IsDeclaration() {
		v.need(g.Linkage == "" || g.Linkage == "external" || g.Linkage == "extern_weak", "a declaration must be external or extern_weak")
		v.need(g.Comdat == nil, "a declaration cannot be in a comdat")
	}
	switch g.Linkage {
	case "private", "internal":
		v.need(g.Visibility == "" && g.DLLStorage == "", "a private or internal global has no visibility or DLL storage class")
	case "extern_weak":
		v.need(g.IsDeclaration(), "only a declaration can be extern_weak")
	case "appending":
		v.need(g.Kind == Variable && g.ValueType.kind == ArrayType, "only an array can have appending linkage")
	case "common":
		v.need(g.Kind == Variable && !g.Constant && g.Comdat == nil, "a common global must be a variable, not constant and in no comdat")
	}
	if g.DLLStorage == "dllimport" {
		v.need(!g.DSOLocal, "a dllimport global cannot be dso_local")
		v.need(g.IsDeclaration() || g.Linkage == "available_externally", "a dllimport global must be defined elsewhere")
	}
}

// checkAlias follows an alias to the definition at its end.
func (v *Verifier) checkAlias(g *Global) {
	if g.Kind == Alias {
		v.need(g.Init().Type() == g.Addr().Type(), "an alias must be in the address space of its target")
	}
	end := v.aliases.end(g.Addr(), func(x Value) Value {
		if target := x.Global(); target != nil && (target.Kind == Alias || target == g) {
			return target.Init()
		}
		if x.Kind() == KindExpr && len(x.Constant().Operands) > 0 {
			return x.Constant().Operands[0]
		}
		return Value{}
	})
	v.need(!end.IsNil(), "aliases form a cycle")
	if target := end.Global(); target != nil {
		v.need(!target.IsDeclaration(), "an alias or ifunc must lead to a definition")
	}
}

func (v *Verifier) checkHeader(f *Func) {
	if !v.need(f.ValueType.kind == FuncType, "a function needs a signature") {
		return
	}
	intrinsic, result := strings.HasPrefix(f.name, "llvm."), f.ValueType.Result()
	fits := func(t *Type) bool {
		return t.isValue() && (intrinsic || t.kind != TokenType && t.kind != AMXType) || intrinsic && t.kind == MetadataType
	}
	v.need(result.IsVoid() || fits(result), "a function cannot return this type")
	v.need(!intrinsic || f.IsDeclaration(), "an intrinsic cannot be defined")
	v.need(f.Personality.IsNil() || !f.IsDeclaration(), "a declaration cannot have a personality function")
	v.need(len(f.ParamAttrs) <= f.NumArgs(), "there are attributes for a parameter that does not exist")
	v.checkFuncAttrs(f.Attrs)
	v.checkResultAttrs(f.RetAttrs, result)
	for n, param := range f.ValueType.Params() {
		v.need(fits(param), "a parameter cannot have this type")
		v.checkParamAttrs(f.ParamAttr(n), param)
		v.need(intrinsic || !f.ParamAttr(n).Has("immarg"), "only an intrinsic can have immarg")
		v.need(n < 2 || !f.ParamAttr(n).Has("sret"), "sret must be on the first or second parameter")
	}
	for _, name := range [...]string{"sret", "nest", "returned", "swiftself", "swifterror", "swiftasync"} {
		has := func(set *AttrSet) bool { return set.Has(name) }
		if first := slices.IndexFunc(f.ParamAttrs, has); first >= 0 && slices.ContainsFunc(f.ParamAttrs[first+1:], has) {
			v.need(false, "only one parameter can have "+name)
		}
	}
	for _, x := range [...]Value{f.Prefix, f.Prologue, f.Personality} {
		v.reach(x)
	}
	if f.IsDeclaration() {
		v.checkGlobalAttachments(&f.Global)
	}
}

func (v *Verifier) checkGlobalAttachments(g *Global) {
	for _, a := range g.Attachments {
		if a.Kind == MDDbg {
			if !v.debug.enabled {
				continue
			}
			n := a.Node.Node()
			v.needDebug(g.fn != nil || n.Kind == "DIGlobalVariableExpression", "!dbg on a variable must be a DIGlobalVariableExpression")
			v.needDebug(g.fn == nil || n.Kind == "DISubprogram" && n.Distinct != g.IsDeclaration(), "!dbg on a function must be a DISubprogram, distinct only for a definition")
		}
		v.reach(a.Node.Value)
	}
}

// reach checks the constants and metadata that x leads to, each only once.
func (v *Verifier) reach(x Value) {
	for v.push(x); len(v.pending) > 0; {
		x, v.pending = v.pending[len(v.pending)-1], v.pending[:len(v.pending)-1]
		if md := x.Metadata(); !md.IsNil() {
			v.checkNode(md.Node())
		} else {
			v.checkConstant(x.Constant())
		}
	}
}

func (v *Verifier) push(x Value) {
	seen := &v.seenConstants
	if x.id.tag() == tagMetadata {
		seen = &v.seenNodes
	} else if x.id.tag() != tagConstant {
		return
	}
	if !seen.Has(x.id.payload()) {
		seen.Set(x.id.payload(), struct{}{})
		v.pending = append(v.pending, x)
	}
}

func (v *Verifier) checkConstant(c *Constant) {
	for _, x := range c.Operands {
		if !v.need(x.IsConstant(), "a constant can only be made of constants") {
			return
		}
		v.push(x)
	}
	t, n := c.Type, len(c.Operands)
	switch c.Kind {
	case KindAggregate:
		if v.need((t.IsAggregate() || t.IsVector()) && uint64(n) == t.Len(), "a constant must have as many elements as its type") {
			for k, x := range c.Operands {
				v.need(x.Type() == t.Member(uint64(k)), "an element of a constant has the wrong type")
			}
		}
	case KindExpr:
		v.checkExpr(c)
	}
}

func (v *Verifier) checkExpr(c *Constant) {
	switch t, n := c.Type, len(c.Operands); {
	case c.Op.IsCast():
		v.need(n == 1 && castFits(c.Op, c.Operands[0].Type(), t), "the cast is not valid for these types")
	case c.Op.IsBinary() && v.need(n == 2, "a constant expression needs two operands"):
		v.checkBinary(c.Op, t, c.Operands[0].Type(), c.Operands[1].Type())
	case c.Op == OpGEP && v.need(n > 0 && c.ElemType != nil, "a constant getelementptr needs a type and a base"):
		v.need(n == 1 || c.ElemType.IsSized(), "the element type must have a size")
		v.checkGEP(t, c.ElemType, n, func(k int) Value { return c.Operands[k] })
	}
}

// chains holds the end of each chain that has been followed, so that none is walked twice.
type chains struct {
	ends map[ID]Value
	path []ID
}

// end applies next until it returns none, and returns the last value, or none for a cycle.
func (c *chains) end(x Value, next func(Value) Value) Value {
	if c.ends == nil {
		c.ends = map[ID]Value{}
	}
	c.path = c.path[:0]
	for !x.IsNil() {
		if end, ok := c.ends[x.id]; ok {
			x = end
			break
		}
		c.ends[x.id], c.path = Value{}, append(c.path, x.id)
		after := next(x)
		if after.IsNil() {
			break
		}
		x = after
	}
	for _, id := range c.path {
		c.ends[id] = x
	}
	return x
}
