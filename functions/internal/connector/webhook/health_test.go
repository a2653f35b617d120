package webhook

import (
	"context"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/testkit/must"
)

func TestTheFirstFailureShows(t *testing.T) {
	withReceiver(t, 500, func(t *testing.T, r *receiver) {
		r.is(OK, 0)
		began := whole(time.Now())
		r.emit(1, nil)
		r.deliver()
		const cause = "the endpoint answered 500 Internal Server Error"
		s, d := r.is(Failing, 1), r.deliveries()[0]
		if s.LastError != cause || s.LastErrorAt != began || s.Oldest != began || s.NextAttemptAt != began.Add(5*time.Second) {
			t.Errorf("%+v", s)
		}
		if d.Attempts != 1 || d.Error != cause || d.FailedAt != began || d.NextAttemptAt != s.NextAttemptAt {
			t.Errorf("%+v", d)
		}
		r.status = http.StatusOK
		r.run(7*time.Second, time.Second)
		r.is(OK, 0)
		r.loggedTimes("level=WARN", 1)
	})
}

func TestAHealthyEndpointHasNoHealthRecord(t *testing.T) {
	withReceiver(t, 200, func(t *testing.T, r *receiver) {
		r.emit(100, nil)
		r.deliver()
		r.acceptedOnce(100)
		if doc, err := r.loadHealth(t.Context(), r.endpoint.ID); err != nil || doc.Exists() {
			t.Errorf("%+v, %v", doc, err)
		}
	})
}

func TestADeadEndpointCostsLittleAndLosesNothing(t *testing.T) {
	withReceiver(t, 503, func(t *testing.T, r *receiver) {
		const events = 13_000
		began := whole(time.Now())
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

		r.status = http.StatusOK
		must.Succeed(t, r.Enable(t.Context(), r.endpoint))
		r.run(time.Minute, time.Second)
		r.is(OK, 0)
		r.acceptedOnce(events)
	})
}

func TestAnEndpointThatComesBackIsFoundByItself(t *testing.T) {
	withReceiver(t, 404, func(_ *testing.T, r *receiver) {
		r.emit(200, nil)
		r.run(time.Hour, time.Minute)
		r.status = http.StatusOK
		r.run(13*time.Minute, time.Minute)
		r.is(OK, 0)
		r.acceptedOnce(200)
		r.loggedTimes("accepts events again", 1)
	})
}

func TestOneEventThatIsAlwaysRejectedHoldsUpNoOther(t *testing.T) {
	withReceiver(t, 200, func(t *testing.T, r *receiver) {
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
	withReceiver(t, 410, func(t *testing.T, r *receiver) {
		r.emit(1, nil)
		r.deliver()
		r.emit(40, nil)
		r.run(29*24*time.Hour, time.Hour)
		if s := r.is(Disabled, 41); r.requests != 1 || !s.NextAttemptAt.IsZero() || s.DisabledAt.IsZero() {
			t.Errorf("%+v after %d requests", s, r.requests)
		}
		r.loggedTimes("is disabled", 1)
		_, err := r.SendNow(t.Context(), r.endpoint, r.deliveries()[0].ID)
		if problem.CodeOf(err) != problem.Conflict || problem.CodeOf(r.SendAll(t.Context(), r.endpoint)) != problem.Conflict {
			t.Errorf("sending to a disabled endpoint: %v", err)
		}
		r.status = http.StatusOK
		must.Succeed(t, r.Enable(t.Context(), r.endpoint))
		r.deliver()
		r.is(OK, 0)
		r.acceptedOnce(41)
	})
}

func TestOverloadPausesAndSlowsTheWholeEndpoint(t *testing.T) {
	for _, c := range []struct {
		status     int
		retryAfter string
		pause      time.Duration
	}{
		{429, "", 5 * time.Second},
		{502, "", 5 * time.Second},
		{504, "soon", 5 * time.Second},
		{429, "-1", 5 * time.Second},
		{429, "Fri, 31 Dec 1999 23:00:00 GMT", 5 * time.Second},
		{503, "120", 2 * time.Minute},
		{503, "Sat, 01 Jan 2000 02:00:00 GMT", 2 * time.Hour}, // virtual time starts at that day's midnight
		{429, "99999999999999999999999", 24 * time.Hour},
	} {
		withReceiver(t, c.status, func(t *testing.T, r *receiver) {
			r.retryAfter = c.retryAfter
			r.emit(1, nil)
			r.deliver()
			r.status = http.StatusOK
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

func TestAnEndpointHasFifteenSeconds(t *testing.T) {
	withReceiver(t, 200, func(t *testing.T, r *receiver) {
		for delay, want := range map[time.Duration]string{14 * time.Second: "", 16 * time.Second: "the endpoint did not answer in time"} {
			r.delay = delay
			if a, err := r.Test(t.Context(), r.endpoint); err != nil || a.Error != want || a.Accepted != (want == "") {
				t.Errorf("after %v: %+v, %v", delay, a, err)
			}
		}
	})
}

func TestInstancesWarnOnce(t *testing.T) {
	withReceiver(t, 500, func(_ *testing.T, r *receiver) {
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
	withReceiver(t, 500, func(_ *testing.T, r *receiver) {
		r.emit(1, nil)
		r.meter.loseReplies.Store(1000)
		r.deliver()
		r.is(Failing, 1)
		r.loggedTimes("level=WARN", 1)
		r.status = http.StatusOK
		r.run(7*time.Second, time.Second)
		r.is(OK, 0)
		r.acceptedOnce(1)
	})
}

func TestOnAServerANewEventDoesNotWaitForAnEndpointThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o, n := backlog(t, 1, map[string]time.Duration{"hung.example": time.Hour, "quick.example": time.Millisecond})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		go func() { _ = o.Deliver(ctx) }()
		time.Sleep(2500 * time.Millisecond)
		writes, err := o.Record(ctx, CouponClaimed, nil)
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

func TestAFewEventsGoToASlowEndpointTogether(t *testing.T) {
	withReceiver(t, 200, func(t *testing.T, r *receiver) {
		r.delay = 2 * time.Second
		r.emit(24, nil)
		began := time.Now()
		r.deliver()
		if r.acceptedOnce(24); r.peak != parallelSends || time.Since(began) > 3*r.delay {
			t.Errorf("they took %v, %d at a time", time.Since(began), r.peak)
		}
	})
}
