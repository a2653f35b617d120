package claim_test

import (
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

type M = apitest.M

func TestThrottlingNeverLowersAPrize(t *testing.T) {
	s, f := apitest.OpenFlaky(t, apitest.ThreeTiers, "limits: {coupons_per_ip_per_day: 1}")
	result := s.Win(nil)
	f.Refuse.Store(1000)
	if reply := s.Claim(result).Is("try_again"); reply.Status != 503 || reply.Header.Get("Retry-After") == "" {
		t.Error(reply.Status, reply.Header)
	}
	f.Refuse.Store(3)
	s.Claim(result).OK("tier", "gold")
}

func TestOnePlayGivesOneCoupon(t *testing.T) {
	s := apitest.Open(t, apitest.ThreeTiers, "limits: {coupons_per_player: 5}")
	game := s.Start(nil)
	result := s.Finish(game, 8*time.Second).OK().Text("result")
	_, replies := apitest.Race(8, func(int) apitest.Reply { return s.Claim(result) })
	code := replies[0].Text("code")
	for _, reply := range replies {
		reply.OK("code", code)
	}
	s.Claim(s.Finish(game, 8*time.Second).OK().Text("result")).OK("code", code, "replayed", true)
	s.Claim(s.Finish(game, 7*time.Second).OK().Text("result")).Is("already_claimed")
	s.Admin().Get("/admin/campaigns/sale/coupons").OK("items.#", 1)
	s.Admin().Get("/admin/campaigns/sale/stock").OK("items.0.left", 1)

	s.Put(apitest.ThreeTiers, "ends: 2027-03-03", "paused: true").OK()
	s.Clock.Advance(72 * time.Hour)
	s.Claim(result).OK("code", code)
}

func TestRushGetsExactlyTheStock(t *testing.T) {
	s := apitest.Open(t, apitest.ThreeTiers)
	s.ClaimAll(s.Wins(10, nil), 7, "sold_out")
	s.Admin().Get("/admin/campaigns/sale/stats").OK("tiers.0.claims", 2, "tiers.1.claims", 2, "tiers.2.claims", 3)
	s.Get("/campaigns/sale").OK("status", "sold_out")
	s.Post(apitest.PlaysPath, nil).Is("sold_out")
}

func TestRewardChangedSpendsNothing(t *testing.T) {
	s := apitest.Open(t, apitest.ThreeTiers)
	results := s.Wins(3, nil)
	s.Claim(results[0]).OK("tier", "gold")
	s.Claim(results[1]).OK("tier", "gold")
	s.Get("/campaigns/sale").OK("levels.0.tiers.0.sold_out", true, "levels.0.tiers.1.sold_out", false)
	s.Finish(s.Start(nil), 5*time.Second).OK("reward.tier", "silver")
	s.Post("/coupons", M{"result": results[2], "expected_tier": "gold"}).Is("reward_changed", "reward.tier", "silver", "reward.percent_off_bp", 1500)
	s.SetStock("gold", 3).OK()
	s.Post("/coupons", M{"result": results[2], "expected_tier": "silver"}).OK("tier", "gold")
}
