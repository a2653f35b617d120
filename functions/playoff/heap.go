package main

import "runtime"

// heapFloor is how much garbage may gather between collections, however small the heap.
const heapFloor = 48 << 20

// keepHeapFloor stops Go from collecting a heap of a few megabytes many times a second, until release is called. It
// allocates a block that is never touched, and so takes no real memory. A higher GOGC would multiply a large heap too.
func keepHeapFloor() (release func()) {
	block := make([]byte, heapFloor)
	return func() { runtime.KeepAlive(block) }
}
