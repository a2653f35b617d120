package event

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/testkit/must"
)

func TestTheFirstFailureShows(t *testing.T) {
	withReceiver(t, Failed, func(t *testing.T, r *receiver) {
		r.is(OK, 0)
		began := toSecond(time.Now())
		r.emit(1, nil)
		r.deliver()
		s, d := r.is(Failing, 1), r.deliveries()[0]
		if s.LastError != refusal || s.LastErrorAt != began || s.Oldest != began || s.NextAttemptAt != began.Add(5*time.Second) {
			t.Errorf("%+v", s)
		}
		if d.Attempts != 1 || d.Error != refusal || d.FailedAt != began || d.NextAttemptAt != s.NextAttemptAt {
			t.Errorf("%+v", d)
		}
		r.outcome = Accepted
		r.run(7*time.Second, time.Second)
		r.is(OK, 0)
		r.loggedTimes("level=WARN", 1)
	})
}

func TestAHealthyDestinationHasNoHealthRecord(t *testing.T) {
	withReceiver(t, Accepted, func(t *testing.T, r *receiver) {
		r.emit(100, nil)
		r.deliver()
		r.acceptedOnce(100)
		if doc, err := r.loadHealth(t.Context(), r.to.ID); err != nil || doc.Exists() {
			t.Errorf("%+v, %v", doc, err)
		}
	})
}

func TestADeadDestinationCostsLittleAndLosesNothing(t *testing.T) {
	withReceiver(t, Failed, func(t *testing.T, r *receiver) {
		const events = 13_000
		began := toSecond(time.Now())
		r.emit(events, nil)
		r.meter.writes.Store(0)
		r.run(time.Hour, time.Second)
		r.run(23*time.Hour, time.Minute)
		t.Logf("the first day: %d attempts, %d writes", r.requests, r.meter.writes.Load())
		if s := r.is(Failing, events); r.requests > 180 || r.meter.writes.Load() > 850 || s.Oldest != began || s.Estimated {
			t.Errorf("%d attempts, %d writes, %+v", r.requests, r.meter.writes.Load(), s)
		}
		r.loggedTimes("level=WARN", 1)

		r.run(4*24*time.Hour-time.Hour, time.Minute)
		r.is(Failing, events)
		r.run(2*time.Hour, time.Minute)
		r.is(Disabled, events)
		r.loggedTimes("level=WARN", 2)

		r.outcome = Accepted
		must.Succeed(t, r.Enable(t.Context(), r.to))
		r.run(time.Minute, time.Second)
		r.is(OK, 0)
		r.acceptedOnce(events)
	})
}

func TestADestinationThatComesBackIsFoundByItself(t *testing.T) {
	withReceiver(t, Failed, func(_ *testing.T, r *receiver) {
		r.emit(200, nil)
		r.run(time.Hour, time.Minute)
		r.outcome = Accepted
		r.run(13*time.Minute, time.Minute)
		r.is(OK, 0)
		r.acceptedOnce(200)
		r.loggedTimes("accepts events again", 1)
	})
}

func TestOneEventThatIsAlwaysRejectedHoldsUpNoOther(t *testing.T) {
	withReceiver(t, Accepted, func(t *testing.T, r *receiver) {
		r.emit(1, "poison")
		r.run(75*time.Hour, 5*time.Minute)
		r.emit(1, nil)
		r.deliver()
		r.acceptedOnce(1)
		r.is(Failing, 1)
		r.run(10*time.Hour, 5*time.Minute)
		if s := r.is(Failing, 0); s.Failed != 1 || r.requests != 11 {
			t.Errorf("%+v after %d requests", s, r.requests)
		}
	})
}

func TestGoneDisablesUntilEnabled(t *testing.T) {
	withReceiver(t, Gone, func(t *testing.T, r *receiver) {
		r.emit(1, nil)
		r.deliver()
		r.emit(40, nil)
		r.run(29*24*time.Hour, time.Hour)
		if s := r.is(Disabled, 41); r.requests != 1 || !s.NextAttemptAt.IsZero() || s.DisabledAt.IsZero() {
			t.Errorf("%+v after %d requests", s, r.requests)
		}
		r.loggedTimes("is disabled", 1)
		_, err := r.SendNow(t.Context(), r.to, r.deliveries()[0].ID)
		if problem.CodeOf(err) != problem.Conflict || problem.CodeOf(r.SendAll(t.Context(), r.to)) != problem.Conflict {
			t.Errorf("sending to a disabled endpoint: %v", err)
		}
		r.outcome = Accepted
		must.Succeed(t, r.Enable(t.Context(), r.to))
		r.deliver()
		r.is(OK, 0)
		r.acceptedOnce(41)
	})
}

func TestOverloadPausesAndSlowsTheWholeDestination(t *testing.T) {
	for _, c := range []struct {
		retryAfter, pause time.Duration
	}{{0, 5 * time.Second}, {2 * time.Minute, 2 * time.Minute}, {2 * time.Hour, 2 * time.Hour}, {1000 * time.Hour, 24 * time.Hour}} {
		withReceiver(t, SlowDown, func(t *testing.T, r *receiver) {
			r.retryAfter = c.retryAfter
			r.emit(1, nil)
			r.deliver()
			r.outcome = Accepted
			r.emit(200, nil)
			time.Sleep(c.pause - time.Second)
			r.deliver()
			state := Throttled
			if c.pause > behindAfter {
				state = Failing
			}
			if r.is(state, 201); r.requests != 1 {
				t.Errorf("%+v: %d requests during the pause", c, r.requests)
			}
			time.Sleep(2 * time.Second)
			r.deliver()
			if r.acceptedOnce(201); r.peak != 1 {
				t.Errorf("%+v: %d at once after the pause", c, r.peak)
			}
			time.Sleep(slowFor)
			r.emit(200, nil)
			if r.deliver(); r.peak == 1 {
				t.Errorf("%+v: still slow", c)
			}
		})
	}
}

func TestInstancesWarnOnce(t *testing.T) {
	withReceiver(t, Failed, func(_ *testing.T, r *receiver) {
		r.emit(500, nil)
		var instances sync.WaitGroup
		for range 4 {
			instances.Go(r.deliver)
		}
		instances.Wait()
		r.is(Failing, 500)
		r.loggedTimes("level=WARN", 1)
	})
}

func TestLostRepliesFromTheStoreDelayAndRepeatNothing(t *testing.T) {
	withReceiver(t, Failed, func(_ *testing.T, r *receiver) {
		r.emit(1, nil)
		r.meter.loseReplies.Store(1000)
		r.deliver()
		r.is(Failing, 1)
		r.loggedTimes("level=WARN", 1)
		r.outcome = Accepted
		r.run(7*time.Second, time.Second)
		r.is(OK, 0)
		r.acceptedOnce(1)
	})
}

func TestOnAServerANewEventDoesNotWaitForADestinationThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o, n := backlog(t, 1, map[string]time.Duration{"hung.example": time.Hour, "quick.example": time.Millisecond})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		go func() { _ = o.Deliver(ctx) }()
		time.Sleep(2500 * time.Millisecond)
		writes, err := o.Record(ctx, claimed.With(nil))
		must.Succeed(t, err)
		must.Succeed(t, o.store.Commit(ctx, writes...))
		time.Sleep(time.Second)
		n.mu.Lock()
		defer n.mu.Unlock()
		if n.answered["quick.example"] != 2 {
			t.Errorf("answered %v", n.answered)
		}
	})
}

func TestAFewEventsGoToASlowDestinationTogether(t *testing.T) {
	withReceiver(t, Accepted, func(t *testing.T, r *receiver) {
		r.delay = 2 * time.Second
		r.emit(24, nil)
		began := time.Now()
		r.deliver()
		if r.acceptedOnce(24); r.peak != ParallelSends || time.Since(began) > 3*r.delay {
			t.Errorf("they took %v, %d at a time", time.Since(began), r.peak)
		}
	})
}
