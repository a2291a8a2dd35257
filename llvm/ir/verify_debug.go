package ir

import "github.com/sroa/sroa/llvm/internal/schema"

// debugFacts is what a Verifier remembers of debug information.
type debugFacts struct {
	// enabled is false without the module flag "Debug Info Version". LLVM then drops all debug
	// information unchecked.
	enabled    bool
	subprogram Metadata // of the current function

	subprograms, outermost, sizedTypes chains
}

func newDebugFacts(m *Module) debugFacts {
	var d debugFacts
	for _, list := range m.NamedMetadata {
		if list.Name != "llvm.module.flags" {
			continue
		}
		for _, flag := range list.Nodes {
			if fields := flag.Node().Fields; len(fields) == 3 && fields[1].Text == "Debug Info Version" {
				version, _ := fields[2].Value.Int()
				d.enabled = version == 3
			}
		}
	}
	return d
}

func (d *debugFacts) enter(f *Func) {
	d.subprogram = Metadata{}
	for _, a := range f.Attachments {
		if a.Kind == MDDbg {
			d.subprogram = a.Node
		}
	}
}

// endNode is end for a chain of metadata nodes.
func (c *chains) endNode(md Metadata, next func(*Node) Metadata) Metadata {
	return Metadata{c.end(md.Value, func(x Value) Value { return next(Metadata{x}.Node()).Value })}
}

// subprogramOf returns the subprogram that a local scope is in, or null.
func (d *debugFacts) subprogramOf(scope Metadata) Metadata {
	end := d.subprograms.endNode(scope, func(n *Node) Metadata {
		if n.Kind == "DILexicalBlock" || n.Kind == "DILexicalBlockFile" {
			return n.Ref("scope")
		}
		return Metadata{}
	})
	if end.Node().Kind != "DISubprogram" {
		return Metadata{}
	}
	return end
}

// sizeOf returns the bits in a variable, or 0 if that is not known.
func (d *debugFacts) sizeOf(variable *Node) uint64 {
	size := func(n *Node) uint64 {
		f := n.Field("size")
		if bits, ok := f.Value.Uint(); ok {
			return bits
		}
		return f.Int
	}
	return size(d.sizedTypes.endNode(variable.Ref("type"), func(n *Node) Metadata {
		if n.Kind == "DIDerivedType" && size(n) == 0 {
			return n.Ref("baseType")
		}
		return Metadata{}
	}).Node())
}

// checkLoc checks that the location of i, once out of all inlined calls, is in its own function.
func (v *Verifier) checkLoc(i Instr) {
	d, loc := &v.debug, i.Loc()
	if !d.enabled || loc.IsNil() {
		return
	}
	md, at := loc.Metadata(), loc.Location()
	for _, node := range [...]Metadata{md, at.Scope, at.InlinedAt} {
		v.reach(node.Value)
	}
	if !v.needDebug(md.IsNil() || md.Node().Kind == "DILocation", "!dbg must be a DILocation") || d.subprogram.IsNil() {
		return
	}
	if !at.InlinedAt.IsNil() {
		at.Scope = d.outermost.endNode(at.InlinedAt, func(n *Node) Metadata { return n.Ref("inlinedAt") }).Node().Ref("scope")
	}
	v.needDebug(d.subprogramOf(at.Scope) == d.subprogram, "the location is not in the function's subprogram")
}

func (v *Verifier) checkRecord(i Instr) {
	if i.Op() != OpDbgLabel {
		v.need(i.Has(ArgList) || i.NumOperands() == i.FirstDebugLocation()+1, "a debug record without an argument list needs one location")
	}
	d := &v.debug
	if !d.enabled || !v.needDebug(!i.Loc().IsNil(), "a debug record needs a location") {
		return
	}
	variable := i.DebugVariable().Node()
	if i.Op() == OpDbgLabel {
		v.needDebug(variable.Kind == "DILabel", "the label must be a DILabel")
	} else if v.needDebug(variable.Kind == "DILocalVariable", "the variable must be a DILocalVariable") {
		v.checkFragment(variable, v.checkExpression(i.DebugExpression().Node()))
	}
	own, around := d.subprogramOf(variable.Ref("scope")), d.subprogramOf(i.Loc().Location().Scope)
	v.needDebug(own == around || own.IsNil() || around.IsNil(), "the variable and the location are in different subprograms")
	switch i.Op() {
	case OpDbgAssign:
		id, _, expr := i.DebugAssignment()
		v.needDebug(id.Node().Kind == "DIAssignID", "the assignment must be a DIAssignID")
		v.checkExpression(expr.Node())
	case OpDbgDeclare:
		if !i.Has(ArgList) && !v.broken() {
			t := i.Operand(dbgLocations).Type()
			v.needDebug(t.IsPointer() || t.IsInt() || t.kind == MetadataType, "the address of a variable must be a pointer or an integer")
		}
	}
}

// checkExpression checks a DIExpression, and returns the offset and size of its fragment, if any.
func (v *Verifier) checkExpression(expr *Node) (fragment []uint64) {
	const opStackValue, opFragment = 0x9f, 0x1000
	v.needDebug(expr.Kind == "DIExpression", "an expression must be a DIExpression")
	for ops := expr.Ops; len(ops) > 0; {
		op, n := ops[0], 1+schema.Operands(ops[0])
		if !v.needDebug(n <= len(ops) && schema.Operations.Name(op) != "", "an expression has an unknown or incomplete operation") {
			return nil
		}
		switch op {
		case opFragment:
			v.needDebug(n == len(ops), "a fragment must end its expression")
			fragment = ops[1:n]
		case opStackValue:
			v.needDebug(n == len(ops) || ops[n] == opFragment, "only a fragment may follow DW_OP_stack_value")
		}
		ops = ops[n:]
	}
	return fragment
}

func (v *Verifier) checkFragment(variable *Node, fragment []uint64) {
	// Front ends describe the members of an anonymous union as artificial variables that share its
	// storage, and pieces of that may overhang a short member.
	const artificial = 0x40
	if fragment == nil || variable.Field("flags").Int&artificial != 0 {
		return
	}
	if size := v.debug.sizeOf(variable); size != 0 {
		v.needDebug(fragment[0] <= size && fragment[1] <= size-fragment[0], "a fragment reaches outside its variable")
		v.needDebug(fragment[1] != size, "a fragment covers its whole variable")
	}
}
