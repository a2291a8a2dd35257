package bitcode

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sroa/sroa/llvm/ir"
)

// LLVM's parser of text puts some things right that its reader of bitcode does not expect.
// The steps here make up for that.

// numberGlobals numbers the globals of the module, and then the functions that were declared on first use.
func (w *writer) numberGlobals() {
	uses, declared := sync.OnceValue(w.firstUses), w.m.Declared()
	for _, g := range w.m.Globals {
		w.values.of(g.Addr())
		if f := g.Func(); f != nil && w.fromText() && w.version == newestVersion {
			if name, signature := standIn(w.m, f); signature != nil && uses()[f.Addr()] != 0 && w.m.Lookup(name) == nil {
				w.values.add(w.m.NewDetachedGlobal(ir.Function, name, signature, f.Addr().Type().AddrSpace()).Addr())
			}
		}
	}
	// Text may call an intrinsic without the suffix for its types, and so use one name for several
	// functions. Bitcode cannot, but LLVM repairs any wrong suffix, so each of such a family gets
	// its own. The parser would declare first the one that is used last.
	slices.SortStableFunc(declared, func(a, b *ir.Func) int {
		if a.Name() != b.Name() {
			return strings.Compare(a.Name(), b.Name())
		}
		return cmp.Compare(uses()[b.Addr()], uses()[a.Addr()])
	})
	family := ""
	for n, f := range declared {
		name := f.Name()
		if n+1 < len(declared) && declared[n+1].Name() == name {
			family = name + "."
		}
		if family != "" && strings.HasPrefix(name+".", family) {
			w.renamed[&f.Global] = name + "." + strconv.Itoa(n)
		}
		w.values.of(f.Addr())
	}
}

// firstUses numbers from 1 the constants that function bodies use, in order.
func (w *writer) firstUses() map[ir.Value]uint32 {
	var uses numbering[ir.Value]
	uses.add(ir.Value{})
	next := map[*refTable]int{}
	for _, n := range w.schedule {
		d := w.drafts[n]
		for _, r := range d.refs.refs[next[d.refs]:d.numRefs] {
			uses.id(r.value)
		}
		next[d.refs] = d.numRefs
	}
	return uses.numbers
}

func (w *writer) fromText() bool {
	_, isBitcode := w.m.Source.(*source)
	return w.m.Source != nil && !isBitcode
}

// namedMetadata returns the lists to write. LLVM discards debug information that states no version,
// but from bitcode it first walks the compile units, and may crash on what such old ones hold.
func (w *writer) namedMetadata() []ir.NamedMetadata {
	lists := w.m.NamedMetadata
	if !w.fromText() {
		return lists
	}
	for _, list := range lists {
		if list.Name == "llvm.module.flags" && slices.ContainsFunc(list.Nodes, func(flag ir.Metadata) bool {
			fields := flag.Node().Fields
			return len(fields) > 1 && fields[1].Text == "Debug Info Version"
		}) {
			return lists
		}
	}
	return slices.DeleteFunc(slices.Clone(lists), func(list ir.NamedMetadata) bool { return list.Name == "llvm.dbg.cu" })
}
