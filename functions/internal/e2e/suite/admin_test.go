package suite

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/app"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/storetest"
)

func TestPutHonoursPreconditions(t *testing.T) {
	s := apitest.New(t)
	s.With("If-Match", "*").Put().Is("conflict")
	tag := s.With("If-None-Match", "*").Put().OK().Header.Get("ETag")
	s.With("If-None-Match", "*").Put().Is("conflict")
	outcomes, _ := apitest.Race(5, func(i int) apitest.Reply { return s.With("If-Match", tag).Put(fmt.Sprint("title: ", i)) })
	if outcomes["ok"] != 1 || outcomes["conflict"] != 4 {
		t.Error(outcomes)
	}
	s.Put("id: other").Is("invalid_request", "errors.0.code", "id_mismatch")
	s.Put("brand: {logo: "+strings.Repeat("a", 64)+"}").Is("invalid_request", "errors.0.path", "brand.logo")
}

func TestSetStockHonoursIfMatch(t *testing.T) {
	s := apitest.New(t)
	tag := s.Put().OK().Header.Get("ETag")
	outcomes, _ := apitest.Race(5, func(i int) apitest.Reply { return setStock(s.With("If-Match", tag), "all", i) })
	if outcomes["ok"] != 1 || outcomes["conflict"] != 4 {
		t.Error(outcomes)
	}
	setStock(s, "all", 9).OK("reward.tiers.0.stock", 9)
}

func TestUnchangedCampaignKeepsItsRevision(t *testing.T) {
	s := apitest.New(t)
	if first, again := s.Put().OK().Header.Get("ETag"), s.Put().OK().Header.Get("ETag"); first != again {
		t.Errorf("%s became %s", first, again)
	}
}

func TestStoredCampaignGoesBackUnchanged(t *testing.T) {
	s := open(t, threeTiers, `title: "0123"`, "ends: 2027-03-07", "coupon: {max_discount: 19.90}", `brand: {color: "#aa0000", name: "yes: 茶 🎁"}`).Admin()
	stored := s.Get("/admin/campaigns/sale").OK("title", "0123", "coupon.max_discount", "19.90").Body
	for _, text := range []string{stored, s.Get("/admin/campaigns/sale/file").OK().Body} {
		if again := s.Do("PUT", "/api/v1/admin/campaigns/sale", text).OK().Body; again != stored {
			t.Errorf("%s became %s", text, again)
		}
	}
}

func TestPreviewSpendsNothing(t *testing.T) {
	s := open(t, threeTiers)
	id := s.Admin().Post("/admin/previews", apitest.Campaign(threeTiers, "starts: 2030-01-01", "paused: true")).OK().Text("id")
	s.Get("/campaigns/"+id).OK("status", "open", "preview", true)
	var game apitest.Game
	s.Post("/campaigns/"+id+"/plays", nil).OK().Decode(&game)
	code := s.Claim(s.Finish(game, 8*time.Second).OK().Text("result")).OK("tier", "gold").Text("code")
	s.Checkout("validations", code, "", 100).Is("not_found")
	s.Admin().Get("/admin/campaigns/sale/stock").OK("items.0.left", 2)
	s.Admin().Get("/admin/campaigns").OK("items.#", 1)
	s.Clock.Advance(time.Hour)
	s.Get("/campaigns/" + id).Is("not_found")
}

func TestStatsBySource(t *testing.T) {
	s := open(t)
	s.Claim(s.Win(M{"source": " WeChat "})).OK()
	s.Clock.Advance(time.Hour)
	s.Start(M{"source": "<b>#邮件"})
	s.Admin().Get("/admin/campaigns/sale/stats").OK("hours.#", 2, "hours.1.at", "2027-03-03T05:00:00Z",
		"sources.0.source", "b-邮件", "sources.0.claims", 0, "sources.1.source", "wechat", "sources.1.claims", 1)
}

func TestTemplatesAreValid(t *testing.T) {
	s := apitest.New(t)
	var templates struct{ Items []json.RawMessage }
	s.Admin().Get("/admin/templates").OK("items.#", 5).Decode(&templates)
	for _, template := range templates.Items {
		s.Admin().Post("/admin/checks", template).OK("campaign.listed", true)
	}
	s.Get("/campaigns").OK("items.#", 0)
}

func TestServersShareAStore(t *testing.T) {
	shared := storetest.Open(t)
	shop := apitest.On(t, app.Config{Store: shared, Shared: true, Role: app.Shop}, nil)
	players := apitest.On(t, app.Config{Store: shared, Shared: true, Role: app.Shopper, Serverless: true}, shop.Clock)
	players.Get("/campaigns/sale").Is("not_found")
	shop.Put("reward: {tiers: [{id: a, percent_off: 10, stock: 1}]}").OK()
	results := wins(players, 2, nil)
	shop.Checkout("redemptions", players.Claim(results[0]).OK().Text("code"), "1", 100).OK()
	players.Claim(results[1]).Is("sold_out")
	setStock(shop, "a", 2).OK()
	players.Claim(results[1]).OK()
	shop.Admin().Get("/admin/campaigns/sale/stats").OK("totals.claims", 2)
	players.Put().Is("not_found")
	shop.Get("/campaigns/sale").Is("not_found")
}

func TestLaterFormatIsRefused(t *testing.T) {
	s := storetest.Open(t)
	if err := s.Commit(t.Context(), store.Create(store.Key{PK: "meta", SK: "format"}, store.Format+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := app.New(t.Context(), app.Config{Store: s}); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("got %v", err)
	}
}
