package upgrade

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/app"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/storetest"
)

func TestLaterFormatIsRefused(t *testing.T) {
	s := storetest.Open(t)
	if err := s.Commit(t.Context(), store.Create(store.Key{PK: "meta", SK: "format"}, store.Format+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := app.New(t.Context(), app.Config{Store: s}); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("got %v", err)
	}
}

// The fixture is a store in mid-campaign, with the tokens that its shoppers held. It is never regenerated: a release
// that cannot open it needs a migration.
func TestFormat1StillOpens(t *testing.T) {
	var saved struct {
		Records []struct {
			PK, SK, Data string
			Version      int64
			Expires      time.Time
		}
		Now, Till, Player, Result, Spent, Link, Active string
		Game                                           apitest.Game
	}
	data, _ := os.ReadFile("testdata/format-1.json")
	if err := json.Unmarshal(data, &saved); err != nil {
		t.Fatal(err)
	}
	var writes []store.Write
	for _, r := range saved.Records {
		writes = append(writes, store.Write{Record: store.Record{Key: store.Key{PK: r.PK, SK: r.SK}, Version: r.Version, Data: []byte(r.Data), Expires: r.Expires}})
	}
	old := storetest.Open(t)
	if err := old.Commit(t.Context(), writes...); err != nil {
		t.Fatal(err)
	}
	s := apitest.On(t, app.Config{Store: old}, nil)
	s.Clock.Set(saved.Now)

	till := s.As(saved.Till)
	till.Checkout("redemptions", saved.Spent, "0042", 2000).OK("replayed", true, "discount_minor", 600)
	till.Checkout("validations", saved.Active, "", 9000).OK("discount_minor", 1000)
	s.Claim(saved.Result).OK("code", saved.Spent, "replayed", true)
	s.Post("/coupons/views", apitest.M{"token": saved.Link}).OK("status", "redeemed", "expires_at", "2027-03-10T04:00:08Z")
	s.Post(apitest.MePath, apitest.M{"player": saved.Player}).OK("plays_left", 2, "coupons.#", 1)
	s.Admin().Post("/admin/coupons/lookups", apitest.M{"code": saved.Spent}).OK("moves.#", 10, "lead.email", "a@example.com", "source", "wechat")
	s.Admin().Get("/admin/campaigns/sale/stats").OK("totals.plays", 3, "totals.order_minor", 2000)
	s.Admin().Get("/admin/campaigns/sale/coupons").OK("items.#", 2)
	s.Admin().Get("/admin/webhooks").OK("items.0.url", "https://shop.example/hooks")
	s.Admin().Get("/admin/changes").OK("items.#", 4)
	s.Claim(s.Finish(saved.Game, 4*time.Second).OK().Text("result")).OK("code", "Tea-007")
	s.ClaimAll(s.Wins(2, nil), 1, "sold_out")
}
