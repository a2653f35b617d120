package bolt

import (
	"bytes"
	"sync"
)

// These bound the memory of lookups to 16 MB.
const (
	maxLookups     = 4096
	maxLookupBytes = 4 << 10
)

// lookups remembers what reads have found in the tree, which stays true until the tree changes. Every request reads the
// same few records, and a write checks the records that its request has just read. A nil *lookups remembers nothing.
type lookups struct {
	mu sync.Mutex
	// values has nil for a key that is not in the tree.
	values map[string][]byte
}

func newLookups() *lookups { return &lookups{values: map[string][]byte{}} }

func (l *lookups) find(k []byte) (v []byte, found bool) {
	if l == nil {
		return nil, false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	v, found = l.values[string(k)]
	return v, found
}

func (l *lookups) remember(k, v []byte) {
	if l == nil || len(k)+len(v) > maxLookupBytes {
		return
	}
	v = bytes.Clone(v) // before the lock, since reading the mapped file can fault
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.values) == maxLookups {
		clear(l.values)
	}
	l.values[string(k)] = v
}
