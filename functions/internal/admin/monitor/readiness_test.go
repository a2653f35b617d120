package monitor_test

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/admin/backup"
	"playoff/functions/internal/admin/monitor"
	"playoff/functions/internal/admin/monitor/prom"
	"playoff/functions/internal/app"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/simulated"
	"playoff/functions/internal/testkit/storetest"
)

var errSecret = errors.New("write /srv/secret/playoff.db: no space left on device")

// faulty is a store that counts its calls, and fails those that a test's rule picks.
type faulty struct {
	store.Store
	reads, writes atomic.Int64
	rule          atomic.Pointer[func(call) error]
}

type call struct {
	store.Record
	write bool
}

func (f *faulty) fail(rule func(call) error) { f.rule.Store(&rule) }
func (f *faulty) mend()                      { f.rule.Store(nil) }

func (f *faulty) admit(c call) error {
	if c.write {
		f.writes.Add(1)
	} else {
		f.reads.Add(1)
	}
	if rule := f.rule.Load(); rule != nil {
		return (*rule)(c)
	}
	return nil
}

func (f *faulty) Get(ctx context.Context, key store.Key) (store.Record, error) {
	if err := f.admit(call{Record: store.Record{Key: key}}); err != nil {
		return store.Record{}, err
	}
	return f.Store.Get(ctx, key)
}

func (f *faulty) List(ctx context.Context, query store.Query) ([]store.Record, error) {
	if err := f.admit(call{Record: store.Record{Key: store.Key{PK: query.PK}}}); err != nil {
		return nil, err
	}
	return f.Store.List(ctx, query)
}

func (f *faulty) Commit(ctx context.Context, writes ...store.Write) error {
	for _, w := range writes {
		if err := f.admit(call{w.Record, true}); err != nil {
			return err
		}
	}
	return f.Store.Commit(ctx, writes...)
}

func when(applies func(call) bool, err error) func(call) error {
	return func(c call) error {
		if applies(c) {
			return err
		}
		return nil
	}
}

func always(call) bool    { return true }
func isWrite(c call) bool { return c.write }
func isProbe(c call) bool { return c.write && c.PK == "meta" }

func openFaulty(t *testing.T) (*apitest.Shop, *faulty) {
	f := &faulty{Store: storetest.Open(t)}
	return apitest.On(t, app.Config{Store: f, Recorder: prom.New()}, nil), f
}

// expectReadiness asks once the last verdict and the last test write have lapsed.
func expectReadiness(s *apitest.Shop, want string) {
	s.T.Helper()
	s.Clock.Advance(5 * time.Second)
	status := http.StatusServiceUnavailable
	if want == "ok" {
		status = http.StatusOK
	}
	if got := s.Do("GET", "/readyz", nil); got.Status != status || got.Body != want+"\n" || got.Header.Get("Cache-Control") != "no-store" {
		s.T.Errorf("/readyz: %d %q %v, want %q", got.Status, got.Body, got.Header, want)
	}
	if got := s.Do("GET", "/healthz", nil); got.Status != http.StatusOK || got.Body != "ok\n" {
		s.T.Errorf("/healthz: %d %q", got.Status, got.Body)
	}
}

func TestReadinessFollowsTheStoreWithoutTraffic(t *testing.T) {
	s, f := openFaulty(t)
	expectReadiness(s, "ok")
	f.fail(when(isWrite, errSecret))
	expectReadiness(s, "not ready: The store does not take writes.")
	expectReadiness(s, "not ready: The store does not take writes.")
	if log := s.Log.String(); strings.Count(log, errSecret.Error()) != 1 {
		t.Errorf("the log should give the cause once: %s", log)
	}
	f.fail(when(always, errSecret))
	expectReadiness(s, "not ready: The store cannot be read.")
	f.mend()
	expectReadiness(s, "ok")
}

func TestRoomForAFewBytesIsNotEnoughAfterAFailedWrite(t *testing.T) {
	s, f := openFaulty(t)
	f.fail(when(func(c call) bool { return len(c.Data) > 100 }, errSecret))
	s.Put().Is("internal")
	for range 3 {
		expectReadiness(s, "not ready: The store does not take writes.")
	}
	f.mend()
	expectReadiness(s, "ok")
}

func TestOneWriteThatAlwaysFailsLeavesTheInstanceReady(t *testing.T) {
	s, f := openFaulty(t)
	f.fail(when(func(c call) bool { return c.write && !isProbe(c) }, errSecret))
	s.Put().Is("internal")
	expectReadiness(s, "ok")
}

func TestReadinessThroughABackupAMoveAndARestore(t *testing.T) {
	s, f := openFaulty(t)
	gate, ctx := s.App.Gate, t.Context()
	_, err := gate.Begin(ctx, "backup", true)
	must.Succeed(t, err)
	expectReadiness(s, "ok")

	f.fail(when(func(c call) bool { return isProbe(c) && c.Data == nil }, store.ErrBusy)) // The test record stays behind.
	expectReadiness(s, "ok")
	f.mend()
	if left, err := f.List(ctx, store.Query{PK: "meta", After: "probe", Limit: 9}); err != nil || len(left) != 1 || left[0].Expires.IsZero() {
		t.Fatalf("one expiring test record should be left: %v (%v)", left, err)
	}
	if records, _, err := gate.Page(ctx, "backup", ""); err != nil || len(records) != 0 {
		t.Errorf("the backup of an empty shop has %v (%v)", records, err)
	}

	must.Succeed(t, gate.Move(ctx, "backup"))
	before := f.writes.Load()
	expectReadiness(s, "not ready: This deployment is frozen because its data has moved to another.")
	if f.writes.Load() != before {
		t.Error("a deployment that has moved was written to")
	}
	must.Succeed(t, gate.Thaw(ctx))
	expectReadiness(s, "ok")

	must.Succeed(t, gate.BeginRestore(ctx, "sum", "1"))
	expectReadiness(s, "not ready: This deployment is being restored from a backup.")
	must.Succeed(t, gate.CompleteRestore(ctx, "sum"))
	expectReadiness(s, "ok")
}

// inBubble runs a test of a readiness check in virtual time.
func inBubble(t *testing.T, test func(*testing.T, *monitor.Readiness, *monitor.ObservedStore, *faulty)) {
	synctest.Test(t, func(t *testing.T) {
		f := &faulty{Store: simulated.NewMemory()}
		observed := &monitor.ObservedStore{Store: f}
		test(t, monitor.NewReadiness(observed, false, backup.NewGate(observed, 0, time.Now).InService, time.Now, slog.New(slog.DiscardHandler)), observed, f)
	})
}

func TestAFloodOfChecksIsAFewCalls(t *testing.T) {
	for name, tc := range map[string]struct {
		rule   func(call) error
		writes int64
	}{"sound": {when(always, nil), 4}, "failing": {when(isWrite, errSecret), 10}} {
		inBubble(t, func(t *testing.T, r *monitor.Readiness, _ *monitor.ObservedStore, f *faulty) {
			f.fail(tc.rule)
			var crowd sync.WaitGroup
			for range 50 {
				crowd.Go(func() {
					for range 100 {
						r.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/readyz", nil))
						time.Sleep(100 * time.Millisecond)
					}
				})
			}
			if crowd.Wait(); f.reads.Load() != 10 || f.writes.Load() != tc.writes {
				t.Errorf("%s: 5,000 checks in ten seconds made %d reads and %d writes", name, f.reads.Load(), f.writes.Load())
			}
		})
	}
}

func TestABusyStoreIsReadyOnlyWhileItTakesOtherWrites(t *testing.T) {
	hang := func(c call) error {
		if isProbe(c) {
			time.Sleep(time.Minute)
		}
		return nil
	}
	for _, tc := range []struct {
		rule  func(call) error
		alone monitor.Verdict
	}{{when(isProbe, store.ErrBusy), monitor.Unwritable}, {hang, monitor.Silent}} {
		inBubble(t, func(t *testing.T, r *monitor.Readiness, observed *monitor.ObservedStore, f *faulty) {
			defer time.Sleep(time.Hour) // until the last check has ended
			f.fail(tc.rule)
			began := time.Now()
			if got := r.Check(t.Context()); got != tc.alone || time.Since(began) > 4*time.Second {
				t.Errorf("with no other write: %q after %v, want %q", got, time.Since(began), tc.alone)
			}
			time.Sleep(time.Hour)
			time.AfterFunc(time.Millisecond, func() { _ = observed.Commit(t.Context(), store.Create(store.Key{PK: "a", SK: "b"}, 1)) })
			if got := r.Check(t.Context()); got != monitor.Ready {
				t.Errorf("beside a write that succeeds: %q", got)
			}
		})
	}
}

func TestACallerWhoHangsUpDoesNotSpoilTheVerdict(t *testing.T) {
	inBubble(t, func(t *testing.T, r *monitor.Readiness, _ *monitor.ObservedStore, _ *faulty) {
		gone, cancel := context.WithCancel(t.Context())
		cancel()
		if got := r.Check(gone); got != monitor.Ready {
			t.Errorf("verdict %q", got)
		}
	})
}
