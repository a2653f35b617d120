// Package admission sheds load. It limits the connections, bytes and requests in progress that callers can make the
// server hold.
package admission

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// Wait is how long a caller waits for room. With a shorter wait, refused clients retry sooner, and refusing them
	// then takes most of the processor.
	Wait = 2 * time.Second
	// grace is how long a client may take before it can be evicted. Clients that keep up wait their turn instead.
	grace = 100 * time.Millisecond
	// evictEvery is how often clients are evicted while somebody waits for room.
	evictEvery = 10 * time.Millisecond
)

// Pool shares out a fixed capacity, first come, first served.
//
// A client that stalls could keep its share for as long as it likes. So when somebody waits for room, the shares that
// are waiting for their clients are evicted, starting with the one that has held the most for the longest. A stalled
// upload of 500 KB thus goes long before a slow phone's 2 KB.
type Pool struct {
	room       *semaphore.Weighted
	capacity   int64
	maxWaiting int

	mu       sync.Mutex
	waiting  int
	wanted   int64
	evicting bool
	awaiting map[*Share]time.Time
}

// NewPool returns a pool in which at most maxWaiting callers wait for room.
func NewPool(capacity int64, maxWaiting int) *Pool {
	return &Pool{room: semaphore.NewWeighted(capacity), capacity: capacity, maxWaiting: maxWaiting, awaiting: map[*Share]time.Time{}}
}

// Share is a part of a pool. Its methods may be called from any goroutine.
type Share struct {
	pool *Pool
	// These are guarded by the pool's mutex.
	size  int64
	evict func()
}

// Take returns a share, or nil if no room was made in time. A size above the capacity takes the whole pool.
func (p *Pool) Take(size int64) *Share {
	if size = min(size, p.capacity); !p.acquire(size) {
		return nil
	}
	return &Share{pool: p, size: size}
}

func (p *Pool) acquire(size int64) bool {
	if p.room.TryAcquire(size) {
		return true
	}
	if !p.join(size) {
		return false
	}
	defer p.leave(size)
	ctx, cancel := context.WithTimeout(context.Background(), Wait)
	defer cancel()
	// Go runs a goroutine that it has just woken ahead of those that the network has woken. A queue would starve them.
	defer runtime.Gosched()
	return p.room.Acquire(ctx, size) == nil
}

func (p *Pool) join(size int64) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.waiting == p.maxWaiting {
		return false
	}
	p.waiting++
	p.wanted += size
	if !p.evicting {
		p.evicting = true
		go func() {
			for p.makeRoom() {
				time.Sleep(evictEvery)
			}
		}()
	}
	return true
}

func (p *Pool) leave(size int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting--
	p.wanted -= size
}

// makeRoom evicts enough shares for those who wait, and reports whether anybody does. It frees a fiftieth of the pool
// at least, so that a flood does not cost a sort for each newcomer.
func (p *Pool) makeRoom() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.evicting = p.waiting > 0; !p.evicting {
		return false
	}
	type candidate struct {
		*Share
		held int64
	}
	var candidates []candidate
	now := time.Now()
	for share, since := range p.awaiting {
		if age := now.Sub(since); age >= grace {
			candidates = append(candidates, candidate{share, share.size * age.Milliseconds()})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.held, a.held) })
	needed := max(p.wanted, p.capacity/50)
	for _, c := range candidates {
		delete(p.awaiting, c.Share)
		c.evict()
		if needed -= c.size; needed <= 0 {
			break
		}
	}
	return true
}

// AwaitClient marks the share as waiting for its client, so that it can be evicted. evict is called if its room is
// needed. It must not block, and must make the holder fail and release the share.
func (s *Share) AwaitClient(evict func()) {
	now := time.Now()
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	if s.size > 0 {
		s.evict, s.pool.awaiting[s] = evict, now
	}
}

// Keep ends AwaitClient. Once it returns, evict is not called.
func (s *Share) Keep() {
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	delete(s.pool.awaiting, s)
}

// Grow adds to the share, and reports whether room was made in time.
func (s *Share) Grow(size int64) bool {
	if !s.pool.acquire(size) {
		return false
	}
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	if s.size == 0 { // it was released meanwhile
		s.pool.room.Release(size)
		return false
	}
	s.size += size
	return true
}

// Release gives the share back. It does nothing for a share that is nil or has been released.
func (s *Share) Release() {
	if s == nil {
		return
	}
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	delete(s.pool.awaiting, s)
	s.pool.room.Release(s.size)
	s.size = 0
}
