package bitcode

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sroa/sroa/llvm/ir"
)

// LLVM's parser of text puts some things right that its reader of bitcode does not expect.
// The steps here make up for that.

// declare numbers the functions that were declared on first use, which are sorted by name.
//
// Text may call an intrinsic without the suffix for its types, and so use one name for several
// functions. Bitcode cannot, but LLVM repairs any wrong suffix, so each of such a family gets its own.
func (w *writer) declare(funcs []*ir.Func) {
	if len(slices.CompactFunc(slices.Clone(funcs), func(a, b *ir.Func) bool { return a.Name() == b.Name() })) < len(funcs) {
		w.sortByLastUse(funcs)
	}
	family := ""
	for n, f := range funcs {
		name := f.Name()
		if n+1 < len(funcs) && funcs[n+1].Name() == name {
			family = name + "."
		}
		if family != "" && strings.HasPrefix(name+".", family) {
			w.renamed[&f.Global] = name + "." + strconv.Itoa(n)
		}
		w.values.id(f.Addr())
	}
}

// sortByLastUse puts functions of one name in the order that LLVM would declare them: the one that
// is first used last comes first.
func (w *writer) sortByLastUse(funcs []*ir.Func) {
	var uses numbering[ir.Value]
	next := map[*refTable]int{}
	for _, d := range w.drafts {
		for _, r := range d.refs.refs[next[d.refs]:d.numRefs] {
			uses.id(r.value)
		}
		next[d.refs] = d.numRefs
	}
	slices.SortStableFunc(funcs, func(a, b *ir.Func) int {
		return cmp.Or(strings.Compare(a.Name(), b.Name()), cmp.Compare(uses.numbers[b.Addr()], uses.numbers[a.Addr()]))
	})
}

// namedMetadata returns the lists to write. LLVM discards debug information that states no version,
// but from bitcode it first walks the compile units, and may crash on what such old ones hold.
func (w *writer) namedMetadata() []ir.NamedMetadata {
	lists := w.m.NamedMetadata
	if _, isBitcode := w.m.Source.(*source); isBitcode || w.m.Source == nil {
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
