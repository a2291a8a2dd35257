package ir

import "strings"

func (v *Verifier) checkNamedMetadata(list NamedMetadata) {
	if strings.HasPrefix(list.Name, "llvm.dbg.") && !v.debug.enabled {
		return
	}
	for _, md := range list.Nodes {
		switch n := md.Node(); list.Name {
		case "llvm.dbg.cu":
			v.needDebug(n.Kind == "DICompileUnit", "!llvm.dbg.cu must list compile units")
		case "llvm.ident":
			v.need(len(n.Fields) == 1 && n.Fields[0].Kind == FieldString, "!llvm.ident must list strings")
		case "llvm.module.flags":
			if v.need(len(n.Fields) == 3 && n.Fields[1].Kind == FieldString, "a module flag needs a behaviour, a name and a value") {
				behaviour, _ := n.Fields[0].Value.Int()
				v.need(1 <= behaviour && behaviour <= 8, "the behaviour of a module flag must be from 1 to 8")
			}
		}
		v.reach(md.Value)
	}
}

// checkNode checks what the fields of a node refer to. Readers check the rest against the schema.
func (v *Verifier) checkNode(n *Node) {
	for _, f := range n.Fields {
		v.need(!f.Value.IsLocal(), "a metadata node cannot hold an argument or an instruction")
		v.push(f.Value)
		if md := f.Value.Metadata(); f.Name != "" && !md.IsNil() && !fieldFits(n.Kind, f.Name, md.Node().Kind) {
			v.needDebug(false, "the field "+f.Name+" of a "+n.Kind+" refers to the wrong kind of node")
		}
	}
	switch n.Kind {
	case "DIExpression":
		v.checkExpression(n)
	case "DIGlobalVariableExpression":
		v.checkFragment(n.Ref("var").Node(), v.checkExpression(n.Ref("expr").Node()))
	case "DISubprogram":
		const definition = 8
		v.needDebug(n.Field("spFlags").Int&definition == 0 || n.Distinct && !n.Ref("unit").IsNil(), "the definition of a subprogram must be distinct and have a unit")
	}
}

// fieldFits reports whether a field of one kind of node may refer to another kind.
func fieldFits(owner, field, kind string) bool {
	switch field {
	case "file":
		return kind == "DIFile" || owner == "DIModule"
	case "unit":
		return kind == "DICompileUnit"
	case "inlinedAt":
		return kind == "DILocation"
	case "var":
		return kind == "DIGlobalVariable"
	case "type", "baseType", "containingType", "vtableHolder":
		if owner == "DISubprogram" && field == "type" {
			return kind == "DISubroutineType"
		}
		return strings.HasSuffix(kind, "Type")
	case "elements", "types", "retainedNodes", "retainedTypes", "thrownTypes", "templateParams", "enums", "globals", "imports", "macros":
		return kind == Tuple
	case "scope":
		switch owner {
		case "DILocation", "DILocalVariable", "DILabel", "DILexicalBlock", "DILexicalBlockFile":
			return kind == "DISubprogram" || kind == "DILexicalBlock" || kind == "DILexicalBlockFile"
		}
	}
	return true
}

func (v *Verifier) checkAttachments(i Instr) {
	for kind, md := range i.Attachments() {
		if kind == MDAssignID && !v.debug.enabled {
			continue
		}
		v.reach(md.Value)
		op, n := i.Op(), md.Node()
		switch kind {
		case MDRange:
			v.need((op == OpLoad || op.IsCall()) && len(n.Fields) > 0 && len(n.Fields)%2 == 0, "!range needs pairs of bounds, on a load or a call")
			for _, bound := range n.Fields {
				v.need(bound.Value.Kind() == KindInt && bound.Value.Type() == i.Type().Scalar(), "the bounds in !range must be integers of the result's type")
			}
		case MDNonNull, MDAlign:
			v.need(op == OpLoad && i.Type().IsPointer(), "!nonnull and !align belong on a load of a pointer")
		case MDDereferenceable, MDDereferenceableOrNull:
			v.need((op == OpLoad || op == OpIntToPtr) && i.Type().IsPointer(), "!dereferenceable belongs on a load of a pointer, or an inttoptr")
		case MDInvariantGroup:
			v.need(op == OpLoad || op == OpStore, "!invariant.group belongs on a load or a store")
		case MDTBAA:
			v.need(op == OpLoad || op == OpStore || op == OpCall || op == OpVAArg || op == OpAtomicRMW || op == OpCmpXchg, "!tbaa belongs on an access to memory")
		case MDAssignID:
			v.needDebug(n.Kind == "DIAssignID" && (op == OpAlloca || op == OpStore || op == OpCall), "!DIAssignID must be a DIAssignID, on an alloca, a store or a call")
		}
	}
}
