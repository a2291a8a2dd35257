package asm

import (
	"io"
	"strings"
	"unsafe"
)

// An Output collects written text. It refers to long stretches of the source instead of copying them: MLIR repeats a
// type at each use, so one initializer imported from Rust can run to hundreds of megabytes.
type Output struct {
	bytes []byte
	long  []stretch
}

// A stretch is text that belongs before an offset in Output.bytes.
type stretch struct {
	before int
	text   string
}

const longText = 4 << 10

// Reset empties o and keeps its storage.
func (o *Output) Reset() { o.bytes, o.long = o.bytes[:0], o.long[:0] }

func (o *Output) put(text string) {
	if len(text) < longText {
		o.bytes = append(o.bytes, text...)
	} else {
		o.long = append(o.long, stretch{len(o.bytes), text})
	}
}

// WriteTo writes the text to w.
func (o *Output) WriteTo(w io.Writer) (total int64, err error) {
	write := func(b []byte) {
		if err == nil && len(b) > 0 {
			var n int
			n, err = w.Write(b)
			total += int64(n)
		}
	}
	done := 0
	for _, s := range o.long {
		write(o.bytes[done:s.before])
		write(unsafe.Slice(unsafe.StringData(s.text), len(s.text))) // a Writer must not change it
		done = s.before
	}
	write(o.bytes[done:])
	return total, err
}

// String returns the text.
func (o *Output) String() string {
	var b strings.Builder
	_, _ = o.WriteTo(&b) // cannot fail
	return b.String()
}
