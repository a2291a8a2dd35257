package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// smallHeap is the size below which collecting saves too little to be worth its time. Most
	// runs end before they reach it.
	smallHeap = 64 << 20
	// The runtime's heap goal is at least 4 MB times the percentage.
	smallHeapPercent = 100 * smallHeap / (4 << 20)
	usualPercent     = 100
)

// tuneCollector collects at the usual pace, but never a small heap, unless the user has set GOGC.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		paceCollector(smallHeapPercent)
	}
}

// paceCollector sets the pace until the next collection, after which it runs again.
func paceCollector(percent int) {
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		var stats runtime.MemStats // runtime/metrics would add 0.08 ms to every start
		runtime.ReadMemStats(&stats)
		live := stats.NextGC * 100 / uint64(100+percent)
		toSmallHeap := int(100*smallHeap/max(live, 1)) - 100
		paceCollector(min(max(toSmallHeap, usualPercent), smallHeapPercent))
	}, struct{}{})
}
