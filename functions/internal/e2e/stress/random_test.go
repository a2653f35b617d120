package stress

import (
	"math/rand/v2"
	"sync"
	"time"
)

// random is a seeded generator that goroutines can share.
type random struct {
	mu     sync.Mutex
	source *rand.Rand
}

func newRandom(seed, stream uint64) *random {
	return &random{source: rand.New(rand.NewPCG(seed, stream))}
}

// intN returns 0 to n-1.
func (r *random) intN(n int) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.source.IntN(n)
}

func (r *random) oneIn(n int) bool { return r.intN(n) == 0 }

func (r *random) upTo(limit time.Duration) time.Duration {
	return time.Duration(r.intN(int(limit.Microseconds()))) * time.Microsecond
}
