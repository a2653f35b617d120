package quota

import (
	"math/rand/v2"
	"sync"
	"time"
)

// An instance is busy with a quota once more than busyRate requests a second have asked about it.
const busyRate = 4

const moveTimeout = 500 * time.Millisecond

// view is what one instance remembers of a quota under one limit. Losing it loses no place.
type view struct {
	Quota

	mu sync.Mutex
	// spent is final, since a used place is never given back.
	spent    bool
	counters *counters
	// read is when the reading of the counters began. A reading from before distrusted is of no use.
	read, distrusted time.Time
	// open is when a free place was last seen, and moving when a commit began to make batches, if it has not ended.
	open, moving time.Time
	// calm is when the requests so far will have been worked off, at busyRate.
	calm time.Time
	// idle holds the known batches that no claim on this instance is using.
	idle []*batch
	// generation changes when the known batches are replaced, so that a borrowed one does not come back.
	generation int
}

func (v *view) isSpent() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.spent
}

func (v *view) noteSpent() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.spent, v.idle = true, nil
}

func (v *view) noteOpen() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.open = time.Now()
}

// openWithin reports whether a free place has been seen lately.
func (v *view) openWithin(age time.Duration) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return !v.spent && time.Since(v.open) < age
}

// noteRequest reports whether the instance is busy with this quota.
func (v *view) noteRequest() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	now := time.Now()
	backlog := min(max(0, v.calm.Sub(now)), time.Second) + time.Second/busyRate
	v.calm = now.Add(backlog)
	return backlog > time.Second
}

func (v *view) recentCounters() (*counters, bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.counters, v.read.After(v.distrusted) && time.Since(v.read) < recheck
}

func (v *view) distrust() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.distrusted = time.Now()
}

// noteCounters keeps a reading. Past the limit, the batches must be read again to learn which places are withheld.
func (v *view) noteCounters(read *counters, began time.Time) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !began.Before(v.read) {
		v.counters, v.read = read, began
	}
	if read.excess > 0 {
		v.idle, v.generation = nil, v.generation+1
	}
}

// noteBatches replaces the known batches by those found after a reading of the counters, unless there is a later one.
func (v *view) noteBatches(after *counters, borrowed *batch, idle []*batch) {
	rand.Shuffle(len(idle), func(i, j int) { idle[i], idle[j] = idle[j], idle[i] })
	v.mu.Lock()
	defer v.mu.Unlock()
	borrowed.generation = -1
	if after == v.counters {
		v.idle, v.generation = idle, v.generation+1
		borrowed.generation = v.generation
	}
}

// beginMove lets one claim at a time make batches, and returns their generation. It stops waiting for one that hangs.
func (v *view) beginMove() (generation int, ok bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if ok = time.Since(v.moving) > moveTimeout; ok {
		v.moving = time.Now()
	}
	return v.generation, ok
}

func (v *view) endMove() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.moving = time.Time{}
}

// borrow returns the batch that has been idle longest, or nil.
func (v *view) borrow() *batch {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.idle) == 0 {
		return nil
	}
	next := v.idle[0]
	v.idle, next.generation = v.idle[1:], v.generation
	return next
}

// putBack ends the use of a batch, which may be nil.
func (v *view) putBack(borrowed *batch) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if borrowed != nil && borrowed.generation == v.generation {
		v.idle = append(v.idle, borrowed)
	}
}
