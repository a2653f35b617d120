package event

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
)

// storeAsFormat1 stores events as the first release left them after many attempts: in a shard, or on the failure list.
func (r *receiver) storeAsFormat1(waiting, failed int) {
	const body = `{"type":"coupon.claimed","timestamp":"1999-12-31T12:00:00Z","data":null}`
	for i := range waiting + failed {
		id, at := fmt.Sprint("msg_", i), time.Now().Add(16*time.Hour+time.Duration(i)*time.Millisecond)
		record := store.Record{Key: store.Key{PK: queue(r.to.ID, i%shards), SK: sortableTime(at) + "-" + id}, Version: 1}
		record.Data = fmt.Appendf(nil, `{"id":%q,"type":"coupon.claimed","body":%s,"attempts":7}`, id, body)
		if i >= waiting {
			record.Key = store.Key{PK: failuresPK, SK: sortableTime(time.Now()) + "-" + r.to.ID + "-" + id}
			record.Data = fmt.Appendf(nil, `{"id":%q,"endpoint":%q,"message_id":%q,"type":"coupon.claimed","payload":%s,"attempts":8}`,
				record.SK, r.to.ID, id, body)
		}
		must.Succeed(r.t, r.store.Commit(r.t.Context(), store.Write{Record: record}))
	}
}

func TestSendAllIsOneWriteThatScheduledRunsFinish(t *testing.T) {
	withReceiver(t, Accepted, func(t *testing.T, r *receiver) {
		r.storeAsFormat1(9000, 4000)
		if s := r.is(Failing, 9000); s.Failed != 4000 || s.Oldest.Year() != 1999 {
			t.Errorf("%+v", s)
		}
		r.meter.writes.Store(0)
		r.meter.loseReplies.Store(1)
		for range 2 {
			must.Succeed(t, r.SendAll(t.Context(), r.to))
		}
		if s := r.is(Failing, 9000); r.meter.writes.Load() != 1 || !s.SendingAll || s.NextAttemptAt != toSecond(time.Now()) {
			t.Errorf("%d writes, %+v", r.meter.writes.Load(), s)
		}

		// Runs with no time to spare each make one step, and some replies to their commits are lost.
		r.meter.loseReplies.Store(10)
		for range 30 {
			ctx, cancel := context.WithTimeout(t.Context(), SendTimeout)
			must.Succeed(t, r.Deliver(ctx))
			cancel()
		}
		for range 4 {
			var instances sync.WaitGroup
			for range 2 {
				instances.Go(func() { cronRun(t, r.Outbox) })
			}
			instances.Wait()
		}
		r.acceptedOnce(13_000)
		if s := r.is(OK, 0); s.Failed != 0 || s.SendingAll {
			t.Errorf("%+v", s)
		}
	})
}

func TestSendAllToADestinationThatIsStillDownTriesFew(t *testing.T) {
	withReceiver(t, Failed, func(t *testing.T, r *receiver) {
		r.storeAsFormat1(1000, 1000)
		must.Succeed(t, r.SendAll(t.Context(), r.to))
		r.deliver()
		if r.is(Failing, 2000); r.requests >= downAfter+ParallelSends {
			t.Errorf("%d requests", r.requests)
		}
	})
}

func TestSendAllUsesUpNoScheduledAttempt(t *testing.T) {
	withReceiver(t, Failed, func(t *testing.T, r *receiver) {
		r.emit(1, nil)
		r.run(time.Minute, time.Second)
		before := r.deliveries()[0]
		for range 12 {
			must.Succeed(t, r.SendAll(t.Context(), r.to))
			r.run(3*time.Second, time.Second)
		}
		if after := r.deliveries()[0]; after.NextAttemptAt != before.NextAttemptAt || after.Attempts != before.Attempts+12 {
			t.Errorf("%+v became %+v", before, after)
		}
		r.run(5*time.Minute, time.Second)
		if wait := time.Until(r.deliveries()[0].NextAttemptAt); wait < 25*time.Minute || wait > 33*time.Minute {
			t.Errorf("the schedule's third wait ends in %v", wait)
		}
	})
}

func TestSendAllLeavesAnotherDestinationsFailures(t *testing.T) {
	withReceiver(t, Accepted, func(t *testing.T, r *receiver) {
		r.storeAsFormat1(0, 120)
		other := Destination{ID: "other", Send: r.receive}
		r.subscriber.set(r.to, other)
		must.Succeed(t, r.SendAll(t.Context(), other))
		r.deliver()
		if s := r.is(OK, 0); s.Failed != 120 || r.requests != 0 {
			t.Errorf("%+v after %d requests", s, r.requests)
		}
	})
}

func TestRemovingADestinationStopsASendAll(t *testing.T) {
	withReceiver(t, Accepted, func(t *testing.T, r *receiver) {
		r.storeAsFormat1(2000, 0)
		r.delay = time.Second
		must.Succeed(t, r.SendAll(t.Context(), r.to))
		time.AfterFunc(r.delay/2, func() {
			r.subscriber.set()
			r.Forget(t.Context(), r.to.ID)
		})
		r.run(time.Minute, time.Second)
		r.acceptedOnce(batchSize)
		if doc, err := r.loadHealth(t.Context(), r.to.ID); err != nil || doc.Exists() {
			t.Errorf("%+v, %v", doc, err)
		}
	})
}

func TestSendNowSendsOnceHoweverManyAsk(t *testing.T) {
	withReceiver(t, Failed, func(t *testing.T, r *receiver) {
		r.emit(1, nil)
		r.deliver()
		id := r.deliveries()[0].ID
		r.outcome, r.delay = Accepted, 3*time.Second
		time.Sleep(time.Minute)
		var all sync.WaitGroup
		all.Go(r.deliver)
		for range 3 {
			all.Go(func() {
				if a, err := r.SendNow(t.Context(), r.to, id); !a.Accepted && problem.CodeOf(err) != problem.NotFound {
					t.Errorf("%+v, %v", a, err)
				}
			})
		}
		all.Wait()
		r.acceptedOnce(1)
		r.is(OK, 0)
	})
}

func TestSendNowUsesUpNoScheduledAttemptAndCanEndAPause(t *testing.T) {
	withReceiver(t, Failed, func(t *testing.T, r *receiver) {
		r.emit(100, nil)
		r.run(time.Hour, time.Minute)
		before := r.deliveries()[0]
		for range 12 {
			if a, err := r.SendNow(t.Context(), r.to, before.ID); err != nil || a.Error != refusal {
				t.Fatalf("%+v, %v", a, err)
			}
		}
		if after := r.deliveries()[0]; after.ID != before.ID || after.Attempts != before.Attempts+12 {
			t.Errorf("%+v became %+v", before, after)
		}
		r.outcome = Accepted
		_, err := r.SendNow(t.Context(), r.to, before.ID)
		must.Succeed(t, err)
		time.Sleep(6 * time.Second)
		r.deliver()
		r.acceptedOnce(100)
		for _, id := range []string{before.ID, "", "32-", "33-x", "-1-x", "x"} {
			if _, err := r.SendNow(t.Context(), r.to, id); problem.CodeOf(err) != problem.NotFound {
				t.Errorf("%q: %v", id, err)
			}
		}
	})
}
