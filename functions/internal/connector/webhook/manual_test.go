package webhook

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

// storeAsFormat1 stores events as the first release left them after many attempts: in a shard, or on the failure list.
func (r *receiver) storeAsFormat1(waiting, failed int) {
	const body = `{"type":"coupon.claimed","timestamp":"1999-12-31T12:00:00Z","data":null}`
	for i := range waiting + failed {
		id, at := fmt.Sprint("msg_", i), time.Now().Add(16*time.Hour+time.Duration(i)*time.Millisecond)
		record := store.Record{Key: store.Key{PK: queue(r.endpoint.ID, i%shards), SK: instant(at) + "-" + id}, Version: 1}
		record.Data = fmt.Appendf(nil, `{"id":%q,"type":"coupon.claimed","body":%s,"attempts":7}`, id, body)
		if i >= waiting {
			record.Key = store.Key{PK: failuresPK, SK: instant(time.Now()) + "-" + r.endpoint.ID + "-" + id}
			record.Data = fmt.Appendf(nil, `{"id":%q,"endpoint":%q,"message_id":%q,"type":"coupon.claimed","payload":%s,"attempts":8}`,
				record.SK, r.endpoint.ID, id, body)
		}
		must.Succeed(r.t, r.store.Commit(r.t.Context(), store.Write{Record: record}))
	}
}

func TestSendAllIsOneWriteThatScheduledRunsFinish(t *testing.T) {
	withReceiver(t, 200, func(t *testing.T, r *receiver) {
		r.storeAsFormat1(9000, 4000)
		if s := r.is(Failing, 9000); s.Failed != 4000 || s.Oldest.Year() != 1999 {
			t.Errorf("%+v", s)
		}
		r.meter.writes.Store(0)
		r.meter.loseReplies.Store(1)
		for range 2 {
			must.Succeed(t, r.SendAll(t.Context(), r.endpoint))
		}
		if s := r.is(Failing, 9000); r.meter.writes.Load() != 1 || !s.SendingAll || s.NextAttemptAt != whole(time.Now()) {
			t.Errorf("%d writes, %+v", r.meter.writes.Load(), s)
		}

		// Runs with no time to spare each make one step, and some replies to their commits are lost.
		r.meter.loseReplies.Store(10)
		for range 30 {
			ctx, cancel := context.WithTimeout(t.Context(), sendTimeout)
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

func TestSendAllToAnEndpointThatIsStillDownTriesFew(t *testing.T) {
	withReceiver(t, 500, func(t *testing.T, r *receiver) {
		r.storeAsFormat1(1000, 1000)
		must.Succeed(t, r.SendAll(t.Context(), r.endpoint))
		r.deliver()
		if r.is(Failing, 2000); r.requests >= downAfter+parallelSends {
			t.Errorf("%d requests", r.requests)
		}
	})
}

func TestSendAllUsesUpNoScheduledAttempt(t *testing.T) {
	withReceiver(t, 500, func(t *testing.T, r *receiver) {
		r.emit(1, nil)
		r.run(time.Minute, time.Second)
		before := r.deliveries()[0]
		for range 12 {
			must.Succeed(t, r.SendAll(t.Context(), r.endpoint))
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

func TestSendAllLeavesAnotherEndpointsFailures(t *testing.T) {
	withReceiver(t, 200, func(t *testing.T, r *receiver) {
		r.storeAsFormat1(0, 120)
		other, err := r.Add(t.Context(), "https://other.example", nil)
		must.Succeed(t, err)
		must.Succeed(t, r.SendAll(t.Context(), other))
		r.deliver()
		if s := r.is(OK, 0); s.Failed != 120 || r.requests != 0 {
			t.Errorf("%+v after %d requests", s, r.requests)
		}
	})
}

func TestRemovingAnEndpointStopsASendAll(t *testing.T) {
	withReceiver(t, 200, func(t *testing.T, r *receiver) {
		r.storeAsFormat1(2000, 0)
		r.delay = time.Second
		must.Succeed(t, r.SendAll(t.Context(), r.endpoint))
		time.AfterFunc(r.delay/2, func() { must.Succeed(t, r.Remove(t.Context(), r.endpoint.ID)) })
		r.run(time.Minute, time.Second)
		r.acceptedOnce(batchSize)
		if doc, err := r.loadHealth(t.Context(), r.endpoint.ID); err != nil || doc.Exists() {
			t.Errorf("%+v, %v", doc, err)
		}
	})
}

func TestSendNowSendsOnceHoweverManyAsk(t *testing.T) {
	withReceiver(t, 500, func(t *testing.T, r *receiver) {
		r.emit(1, nil)
		r.deliver()
		id := r.deliveries()[0].ID
		r.status, r.delay = http.StatusOK, 3*time.Second
		time.Sleep(time.Minute)
		var all sync.WaitGroup
		all.Go(r.deliver)
		for range 3 {
			all.Go(func() {
				if a, err := r.SendNow(t.Context(), r.endpoint, id); !a.Accepted && problem.CodeOf(err) != problem.NotFound {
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
	withReceiver(t, 500, func(t *testing.T, r *receiver) {
		r.emit(100, nil)
		r.run(time.Hour, time.Minute)
		before := r.deliveries()[0]
		for range 12 {
			if a, err := r.SendNow(t.Context(), r.endpoint, before.ID); err != nil || a.Status != 500 {
				t.Fatalf("%+v, %v", a, err)
			}
		}
		if after := r.deliveries()[0]; after.ID != before.ID || after.Attempts != before.Attempts+12 {
			t.Errorf("%+v became %+v", before, after)
		}
		r.status = http.StatusOK
		_, err := r.SendNow(t.Context(), r.endpoint, before.ID)
		must.Succeed(t, err)
		time.Sleep(6 * time.Second)
		r.deliver()
		r.acceptedOnce(100)
		for _, id := range []string{before.ID, "", "32-", "33-x", "-1-x", "x"} {
			if _, err := r.SendNow(t.Context(), r.endpoint, id); problem.CodeOf(err) != problem.NotFound {
				t.Errorf("%q: %v", id, err)
			}
		}
	})
}

func TestATestEventIsSignedAndMarked(t *testing.T) {
	s := newShop(t, CouponRedeemed)
	s.status.Store(http.StatusGone)
	if a, err := s.Test(t.Context(), s.endpoint); err != nil || a.Accepted || a.Status != http.StatusGone {
		t.Errorf("%+v, %v", a, err)
	}
	verifier, err := standardwebhooks.NewWebhook(s.endpoint.Secret)
	must.Succeed(t, err)
	got := s.got[0]
	must.Succeed(t, verifier.Verify(got.body, got.header))
	if !strings.HasPrefix(string(got.body), `{"type":"webhook.test"`) || !strings.HasPrefix(got.header.Get("Webhook-Id"), "msg_test_") {
		t.Errorf("%v %s", got.header, got.body)
	}
	if statuses, err := s.Statuses(t.Context()); err != nil || statuses[0] != (Status{Endpoint: s.endpoint.ID, URL: s.endpoint.URL, State: OK}) {
		t.Errorf("the test changed the status: %+v, %v", statuses, err)
	}
}

func TestATestEventRevealsNothingOfWhatIsAtAnAddress(t *testing.T) {
	// This server answers with text that is not HTTP, which net/http quotes in its error.
	banner := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		_, _ = conn.Write([]byte("private text\r\n\r\n"))
		conn.Close()
	}))
	defer banner.Close()
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	closed, err := net.Listen("tcp", "127.0.0.1:0")
	must.Succeed(t, err)
	closed.Close()

	records := storetest.Open(t)
	open, guarded := New(records, 0, time.Now, AllowPrivate(true)), New(records, 0, time.Now)
	for address, want := range map[string]string{
		banner.URL:                         "the connection failed before the endpoint gave an HTTP answer",
		untrusted.URL:                      "the endpoint's certificate is expired, untrusted or for another name",
		"http://" + closed.Addr().String(): "the endpoint refused the connection",
	} {
		endpoint, err := open.Add(t.Context(), address, nil)
		must.Succeed(t, err)
		for o, want := range map[*Outbox]string{open: want, guarded: errPrivate.Error()} {
			if a, err := o.Test(t.Context(), endpoint); err != nil || a.Error != want {
				t.Errorf("%s: %+v, %v, want %q", address, a, err, want)
			}
		}
	}
}
