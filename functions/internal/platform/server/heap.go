package server

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// heapFloor is how much garbage may gather between collections, however small the heap.
	heapFloor = 48 << 20
	// softMemoryLimit makes Go collect sooner as its memory nears this, which keeps a flood within a machine of 512 MB.
	softMemoryLimit = 400 << 20
)

// TuneCollector sets both until release is called. The floor is a block that is never touched, and so takes no real
// memory. Without it Go would collect a heap of a few megabytes many times a second.
func TuneCollector() (release func()) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryLimit)
	}
	block := make([]byte, heapFloor)
	return func() { runtime.KeepAlive(block) }
}
