package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// freeHeap is the size that the heap may reach before a garbage collection, however little of it is in use.
// Most runs then never pay for one.
const freeHeap = 160 << 20

func tuneMemory() {
	usual := debug.SetGCPercent(-1)
	askForHugePages(freeHeap)
	if usual >= 0 {
		paceCollection(usual)
	}
}

// paceCollection sets when the next collection comes, and runs again after it. Beyond
// freeHeap they come twice as often as usual, since memory is then what counts, and they have another core.
func paceCollection(usual int) {
	// The runtime paces a smaller heap as one of this size.
	const leastHeap = 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := int(100*freeHeap/max(live[0].Value.Uint64(), leastHeap)) - 100
	debug.SetGCPercent(max(percent, usual/2))
	// An object this size is not batched with others, so it goes in the next collection.
	runtime.AddCleanup(new([64]byte), paceCollection, usual)
}
