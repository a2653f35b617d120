package suite

import (
	"testing"
	"time"

	"playoff/functions/internal/app"
	"playoff/functions/internal/testkit/apitest"
)

const (
	plays     = "/campaigns/sale/plays"
	standing  = "/campaigns/sale/me"
	twoLevels = `levels:
  - {game: {kind: link, preset: sprint}, reward: {tiers: [{id: one, percent_off: 10}]}}
  - {game: {kind: link, preset: sprint}, reward: {tiers: [{id: two, within: 10s, percent_off: 20, stock: 1}]}}`
)

func TestAStartRetriedLateGetsAFreshBoardForTheSamePlay(t *testing.T) {
	s := open(t, threeTiers, "limits: {plays_per_day: 2, coupons_per_player: 5}")
	request := M{"player": s.Start(nil).Player, "request_id": "last play"}
	s.Start(request)
	s.Put("reward: {tiers: [{id: other, percent_off: 1}]}", "limits: {plays_per_day: 2, coupons_per_player: 5}").OK()
	for _, next := range []string{"2", ""} {
		s.Clock.Advance(time.Hour)
		s.Post(plays, request).OK("plays_left", 0, "elapsed_ms", 0, "next_redeal", next, "stage.tiers.0.id", "gold")
	}
	fresh := s.Start(request)
	s.Clock.Advance(11 * time.Second)
	s.Post(plays, request).OK("ticket", fresh.Ticket, "elapsed_ms", 11_000)
	s.Claim(s.Finish(fresh, 8*time.Second).OK("counted_ms", 17_500).Text("result")).OK("tier", "silver")
	s.Admin().Get("/admin/campaigns/sale/stats").OK("totals.plays", 2)
}

func TestRedealsAreBoundedAndGiveOneCoupon(t *testing.T) {
	s := open(t, twoLevels, "limits: {coupons_per_player: 5}")
	one := s.Win(nil)
	goOn := func(redeal int) apitest.Reply { return s.Post(plays, M{"after": one, "redeal": redeal}) }
	var first, last apitest.Game
	goOn(0).OK("next_redeal", 1).Decode(&first)
	s.Clock.Advance(4 * time.Second)
	goOn(0).OK("elapsed_ms", 4000, "ticket", first.Ticket)
	_, replies := apitest.Race(6, func(int) apitest.Reply { return goOn(1) })
	for _, reply := range replies {
		reply.OK("elapsed_ms", 0, "next_redeal", 2, "ticket", replies[0].Text("ticket"))
	}
	goOn(2).OK("next_redeal", "").Decode(&last)
	goOn(3).OK("ticket", last.Ticket)
	if first.Ticket == last.Ticket || first.Ticket == replies[0].Text("ticket") {
		t.Error("a redeal gave the same board")
	}
	s.Claim(s.Finish(last, 8*time.Second).OK("counted_ms", 8000).Text("result")).OK("tier", "two")
	s.Claim(s.Finish(first, 3*time.Second).OK().Text("result")).Is("already_claimed")
}

func TestABoardThatWasPlayedIsNotDealtAgain(t *testing.T) {
	s := open(t, twoLevels)
	one := s.Win(nil)
	second := s.Start(M{"after": one})
	s.Finish(second, 11*time.Second).OK("reward", "")
	s.Post(plays, M{"after": one, "redeal": 1}).OK("ticket", second.Ticket, "elapsed_ms", 11_000)
}

func TestARedealWaitsForAPauseToEnd(t *testing.T) {
	s := open(t, "limits: {plays_per_day: 1}")
	request := M{"request_id": "a"}
	s.Start(request)
	s.Clock.Advance(time.Minute)
	s.Admin().Post("/admin/campaigns/sale/pause", nil).OK()
	s.Post(plays, request).Is("campaign_closed", "reason", "paused")
	s.Admin().Post("/admin/campaigns/sale/resume", nil).OK()
	s.Post(plays, request).OK("elapsed_ms", 0, "next_redeal", 2)
}

func TestALogCountsFromItsFirstArrival(t *testing.T) {
	s := open(t, threeTiers)
	other := apitest.On(t, app.Config{Store: s.Store}, s.Clock)
	game := s.Start(nil)
	log := M{"ticket": game.Ticket, "moves": game.Solve(8 * time.Second)}
	first := s.Finish(game, 8*time.Second).OK("reward.tier", "gold").Body
	for _, wait := range []time.Duration{30 * time.Second, 3 * time.Hour} {
		s.Clock.Advance(wait)
		if again := other.Post("/results", log).OK().Body; again != first {
			t.Errorf("after %v the verdict is %s, and was %s", wait, again, first)
		}
	}
	s.Claim(other.Post("/results", log).Text("result")).OK("tier", "gold")
	s.Clock.Advance(24 * time.Hour)
	s.Post("/results", log).Is("ticket_expired")
}

func TestAnEarlyLogSavesNoTimeForAnother(t *testing.T) {
	s := open(t, threeTiers)
	game := s.Start(nil)
	s.Finish(game, 8*time.Second).OK()
	s.Clock.Advance(time.Minute)
	s.Post("/results", M{"ticket": game.Ticket, "moves": game.Solve(7 * time.Second)}).OK("counted_ms", 66_500, "reward.tier", "thanks")
}

func TestAStandingValuesResultsAsAClaimWould(t *testing.T) {
	s := open(t, twoLevels)
	game := s.Start(nil)
	one := s.Finish(game, 8*time.Second).OK("next_stage.tiers.0.percent_off_bp", 2000).Text("result")
	two := s.Win(M{"after": one})
	ask := M{"player": game.Player, "results": []string{one, two, "nonsense"}}
	s.Post(standing, ask).OK("results.0.reward.tier", "one", "results.1.reward.tier", "two", "results.2.closed", true, "claimed", 0)

	s.Claim(s.Win(M{"after": s.Win(nil)})).OK("tier", "two")
	s.Post(standing, ask).OK("results.0.reward.tier", "one", "results.1.reward", "", "results.1.sold_out", true, "results.1.closed", "")
	code := s.Claim(one).OK().Text("code")
	s.Post(standing, ask).OK("results.0.code", code, "results.1.code", code, "results.1.closed", true, "claimed", 1)

	late := M{"results": []string{s.Win(nil)}}
	s.Clock.Advance(25 * time.Hour)
	s.Post(standing, late).OK("results.0.closed", true, "results.0.reward", "")
}

func TestAStandingResumesAGameUnderItsOwnRevision(t *testing.T) {
	s := open(t, "reward: {tiers: [{id: gold, percent_off: 10}]}")
	ask := M{"ticket": s.Start(nil).Ticket}
	s.Put("reward: {tiers: [{id: gold, percent_off: 40}]}").OK()
	s.Clock.Advance(5 * time.Second)
	s.Post(standing, ask).OK("game.elapsed_ms", 5000, "game.stage.tiers.0.percent_off_bp", 1000, "campaign.levels.0.tiers.0.percent_off_bp", 4000)
	s.Clock.Advance(2 * time.Hour)
	s.Post(standing, ask).OK("game", "")
}
