package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// askForHugePages spares the first size bytes of heap their page faults, which take a third of a short run.
// Go has no setting for that, but it reuses a freed block, and the advice stays. Only what is used takes memory.
func askForHugePages(size int) {
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // The kernel may have none.
	runtime.GC()
}
