package event

import (
	"slices"
	"testing"
	"time"

	"playoff/functions/internal/testkit/must"
)

func TestABacklogOnATableIsCountedInBoundedReads(t *testing.T) {
	for _, events := range []int{0, 1, 400, 13_000} {
		withReceiver(t, Accepted, func(t *testing.T, r *receiver) {
			r.countLimits = tableLimits
			began := time.Now()
			r.emit(min(1, events), nil)
			time.Sleep(time.Minute)
			r.emit(events-1, nil)
			writes := r.meter.writes.Load()
			b, err := r.Backlog(t.Context())
			must.Succeed(t, err)
			margin := 0
			if b.Estimated {
				margin = events / 5 // nearly six standard deviations
			}
			if b.Estimated != (events > 400) || b.Waiting < events-margin || b.Waiting > events+margin || b.Oldest.Equal(began) != (events > 0) {
				t.Errorf("%d events: %+v", events, b)
			}
			if m := r.meter; m.reads.Load() > 36 || m.records.Load() > 2100 || m.writes.Load() != writes {
				t.Errorf("%d events took %d reads of %d records", events, m.reads.Load(), m.records.Load())
			}
		})
	}
}

func TestADestinationThatNobodyServesIsBehind(t *testing.T) {
	withReceiver(t, Accepted, func(_ *testing.T, r *receiver) {
		r.emit(3, nil)
		time.Sleep(behindAfter)
		r.is(OK, 3)
		time.Sleep(time.Second)
		r.is(Behind, 3)
	})
}

func TestEveryDeliveryIsListedOnceWithTheFailingFirst(t *testing.T) {
	for _, c := range []struct{ failing, untried int }{{0, 1}, {50, 0}, {50, 3}, {7, 600}, {120, 45}} {
		withReceiver(t, Accepted, func(t *testing.T, r *receiver) {
			for range c.failing { // Each beside a success, so that the destination is not paused.
				r.emit(1, "poison")
				r.emit(1, nil)
				r.deliver()
			}
			r.emit(c.untried, nil)
			all, ids := r.deliveries(), map[string]bool{}
			for _, d := range all {
				ids[d.MessageID] = true
			}
			untried := func(d Delivery) bool { return d.Attempts == 0 }
			if len(all) != c.failing+c.untried || len(ids) != len(all) || slices.ContainsFunc(all[:c.failing], untried) {
				t.Errorf("%+v: %d listed with %d ids", c, len(all), len(ids))
			}
		})
	}
}
