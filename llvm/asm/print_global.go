package asm

import (
	"math"
	"strings"

	"github.com/sroa/sroa/llvm/internal/schema"
	"github.com/sroa/sroa/llvm/ir"
)

func (p *printer) global(g *ir.Global) {
	switch def := p.source.definitionOf(g); {
	case g.Name() == "":
		p.char('@')
		p.uint(uint64(p.globals[g]))
	case def != nil:
		p.str(def.spelling)
	default:
		p.name('@', g.Name())
	}
}

func (p *printer) linkage(g *ir.Global) {
	p.word(g.Linkage)
	// Other symbols are local to their object without saying so.
	implied := g.Linkage == "private" || g.Linkage == "internal" || g.Visibility != "" && g.Linkage != "extern_weak"
	p.when(g.DSOLocal && !implied, "dso_local ")
	p.word(g.Visibility)
	p.word(g.DLLStorage)
}

// variable prints a variable, an alias or an ifunc.
func (p *printer) variable(g *ir.Global) {
	p.global(g)
	p.str(" = ")
	p.when(g.Linkage == "" && g.IsDeclaration(), "external ")
	p.linkage(g)
	if g.ThreadLocal == "generaldynamic" {
		p.str("thread_local ")
	} else if g.ThreadLocal != "" {
		p.str("thread_local(" + g.ThreadLocal + ") ")
	}
	p.word(g.UnnamedAddr)
	if g.Kind == ir.Variable {
		p.initialiser(g)
	} else {
		p.when(g.Kind == ir.Alias, "alias ")
		p.when(g.Kind == ir.IFunc, "ifunc ")
		p.typ(g.ValueType)
		p.str(", ")
		p.aliasee(g.Init())
	}
	p.property(", section ", g.Section)
	p.property(", partition ", g.Partition)
	p.property(", code_model ", g.CodeModel)
	for _, word := range g.Sanitizers {
		p.str(", " + word)
	}
	p.placement(g, ", ")
	p.globalAttachments(g, ", ")
	p.attrGroup(g.Attrs)
	p.char('\n')
}

// aliasee prints the target of an alias. LLVM reads these four expressions only without a type.
func (p *printer) aliasee(v ir.Value) {
	switch v.Constant().Op {
	case ir.OpBitCast, ir.OpGEP, ir.OpAddrSpaceCast, ir.OpIntToPtr:
		p.value(v)
	default:
		p.typed(v)
	}
}

func (p *printer) initialiser(g *ir.Global) {
	if space := g.Addr().Type().AddrSpace(); space != 0 {
		p.addrSpace("", space, true)
		p.char(' ')
	}
	p.when(g.ExternallyInitialized, "externally_initialized ")
	p.when(g.Constant, "constant ")
	p.when(!g.Constant, "global ")
	p.typ(g.ValueType)
	if g.IsDeclaration() {
		return
	}
	p.char(' ')
	if def := p.source.definitionOf(g); def != nil && g.Deferred {
		p.str(p.source.text[def.value:def.trailer])
	} else {
		p.value(g.Init())
	}
}

func (p *printer) property(start, value string) {
	if value != "" {
		p.str(start)
		p.quoted(value)
	}
}

func (p *printer) placement(g *ir.Global, separator string) {
	if c := g.Comdat; c != nil {
		p.str(separator)
		if p.str("comdat"); c.Name != g.Name() {
			p.char('(')
			p.name('$', c.Name)
			p.char(')')
		}
	}
	if g.Align != 0 {
		p.str(separator)
		p.str("align ")
		p.uint(g.Align)
	}
}

func (p *printer) globalAttachments(g *ir.Global, separator string) {
	for _, a := range g.Attachments {
		p.str(separator)
		p.attachment(a.Kind, a.Node)
	}
}

func (p *printer) function(f *ir.Func) {
	define := !f.Entry().IsNil()
	if define {
		p.numberValues(f)
		p.str("define ")
	} else {
		p.str("declare")
		p.globalAttachments(&f.Global, " ")
		p.char(' ')
	}
	p.signature(f, define)
	if f.UnnamedAddr != "" {
		p.char(' ')
		p.str(f.UnnamedAddr)
	}
	p.addrSpace(" ", f.Addr().Type().AddrSpace(), p.m.Layout().ProgramSpace() != 0)
	p.attrGroup(f.Attrs)
	p.property(" section ", f.Section)
	p.property(" partition ", f.Partition)
	p.placement(&f.Global, " ")
	p.property(" gc ", f.GC)
	for n, v := range [...]ir.Value{f.Prefix, f.Prologue, f.Personality} {
		if !v.IsNil() {
			p.str([...]string{" prefix ", " prologue ", " personality "}[n])
			p.typed(v)
		}
	}
	if define {
		p.globalAttachments(&f.Global, " ")
		p.body(f)
	}
	p.char('\n')
}

func (p *printer) signature(f *ir.Func, define bool) {
	p.linkage(&f.Global)
	p.convention(f.Conv)
	p.attrs(f.RetAttrs)
	p.typ(f.ValueType.Result())
	p.char(' ')
	p.global(&f.Global)
	p.char('(')
	for n, t := range f.ValueType.Params() {
		p.separate(n)
		p.typ(t)
		p.char(' ')
		if p.attrs(f.ParamAttr(n)); define {
			p.local(f.Arg(n))
		} else {
			p.text = p.text[:len(p.text)-1]
		}
	}
	p.ellipsis(f.ValueType.IsVariadic(), f.NumArgs())
}

func (p *printer) convention(conv uint32) {
	if conv == 0 {
		return
	}
	if name := schema.CallingConvs.Name(uint64(conv)); name != "" {
		p.word(name)
		return
	}
	p.str("cc ")
	p.uint(uint64(conv))
	p.char(' ')
}

// attrGroup prints " #1", unless the set is empty.
func (p *printer) attrGroup(set *ir.AttrSet) {
	if set == nil {
		return
	}
	if p.str(" #"); p.group.Has(set.ID()) {
		p.uint(uint64(p.group.Get(set.ID())))
	} else {
		p.gaps = append(p.gaps, gap{offset: len(p.text), group: set})
	}
}

func (p *printer) attrGroupDefinition(n int, set *ir.AttrSet) {
	p.str("attributes #")
	p.uint(uint64(n))
	p.str(" = { ")
	p.spellAttrs(set, true)
	p.str("}\n")
}

// attrs prints each attribute with a space after it.
func (p *printer) attrs(set *ir.AttrSet) {
	if set == nil {
		return
	}
	if text := p.attrSets.Get(set.ID()); text.len != 0 {
		p.kept.put(&p.text, text)
		return
	}
	start := len(p.text)
	p.spellAttrs(set, false)
	p.attrSets.Set(set.ID(), p.keep(start))
}

func (p *printer) spellAttrs(set *ir.AttrSet, inGroup bool) {
	for _, a := range set.All() {
		if a.Quoted {
			p.quoted(a.Name)
			p.property("=", a.Text)
			p.char(' ')
			continue
		}
		p.str(a.Name)
		arg := schema.NoArg
		if info := schema.LookupAttr(a.Name); info != nil {
			arg = info.Arg
		}
		switch {
		case arg == schema.NoArg:
		case inGroup && (arg == schema.AlignArg || arg == schema.StackAlignArg):
			p.char('=')
			p.uint(a.Int)
		case arg == schema.AlignArg:
			p.char(' ')
			p.uint(a.Int)
		case arg == schema.UWTableArg:
			p.when(a.Int == 1, "(sync)")
		default:
			p.char('(')
			p.attrArgument(&a, arg)
			p.char(')')
		}
		p.char(' ')
	}
}

func (p *printer) attrArgument(a *ir.Attr, arg schema.Arg) {
	switch arg {
	case schema.AllocKindArg:
		p.quoted(strings.Join(memberNames(&schema.AllocKinds, a.Int), ","))
	case schema.AllocSizeArg, schema.VScaleArg:
		if p.uint(a.Int >> 32); arg == schema.VScaleArg || uint32(a.Int) != math.MaxUint32 {
			p.char(',')
			p.uint(uint64(uint32(a.Int)))
		}
	case schema.CapturesArg:
		p.captures(a.Int>>4, a.Int&15)
	case schema.MemoryArg:
		p.memoryEffects(a.Int)
	case schema.FPClassArg:
		p.str(strings.Join(memberNames(&schema.FPClasses, a.Int), " "))
	case schema.TypeArg:
		p.typ(a.Type)
	case schema.RangeArg:
		p.typ(a.Type)
		p.char(' ')
		p.bounds(a.Bounds)
	case schema.RangeListArg:
		for n := 0; n < len(a.Bounds); n += 2 {
			p.separate(n)
			p.char('(')
			p.bounds(a.Bounds[n:])
			p.char(')')
		}
	default:
		p.uint(a.Int)
	}
}

func (p *printer) bounds(bounds []ir.Value) {
	p.text = bounds[0].BigInt().Append(p.text, 10)
	p.str(", ")
	p.text = bounds[1].BigInt().Append(p.text, 10)
}

// memberNames returns few names of an enumeration of bit sets that together make up bits.
func memberNames(e *schema.Enum, bits uint64) (names []string) {
	if bits == 0 {
		return []string{e.Name(0)}
	}
	for n := len(e.Members) - 1; n >= 0; n-- {
		if m := e.Members[n]; m.Value != 0 && bits&m.Value == m.Value {
			names, bits = append([]string{m.Name}, names...), bits&^m.Value
		}
	}
	return names
}

func (p *printer) captures(other, ret uint64) {
	if other != 0 || ret == 0 {
		p.str(strings.Join(memberNames(&schema.CaptureParts, other), ", "))
		p.when(ret != other, ", ")
	}
	if ret != other {
		p.str("ret: " + strings.Join(memberNames(&schema.CaptureParts, ret), ", "))
	}
}

// memoryEffects names only the locations that differ from the rest of memory, so an older LLVM
// meets none that it does not know.
func (p *printer) memoryEffects(effects uint64) {
	const otherMemory = 3
	var parts []string
	rest := effects >> (2 * otherMemory) & 3
	if rest != 0 || effects == 0 {
		parts = append(parts, accessNames[rest])
	}
	for _, location := range schema.MemoryLocations.Members {
		if access := effects >> (2 * location.Value) & 3; access != rest {
			parts = append(parts, location.Name+": "+accessNames[access])
		}
	}
	p.str(strings.Join(parts, ", "))
}
