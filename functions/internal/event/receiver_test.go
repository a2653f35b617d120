package event

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/simulated"
)

// metered counts a store's traffic. It can apply commits and report them as uncertain.
type metered struct {
	store.Store
	writes, reads, records atomic.Int64
	loseReplies            atomic.Int64
}

func (m *metered) Commit(ctx context.Context, writes ...store.Write) error {
	m.writes.Add(int64(len(writes)))
	err := m.Store.Commit(ctx, writes...)
	if err == nil && m.loseReplies.Add(-1) >= 0 {
		return store.ErrUncertain
	}
	return err
}

func (m *metered) List(ctx context.Context, query store.Query) ([]store.Record, error) {
	records, err := m.Store.List(ctx, query)
	m.reads.Add(1)
	m.records.Add(int64(len(records)))
	return records, err
}

const claimed Type[any] = CouponClaimed

// fixed is a subscriber whose destinations a test sets.
type fixed struct{ destinations atomic.Pointer[[]Destination] }

func (f *fixed) set(destinations ...Destination) { f.destinations.Store(&destinations) }

func (f *fixed) Destinations(context.Context) ([]Destination, error) {
	return *f.destinations.Load(), nil
}

// receiver is an outbox with one simulated destination.
type receiver struct {
	*Outbox
	t          *testing.T
	meter      *metered
	subscriber fixed
	to         Destination
	logged     bytes.Buffer

	mu sync.Mutex
	// The destination answers with outcome and retryAfter after delay, but fails a body that contains "poison".
	outcome              Outcome
	retryAfter, delay    time.Duration
	requests, open, peak int
	accepted             map[string]int
}

const refusal = "the destination refused it"

func newReceiver(t *testing.T, s store.Store, outcome Outcome) *receiver {
	r := &receiver{t: t, meter: &metered{Store: s}, outcome: outcome, delay: 10 * time.Millisecond, accepted: map[string]int{}}
	r.Outbox = NewOutbox(r.meter, false, time.Now, slog.New(slog.NewTextHandler(&r.logged, nil)))
	r.to = Destination{ID: "shop", URL: "https://shop.example/hook?token=hush", Events: Names, Send: r.receive}
	r.subscriber.set(r.to)
	r.Subscribe(&r.subscriber)
	return r
}

// withReceiver runs a test in virtual time.
func withReceiver(t *testing.T, outcome Outcome, test func(t *testing.T, r *receiver)) {
	synctest.Test(t, func(t *testing.T) { test(t, newReceiver(t, simulated.NewMemory(), outcome)) })
}

func (r *receiver) receive(ctx context.Context, m Message) Result {
	r.mu.Lock()
	r.requests, r.open, r.peak = r.requests+1, r.open+1, max(r.peak, r.open+1)
	delay := r.delay
	r.mu.Unlock()
	select {
	case <-time.After(delay):
	case <-ctx.Done():
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	switch r.open--; {
	case ctx.Err() != nil || bytes.Contains(m.Body, []byte("poison")):
		return Result{Outcome: Failed, Error: refusal}
	case r.outcome != Accepted:
		return Result{Outcome: r.outcome, Error: refusal, RetryAfter: r.retryAfter}
	}
	r.accepted[m.ID]++
	return Result{Outcome: Accepted}
}

func (r *receiver) emit(events int, data any) {
	for range events {
		writes, err := r.Record(r.t.Context(), claimed.With(data))
		must.Succeed(r.t, err)
		must.Succeed(r.t, r.store.Commit(r.t.Context(), writes...))
	}
}

func (r *receiver) deliver() { must.Succeed(r.t, r.Deliver(r.t.Context())) }

// run delivers at the given interval for a time.
func (r *receiver) run(duration, interval time.Duration) {
	for end := time.Now().Add(duration); time.Now().Before(end); time.Sleep(interval) {
		r.deliver()
	}
}

// is checks the destination's state and how many events wait, and returns its status.
func (r *receiver) is(state State, waiting int) Status {
	r.t.Helper()
	statuses, err := r.Statuses(r.t.Context())
	must.Succeed(r.t, err)
	if s := statuses[0]; s.State != state || s.Waiting != waiting {
		r.t.Fatalf("the status is %+v, want %s with %d waiting", s, state, waiting)
	}
	return statuses[0]
}

// acceptedOnce checks that so many events have been accepted, and none twice.
func (r *receiver) acceptedOnce(events int) {
	r.t.Helper()
	total := 0
	for _, times := range r.accepted {
		total += times
	}
	if len(r.accepted) != events || total != events {
		r.t.Fatalf("%d events were accepted %d times, want %d", len(r.accepted), total, events)
	}
}

func (r *receiver) deliveries() (all []Delivery) {
	for cursor := ""; ; {
		page, next, err := r.Deliveries(r.t.Context(), r.to, cursor)
		must.Succeed(r.t, err)
		if all, cursor = slices.Concat(all, page), next; next == "" {
			return all
		}
	}
}

func (r *receiver) loggedTimes(text string, want int) {
	r.t.Helper()
	if log := r.logged.String(); strings.Count(log, text) != want || strings.Contains(log, "hush") {
		r.t.Errorf("want %q %d times, and no secret, in:\n%s", text, want, log)
	}
}
