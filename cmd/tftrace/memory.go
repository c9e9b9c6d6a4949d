package main

import (
	"runtime"
	"runtime/debug"
)

// postponeCollection lets the heap reach about 160 MB before the first garbage
// collection, which most runs then never pay for. Later ones come twice as often as usual,
// since memory is then what counts, and they have another core.
func postponeCollection() {
	usual := debug.SetGCPercent(4000)
	askForHugePages(96 << 20)
	// An object this size is not batched with others, so it goes in the first collection.
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual>>1)
}
