package event

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/simulated"
)

// network stands in for the destinations, in virtual time. Each host answers after its delay.
type network struct {
	delays     map[string]time.Duration
	mu         sync.Mutex
	open, peak int
	answered   map[string]int
}

func (n *network) send(ctx context.Context, host string) Result {
	n.mu.Lock()
	n.open++
	n.peak = max(n.peak, n.open)
	n.mu.Unlock()
	select {
	case <-time.After(n.delays[host]):
	case <-ctx.Done():
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.open--; ctx.Err() != nil {
		return Result{Outcome: Failed}
	}
	n.answered[host]++
	return Result{Outcome: Accepted}
}

// backlog returns an outbox with a subscriber for each host, each of which has that many events in its first shard.
func backlog(t *testing.T, events int, delays map[string]time.Duration) (*Outbox, *network) {
	n := &network{delays: delays, answered: map[string]int{}}
	o := NewOutbox(simulated.NewMemory(), false, time.Now, slog.Default())
	for host := range delays {
		var subscriber fixed
		subscriber.set(Destination{ID: host, Events: Names, Send: func(ctx context.Context, _ Message) Result { return n.send(ctx, host) }})
		o.Subscribe(&subscriber)
		for i := range events {
			write := enqueue(host, queued{Message: Message{ID: fmt.Sprint("msg_", i), Body: []byte("{}")}}, time.Now())
			write.PK = queue(host, 0)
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

// untried counts the events of the only destination that are still due for their first attempt.
func untried(t *testing.T, o *Outbox) (count int) {
	destinations, err := o.destinations(t.Context())
	must.Succeed(t, err)
	for doc, err := range store.All[queued](t.Context(), o.store, queue(destinations[0].ID, 0)) {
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

func TestADestinationThatHangsTakesOnlyItsShareOfTheConnections(t *testing.T) {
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

func TestEachRetryWaitsForItsDelay(t *testing.T) {
	withReceiver(t, Failed, func(t *testing.T, r *receiver) {
		r.emit(1, nil)
		r.deliver()
		for i, delay := range retryDelays {
			for _, step := range []struct {
				wait time.Duration
				want int
			}{{delay / 2, i + 1}, {delay, i + 2}} {
				time.Sleep(step.wait)
				if r.deliver(); r.requests != step.want {
					t.Fatalf("%d requests around the delay of %v, want %d", r.requests, delay, step.want)
				}
			}
		}
		r.is(Failing, 0)
	})
}

func TestInstancesShareTheQueueWithoutRepeats(t *testing.T) {
	withReceiver(t, Accepted, func(t *testing.T, r *receiver) {
		const events = 2*batchSize + 5
		for i := range events {
			writes, err := r.Record(t.Context(), claimed.With(i))
			must.Succeed(t, err)
			writes[0].PK = queue(r.to.ID, 0)
			must.Succeed(t, r.store.Commit(t.Context(), writes...))
		}
		var instances sync.WaitGroup
		for range 4 {
			instances.Go(r.deliver)
		}
		instances.Wait()
		r.acceptedOnce(events)
	})
}

func TestADeadInstancesLeaseLapses(t *testing.T) {
	withReceiver(t, Accepted, func(t *testing.T, r *receiver) {
		writes, err := r.Record(t.Context(), claimed.With(1))
		must.Succeed(t, err)
		lease := store.Create(store.Key{PK: leasesPK, SK: writes[0].PK}, time.Now().Add(leaseFor))
		must.Succeed(t, r.store.Commit(t.Context(), writes[0], lease))
		r.deliver()
		r.acceptedOnce(0)
		time.Sleep(leaseFor)
		r.deliver()
		r.acceptedOnce(1)
	})
}

type unreadable struct{}

func (unreadable) Destinations(context.Context) ([]Destination, error) { return nil, store.ErrDamaged }

func TestASubscriberThatFailsHoldsUpNoOther(t *testing.T) {
	withReceiver(t, Accepted, func(t *testing.T, r *receiver) {
		r.emit(100, nil)
		r.Subscribe(unreadable{})
		if err := r.Deliver(t.Context()); !errors.Is(err, store.ErrDamaged) {
			t.Errorf("got %v", err)
		}
		r.acceptedOnce(100)
	})
}
