package webhook

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/simulated"
)

// network stands in for the endpoints, in virtual time. Each host answers after its delay.
type network struct {
	delays     map[string]time.Duration
	mu         sync.Mutex
	open, peak int
	answered   map[string]int
}

func (n *network) RoundTrip(r *http.Request) (*http.Response, error) {
	n.mu.Lock()
	n.open++
	n.peak = max(n.peak, n.open)
	n.mu.Unlock()
	select {
	case <-time.After(n.delays[r.Host]):
	case <-r.Context().Done():
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.open--
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	n.answered[r.Host]++
	return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
}

// backlog returns an outbox in which each endpoint has that many events in its first shard.
func backlog(t *testing.T, events int, delays map[string]time.Duration) (*Outbox, *network) {
	n := &network{delays: delays, answered: map[string]int{}}
	o := New(simulated.NewMemory(), 0, time.Now, WithClient(&http.Client{Transport: n}))
	for host := range delays {
		endpoint, err := o.Add(t.Context(), "https://"+host, nil)
		must.Succeed(t, err)
		for i := range events {
			write := enqueue(endpoint.ID, message{ID: fmt.Sprint("msg_", i), Body: []byte("{}")}, time.Now())
			write.PK = queue(endpoint.ID, 0)
			must.Succeed(t, o.store.Commit(t.Context(), write))
		}
	}
	return o, n
}

// cronRun delivers as a Worker does.
func cronRun(t *testing.T, o *Outbox) {
	ctx, cancel := context.WithTimeout(WithConnections(t.Context(), 4), 29*time.Second)
	defer cancel()
	must.Succeed(t, o.Deliver(ctx))
	must.Succeed(t, ctx.Err())
}

// untried counts the events of the only endpoint that are still due for their first attempt.
func untried(t *testing.T, o *Outbox) (count int) {
	endpoints, err := o.Endpoints(t.Context())
	must.Succeed(t, err)
	for doc, err := range store.All[message](t.Context(), o.store, queue(endpoints[0].ID, 0)) {
		if must.Succeed(t, err); doc.Value.Attempts == 0 {
			count++
		}
	}
	return count
}

func TestWhatARunHasNoTimeForWaitsWithoutAnAttempt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o, n := backlog(t, 20, map[string]time.Duration{"slow.example": 9 * time.Second})
		for _, want := range []int{8, 16, 20} { // Four start at 0 s and four at 9 s. One at 18 s could be cut short.
			cronRun(t, o)
			if got, left := n.answered["slow.example"], untried(t, o); got != want || left != 20-want || n.peak != 4 {
				t.Errorf("%d answered, %d untried and %d at once, want %d, %d and 4", got, left, n.peak, want, 20-want)
			}
		}
	})
}

func TestAnEndpointThatHangsTakesOnlyItsShareOfTheConnections(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o, n := backlog(t, 40, map[string]time.Duration{"hung.example": time.Hour, "quick.example": 100 * time.Millisecond})
		cronRun(t, o)
		if n.answered["quick.example"] != 40 || n.peak != 4 {
			t.Errorf("answered %v, with %d at once", n.answered, n.peak)
		}
	})
}

func TestAShutdownCountsNoAttempt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o, _ := backlog(t, 20, map[string]time.Duration{"slow.example": 9 * time.Second})
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		_ = o.Deliver(ctx) // Its next read fails or not, depending on the shard.
		if left := untried(t, o); left != 20 {
			t.Errorf("%d of 20 events are untried", left)
		}
	})
}
