package stress

import (
	"math/rand/v2"
	"sync"
	"time"
)

// dice is a seeded generator that goroutines can share.
type dice struct {
	mu     sync.Mutex
	source *rand.Rand
}

func newDice(seed, stream uint64) *dice { return &dice{source: rand.New(rand.NewPCG(seed, stream))} }

// roll returns 0 to n-1.
func (d *dice) roll(n int) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.source.IntN(n)
}

func (d *dice) oneIn(n int) bool { return d.roll(n) == 0 }

func (d *dice) upTo(limit time.Duration) time.Duration {
	return time.Duration(d.roll(int(limit.Microseconds()))) * time.Microsecond
}
