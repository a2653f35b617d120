package stock_test

import (
	"fmt"
	"testing"

	"playoff/functions/internal/testkit/apitest"
)

// Claims this close together take their slots from batches, which hold more than the lowered limit allows.
func TestALargeDailyStockStaysExactThroughEdits(t *testing.T) {
	tier := func(id, more string) string {
		return apitest.Tiers(fmt.Sprintf("{id: %s, percent_off: 5%s}", id, more))
	}
	s := apitest.Open(t, tier("gold", ", daily_stock: 100000"), "limits: {plays_per_ip_per_hour: 100, coupons_per_ip_per_day: 100}")
	var results []string
	for range 16 {
		results = append(results, s.Win(nil))
	}
	claim := func(n int, then string) {
		t.Helper()
		for range n {
			s.Claim(results[0]).OK()
			results = results[1:]
		}
		if s.Get("/campaigns/sale").OK("status", then); then == "sold_out" {
			s.Claim(results[0]).Is("sold_out")
		}
	}
	put := func(reward string) { s.Put(reward, "limits: {coupons_per_ip_per_day: 100}").OK() }
	claim(8, "open")
	put(tier("gold", ", daily_stock: 10"))
	claim(2, "sold_out")
	put(tier("first", ", daily_stock: 13, renamed_from: gold"))
	claim(3, "sold_out")
	put(tier("first", ""))
	claim(3, "open")
}

func TestDailyStockAndDailyCoupons(t *testing.T) {
	s := apitest.Open(t, "reward: {tiers: [{id: a, percent_off: 10, stock: 3, daily_stock: 2}]}")
	results := s.Wins(6, nil)
	s.ClaimAll(results[:4], 2, "sold_out")
	s.Get("/campaigns/sale").OK("status", "sold_out")
	s.Clock.Set("2027-03-04T00:00:00+08:00")
	s.Get("/campaigns/sale").OK("status", "open")
	s.ClaimAll(results[4:], 1, "sold_out")

	s.Put("limits: {coupons_per_day: 3}").OK()
	s.ClaimAll(s.Wins(5, nil), 3, "limit_reached")
}
