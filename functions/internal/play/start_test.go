package play_test

import (
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

func TestACountedPlayIsHandedOverThoughTheStoreThenGoesDown(t *testing.T) {
	s, f := apitest.OpenFlaky(t, apitest.ThreeTiers)
	s.Start(nil)
	f.DownAfterCommit.Store(true)
	s.Post(apitest.PlaysPath, nil).OK("plays_left", 2)
}

func TestAStartRetriedLateGetsAFreshBoardForTheSamePlay(t *testing.T) {
	s := apitest.Open(t, apitest.ThreeTiers, "limits: {plays_per_day: 2, coupons_per_player: 5}")
	request := M{"player": s.Start(nil).Player, "request_id": "last play"}
	s.Start(request)
	s.Put("reward: {tiers: [{id: other, percent_off: 1}]}", "limits: {plays_per_day: 2, coupons_per_player: 5}").OK()
	for _, next := range []string{"2", ""} {
		s.Clock.Advance(time.Hour)
		s.Post(apitest.PlaysPath, request).OK("plays_left", 0, "elapsed_ms", 0, "next_redeal", next, "stage.tiers.0.id", "gold")
	}
	fresh := s.Start(request)
	s.Clock.Advance(11 * time.Second)
	s.Post(apitest.PlaysPath, request).OK("ticket", fresh.Ticket, "elapsed_ms", 11_000)
	s.Claim(s.Finish(fresh, 8*time.Second).OK("counted_ms", 17_500).Text("result")).OK("tier", "silver")
	s.Admin().Get("/admin/campaigns/sale/stats").OK("totals.plays", 2)
}

func TestARedealWaitsForAPauseToEnd(t *testing.T) {
	s := apitest.Open(t, "limits: {plays_per_day: 1}")
	request := M{"request_id": "a"}
	s.Start(request)
	s.Clock.Advance(time.Minute)
	s.Admin().Post("/admin/campaigns/sale/pause", nil).OK()
	s.Post(apitest.PlaysPath, request).Is("campaign_closed", "reason", "paused")
	s.Admin().Post("/admin/campaigns/sale/resume", nil).OK()
	s.Post(apitest.PlaysPath, request).OK("elapsed_ms", 0, "next_redeal", 2)
}

func TestRepeatedStart(t *testing.T) {
	s := apitest.Open(t, "limits: {plays_per_day: 2}")
	first := s.Start(M{"request_id": "a"})
	if again := s.Start(M{"request_id": "a"}); again.Ticket != first.Ticket || again.Player != first.Player {
		t.Error("a new visitor's repeated start gave another game")
	}
	if other := s.From("203.0.113.9").Start(M{"request_id": "a"}); other.Player == first.Player {
		t.Error("a stranger with the same request_id became the same player")
	}
	last := M{"player": first.Player, "request_id": "b"}
	_, replies := apitest.Race(6, func(int) apitest.Reply { return s.Post(apitest.PlaysPath, last) })
	for _, reply := range replies {
		reply.OK("plays_left", 0, "ticket", replies[0].Text("ticket"))
	}
	s.Clock.Advance(9 * time.Second)
	// Peeking at the board and asking again does not restart the clock.
	s.Post(apitest.PlaysPath, last).OK("elapsed_ms", 9000)
	s.Finish(s.Start(last), 3*time.Second).OK("counted_ms", 10500)
	s.Post(apitest.PlaysPath, last).Is("limit_reached", "reason", "plays_per_day")
}

func TestSlowNetworkEarnsOneFreePlayADay(t *testing.T) {
	s := apitest.Open(t, "limits: {plays_per_day: 2}")
	game := s.Start(nil)
	s.Clock.Advance(1500 * time.Millisecond)
	prompt := s.Finish(game, 8*time.Second).OK("counted_ms", 8000, "slow_network", "").Text("result")
	s.Post(apitest.PlaysPath, M{"player": game.Player, "free_play": prompt}).Is("invalid_request")

	game = s.Start(M{"player": game.Player})
	s.Clock.Advance(4 * time.Second)
	slow := s.Finish(game, 8*time.Second).OK("counted_ms", 10500, "slow_network", true).Text("result")
	s.Post(apitest.PlaysPath, M{"free_play": slow}).Is("invalid_request")
	s.Post(apitest.PlaysPath, M{"player": game.Player, "free_play": slow}).OK("plays_left", 0)
	s.Post(apitest.PlaysPath, M{"player": game.Player, "free_play": slow}).Is("limit_reached", "reason", "free_play")
}

func TestUntimedModeHasItsOwnReward(t *testing.T) {
	s := apitest.Open(t, apitest.ThreeTiers)
	s.Post(apitest.PlaysPath, M{"mode": "untimed"}).Is("invalid_request")
	s.Put(apitest.ThreeTiers, "untimed: {reward: {tiers: [{id: calm, percent_off: 10}]}}").OK()
	for _, took := range []time.Duration{3 * time.Second, 5 * time.Hour} {
		s.Claim(s.Finish(s.Start(M{"mode": "untimed"}), took).OK("reward.tier", "calm").Text("result")).OK("tier", "calm")
	}
}
