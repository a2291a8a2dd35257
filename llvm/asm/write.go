package asm

import (
	"bufio"
	"context"
	"io"
	"strings"

	"github.com/sroa/sroa/internal/parallel"
	"github.com/sroa/sroa/llvm/ir"
)

// batchBytes is about how much text one job prints.
const batchBytes = 96 << 10

// Write prints a module. Deferred bodies are loaded, transformed, printed and released by several
// workers. The output does not depend on their number. After an error it is incomplete.
func Write(ctx context.Context, w io.Writer, m *ir.Module, opts ir.WriteOptions) error {
	out := &writer{out: bufio.NewWriterSize(w, 32<<10), m: m, opts: opts}
	if err := out.settleAddresses(ctx); err != nil {
		return err
	}
	out.names = newNames(m)
	out.numbers.start(out.names)
	out.printer = newPrinter(out.names)
	if err := out.globals(ctx); err != nil {
		return err
	}
	if err := out.trailer(ctx); err != nil {
		return err
	}
	if err := m.Err(); err != nil {
		return err
	}
	return out.out.Flush()
}

type writer struct {
	out     *bufio.Writer // which keeps its first error
	m       *ir.Module
	opts    ir.WriteOptions
	names   *names
	numbers numbering
	printer *printer // for what is printed in turn
}

// A worker brings definitions into the state in which they are printed.
type worker struct {
	loader    ir.Loader
	transform func(*ir.Func) error
}

func (w *writer) newWorker() *worker {
	k := new(worker)
	if w.opts.NewTransform != nil {
		k.transform = w.opts.NewTransform()
	}
	return k
}

func (k *worker) prepare(f *ir.Func) error {
	err := k.loader.Load(f)
	if err == nil && k.transform != nil {
		err = k.transform(f)
	}
	return err
}

// settleAddresses transforms the functions that blockaddress constants name, since the numbers of
// their blocks may be needed anywhere.
func (w *writer) settleAddresses(ctx context.Context) error {
	var taken []*ir.Func
	for f := range w.m.Funcs() {
		if f.AddressTaken && !f.IsDeclaration() {
			taken = append(taken, f)
		}
	}
	return parallel.Each(ctx, len(taken), w.opts.Jobs, func() func(int) error {
		k := w.newWorker()
		return func(n int) error {
			defer k.loader.Release(taken[n])
			err := k.prepare(taken[n])
			if err == nil {
				k.loader.Keep(taken[n])
			}
			return err
		}
	})
}

// batches returns where each job starts in m.Globals and where the last ends, and about how many
// bytes each will print.
func (w *writer) batches() (starts, sizes []int) {
	// The first job is the header.
	starts, sizes = []int{0, 0}, []int{64 * len(w.m.Structs)}
	for _, c := range w.m.Comdats {
		sizes[0] += len(c.Name) + len("$ = comdat any\n")
	}
	size := 0
	for n, g := range w.m.Globals {
		if def := w.names.source.definitionOf(g); def != nil {
			size += int(def.end - def.start)
		} else if g.IsDeclaration() {
			size += 100
		} else {
			size += 2000
		}
		if size >= batchBytes || n == len(w.m.Globals)-1 {
			starts, sizes, size = append(starts, n+1), append(sizes, size), 0
		}
	}
	return starts, sizes
}

func (w *writer) globals(ctx context.Context) error {
	starts, sizes := w.batches()
	globals := w.m.Globals
	return parallel.OrderedByCost(ctx, sizes, w.opts.Jobs, func() func(int, *draft) error {
		k, p := w.newWorker(), newPrinter(w.names)
		return func(job int, d *draft) error {
			p.draft = *d
			defer func() { *d = p.draft }()
			if room := sizes[job] + sizes[job]/8; cap(p.text) < sizes[job] {
				p.text = make([]byte, 0, max(room, min(2*batchBytes, 4*room)))
			}
			if job == 0 {
				p.header()
			}
			for n := starts[job]; n < starts[job+1]; n++ {
				g := globals[n]
				if n == 0 || g.Kind == ir.Function || g.Kind != globals[n-1].Kind {
					p.char('\n')
				}
				if err := k.print(p, g); err != nil {
					return err
				}
			}
			return nil
		}
	}, w.emitJob)
}

func (k *worker) print(p *printer, g *ir.Global) error {
	f := g.Func()
	if f == nil {
		p.variable(g)
		return nil
	}
	if !f.AddressTaken && !f.IsDeclaration() {
		defer k.loader.Release(f)
		if err := k.prepare(f); err != nil {
			return err
		}
	}
	p.function(f)
	return nil
}

func (w *writer) emitJob(_ int, d *draft) error {
	w.emit(d)
	_, err := w.out.Write(nil)
	return err
}

func (w *writer) emit(d *draft) { w.numbers.fill(w.out, d) }

// trailer writes what follows the functions, and depends on them.
func (w *writer) trailer(ctx context.Context) error {
	p := w.printer
	for _, f := range w.m.Declared() {
		if !f.Implicit {
			p.char('\n')
			p.function(f)
		}
	}
	w.emit(&p.draft)
	for n, set := range w.numbers.groups {
		p.blankBefore(n)
		p.attrGroupDefinition(n, set)
	}
	for n, list := range w.m.NamedMetadata {
		p.blankBefore(n)
		p.namedMetadata(list)
	}
	if len(w.numbers.nodes) > 0 || len(w.m.NamedMetadata) > 0 || w.names.copied.Len() > 0 {
		p.char('\n')
	}
	w.emit(&p.draft)
	if w.names.copied.Len() > 0 {
		w.copyNodes()
	}
	return w.newNodes(ctx)
}

// copyNodes writes the numbered nodes of the source, without reading those that are laid out well.
func (w *writer) copyNodes() {
	s, p := w.names.source, w.printer
	if w.m.MetadataEdited() {
		for n, def := range s.nodes {
			p.nodeDefinition(uint64(def.number), s.metadata.At(n).Node())
			w.emit(&p.draft)
		}
		return
	}
	for _, run := range s.runs {
		if run.verbatim {
			_, _ = w.out.Write(s.src[run.start:run.end])
			_ = w.out.WriteByte('\n')
			continue
		}
		head := lexer{text: s.text}
		head.seek(int(run.start) + 1)
		number := head.uint32()
		n, _ := s.nodeIndex(number)
		p.nodeDefinition(uint64(number), s.metadata.At(n).Node())
		w.emit(&p.draft)
	}
}

// newNodes writes the nodes that have been given numbers. Those that they name are given the next
// numbers, so each round writes what the last one found.
func (w *writer) newNodes(ctx context.Context) error {
	const batch = 512
	for done := 0; done < len(w.numbers.nodes); {
		first, nodes := w.numbers.firstNode+uint64(done), w.numbers.nodes[done:]
		done += len(nodes)
		print := func(p *printer, job int) {
			for n := job * batch; n < min(len(nodes), (job+1)*batch); n++ {
				p.nodeDefinition(first+uint64(n), nodes[n].Node())
			}
		}
		if len(nodes) <= batch {
			print(w.printer, 0)
			w.emit(&w.printer.draft)
			continue
		}
		err := parallel.Ordered(ctx, (len(nodes)+batch-1)/batch, w.opts.Jobs, func() func(int, *draft) error {
			p := newPrinter(w.names)
			return func(job int, d *draft) error {
				p.draft = *d
				print(p, job)
				*d = p.draft
				return nil
			}
		}, w.emitJob)
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *printer) blankBefore(n int) {
	if n == 0 {
		p.char('\n')
	}
}

// header prints what comes before the globals.
func (p *printer) header() {
	m := p.m
	line := func(start, value string) {
		p.str(start)
		p.quoted(value)
		p.char('\n')
	}
	if m.SourceFilename != "" {
		line("source_filename = ", m.SourceFilename)
	}
	if text := m.Layout().String(); text != "" && !m.LayoutImplied {
		line("target datalayout = ", text)
	}
	if m.Triple != "" {
		line("target triple = ", m.Triple)
	}
	if m.Asm != "" {
		p.char('\n')
	}
	for text := range strings.Lines(m.Asm) {
		line("module asm ", strings.TrimSuffix(text, "\n"))
	}
	for n, t := range m.Structs {
		p.blankBefore(n)
		p.typeDefinition(t)
	}
	for n, c := range m.Comdats {
		p.blankBefore(n)
		p.name('$', c.Name)
		p.str(" = comdat ")
		p.str(c.Selection)
		p.char('\n')
	}
}
