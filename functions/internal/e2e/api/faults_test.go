package api

import (
	"testing"
	"time"

	"playoff/functions/internal/app"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/simulated"
)

func TestOneThrottledReadFailsNoView(t *testing.T) {
	f := &apitest.FlakyStore{Store: simulated.NewMemory()}
	s := apitest.On(t, app.Config{Store: f}, nil).Admin()
	s.Put(apitest.ThreeTiers, "listed: true").OK()
	s.Coupon()
	const sale = "/admin/campaigns/sale"
	for _, path := range []string{
		"/campaigns", "/campaigns/sale", "/admin/campaigns", sale, sale + "/file", sale + "/stock", sale + "/stats", sale + "/coupons",
		sale + "/exports/coupons", "/admin/keys", "/admin/changes", "/admin/customer-secret", "/admin/webhooks", "/admin/webhook-failures",
	} {
		want := s.Get(path).OK().Body
		for read := int64(1); f.BusyRead.Load() <= 0; read++ {
			f.BusyRead.Store(read)
			if reply := s.Get(path); reply.Body != want {
				t.Errorf("%s, with read %d throttled: %s", path, read, reply.Outcome())
			}
		}
		f.BusyRead.Store(0)
	}
}

func TestLostAnswersAreRecognised(t *testing.T) {
	s, f := apitest.OpenFlaky(t, apitest.ThreeTiers)
	s.Start(nil)
	f.Lose.Store(1)
	var game apitest.Game
	s.Post(apitest.PlaysPath, nil).OK("plays_left", 2).Decode(&game)
	result := s.Finish(game, 8*time.Second).OK().Text("result")
	f.Lose.Store(1)
	code := s.Claim(result).OK("replayed", "").Text("code")
	f.Lose.Store(1)
	s.Checkout("redemptions", code, "1", 100).OK("replayed", false)
	f.Lose.Store(1)
	s.With("If-Match", `"1"`).Put(apitest.ThreeTiers).OK()
	s.Admin().Get("/admin/campaigns/sale/stock").OK("items.0.left", 1)
	s.Admin().Get("/admin/campaigns/sale/stats").OK("totals.plays", 2, "totals.claims", 1, "totals.redemptions", 1)
}
