package stock_test

import (
	"testing"

	"playoff/functions/internal/testkit/apitest"
)

func TestStockIsALifetimeTotal(t *testing.T) {
	const tier = "reward: {tiers: [{id: a, percent_off: 10, stock: 2}]}"
	s := apitest.Open(t, tier)
	results := s.Wins(8, nil)
	s.ClaimAll(results[:3], 2, "sold_out")
	s.Put(tier, "title: Edited").OK()
	s.Claim(results[3]).Is("sold_out")
	s.Put().OK()
	s.Put(tier).OK()
	s.Claim(results[3]).Is("sold_out")

	s.SetStock("a", 120).OK()
	s.Claim(results[3]).OK()
	s.SetStock("a", 4).OK()
	s.ClaimAll(results[4:6], 1, "sold_out")
	s.SetStock("a", 1).OK()
	s.SetStock("a", 5).OK()
	s.ClaimAll(results[6:], 1, "sold_out")
	s.Admin().Get("/admin/campaigns/sale/stock").OK("items.0.claimed", 5, "items.0.left", 0, "items.0.ready", true)
	s.SetStock("b", 5).Is("not_found")
}

func TestLimitingAnUnlimitedTierCountsWhatItGave(t *testing.T) {
	s := apitest.Open(t)
	results := s.Wins(4, nil)
	s.ClaimAll(results[:2], 2, "sold_out")
	s.SetStock("all", 3).OK()
	s.ClaimAll(results[2:], 1, "sold_out")
}
