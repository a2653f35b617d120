package suite

import (
	"fmt"
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

func wins(s *apitest.Shop, n int, request M) (results []string) {
	for range n {
		results = append(results, s.Win(request))
	}
	return results
}

// rush claims all the results at once and checks how many get a coupon, and what the rest are told.
func rush(s *apitest.Shop, results []string, coupons int, refusal string) {
	s.T.Helper()
	outcomes, _ := apitest.Race(len(results), func(i int) apitest.Reply { return s.Claim(results[i]) })
	if outcomes["ok"] != coupons || outcomes[refusal] != len(results)-coupons {
		s.T.Errorf("want %d coupons and the rest %s, got %v", coupons, refusal, outcomes)
	}
}

func setStock(s *apitest.Shop, tier string, stock int) apitest.Reply {
	return s.Admin().Do("PUT", "/api/v1/admin/campaigns/sale/stock/"+tier, M{"stock": stock})
}

func TestRushGetsExactlyTheStock(t *testing.T) {
	s := open(t, threeTiers)
	rush(s, wins(s, 10, nil), 7, "sold_out")
	s.Admin().Get("/admin/campaigns/sale/stats").OK("tiers.0.claims", 2, "tiers.1.claims", 2, "tiers.2.claims", 3)
	s.Get("/campaigns/sale").OK("status", "sold_out")
	s.Post("/campaigns/sale/plays", nil).Is("sold_out")
}

func TestRewardChangedSpendsNothing(t *testing.T) {
	s := open(t, threeTiers)
	results := wins(s, 3, nil)
	s.Claim(results[0]).OK("tier", "gold")
	s.Claim(results[1]).OK("tier", "gold")
	s.Get("/campaigns/sale").OK("levels.0.tiers.0.sold_out", true, "levels.0.tiers.1.sold_out", false)
	s.Finish(s.Start(nil), 5*time.Second).OK("reward.tier", "silver")
	s.Post("/coupons", M{"result": results[2], "expected_tier": "gold"}).Is("reward_changed", "reward.tier", "silver", "reward.percent_off_bp", 1500)
	setStock(s, "gold", 3).OK()
	s.Post("/coupons", M{"result": results[2], "expected_tier": "silver"}).OK("tier", "gold")
}

func TestStockIsALifetimeTotal(t *testing.T) {
	const tier = "reward: {tiers: [{id: a, percent_off: 10, stock: 2}]}"
	s := open(t, tier)
	results := wins(s, 8, nil)
	rush(s, results[:3], 2, "sold_out")
	s.Put(tier, "title: Edited").OK()
	s.Claim(results[3]).Is("sold_out")
	s.Put().OK()
	s.Put(tier).OK()
	s.Claim(results[3]).Is("sold_out")

	setStock(s, "a", 120).OK()
	s.Claim(results[3]).OK()
	setStock(s, "a", 4).OK()
	rush(s, results[4:6], 1, "sold_out")
	setStock(s, "a", 1).OK()
	setStock(s, "a", 5).OK()
	rush(s, results[6:], 1, "sold_out")
	s.Admin().Get("/admin/campaigns/sale/stock").OK("items.0.claimed", 5, "items.0.left", 0, "items.0.ready", true)
	setStock(s, "b", 5).Is("not_found")
}

func TestLimitingAnUnlimitedTierCountsWhatItGave(t *testing.T) {
	s := open(t)
	results := wins(s, 4, nil)
	rush(s, results[:2], 2, "sold_out")
	setStock(s, "all", 3).OK()
	rush(s, results[2:], 1, "sold_out")
}

func TestBudgetHoldsAcrossEdits(t *testing.T) {
	s := apitest.New(t)
	put := func(tiers string) apitest.Reply { return s.Put("budget: 40", "reward: {tiers: ["+tiers+"]}") }
	put("{id: a, amount_off: 10, stock: 5}").Is("invalid_request", "errors.0.code", "over_budget", "errors.0.line", 1)
	put("{id: a, amount_off: 5, stock: 8}").OK()
	put("{id: a, amount_off: 10, stock: 4}").OK() // nothing has been played, so anything goes
	s.Coupon()
	s.Coupon()
	put("{id: b, amount_off: 9, stock: 4}").Is("invalid_request", "errors.0.code", "budget_spoken")
	put("{id: a, amount_off: 5, stock: 8}").Is("invalid_request", "errors.0.code", "budget_spoken")
	put("{id: a, amount_off: 10, stock: 0}, {id: b, amount_off: 10, stock: 3}").Is("invalid_request", "errors.0.args.0", "50.00 CNY")
	put("{id: a, amount_off: 10, stock: 0}, {id: b, amount_off: 10, stock: 2}").OK()
	rush(s, wins(s, 3, nil), 2, "sold_out")
	s.Put("currency: USD").Is("invalid_request", "errors.0.code", "locked")
}

func TestDailyStockAndDailyCoupons(t *testing.T) {
	s := open(t, "reward: {tiers: [{id: a, percent_off: 10, stock: 3, daily_stock: 2}]}")
	results := wins(s, 6, nil)
	rush(s, results[:4], 2, "sold_out")
	s.Get("/campaigns/sale").OK("status", "sold_out")
	s.Clock.Set("2027-03-04T00:00:00+08:00")
	s.Get("/campaigns/sale").OK("status", "open")
	rush(s, results[4:], 1, "sold_out")

	s.Put("limits: {coupons_per_day: 3}").OK()
	rush(s, wins(s, 5, nil), 3, "limit_reached")
}

func TestPlayerLimits(t *testing.T) {
	s := open(t, "limits: {plays_per_day: 5, coupons_per_player: 2}")
	me := M{"player": s.Start(nil).Player}
	rush(s, wins(s, 4, me), 2, "limit_reached")
	s.Clock.Set("2027-03-03T23:59:59+08:00")
	s.Post("/campaigns/sale/plays", me).Is("limit_reached", "resets_at", "2027-03-04T00:00:00+08:00")
	s.Clock.Advance(time.Second)
	outcomes, _ := apitest.Race(9, func(int) apitest.Reply { return s.Post("/campaigns/sale/plays", me) })
	if outcomes["ok"] != 5 || outcomes["limit_reached"] != 4 {
		t.Error(outcomes)
	}
	s.Post("/campaigns/sale/me", me).OK("coupons.#", 2, "plays_left", 0)
}

func TestAddressLimits(t *testing.T) {
	s := open(t, "limits: {plays_per_ip_per_hour: 2, coupons_per_ip_per_day: 1}")
	first, second := s.From("2001:db8::1").Win(nil), s.From("2001:db8::2").Win(nil)
	s.From("2001:db8::3").Post("/campaigns/sale/plays", nil).Is("limit_reached", "reason", "address")
	s.From("203.0.113.7, 2001:db8::3").Post("/campaigns/sale/plays", nil).Is("limit_reached")
	s.From("2001:db8:0:1::1").Start(nil)

	home := s.From("2001:db8::1")
	home.Claim(first).OK()
	home.Claim(first).OK("replayed", true)
	home.Claim(second).Is("limit_reached", "reason", "address")
	home.Claim(home.Win(M{"customer": customer(s, "42")})).OK()
	s.Clock.Advance(time.Hour)
	home.Start(nil)
}

func TestCouponListPagesWithoutGaps(t *testing.T) {
	s := open(t).Admin()
	var codes []string
	for range 55 {
		codes = append(codes, s.Coupon())
	}
	first := s.Get("/admin/campaigns/sale/coupons").OK("items.#", 50)
	for i := range 50 {
		first.OK(fmt.Sprintf("items.%d.code", i), codes[54-i])
	}
	s.Get("/admin/campaigns/sale/coupons?cursor="+first.Text("next_cursor")).OK("items.#", 5, "items.0.code", codes[4], "next_cursor", "")
}
