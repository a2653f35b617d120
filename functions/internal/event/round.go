package event

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"playoff/functions/internal/store"
)

// round is the events that are sent to a destination together. They come from as many queues as it takes to use all of
// its parallel sends, because a small backlog has about one event in each queue.
type round struct {
	*Outbox
	to        Destination
	limits    turnLimits
	batchSize int
	batches   []*batch

	// mu guards these and the batches' outcomes while events are being sent.
	mu       sync.Mutex
	health   health
	attempts []Attempt
}

// batch is the head of one queue, and the writes that record what became of each of its events.
type batch struct {
	held     lease
	records  []store.Record
	outcomes [][]store.Write
}

func (o *Outbox) newRound(to Destination, h health, limits turnLimits) *round {
	r := &round{Outbox: o, to: to, limits: limits, batchSize: batchSize, health: h}
	if h.Pauses > 0 {
		r.batchSize = 1
	}
	if h.Pauses > 0 || h.slowed(o.now()) {
		r.limits.parallel = 1
	}
	return r
}

// gather takes batches from the first queues, and returns the queues in which more may be due. Even after an error,
// deliver must release the batches.
func (r *round) gather(ctx context.Context, todo []int) (rest []int, err error) {
	var full []int
	for events := 0; len(todo) > 0 && events < r.limits.parallel; todo = todo[1:] {
		b, err := r.take(ctx, queue(r.to.ID, todo[0]))
		if b != nil {
			r.batches, events = append(r.batches, b), events+len(b.records)
		}
		if err != nil {
			return nil, err
		}
		if b != nil && len(b.records) == r.batchSize {
			full = append(full, todo[0])
		}
	}
	return append(todo, full...), nil
}

// take returns nil for a queue that is idle, which costs one read, or that another instance has.
func (r *round) take(ctx context.Context, pk string) (*batch, error) {
	if first, err := r.due(ctx, pk, 1); err != nil || len(first) == 0 {
		return nil, err
	}
	held, err := r.takeLease(ctx, pk)
	if errors.Is(err, store.ErrConflict) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	records, err := r.due(ctx, pk, r.batchSize)
	return &batch{held: held, records: records}, err
}

// deliver tries the events, records the outcomes and releases the queues.
func (r *round) deliver(ctx context.Context) error {
	var group errgroup.Group
	group.SetLimit(r.limits.parallel)
	for _, b := range r.batches {
		for _, record := range b.records {
			group.Go(func() error {
				r.try(ctx, b, record)
				return nil
			})
		}
	}
	_ = group.Wait() // No send returns an error.

	// This is recorded even during shutdown, or the whole round would be sent again.
	ctx = context.WithoutCancel(ctx)
	recording := r.recordAttempts(ctx, r.to, r.attempts)
	_, releasing := store.Gather(len(r.batches), func(i int) (struct{}, error) {
		return struct{}{}, r.release(ctx, r.batches[i].held, r.batches[i].outcomes...)
	})
	return errors.Join(recording, releasing)
}

func (r *round) try(ctx context.Context, b *batch, record store.Record) {
	doc, damage := decode[queued](record)
	r.mu.Lock()
	defer r.mu.Unlock()
	if damage != nil {
		b.outcomes = append(b.outcomes, r.quarantine(r.to, record, damage))
		return
	}
	// An event that is not sent now, or is cut short by a shutdown, stays due and loses no attempt.
	if r.limits.outOfTime() || r.health.paused(r.now()) {
		return
	}
	r.mu.Unlock()
	a := r.Send(ctx, r.to, doc.Value.Message)
	r.mu.Lock()
	if a.answered() || ctx.Err() == nil {
		r.health, r.attempts = r.health.after(a), append(r.attempts, a)
		b.outcomes = append(b.outcomes, r.afterAttempt(r.to, doc, a))
	}
}
