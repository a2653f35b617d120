package stock_test

import (
	"strings"
	"testing"

	"playoff/functions/internal/testkit/apitest"
)

type M = apitest.M

func TestRenamedTierKeepsItsStockAndItsRow(t *testing.T) {
	for name, renamed := range map[string]string{
		"the id alone":        "{id: new, amount_off: 5, stock: 3}",
		"another condition":   "{id: new, within: 9s, amount_off: 5, stock: 3}",
		"another prize, told": "{id: new, renamed_from: old, amount_off: 4, stock: 3}",
	} {
		t.Run(name, func(t *testing.T) {
			s := apitest.Open(t, apitest.Tiers("{id: old, amount_off: 5, stock: 3}"))
			s.Coupon()
			wonBefore := s.Win(nil)
			s.Put(apitest.Tiers(renamed)).OK()
			s.Admin().Get("/admin/campaigns/sale/stock").OK("items.#", 1, "items.0.tier", "new", "items.0.left", 2)
			wonAfter := s.Wins(2, nil)
			s.Claim(wonAfter[0]).OK("tier", "new")
			s.Claim(wonBefore).OK()
			s.Claim(wonAfter[1]).Is("sold_out")
			s.Get("/campaigns/sale").OK("status", "sold_out")
			s.Admin().Get("/admin/campaigns/sale/stats").OK("tiers.#", 1, "tiers.0.tier", "new", "tiers.0.claims", 3)

			s.SetStock("new", 4).OK()
			s.Claim(wonAfter[1]).OK()
			s.Put(apitest.Tiers("{id: old, amount_off: 5, stock: 4}")).OK()
			s.Admin().Get("/admin/campaigns/sale/stock").OK("items.0.tier", "old", "items.0.claimed", 4, "items.0.left", 0)
		})
	}
}

func TestRenamedTierKeepsItsDailyCount(t *testing.T) {
	s := apitest.Open(t, apitest.Tiers("{id: old, amount_off: 5, daily_stock: 2}"))
	s.Coupon()
	wonBefore := s.Wins(2, nil)
	s.Put(apitest.Tiers("{id: new, amount_off: 5, daily_stock: 2}")).OK()
	s.ClaimAll(append(wonBefore, s.Wins(2, nil)...), 1, "sold_out")
}

func TestRenamedPoolKeepsItsCodes(t *testing.T) {
	s := apitest.Open(t, apitest.Tiers("{id: old, amount_off: 5, codes: pool}"))
	add := func(tier string, codes ...string) apitest.Reply {
		return s.Admin().Post("/admin/campaigns/sale/pools/"+tier+"/codes", M{"codes": codes})
	}
	add("old", "CODE-ONE", "CODE-TWO").OK()
	s.Coupon()
	s.Put(apitest.Tiers("{id: new, amount_off: 5, codes: pool}")).OK()
	add("new", "CODE-TWO", "CODE-THREE").OK("added", 1, "skipped.0.reason", "in_pool")
	s.Coupon()
	s.Admin().Get("/admin/campaigns/sale/stock").OK("items.0.stock", 3, "items.0.left", 1)
	var exported string
	for cursor, more := "", true; more; more = cursor != "" {
		page := s.Admin().Get("/admin/campaigns/sale/exports/codes?tier=new&cursor=" + cursor).OK()
		exported, cursor = exported+page.Body, page.Text("next_cursor")
	}
	if n := strings.Count(exported, "CODE-"); n != 3 {
		t.Errorf("%d codes are exported: %s", n, exported)
	}
}

func TestDifferentTierStartsAfreshAndBothKeepARow(t *testing.T) {
	s := apitest.Open(t, apitest.Tiers("{id: old, amount_off: 5, stock: 2}"))
	s.Coupon()
	s.Put(apitest.Tiers("{id: new, amount_off: 6, stock: 2}")).OK()
	s.ClaimAll(s.Wins(3, nil), 2, "sold_out")
	s.Admin().Get("/admin/campaigns/sale/stats").OK("tiers.0.tier", "new", "tiers.0.claims", 2, "tiers.1.tier", "old", "tiers.1.claims", 1)
}

func TestTwoTiersCannotShareAStock(t *testing.T) {
	s := apitest.Open(t, apitest.Tiers("{id: a, amount_off: 5, stock: 2}, {id: gone, amount_off: 1, stock: 2}"))
	s.Coupon()
	s.Put(apitest.Tiers("{id: b, amount_off: 5, stock: 2}")).OK()
	s.Put(apitest.Tiers("{id: b, amount_off: 5, stock: 2}, {id: a, amount_off: 4, stock: 2}")).Is("invalid_request", "errors.0.code", "tier_id_used")
	s.Put(apitest.Tiers("{id: gone, renamed_from: b, amount_off: 5, stock: 2}")).Is("invalid_request", "errors.0.code", "tier_id_taken")
}

func TestIDsAreFreeUntilTheFirstGame(t *testing.T) {
	s := apitest.Open(t, apitest.Tiers("{id: a, amount_off: 5, stock: 2}"))
	s.Put(apitest.Tiers("{id: b, renamed_from: a, amount_off: 5, stock: 2}")).OK()
	s.Put(apitest.Tiers("{id: b, renamed_from: a, amount_off: 5, stock: 2}, {id: a, amount_off: 4, stock: 1}")).OK()
	s.ClaimAll(s.Wins(4, nil), 3, "sold_out")
	s.Put("title: Again", apitest.Tiers("{id: b, renamed_from: a, amount_off: 5, stock: 2}, {id: a, amount_off: 4, stock: 1}")).OK()
}
