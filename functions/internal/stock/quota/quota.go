// Package quota counts a day's coupons exactly, inside the commit that gives each one.
//
// A limit is a number of places, shared among 64 counters in one partition. A claim on a quiet instance takes one place
// from a counter. One partition cannot serve a rush, so a busy instance moves many places at once from a counter into
// a batch in another partition, and its claims take them from there. When the counters are full, any instance takes
// from any batch, so no place is lost with an instance. The coupons given are the counters' sum less what batches hold.
package quota

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"playoff/functions/internal/store"
)

// recheck is how long an instance takes from batches before it reads the counters again.
const recheck = time.Second

const maxRemembered = 1024

// Quota is one limit on one day.
type Quota struct {
	Name    string
	Limit   int64
	Expires time.Time
}

// Book keeps every quota.
type Book struct {
	store store.Store
	lag   time.Duration

	mu sync.Mutex
	// views holds, by name, one view for each limit that the quota has had.
	views map[string][]*view
}

// New returns the book. Spent may be up to lag late in noticing that a quota has run out.
func New(s store.Store, lag time.Duration) *Book {
	return &Book{store: s, lag: lag, views: map[string][]*view{}}
}

// Place is the right to one coupon, once Write is committed.
type Place struct {
	Write store.Write

	book *Book
	view *view
	// batch is the batch that the place is in, or nil for a place in a counter.
	batch *batch
}

// Lag is how much longer than other edits one of a limit must wait before it is acknowledged. By then, no instance
// still acts on what it read while both limits were in force.
func (b *Book) Lag() time.Duration {
	if b.lag == 0 {
		return 0 // the only instance learns of each place from Release
	}
	return recheck
}

// Spent reports whether the quota is known to be used up. It is for showing, and writes nothing; Take decides.
func (b *Book) Spent(ctx context.Context, q Quota) bool {
	v := b.viewOf(q)
	v.noteRequest()
	if v.openWithin(b.lag) {
		return false
	}
	place, err := b.find(ctx, v, false)
	if place != nil {
		v.noteOpen()
		v.putBack(place.batch)
	}
	return err == nil && place == nil
}

// Take finds a free place. It returns nil only when all are used. The caller must release the place.
func (b *Book) Take(ctx context.Context, q Quota) (*Place, error) {
	v := b.viewOf(q)
	return b.find(ctx, v, v.noteRequest())
}

// Release is called once the place's write has been tried or abandoned, whatever the outcome.
func (p *Place) Release() {
	if p.batch != nil && p.Write.Version > p.batch.withheld {
		p.view.putBack(p.batch)
	}
	p.book.mu.Lock()
	defer p.book.mu.Unlock()
	for _, other := range p.book.views[p.view.Name] {
		if other != p.view {
			other.distrust() // it has not counted this place, which was taken under another limit
		}
	}
}

func (b *Book) viewOf(q Quota) *view {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, v := range b.views[q.Name] {
		if v.Limit == q.Limit {
			return v
		}
	}
	if len(b.views) >= maxRemembered {
		clear(b.views)
	}
	v := &view{Quota: q}
	b.views[q.Name] = append(b.views[q.Name], v)
	return v
}

// find looks for a place in the batches that the instance knows, then in the counters, and then in all batches.
func (b *Book) find(ctx context.Context, v *view, busy bool) (place *Place, err error) {
	if v.isSpent() {
		return nil, nil
	}
	counts, recent := v.recentCounters()
	if !recent {
		if counts, err = b.readCounters(ctx, v); err != nil {
			return nil, err
		}
	}
	if place, err = b.fromKnownBatch(ctx, v); place != nil || err != nil {
		return place, err
	}
	if recent && len(counts.open) > 0 { // full counters stay full, so those need no second reading
		if counts, err = b.readCounters(ctx, v); err != nil {
			return nil, err
		}
	}
	if len(counts.open) == 0 {
		return b.fromAnyBatch(ctx, v, counts)
	}
	c := counts.open[rand.N(len(counts.open))]
	if busy && c.movable() > 1 {
		return b.fromNewBatch(ctx, v, c)
	}
	return &Place{Write: c.add(v.Quota, 1), book: b, view: v}, nil
}
