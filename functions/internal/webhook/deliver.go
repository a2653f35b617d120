package webhook

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"playoff/functions/internal/store"
)

const (
	batchSize     = 32
	parallelSends = 16
	// startWithin is how long one endpoint's turn starts new sends for.
	startWithin = 20 * time.Second
)

// retryDelays are the waits between one event's attempts: the schedule that Standard Webhooks gives, 75 hours in all.
// An event that outlasts them is a failure.
var retryDelays = []time.Duration{
	5 * time.Second, 5 * time.Minute, 30 * time.Minute,
	2 * time.Hour, 5 * time.Hour, 10 * time.Hour, 14 * time.Hour, 20 * time.Hour, 24 * time.Hour,
}

type connectionsKey struct{}

// WithConnections keeps Deliver to n sends at once, shared evenly between the endpoints, though each gets at least one.
// It is for a platform that queues an invocation's further connections, where a send would time out while it waits.
func WithConnections(ctx context.Context, n int) context.Context {
	return context.WithValue(ctx, connectionsKey{}, n)
}

// allowance is how many sends one endpoint may have at once, and the time after which none starts.
type allowance struct {
	parallel int
	stop     time.Time
}

func allowanceOf(ctx context.Context, endpoints int) allowance {
	a := allowance{parallel: parallelSends, stop: time.Now().Add(startWithin)}
	if n, ok := ctx.Value(connectionsKey{}).(int); ok {
		a.parallel = max(1, n/endpoints)
	}
	// Each send gets its whole timeout, so that a slow endpoint is not blamed for the caller's deadline.
	if deadline, ok := ctx.Deadline(); ok && deadline.Add(-sendTimeout).Before(a.stop) {
		a.stop = deadline.Add(-sendTimeout)
	}
	return a
}

func (a allowance) spent() bool { return !time.Now().Before(a.stop) }

// Deliver gives each endpoint a turn of 35 seconds at most, side by side. Any number of instances may call it at once.
// If ctx has no deadline, as on a server, then while a slow endpoint's turn lasts the others get one every second.
func (o *Outbox) Deliver(ctx context.Context) error {
	type turn struct {
		endpointID string
		err        error
	}
	running, ended := map[string]bool{}, make(chan turn)
	start := func() error {
		endpoints, err := o.Endpoints(ctx)
		for _, endpoint := range endpoints {
			if !running[endpoint.ID] {
				running[endpoint.ID] = true
				go func() { ended <- turn{endpoint.ID, o.drain(ctx, endpoint, allowanceOf(ctx, len(endpoints)))} }()
			}
		}
		return err
	}
	_, scheduled := ctx.Deadline()
	failure, everySecond := start(), time.Tick(time.Second)
	for len(running) > 0 {
		select {
		case t := <-ended:
			delete(running, t.endpointID)
			failure = errors.Join(failure, t.err)
		case <-everySecond:
			if !scheduled && failure == nil && ctx.Err() == nil {
				failure = start()
			}
		}
	}
	return failure
}

// drain takes a batch from each queue in turn, and comes back to those that had a full one. The retry queue is last, so
// that an endpoint whose pause is over is tried with a new event if there is one.
func (o *Outbox) drain(ctx context.Context, endpoint Endpoint, allowed allowance) error {
	h, err := o.continueSendAll(ctx, endpoint.ID, allowed)
	if err != nil {
		return err
	}
	for todo := append(rand.Perm(shards), retryQueue); len(todo) > 0 && !allowed.spent(); todo = todo[1:] {
		if h.paused(o.now()) || h.SendAll != nil {
			break
		}
		// An idle queue costs this one read.
		pk := queue(endpoint.ID, todo[0])
		first, err := o.due(ctx, pk, 1)
		if err != nil {
			return err
		}
		if len(first) == 0 {
			continue
		}
		full, err := o.deliverBatch(ctx, endpoint, pk, h, allowed)
		if err != nil && !errors.Is(err, store.ErrConflict) { // a conflict: another instance has the queue
			return err
		}
		if full {
			todo = append(todo, todo[0])
		}
		// Another instance or an admin may have paused or removed the endpoint meanwhile.
		endpoints, err := o.endpoints.Load(ctx, endpointsKey)
		if err != nil || !slices.ContainsFunc(endpoints.Value, hasID(endpoint.ID)) {
			return err
		}
		doc, err := o.loadHealth(ctx, endpoint.ID)
		if err != nil {
			return err
		}
		h = doc.Value
	}
	return nil
}

// deliverBatch sends from the head of a queue, and reports whether more may be due there.
func (o *Outbox) deliverBatch(ctx context.Context, endpoint Endpoint, pk string, h health, allowed allowance) (full bool, err error) {
	held, err := o.takeLease(ctx, pk)
	if err != nil {
		return false, err
	}
	size := batchSize
	if h.Pauses > 0 {
		size = 1
	}
	if h.slowed(o.now()) {
		allowed.parallel = 1
	}
	batch, readErr := o.due(ctx, pk, size)

	var mu sync.Mutex
	var attempts []Attempt
	var outcomes [][]store.Write
	var group errgroup.Group
	group.SetLimit(allowed.parallel)
	for _, record := range batch {
		group.Go(func() error {
			doc, damage := decode[message](record)
			mu.Lock()
			defer mu.Unlock()
			if damage != nil {
				outcomes = append(outcomes, o.setAside(endpoint, record, damage))
				return nil
			}
			// An event that is not sent now, or is cut short by a shutdown, stays due and loses no attempt.
			if allowed.spent() || h.paused(o.now()) {
				return nil
			}
			mu.Unlock()
			a := o.send(ctx, endpoint, doc.Value)
			mu.Lock()
			if a.Status != 0 || ctx.Err() == nil {
				h, attempts, outcomes = h.after(a), append(attempts, a), append(outcomes, o.afterAttempt(endpoint, doc, a))
			}
			return nil
		})
	}
	_ = group.Wait() // no send returns an error

	// This is recorded even during shutdown, or the whole batch would be sent again.
	ctx = context.WithoutCancel(ctx)
	return len(batch) == size, errors.Join(readErr, o.recordAttempts(ctx, endpoint, attempts), o.release(ctx, held, outcomes...))
}

func (o *Outbox) due(ctx context.Context, pk string, limit int) ([]store.Record, error) {
	records, err := o.list(ctx, store.Query{PK: pk, Limit: limit})
	notYet := justAfter(o.now())
	return slices.DeleteFunc(records, func(r store.Record) bool { return r.SK > notYet }), err
}

// afterAttempt returns the writes that end a delivery, schedule its next attempt, or list it as a failure.
func (o *Outbox) afterAttempt(endpoint Endpoint, doc store.Doc[message], a Attempt) []store.Write {
	if a.Accepted {
		return []store.Write{doc.Delete()}
	}
	m := doc.Value
	m.Attempts, m.Error, m.FailedAt = m.Attempts+1, a.Error, a.ended.UTC()
	if m.Attempts > len(retryDelays) {
		return []store.Write{doc.Delete(), o.giveUp(endpoint, m).Put()}
	}
	retry := enqueue(endpoint.ID, m, a.ended.Add(max(jitter(retryDelays[m.Attempts-1]), a.retryAfter)))
	retry.PK = queue(endpoint.ID, retryQueue)
	return []store.Write{doc.Delete(), retry}
}
