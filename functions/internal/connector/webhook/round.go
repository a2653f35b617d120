package webhook

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"playoff/functions/internal/store"
)

// round is the events that are sent to an endpoint together. They come from as many queues as it takes to use all of
// its parallel sends, since a few events lie one to a queue.
type round struct {
	*Outbox
	endpoint  Endpoint
	allowed   allowance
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

func (o *Outbox) newRound(endpoint Endpoint, h health, allowed allowance) *round {
	r := &round{Outbox: o, endpoint: endpoint, allowed: allowed, batchSize: batchSize, health: h}
	if h.Pauses > 0 {
		r.batchSize = 1
	}
	if h.Pauses > 0 || h.slowed(o.now()) {
		r.allowed.parallel = 1
	}
	return r
}

// gather takes batches from the first queues, and returns the queues in which more may be due. Even after an error,
// deliver must release the batches.
func (r *round) gather(ctx context.Context, todo []int) (rest []int, err error) {
	var full []int
	for events := 0; len(todo) > 0 && events < r.allowed.parallel; todo = todo[1:] {
		b, err := r.take(ctx, queue(r.endpoint.ID, todo[0]))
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
	group.SetLimit(r.allowed.parallel)
	for _, b := range r.batches {
		for _, record := range b.records {
			group.Go(func() error {
				r.try(ctx, b, record)
				return nil
			})
		}
	}
	_ = group.Wait() // no send returns an error

	// This is recorded even during shutdown, or the whole round would be sent again.
	ctx = context.WithoutCancel(ctx)
	recording := r.recordAttempts(ctx, r.endpoint, r.attempts)
	_, releasing := store.Gather(len(r.batches), func(i int) (struct{}, error) {
		return struct{}{}, r.release(ctx, r.batches[i].held, r.batches[i].outcomes...)
	})
	return errors.Join(recording, releasing)
}

func (r *round) try(ctx context.Context, b *batch, record store.Record) {
	doc, damage := decode[message](record)
	r.mu.Lock()
	defer r.mu.Unlock()
	if damage != nil {
		b.outcomes = append(b.outcomes, r.setAside(r.endpoint, record, damage))
		return
	}
	// An event that is not sent now, or is cut short by a shutdown, stays due and loses no attempt.
	if r.allowed.spent() || r.health.paused(r.now()) {
		return
	}
	r.mu.Unlock()
	a := r.send(ctx, r.endpoint, doc.Value)
	r.mu.Lock()
	if a.Status != 0 || ctx.Err() == nil {
		r.health, r.attempts = r.health.after(a), append(r.attempts, a)
		b.outcomes = append(b.outcomes, r.afterAttempt(r.endpoint, doc, a))
	}
}
