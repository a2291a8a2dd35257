package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	firstCollection = 72 << 20 // bytes in use, which most runs never reach
	ballastSize     = 32 << 20
)

// ballast counts as live heap, so that a small heap is not collected over and over.
var ballast []byte

// tuneCollector puts off the first collection, unless the user has set the pace. It does so with a
// memory limit and not a high GOGC, which would let the heap balloon if the cleanup ran late.
func tuneCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(firstCollection)
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		debug.SetMemoryLimit(limit)
		ballast = make([]byte, ballastSize)
		runtime.KeepAlive(ballast)
		debug.SetGCPercent(percent)
	}, struct{}{})
}
