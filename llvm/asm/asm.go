// Package asm reads and writes LLVM's text format.
//
// [Parse] reads and checks a whole module. [Open] reads only its outline: function bodies,
// initialisers and metadata stay in the text until something asks for them. [Write] prints any
// module, and streams one from Open: it loads, transforms and prints each function on a worker, and
// copies through the initialisers and metadata.
//
// Text of LLVM 15 to 22 is written back in its own dialect. Typed pointers are read as ptr.
// Comments, use-list orders and ThinLTO summaries are dropped.
package asm

import (
	"context"
	"math"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/llvm/ir"
)

// The limits of the reader.
const (
	// MaxDepth bounds the nesting of types, constants and inline metadata. A named struct counts
	// with everything that it contains.
	MaxDepth = 10_000
	// MaxMerged bounds the metadata attachments of one instruction, and the attributes that come
	// together from several groups.
	MaxMerged = 256
	// MaxSize bounds the bytes of a module.
	MaxSize = math.MaxUint32
)

// Options are the settings of the reader.
type Options struct {
	// DataLayout and Triple, if set, replace those of the module.
	DataLayout, Triple string
	// Jobs is the number of goroutines, or 0 for one on each core. It does not affect the result.
	Jobs int
}

// Open reads the outline of a module, and defers its function bodies, initialisers and metadata.
// The name is for messages. The module refers to src, which must not change while it is in use.
// A fault in the text, now or later, is a [*diag.Error].
func Open(ctx context.Context, name string, src []byte, opts Options) (*ir.Module, error) {
	s, err := open(ctx, name, src, opts)
	if err != nil {
		return nil, err
	}
	if s.typedPointers || s.typeAliases || s.addressInMetadata {
		// Such text would be wrong beside the text that the writer makes.
		if err := s.loadAll(ctx, false); err != nil {
			return nil, err
		}
	}
	return s.m, nil
}

// Parse is like [Open], but reads everything at once. It checks what LLVM's parser checks, and
// leaves the rest to [ir.Verify].
func Parse(ctx context.Context, name string, src []byte, opts Options) (*ir.Module, error) {
	s, err := open(ctx, name, src, opts)
	if err == nil {
		err = s.loadAll(ctx, true)
	}
	if err != nil {
		return nil, err
	}
	return s.m, nil
}

func open(ctx context.Context, name string, src []byte, opts Options) (*source, error) {
	if uint64(len(src)) > MaxSize {
		return nil, &diag.Error{File: name, Message: "the module is larger than the limit of 4 GiB"}
	}
	// Names are substrings of the input, so reading one copies nothing.
	s := &source{name: name, src: src, text: view(src), jobs: opts.Jobs, m: ir.NewModule()}
	s.m.Source = s
	return s, s.readOutline(ctx, opts)
}
