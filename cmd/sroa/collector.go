package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// ballast counts as live heap, so a small heap is not collected over and over. Nothing touches it,
// so it takes no memory.
var ballast []byte

// tuneCollector lets most runs finish without a collection, unless the user has set GOGC. The first
// one, at 64 MB, restores the usual pace.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(1600)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		ballast = make([]byte, 24<<20)
		debug.SetGCPercent(percent)
	}, usual)
}
