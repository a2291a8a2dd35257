package asm

import (
	"slices"
	"strings"

	"github.com/sroa/sroa/llvm/internal/schema"
	"github.com/sroa/sroa/llvm/ir"
)

// globalHeader reads what global n is. It stops at the first thing that may refer to another
// global, which globalReferences reads once all exist.
func (p *parser) globalHeader(n int, e entity) {
	def := &p.s.globals[n]
	def.entity = e
	p.seek(int(def.start))
	if p.c == '@' {
		p.variableHeader(def)
	} else {
		p.functionHeader(def)
	}
	def.global.SourceIndex = n
}

// A linkage is the keywords that every kind of global starts with.
type linkage struct {
	kind, visibility, storage string
	local                     bool
}

func (p *parser) linkage() (l linkage) {
	at := p.pos
	switch word := p.peek(); word {
	case "private", "internal", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "common", "appending", "extern_weak", "external":
		p.skip(word)
		l.kind = word
	}
	l.local = p.oneOf("dso_local", "dso_preemptable") == "dso_local"
	if !p.acceptWord("default") {
		l.visibility = p.oneOf("hidden", "protected")
	}
	l.storage = p.oneOf("dllimport", "dllexport")
	need(!l.local || l.storage != "dllimport", at, "a dllimport symbol cannot be dso_local")
	if l.kind == "private" || l.kind == "internal" {
		need(l.visibility == "" && l.storage == "", at, "a symbol with local linkage must have default visibility and storage")
	}
	return l
}

func (l *linkage) external() bool { return l.kind == "external" || l.kind == "extern_weak" }

func (p *parser) newGlobal(def *globalDef, kind ir.GlobalKind, name symbol, t *ir.Type, space uint32, l *linkage) *ir.Global {
	g := p.m.NewDetachedGlobal(kind, name.name, t, space)
	if l.kind != "external" {
		g.Linkage = l.kind
	}
	g.Visibility, g.DLLStorage, g.DSOLocal = l.visibility, l.storage, l.local
	def.global, def.number = g, name.number
	return g
}

func (p *parser) globalName(def *globalDef) symbol {
	name, end := p.symbolAt(p.pos + 1)
	def.spelling = p.text[p.pos:end]
	p.seek(end)
	return name
}

func (p *parser) unnamedAddr() string { return p.oneOf("unnamed_addr", "local_unnamed_addr") }

func (p *parser) threadLocal() string {
	if !p.acceptWord("thread_local") {
		return ""
	}
	if !p.accept('(') {
		return "generaldynamic"
	}
	model := p.oneOf("localdynamic", "initialexec", "localexec")
	if model == "" {
		p.expected("localdynamic, initialexec or localexec")
	}
	p.expect(')')
	return model
}

// variableHeader reads a variable, an alias or an ifunc up to its value.
func (p *parser) variableHeader(def *globalDef) {
	name := p.globalName(def)
	p.expect('=')
	l := p.linkage()
	threadLocal, unnamedAddr := p.threadLocal(), p.unnamedAddr()
	var g *ir.Global
	if word := p.oneOf("alias", "ifunc"); word != "" {
		kind, t := ir.Alias, p.typ()
		if word == "ifunc" {
			kind = ir.IFunc
		}
		p.expect(',')
		def.value = uint32(p.pos)
		g = p.newGlobal(def, kind, name, t, p.aliaseeSpace(def), &l)
	} else {
		space, external := p.addrSpace(0), p.acceptWord("externally_initialized")
		word := p.oneOf("global", "constant")
		if word == "" {
			p.expected("'global' or 'constant'")
		}
		at, t := p.here(), p.typ()
		need(isMember(t), at, "a variable cannot have this type")
		g = p.newGlobal(def, ir.Variable, name, t, space, &l)
		g.Constant, g.ExternallyInitialized, g.Deferred = word == "constant", external, !l.external()
		if def.rest = uint32(p.pos); g.Deferred {
			if p.pos >= int(def.trailer) {
				p.expected("an initialiser")
			}
			def.value, def.rest = uint32(p.pos), def.trailer
		}
	}
	g.ThreadLocal, g.UnnamedAddr = threadLocal, unnamedAddr
}

// untypedExpr reports whether the target of an alias is an expression with no type before it.
func (p *parser) untypedExpr() bool {
	switch p.peek() {
	case "bitcast", "getelementptr", "addrspacecast", "inttoptr":
		return true
	}
	return false
}

// aliaseeSpace returns the address space of the target of an alias, which cannot be read yet.
func (p *parser) aliaseeSpace(def *globalDef) uint32 {
	switch {
	case p.acceptWord("getelementptr"):
		p.flags(ir.OpGEP)
		p.inRange()
		p.expect('(')
		p.typ()
		p.expect(',')
	case p.untypedExpr():
		to := -1
		for ; p.pos < int(def.end); p.seek(p.tokenEnd()) {
			if p.peek() == "to" {
				to = p.pos
			}
		}
		need(to >= 0, int(def.value), "expected 'to' in the cast")
		p.seek(to + len("to"))
	}
	at, t := p.here(), p.typ()
	need(t.IsPointer(), at, "the target of an alias or ifunc must be a pointer")
	return t.AddrSpace()
}

// tokenEnd returns the end of a string, a name with any sigil, or a single byte.
func (l *lexer) tokenEnd() int {
	switch {
	case l.c == '"':
		return stringEnd(l.text, l.pos)
	case l.c == '@' || l.c == '%' || isNameByte(l.c):
		return nameEnd(l.text, l.pos+1)
	}
	return l.pos + 1
}

func (p *parser) functionHeader(def *globalDef) {
	define := p.acceptWord("define")
	if !define {
		p.skip("declare")
		if p.c == '!' {
			def.rest = uint32(p.pos)
		}
		p.skipAttachments()
	}
	at, l := p.here(), p.linkage()
	switch {
	case l.kind == "appending" || l.kind == "common" || define && l.kind == "extern_weak":
		failAt(at, "a function definition cannot have %s linkage", l.kind)
	case !define && l.kind != "" && !l.external():
		failAt(at, "a function declaration cannot have %s linkage", l.kind)
	}
	conv, retAttrs := p.convention(), p.attrs(schema.OnReturn)
	at, result := p.here(), p.anyType()
	need(isResult(result), at, "a function cannot return this type")
	if p.c != '@' {
		p.expected("the name of the function")
	}
	name := p.globalName(def)
	signature, paramAttrs := p.parameters(def, result, define)
	if current := p.withoutAlignParam(name.name, signature); current != nil && !define {
		signature, paramAttrs = current, dropAlignParam(paramAttrs)
	}
	unnamedAddr, space := p.unnamedAddr(), p.addrSpace(p.m.Layout().ProgramSpace())
	f := p.newGlobal(def, ir.Function, name, signature, space, &l).Func()
	f.Conv, f.RetAttrs, f.ParamAttrs, f.UnnamedAddr, f.Deferred = conv, retAttrs, paramAttrs, unnamedAddr, define
	at, group := p.here(), p.funcAttrs()
	need(!group.set.Has("builtin"), at, "only a call can be builtin")
	f.Attrs, f.Align = group.set, group.align
	for p.placement(&f.Global) {
	}
	if p.acceptWord("gc") {
		f.GC = p.string()
	}
	def.trailer = uint32(p.pos)
}

// skipAttachments passes over the metadata of a declaration.
func (p *parser) skipAttachments() {
	for p.c == '!' {
		p.seek(metadataNameEnd(p.text, p.pos+1))
		for depth := 0; (depth > 0 || p.c == '(' || p.c == '{') && !p.atEnd(); p.seek(p.tokenEnd()) {
			switch p.c {
			case '(', '{':
				depth++
			case ')', '}':
				depth--
			}
			if depth == 0 {
				p.seek(p.pos + 1)
				break
			}
		}
	}
}

func (p *parser) parameters(def *globalDef, result *ir.Type, define bool) (*ir.Type, []*ir.AttrSet) {
	attrs, names := make([]*ir.AttrSet, 0, 16), make([]uint32, 0, 16)
	variadic := false
	p.expect('(')
	for n := 0; p.more(n, ')'); n++ {
		if variadic = p.ellipsis(); variadic {
			break
		}
		t := p.paramType()
		p.typeStack = append(p.typeStack, t)
		attrs, names = append(attrs, p.attrs(schema.OnParam)), append(names, 0)
		if p.c == '%' {
			names[n] = uint32(p.pos)
			p.symbol()
		}
	}
	if define {
		def.args = p.offsets.Clone(names)
	}
	return p.popSignature(result, 0, variadic), p.attrLists.Clone(attrs)
}

// placement reads one of the properties that functions and variables share.
func (p *parser) placement(g *ir.Global) bool {
	at := p.pos
	switch p.oneOf("align", "comdat", "section", "partition") {
	case "align":
		g.Align = p.alignment()
	case "comdat":
		name := g.Name()
		if p.accept('(') {
			name = p.comdatName()
			p.expect(')')
		}
		need(name != "", at, "a comdat must have a name")
		if g.Comdat = p.s.comdats[name]; g.Comdat == nil {
			failAt(at, "the comdat %s is not defined", symbol{name: name}.spell('$'))
		}
	case "section":
		g.Section = p.string()
	case "partition":
		g.Partition = p.string()
	default:
		return false
	}
	return true
}

// globalReferences reads the rest of the header of global n.
func (p *parser) globalReferences(n int) {
	def := &p.s.globals[n]
	switch g := def.global; g.Kind {
	case ir.Function:
		p.functionReferences(def, g.Func())
		return
	case ir.Variable:
		if g.Deferred && (!def.verbatim || p.s.mayBeCut && strings.Contains(p.text[def.value:def.trailer], "@")) {
			p.seek(int(def.value))
			g.SetInit(p.initialiser(def))
		}
		p.seek(int(def.rest))
		p.properties(g)
		if p.pos < int(def.end) {
			g.Attrs = p.funcAttrs().set
		}
	default:
		if p.seek(int(def.value)); p.untypedExpr() {
			g.SetInit(p.expression(p.peek()))
		} else {
			g.SetInit(p.typedConstant())
		}
		p.properties(g)
	}
	p.finish(def.end)
}

func (p *parser) initialiser(def *globalDef) ir.Value {
	v := p.constant(def.global.ValueType)
	if p.pos < int(def.trailer) {
		p.expected("',' or a top-level entity")
	}
	return v
}

func (p *parser) properties(g *ir.Global) {
	for p.accept(',') {
		if p.atMetadataName() {
			p.globalAttachment(g)
		} else if p.placement(g) {
			continue
		} else if p.acceptWord("code_model") {
			at := p.pos
			g.CodeModel = p.string()
			need(slices.Contains([]string{"tiny", "small", "kernel", "medium", "large"}, g.CodeModel), at, "expected a code model")
		} else if word := p.oneOf("no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag", "sanitize_address_dyninit"); word != "" {
			g.Sanitizers = append(g.Sanitizers, word)
		} else {
			p.expected("a property of a global")
		}
	}
}

func (p *parser) globalAttachment(g *ir.Global) {
	kind := p.attachmentKind()
	g.Attachments = append(g.Attachments, ir.Attachment{Kind: kind, Node: p.node()})
}

func (p *parser) functionReferences(def *globalDef, f *ir.Func) {
	if def.rest != 0 {
		for p.seek(int(def.rest)); p.atMetadataName(); {
			p.globalAttachment(&f.Global)
		}
	}
	p.seek(int(def.trailer))
	if p.acceptWord("prefix") {
		f.Prefix = p.typedConstant()
	}
	if p.acceptWord("prologue") {
		f.Prologue = p.typedConstant()
	}
	if p.acceptWord("personality") {
		f.Personality = p.typedConstant()
	}
	if !f.Deferred {
		p.finish(def.end)
		return
	}
	for p.atMetadataName() {
		p.globalAttachment(&f.Global)
	}
	if def.value = uint32(p.pos); p.c != '{' {
		p.expected("'{' to start the function")
	}
}

// global reads the name of a global.
func (p *parser) global() *ir.Global {
	at, name := p.here(), p.symbol()
	g := p.s.lookup(name)
	if g == nil {
		failAt(at, "%s is not defined", name.spell('@'))
	}
	return g
}

func (s *source) lookup(name symbol) *ir.Global {
	if name.name == "" {
		return s.numbered[name.number]
	}
	return s.m.Lookup(name.name)
}

// blockAddress reads "blockaddress(@f, %block)".
func (p *parser) blockAddress() (f *ir.Func, block symbol, blockPos int) {
	p.skip("blockaddress")
	p.expect('(')
	if p.c != '@' {
		p.expected("the name of a function")
	}
	at := p.pos
	f = p.global().Func()
	need(f != nil && p.text[p.s.globals[f.SourceIndex].start+2] == 'f', at, "a blockaddress must name a function that is defined")
	if p.expect(','); p.c != '%' {
		p.expected("the name of a block")
	}
	blockPos, block = p.here(), p.symbol()
	p.expect(')')
	return f, block, blockPos
}

// addAnchor notes the block that a blockaddress names, before any body is read.
func (p *parser) addAnchor() {
	f, block, at := p.blockAddress()
	if !f.AddressTaken {
		if p.s.anchors == nil {
			p.s.anchors = map[*ir.Func]*anchors{}
		}
		f.AddressTaken, p.s.anchors[f] = true, &anchors{index: map[symbol]int{}}
	}
	a := p.s.anchors[f]
	if _, ok := a.index[block]; !ok {
		a.index[block], a.blocks, a.starts = len(a.blocks), append(a.blocks, block), append(a.starts, uint32(at))
	}
}
