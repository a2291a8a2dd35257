package asm

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/sroa/sroa/diag"
	"github.com/sroa/sroa/mlir/internal/lex"
)

// A Source is the text of a file.
type Source struct {
	Name string
	text string

	index sync.Once
	lines []int32 // where each line but the first starts
}

// NewSource prepares text for reading. It takes no copy unless lines end in CRLF, so text must not change
// while the source, or anything parsed from it, is in use.
func NewSource(name string, text []byte) (*Source, error) {
	refuse := func(message string) (*Source, error) {
		return nil, &diag.Error{File: name, Line: 1, Column: 1, Message: message}
	}
	switch {
	case len(text) > math.MaxInt32:
		return refuse("the file is larger than 2 GiB")
	case bytes.HasPrefix(text, []byte("ML\xefR")):
		return refuse("this is MLIR bytecode; turn it into text with mlir-opt")
	case bytes.HasPrefix(text, []byte("\xff\xfe")), bytes.HasPrefix(text, []byte("\xfe\xff")):
		return refuse("the file is in UTF-16; save it as UTF-8")
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return &Source{Name: name, text: unsafe.String(unsafe.SliceData(text), len(text))}, nil
}

// A Chunk is a part of a source that holds a module of its own.
type Chunk struct{ Start, End int }

// SplitMarker starts the lines at which [Source.Split] cuts.
const SplitMarker = "// -----"

// Whole returns the source as one chunk.
func (s *Source) Whole() Chunk { return Chunk{0, len(s.text)} }

// Split cuts the source as mlir-opt's --split-input-file does.
func (s *Source) Split() []Chunk {
	var chunks []Chunk
	start, at := 0, 0
	for line := range strings.Lines(s.text) {
		if strings.HasPrefix(strings.TrimLeft(line, " \t"), SplitMarker) {
			chunks, start = append(chunks, Chunk{start, at}), at+len(line)
		}
		at += len(line)
	}
	return append(chunks, Chunk{start, len(s.text)})
}

// Position returns the line and column of an offset, both counted from 1.
func (s *Source) Position(offset int) (line, column int) {
	s.index.Do(func() {
		for i := lex.LineEnd(s.text, 0); i < len(s.text); i = lex.LineEnd(s.text, i+1) {
			s.lines = append(s.lines, int32(i+1))
		}
	})
	line, _ = slices.BinarySearch(s.lines, int32(offset)+1)
	if line > 0 {
		offset -= int(s.lines[line-1])
	}
	return line + 1, offset + 1
}

// ErrorAt returns an error at an offset.
func (s *Source) ErrorAt(offset int, message string) *diag.Error {
	line, column := s.Position(offset)
	return &diag.Error{File: s.Name, Line: line, Column: column, Message: message}
}
