package webhook

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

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

// drain goes through the queues in turn, and comes back to those that had a full batch. The retry queue is last, so
// that an endpoint whose pause is over is tried with a new event if there is one.
func (o *Outbox) drain(ctx context.Context, endpoint Endpoint, allowed allowance) error {
	h, err := o.continueSendAll(ctx, endpoint.ID, allowed)
	todo := append(rand.Perm(shards), retryQueue)
	for err == nil && len(todo) > 0 && !allowed.spent() && !h.paused(o.now()) && h.SendAll == nil {
		r := o.newRound(endpoint, h, allowed)
		if todo, err = r.gather(ctx, todo); len(r.batches) == 0 {
			break
		}
		if err := errors.Join(err, r.deliver(ctx)); err != nil {
			return err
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
	return err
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
	due := m.ScheduledAt
	m.ScheduledAt, m.Error, m.FailedAt = time.Time{}, a.Error, a.ended.UTC()
	if due.After(a.ended) {
		m.ManualAttempts++
	} else if m.Attempts++; m.Attempts <= len(retryDelays) {
		due = a.ended.Add(jitter(retryDelays[m.Attempts-1]))
	} else {
		return []store.Write{doc.Delete(), o.giveUp(endpoint, m).Put()}
	}
	retry := enqueue(endpoint.ID, m, later(due, a.ended.Add(a.retryAfter)))
	retry.PK = queue(endpoint.ID, retryQueue)
	return []store.Write{doc.Delete(), retry}
}
