package suite

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"playoff/functions/internal/app"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/simulated"
	"playoff/functions/internal/testkit/storetest"
)

// flaky fails its next commits: by refusing them, or by applying them and losing the answer. It also throttles one read,
// the one that counts busyRead down to zero.
type flaky struct {
	store.Store
	refuse, lose, busyRead atomic.Int64
	down, downAfterCommit  atomic.Bool
}

func (f *flaky) Get(ctx context.Context, key store.Key) (store.Record, error) {
	if f.down.Load() || f.busyRead.Add(-1) == 0 {
		return store.Record{}, store.ErrBusy
	}
	return f.Store.Get(ctx, key)
}

func (f *flaky) List(ctx context.Context, query store.Query) ([]store.Record, error) {
	if f.busyRead.Add(-1) == 0 {
		return nil, store.ErrBusy
	}
	return f.Store.List(ctx, query)
}

func (f *flaky) Commit(ctx context.Context, writes ...store.Write) error {
	if f.down.Load() || f.refuse.Add(-1) >= 0 {
		return store.ErrBusy
	}
	err := f.Store.Commit(ctx, writes...)
	if f.downAfterCommit.Load() {
		f.down.Store(true)
	}
	if err == nil && f.lose.Add(-1) >= 0 {
		return store.ErrUncertain
	}
	return err
}

func openFlaky(t *testing.T, lines ...string) (*apitest.Shop, *flaky) {
	t.Helper()
	f := &flaky{Store: storetest.Open(t)}
	s := apitest.On(t, app.Config{Store: f}, nil)
	s.Put(lines...).OK()
	return s, f
}

func TestThrottlingNeverLowersAPrize(t *testing.T) {
	s, f := openFlaky(t, threeTiers, "limits: {coupons_per_ip_per_day: 1}")
	result := s.Win(nil)
	f.refuse.Store(1000)
	if reply := s.Claim(result).Is("try_again"); reply.Status != 503 || reply.Header.Get("Retry-After") == "" {
		t.Error(reply.Status, reply.Header)
	}
	f.refuse.Store(3)
	s.Claim(result).OK("tier", "gold")
}

func TestOneThrottledReadFailsNoView(t *testing.T) {
	f := &flaky{Store: simulated.NewMemory()}
	s := apitest.On(t, app.Config{Store: f}, nil).Admin()
	s.Put(threeTiers, "listed: true").OK()
	s.Coupon()
	const sale = "/admin/campaigns/sale"
	for _, path := range []string{
		"/campaigns", "/campaigns/sale", "/admin/campaigns", sale, sale + "/file", sale + "/stock", sale + "/stats", sale + "/coupons",
		sale + "/exports/coupons", "/admin/keys", "/admin/changes", "/admin/customer-secret", "/admin/webhooks", "/admin/webhook-failures",
	} {
		want := s.Get(path).OK().Body
		for read := int64(1); f.busyRead.Load() <= 0; read++ {
			f.busyRead.Store(read)
			if reply := s.Get(path); reply.Body != want {
				t.Errorf("%s, with read %d throttled: %s", path, read, reply.Outcome())
			}
		}
		f.busyRead.Store(0)
	}
}

func TestLostAnswersAreRecognised(t *testing.T) {
	s, f := openFlaky(t, threeTiers)
	s.Start(nil)
	f.lose.Store(1)
	var game apitest.Game
	s.Post("/campaigns/sale/plays", nil).OK("plays_left", 2).Decode(&game)
	result := s.Finish(game, 8*time.Second).OK().Text("result")
	f.lose.Store(1)
	code := s.Claim(result).OK("replayed", "").Text("code")
	f.lose.Store(1)
	s.Checkout("redemptions", code, "1", 100).OK("replayed", false)
	f.lose.Store(1)
	s.With("If-Match", `"1"`).Put(threeTiers).OK()
	s.Admin().Get("/admin/campaigns/sale/stock").OK("items.0.left", 1)
	s.Admin().Get("/admin/campaigns/sale/stats").OK("totals.plays", 2, "totals.claims", 1, "totals.redemptions", 1)
}

func TestAGameFinishesWhileTheStoreIsDown(t *testing.T) {
	s, f := openFlaky(t, threeTiers)
	game := s.Start(nil)
	f.down.Store(true)
	result := s.Finish(game, 8*time.Second).OK("counted_ms", 8000, "reward.tier", "gold").Text("result")
	f.down.Store(false)
	s.Claim(result).OK("tier", "gold")
}

func TestAStrangeTokenDoesNotCostTheKeysWhileTheStoreIsDown(t *testing.T) {
	s, f := openFlaky(t, threeTiers)
	game, foreign := s.Start(nil), open(t).Start(nil)
	f.down.Store(true)
	s.Finish(foreign, 0).Is("try_again") // its key could be one that another instance has just made
	s.Finish(game, 8*time.Second).OK("reward.tier", "gold")
}

func TestACountedPlayIsHandedOverThoughTheStoreThenGoesDown(t *testing.T) {
	s, f := openFlaky(t, threeTiers)
	s.Start(nil)
	f.downAfterCommit.Store(true)
	s.Post("/campaigns/sale/plays", nil).OK("plays_left", 2)
}
