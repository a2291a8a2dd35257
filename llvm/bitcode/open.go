// Package bitcode reads and writes LLVM bitcode, as LLVM 15 to 22, rustc and Zig write it.
//
// [Open] reads what a module declares and leaves function bodies and metadata in the input until
// something asks for them. [Parse] reads everything. [Write] writes any module, for the version of
// LLVM in its [ir.Dialect]; metadata that came from bitcode is copied without being decoded.
//
// The order of use lists and ThinLTO summaries are not kept.
package bitcode

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"unsafe"

	"github.com/sroa/sroa/internal/parallel"
	"github.com/sroa/sroa/llvm/internal/bitstream"
	"github.com/sroa/sroa/llvm/ir"
)

const (
	magic = "BC\xc0\xde"

	oldestVersion = 15
	newestVersion = 22
)

// MaxDepth bounds the nesting of types and of constants.
const MaxDepth = 10_000

// Options are the settings of the reader.
type Options struct {
	// DataLayout and Triple, if set, replace those of the module.
	DataLayout, Triple string
	// Jobs is the number of goroutines, or 0 for one on each core. It does not affect the result.
	Jobs int
}

// Is reports whether src starts as bitcode does.
func Is(src []byte) bool {
	return bytes.HasPrefix(src, []byte(magic)) || bytes.HasPrefix(src, []byte(wrapperMagic))
}

// Open returns the module in src with its function bodies deferred; an [ir.Loader] reads them,
// together with the attachments of their functions. src must not change while the module is in use.
// Faults are of type [*diag.Error], and name is the file name in them.
func Open(ctx context.Context, name string, src []byte, opts Options) (m *ir.Module, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s := &source{name: name, m: ir.NewModule()}
	r := newModuleReader(s)
	defer s.catch(&err, func() string { return s.position(&r.cursor) })
	s.data, s.header = unwrap(src)
	r.read(s.findModule(), opts)
	s.m.Source = s
	return s.m, nil
}

// Parse is like [Open], but reads every body and checks every metadata record.
func Parse(ctx context.Context, name string, src []byte, opts Options) (*ir.Module, error) {
	m, err := Open(ctx, name, src, opts)
	if err != nil {
		return nil, err
	}
	s := m.Source.(*source)
	err = parallel.Each(ctx, 1+len(s.bodies), opts.Jobs, func() func(int) error {
		var loader ir.Loader
		return func(job int) error {
			if job == 0 {
				return s.metadata.readAll()
			}
			b := s.bodies[job-1]
			if err := loader.Load(b.f); err != nil {
				return err
			}
			loader.Keep(b.f)
			return b.metadata.readAll()
		}
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// A source is an input file, and the module's entities by the numbers that the file gives them.
type source struct {
	name     string
	data     []byte
	header   uint64 // the bytes of the file before data
	producer string
	version  int    // of the LLVM that the producer writes for
	strings  string // shares memory with data
	info     map[uint64][]*bitstream.Form

	m          *ir.Module
	types      []*ir.Type
	opaque     []*ir.Type
	attrLists  []attrList
	values     []ir.Value // globals and constants
	metadata   *mdSpace
	kinds      map[uint64]ir.MDKind
	bundleTags []string
	syncScopes []string
	bodies     []*body
	anchors    map[blockRef]int
	// allocaSpace is that of the file's own data layout.
	allocaSpace uint32
}

// A blockRef is a block by its place in a function.
type blockRef struct {
	f     *ir.Func
	index uint64
}

// A body is a function block, and what has been learnt of it.
type body struct {
	f        *ir.Func
	block    bitstream.Block
	anchors  []uint64 // the blocks that have their address taken, by anchor
	metadata *mdSpace // its own, once it has been read
	read     bool
}

// bodyOf returns the block that f was read from, or nil. s may be nil.
func (s *source) bodyOf(f *ir.Func) *body {
	if n := f.SourceIndex; s != nil && n < len(s.bodies) && s.bodies[n].f == f {
		return s.bodies[n]
	}
	return nil
}

// ReadInit implements [ir.Source]. Initialisers are never deferred.
func (s *source) ReadInit(*ir.Global) (ir.Value, error) {
	return ir.Value{}, errors.New("bitcode: the initialiser is not deferred")
}

// findModule reads the outermost blocks.
func (s *source) findModule() (module bitstream.Block) {
	var r bitstream.Reader
	r.Open(s.data, bitstream.Top(s.data), nil)
	hasStrings := false
	// Archivers and linkers leave a few bytes of padding.
	for r.Pos()/8+8 < uint64(len(s.data)) && r.Next() == bitstream.SubBlock {
		switch r.Sub.ID {
		case blockIdentification:
			s.readIdentification(r.Sub)
		case blockModule:
			if module.ID != 0 {
				refuse("the bitcode holds more than one module: split it with llvm-modextract")
			}
			module = r.Sub
		case blockStrings:
			for r := range s.records(r.Sub) {
				if r.Code == stringsBlob && !hasStrings {
					s.strings, hasStrings = unsafe.String(unsafe.SliceData(r.Blob), len(r.Blob)), true
				}
			}
		}
	}
	switch {
	case r.Err != nil && r.Err != bitstream.ErrShort:
		corrupt("%v", r.Err)
	case r.Err != nil, module.ID == 0, !hasStrings && s.version >= oldestVersion:
		refuse("the bitcode is cut off after %d bytes", len(s.data))
	}
	return module
}

func (s *source) readIdentification(b bitstream.Block) {
	for r := range s.records(b) {
		if r.Code == identProducer {
			s.producer = text(r.Ops[:min(len(r.Ops), 100)])
			s.version = versionOf(s.producer)
		}
		if r.Code == identEpoch && r.next() != 0 || s.version > newestVersion {
			refuse("the bitcode is from an LLVM newer than %d", newestVersion)
		}
	}
	if s.version < newestVersion {
		s.m.Dialect.Version = s.version
	}
}

// versionOf returns the major version of the LLVM that a producer is, or writes for, or else 0.
func versionOf(producer string) int {
	var n int
	scan := func(format string) bool {
		_, err := fmt.Sscanf(producer, format, &n)
		return err == nil && n > 0
	}
	switch {
	case scan("LLVM%d"):
		return n
	case scan("zig 0.%d"): // each release of Zig takes the next LLVM, but its encoding lags
		return min(n+5, newestVersion)
	case scan("APPLE_1_%d"): // the version of Xcode's clang; a guess that is too old does no harm
		return min(max(n/100, oldestVersion), 19)
	}
	return 0
}
