package bitcode

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sroa/sroa/internal/parallel"
	"github.com/sroa/sroa/internal/triple"
	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/ir"
)

// Write writes m as bitcode for the version of LLVM in its dialect. It writes nothing unless it
// has met no fault.
//
// A function block is full of numbers that the module gives out, to types, constants and more, and
// a transformation may add to those. So writing goes as assembling and linking do. Workers first
// turn each body into a draft, in which such numbers are references. When all are done the module's
// entities are numbered, in order of use, and the workers turn the drafts into bits.
func Write(ctx context.Context, out io.Writer, m *ir.Module, options ir.WriteOptions) error {
	w := newWriter(m)
	err := parallel.Each(ctx, 1+len(w.drafts), options.Jobs, func() func(int) error {
		d := newDrafter(w, options)
		return func(job int) error {
			if job == 0 {
				w.adoptNumbers()
				return nil
			}
			n := w.schedule[job-1]
			w.drafts[n] = &draft{f: w.funcs[n]}
			return d.draft(w.drafts[n])
		}
	})
	if err == nil {
		err = w.numberValues()
	}
	if err != nil {
		return cmp.Or(m.Err(), err)
	}
	// The first job writes what comes before the function blocks.
	starts := w.batches()
	parts := make([]*bitstream.Writer, len(starts))
	err = parallel.Each(ctx, len(parts), options.Jobs, func() func(int) error {
		l := newLinker(w)
		return func(job int) (err error) {
			defer w.catch(&err)
			if job == 0 {
				parts[0] = w.writeModule()
			} else {
				parts[job] = l.linkAll(w.drafts[starts[job-1]:starts[job]])
			}
			return nil
		}
	})
	if err = cmp.Or(m.Err(), err); err != nil {
		return err
	}
	file := parts[0]
	for _, part := range parts[1:] {
		splice(file, part)
	}
	file.Exit()
	file.Enter(blockStrings, 3, nil)
	file.Short(file.Define(bitstream.Abbrev{literal(stringsBlob), {Kind: bitstream.Blob}}), nil, w.strings.String())
	file.Exit()
	return flush(out, file, triple.Parse(m.Triple))
}

// A writer numbers the entities of a module.
type writer struct {
	m          *ir.Module
	version    int
	debugCalls bool
	funcs      []*ir.Func // that have a body
	drafts     []*draft   // of each of those
	schedule   []int      // the order in which they are drafted
	// hasAnchors is set if any block has its address taken.
	hasAnchors bool
	// source is the file that m came from, if its numbers are kept so that its metadata can be copied.
	source *source

	types      numbering[*ir.Type]
	values     valueNumbering
	attrGroups numbering[attrGroupEntry]
	attrLists  numbering[string] // each a list of group numbers, as varints
	kinds      numbering[string]
	bundleTags numbering[string]
	syncScopes numbering[string]
	metadata   mdScope
	named      []ir.NamedMetadata
	draftOf    map[*ir.Func]*draft // of the functions with anchors
	renamed    map[*ir.Global]string
	strings    strings.Builder
	// inits are the numbers from 1 of initialisers. A deferred one is read each time it is asked for.
	inits map[*ir.Global]uint64
}

func newWriter(m *ir.Module) *writer {
	w := &writer{m: m, version: m.Dialect.Version, draftOf: map[*ir.Func]*draft{}, renamed: map[*ir.Global]string{}}
	if w.version == 0 {
		w.version = newestVersion
	}
	w.debugCalls = m.Dialect.DebugCalls || w.version < 19
	for f := range m.Funcs() {
		if !f.IsDeclaration() {
			w.funcs = append(w.funcs, f)
			w.hasAnchors = w.hasAnchors || f.AddressTaken
		}
	}
	s, _ := m.Source.(*source)
	w.drafts, w.schedule = make([]*draft, len(w.funcs)), schedule(w.funcs, s)
	if s != nil && s.keepsNumbers() {
		w.source, w.metadata.copied = s, s.metadata
	}
	w.syncScopes.addAll(fixedScopes)
	return w
}

// schedule puts first the functions that are a large part of their source, which may be nil. If one
// came near the end, the other workers would wait for it. The order shows in the numbering, so it
// cannot depend on how many they are.
func schedule(funcs []*ir.Func, s *source) []int {
	const share, leastBits = 64, 8 * 16 << 10
	var large, small []int
	for n, f := range funcs {
		if b := s.bodyOf(f); b != nil && b.block.End-b.block.Start > max(leastBits, 8*uint64(len(s.data))/share) {
			large = append(large, n)
		} else {
			small = append(small, n)
		}
	}
	return append(large, small...)
}

// keepsNumbers reports whether the types, values and metadata of s can be written with the numbers
// that they were read with: the module has at most been added to.
func (s *source) keepsNumbers() bool {
	if v := s.m.Dialect.Version; v != 0 && v < s.version || s.metadata.copyable < len(s.metadata.entries) {
		return false
	}
	globals := s.m.Globals
	for _, v := range s.values {
		if g := v.Global(); g != nil {
			if len(globals) == 0 || globals[0] != g {
				return false
			}
			globals = globals[1:]
		}
	}
	return !slices.ContainsFunc(s.opaque, func(t *ir.Type) bool { return !t.IsOpaque() })
}

const moduleWidth = 3

// adoptNumbers starts the numbering with that of the source, if it is kept.
func (w *writer) adoptNumbers() {
	if w.source != nil {
		w.types.addAll(w.source.types)
		w.values.addAll(w.source.values)
	}
}

// numberValues gives numbers to all that function blocks refer to. After it there are no new values.
func (w *writer) numberValues() (err error) {
	defer w.catch(&err)
	w.numberGlobals()
	for _, n := range w.schedule {
		w.resolve(w.drafts[n])
	}
	w.findAddressUsers()
	w.numberMetadata()
	w.inits = make(map[*ir.Global]uint64, len(w.m.Globals)-len(w.funcs))
	for _, g := range w.m.Globals {
		if f := g.Func(); f != nil {
			w.optionalValueID(f.Prologue)
			w.optionalValueID(f.Prefix)
			w.optionalValueID(f.Personality)
		} else if init := g.Init(); !init.IsNil() {
			w.inits[g] = 1 + w.valueID(init)
		} else if g.Kind != ir.Variable {
			refuse("@%s has no target", g.Name())
		}
	}
	// A trial of a constant's record numbers its operands, so the list grows.
	trial, n := constantWriter{writer: w}, 0
	if w.source != nil {
		n = len(w.source.values)
	}
	for ; n < len(w.values.list); n++ {
		if v := w.values.list[n]; v.Kind() >= ir.KindAggregate && v.Kind() != ir.KindBytes {
			trial.encode(v.Constant())
		}
	}
	return nil
}

// writeModule returns the file up to where the function blocks go.
func (w *writer) writeModule() *bitstream.Writer {
	// Each part numbers what it needs of the ones before it, so they are made last to first.
	definitions, attributes := bitstream.NewWriter(make([]byte, 0, 32*len(w.values.list)), moduleWidth), bitstream.NewWriter(nil, moduleWidth)
	w.writeDefinitions(definitions)
	w.writeAttributes(attributes)

	file := bitstream.NewWriter([]byte(magic), 0)
	file.Enter(blockIdentification, 3, nil)
	file.Record(identProducer, appendText(nil, "LLVM"+strconv.Itoa(w.version)+".0.0-sroa")...)
	file.Record(identEpoch, 0)
	file.Exit()
	file.Enter(blockModule, moduleWidth, nil)
	file.Record(moduleVersion, 2)
	w.writeTypes(file)
	splice(file, attributes)
	splice(file, definitions)
	return file
}

func splice(into, part *bitstream.Writer) {
	for bytes := range part.Parts() {
		into.Splice(bytes)
	}
}
