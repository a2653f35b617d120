package webhook

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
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

// receiver is an outbox with one endpoint, and a stand-in for that endpoint, in virtual time.
type receiver struct {
	*Outbox
	t        *testing.T
	meter    *metered
	endpoint Endpoint
	logged   bytes.Buffer

	mu sync.Mutex
	// The endpoint answers with status and retryAfter after delay, but with 400 to a body that contains "poison".
	status               int
	retryAfter           string
	delay                time.Duration
	requests, open, peak int
	accepted             map[string]int
}

func withReceiver(t *testing.T, status int, test func(t *testing.T, r *receiver)) {
	synctest.Test(t, func(t *testing.T) {
		r := &receiver{t: t, meter: &metered{Store: simulated.NewMemory()}, status: status, delay: 10 * time.Millisecond, accepted: map[string]int{}}
		r.Outbox = New(r.meter, 0, time.Now, WithClient(&http.Client{Transport: r}), WithLog(slog.New(slog.NewTextHandler(&r.logged, nil))))
		var err error
		r.endpoint, err = r.Add(t.Context(), "https://shop.example/hook?token=hush", nil)
		must.Succeed(t, err)
		test(t, r)
	})
}

func (r *receiver) RoundTrip(request *http.Request) (*http.Response, error) {
	body, _ := io.ReadAll(request.Body)
	r.mu.Lock()
	r.requests, r.open, r.peak = r.requests+1, r.open+1, max(r.peak, r.open+1)
	delay := r.delay
	r.mu.Unlock()
	select {
	case <-time.After(delay):
	case <-request.Context().Done():
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.open--; request.Context().Err() != nil {
		return nil, request.Context().Err()
	}
	response := &http.Response{StatusCode: r.status, Header: http.Header{"Retry-After": {r.retryAfter}}, Body: http.NoBody}
	if bytes.Contains(body, []byte("poison")) {
		response.StatusCode = http.StatusBadRequest
	}
	if response.StatusCode == http.StatusOK {
		r.accepted[request.Header.Get("Webhook-Id")]++
	}
	return response, nil
}

func (r *receiver) emit(events int, data any) {
	for range events {
		writes, err := r.Record(r.t.Context(), CouponClaimed, data)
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

// is checks the endpoint's state and how many events wait, and returns its status.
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
		page, next, err := r.Deliveries(r.t.Context(), r.endpoint, cursor)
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
