package catalog_test

import (
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

type M = apitest.M

const midnight = "2027-03-04T00:00:00+08:00"

func TestADailyLimitSaysWhenThereIsMore(t *testing.T) {
	for name, lines := range map[string][]string{
		"daily_stock":     {"reward: {tiers: [{id: all, percent_off: 15, daily_stock: 1}]}"},
		"coupons_per_day": {"limits: {coupons_per_day: 1}"},
	} {
		t.Run(name, func(t *testing.T) {
			s := apitest.Open(t, lines...)
			waiting, playing := s.Win(nil), s.Start(nil)
			s.Coupon()
			s.Get("/campaigns/sale").OK("status", "sold_out", "resets_at", midnight, "levels.0.tiers.0.resets_at", midnight)
			s.Post(apitest.PlaysPath, nil).Is("sold_out", "resets_at", midnight)
			s.Finish(playing, 8*time.Second).OK("reward", "", "sold_out", true, "resets_at", midnight)
			s.Claim(waiting).Is(map[string]string{"daily_stock": "sold_out", "coupons_per_day": "limit_reached"}[name], "resets_at", midnight)

			s.Put(append(lines, "ends: 2027-03-03")...).OK()
			s.Get("/campaigns/sale").OK("status", "sold_out", "resets_at", "")
			s.Clock.Set(midnight)
			s.Post(apitest.MePath, M{"results": []string{waiting}}).OK("results.0.reward.tier", "all")
			s.Claim(waiting).OK()
		})
	}
}

func TestTheLastOfAStockIsNotGoneOnlyForToday(t *testing.T) {
	s := apitest.Open(t, "reward: {tiers: [{id: all, percent_off: 15, stock: 1, daily_stock: 1}]}")
	s.Coupon()
	s.Get("/campaigns/sale").OK("status", "sold_out", "resets_at", "")
	s.Post(apitest.PlaysPath, nil).Is("sold_out", "resets_at", "")
}

func TestARemovedTierKeepsItsLastDailyStock(t *testing.T) {
	s := apitest.Open(t, "reward: {tiers: [{id: gold, percent_off: 30, daily_stock: 5}]}")
	first, second, third := s.Win(nil), s.Win(nil), s.Win(nil)
	s.Claim(first).OK()
	s.Put("reward: {tiers: [{id: gold, percent_off: 30, daily_stock: 2}]}").OK()
	s.Put("reward: {tiers: [{id: other, amount_off: 1}]}").OK()
	s.Put("reward: {tiers: [{id: other, amount_off: 2}]}").OK()
	s.Claim(second).OK("tier", "gold")
	s.Claim(third).Is("sold_out", "resets_at", midnight)
	s.Post(apitest.MePath, M{"results": []string{third}}).OK("results.0.reward", "", "results.0.resets_at", midnight)
}

func TestNoPlayIsSpentOnAModeThatCannotWin(t *testing.T) {
	stocks := func(timed, untimed string) []string {
		return []string{
			"reward: {tiers: [{id: fast, percent_off: 30, stock: " + timed + "}]}",
			"untimed: {reward: {tiers: [{id: calm, percent_off: 5, stock: " + untimed + "}]}}",
		}
	}
	s := apitest.Open(t, stocks("1", "1")...)
	player := s.Start(nil).Player
	s.Put(stocks("0", "1")...).OK()
	s.Get("/campaigns/sale").OK("status", "open")
	s.Post(apitest.PlaysPath, M{"player": player}).Is("sold_out")
	s.Post(apitest.PlaysPath, M{"player": player, "mode": "untimed"}).OK("plays_left", 1)
	s.Put(stocks("1", "0")...).OK()
	s.Post(apitest.PlaysPath, M{"player": player, "mode": "untimed"}).Is("sold_out")
	s.Post(apitest.PlaysPath, M{"player": player}).OK("plays_left", 0)
}
