package main

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// A progress is a bar on the last line of a terminal. Messages written through it go above it.
//
// It is not from a module because linking one in (cheggaaa/pb) made every run on a ten-line file
// a fifth slower.
type progress struct {
	terminal io.Writer
	total    int
	drawn    time.Time // zero if the bar is not on show
}

func (p *progress) show(done int) {
	const width, interval = 30, 50 * time.Millisecond
	if time.Since(p.drawn) >= interval {
		p.drawn = time.Now()
		_, _ = fmt.Fprintf(p.terminal, "\r[%-*s] %d/%d", width, strings.Repeat("#", width*done/p.total), done, p.total)
	}
}

func (p *progress) erase() {
	p.drawn = time.Time{}
	_, _ = io.WriteString(p.terminal, "\r\x1b[K")
}

func (p *progress) Write(message []byte) (int, error) {
	p.erase()
	return p.terminal.Write(message)
}
