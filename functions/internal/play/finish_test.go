package play_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/app"
	"playoff/functions/internal/testkit/apitest"
	"playoff/shared/engine"
)

type M = apitest.M

func TestAGameFinishesWhileTheStoreIsDown(t *testing.T) {
	s, f := apitest.OpenFlaky(t, apitest.ThreeTiers)
	game := s.Start(nil)
	f.Down.Store(true)
	result := s.Finish(game, 8*time.Second).OK("counted_ms", 8000, "reward.tier", "gold").Text("result")
	f.Down.Store(false)
	s.Claim(result).OK("tier", "gold")
}

func TestAStrangeTokenDoesNotCostTheKeysWhileTheStoreIsDown(t *testing.T) {
	s, f := apitest.OpenFlaky(t, apitest.ThreeTiers)
	game, foreign := s.Start(nil), apitest.Open(t).Start(nil)
	f.Down.Store(true)
	s.Finish(foreign, 0).Is("try_again") // its key could be one that another instance has just made
	s.Finish(game, 8*time.Second).OK("reward.tier", "gold")
}

func TestALogCountsFromItsFirstArrival(t *testing.T) {
	s := apitest.Open(t, apitest.ThreeTiers)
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
	s := apitest.Open(t, apitest.ThreeTiers)
	game := s.Start(nil)
	s.Finish(game, 8*time.Second).OK()
	s.Clock.Advance(time.Minute)
	s.Post("/results", M{"ticket": game.Ticket, "moves": game.Solve(7 * time.Second)}).OK("counted_ms", 66_500, "reward.tier", "thanks")
}

func TestTierBoundaries(t *testing.T) {
	s := apitest.Open(t, apitest.ThreeTiers)
	for ms, tier := range map[time.Duration]string{10_000: "gold", 10_001: "silver", 20_000: "silver", 20_001: "thanks"} {
		s.Finish(s.Start(nil), ms*time.Millisecond).OK("reward.tier", tier)
	}
}

func TestCountdown(t *testing.T) {
	s := apitest.Open(t, "reward: {countdown: {from_percent_off: 100, step_percent: 0.5, every: 80ms, max_percent_off: 50, min_percent_off: 5}}")
	for ms, bp := range map[time.Duration]int{3000: 5000, 8079: 5000, 8080: 4950, 13_600: 1500, 15_200: 500, 60_000: 500} {
		s.Claim(s.Finish(s.Start(nil), ms*time.Millisecond).OK("reward.percent_off_bp", bp).Text("result")).OK("percent_off_bp", bp)
	}
	s.Put("reward: {countdown: {from_percent_off: 100}}").OK()
	s.Get("/campaigns/sale").OK("levels.0.countdown.max_percent_off_bp", 8750)
	s.Finish(s.Start(nil), 2*time.Second).OK("reward.percent_off_bp", 8750)
	s.Claim(s.Finish(s.Start(nil), 16*time.Second).OK("reward", "").Text("result")).Is("no_reward")
}

func TestCheatingGivesNoCoupon(t *testing.T) {
	s := apitest.Open(t, "reward: {tiers: [{id: gold, within: 10s, percent_off: 30}]}")
	foreign := apitest.Open(t).Start(nil)
	game := s.Start(nil)
	good := game.Solve(5 * time.Second)
	result := s.Finish(game, 5*time.Second).OK().Text("result")
	post := func(ticket string, moves any) apitest.Reply {
		return s.Post("/results", M{"ticket": ticket, "moves": moves})
	}
	first := func(a, b int) []engine.Move { return append([]engine.Move{{T: 400, A: &a, B: &b}}, good[1:]...) }

	for i := 0; i < len(game.Ticket); i += 13 {
		post(game.Ticket[:i]+string(game.Ticket[i]^1)+game.Ticket[i+1:], good).Is("invalid_ticket")
	}
	_, payload, _ := strings.Cut(game.Ticket[:strings.LastIndex(game.Ticket, ".")], ".")
	post("eyJhbGciOiJub25lIn0."+payload+".", good).Is("invalid_ticket")
	post(foreign.Ticket, foreign.Solve(5*time.Second)).Is("invalid_ticket")
	post(game.Player, good).Is("invalid_ticket")
	post(result, good).Is("invalid_ticket")
	s.Claim(game.Ticket).Is("invalid_ticket")
	s.Post(apitest.PlaysPath, M{"player": result}).Is("invalid_ticket")
	s.Post("/coupons/views", M{"token": game.Player}).Is("invalid_ticket")
	s.Post("/coupons", M{"result": result, "percent_off_bp": 10000}).Is("invalid_request")

	a := *good[0].A
	post(game.Ticket, first(a, *good[1].A)).Is("illegal_move", "index", 0)
	post(game.Ticket, first(a, a)).Is("illegal_move")
	post(game.Ticket, first(a, 49)).Is("illegal_move")
	post(game.Ticket, first(-1, a)).Is("illegal_move")
	post(game.Ticket, slices.Insert(slices.Clone(good), 1, good[0])).Is("illegal_move", "index", 1)
	post(game.Ticket, []M{{"t": 400, "dir": "up"}}).Is("illegal_move")
	post(game.Ticket, good[:9]).Is("unfinished")
	post(game.Ticket, []M{}).Is("unfinished")
	post(game.Ticket, game.Solve(1999*time.Millisecond)).Is("implausible_timing")
	post(game.Ticket, game.Solve(2*time.Second)).OK()
	post(game.Ticket, game.Solve(5251*time.Millisecond)).Is("implausible_timing")
	post(game.Ticket, game.Solve(5250*time.Millisecond)).OK()

	s.Clock.Advance(25 * time.Second)
	edited := game.Solve(4 * time.Second)
	s.Claim(post(game.Ticket, edited).OK("played_ms", 4000, "counted_ms", 28500, "reward", "").Text("result")).Is("implausible_timing")
	s.Clock.Advance(2 * time.Hour)
	post(game.Ticket, edited).Is("ticket_expired")
	s.Clock.Advance(24 * time.Hour)
	s.Claim(result).Is("ticket_expired")
	s.Admin().Get("/admin/campaigns/sale/coupons").OK("items.#", 0)
}

func TestBlockedPairIsRefused(t *testing.T) {
	s := apitest.Open(t, `game: {kind: link, paths: inside, map: ["ABBA"]}`)
	game := s.Start(nil)
	s.Clock.Advance(time.Second)
	s.Post("/results", M{"ticket": game.Ticket, "moves": []M{{"t": 500, "a": 0, "b": 3}, {"t": 900, "a": 1, "b": 2}}}).Is("illegal_move", "index", 0)
	s.Post("/results", M{"ticket": game.Ticket, "moves": []M{{"t": 500, "a": 1, "b": 2}, {"t": 900, "a": 0, "b": 3}}}).OK()
}

func TestPlayIsJudgedByItsOwnRevision(t *testing.T) {
	s := apitest.Open(t, "ends: 2027-03-03 12:01", "reward: {tiers: [{id: gold, within: 2m, percent_off: 30, stock: 5}]}", "coupon: {min_order: 10}")
	kept, removed := s.Start(nil), s.Start(nil)
	s.Put("ends: 2027-03-03 12:01", "game: {kind: threes}", "reward: {tiers: [{id: gold, percent_off: 5, stock: 5}]}", "coupon: {min_order: 99}").OK()
	s.Admin().Post("/admin/signing-keys", nil).OK()
	result := s.Finish(kept, 90*time.Second).OK("reward.percent_off_bp", 3000).Text("result")
	s.Post(apitest.PlaysPath, nil).Is("campaign_closed", "reason", "ended")

	s.Admin().Post("/admin/campaigns/sale/pause", nil).OK("paused", true)
	s.Claim(result).Is("campaign_closed", "reason", "paused")
	s.Admin().Post("/admin/campaigns/sale/resume", nil).OK()
	s.Claim(result).OK("percent_off_bp", 3000, "min_order_minor", 1000)

	s.Put("reward: {tiers: [{id: other, percent_off: 5}]}").OK()
	s.Claim(s.Finish(removed, 10*time.Second).OK().Text("result")).OK("tier", "gold")

	doomed := s.Start(nil)
	s.Admin().Post("/admin/signing-keys", M{"revoke_old": true}).OK()
	s.Finish(doomed, 8*time.Second).Is("invalid_ticket")
}

func TestHintsCostTime(t *testing.T) {
	s := apitest.Open(t, apitest.ThreeTiers, "game: {kind: link, preset: sprint, hints: 1, hint_penalty: 3s}")
	game := s.Start(nil)
	s.Clock.Advance(8 * time.Second)
	moves := append([]engine.Move{{T: 100, Hint: true}}, game.Solve(8*time.Second)...)
	s.Post("/results", M{"ticket": game.Ticket, "moves": moves}).OK("played_ms", 8000, "penalty_ms", 3000, "counted_ms", 11000, "reward.tier", "silver")
	s.Post("/results", M{"ticket": game.Ticket, "moves": append(moves[:1:1], moves...)}).Is("illegal_move")
}

func TestThreesPaysByScore(t *testing.T) {
	s := apitest.Open(t, "game: {kind: threes, rules: classic}", "reward: {tiers: [{id: gold, min_score: 100, percent_off: 30}, {id: thanks, percent_off: 5}]}")
	game := s.Start(nil)
	moves := game.Solve(35 * time.Minute)
	s.Clock.Advance(35 * time.Minute)
	s.Post("/results", M{"ticket": game.Ticket, "moves": []M{}}).Is("unfinished")
	s.Post("/results", M{"ticket": game.Ticket, "moves": moves[:2]}).OK("reward.tier", "thanks", "slow_network", "")
	outcome, err := engine.Replay(game.Board, moves)
	if err != nil {
		t.Fatal(err)
	}
	tier := map[bool]string{true: "gold", false: "thanks"}[outcome.Score >= 100]
	code := s.Claim(s.Post("/results", M{"ticket": game.Ticket, "moves": moves}).OK("score", outcome.Score).Text("result")).OK("tier", tier).Text("code")
	s.Admin().Post("/admin/coupons/lookups", M{"code": code}).OK("moves.#", len(moves), "board.seed", game.Board.Seed, "score", outcome.Score)
}

func TestScriptedTimingIsFlaggedNotRefused(t *testing.T) {
	s := apitest.Open(t)
	bot := s.Claim(s.Finish(s.Start(nil), 2200*time.Millisecond).OK().Text("result")).OK().Text("code")
	game := s.Start(nil)
	moves := game.Solve(0)
	for i, at := range []int64{1400, 2100, 3900, 4500, 6200, 6900, 7400, 8600, 9000, 9400} {
		moves[i].T = at
	}
	s.Clock.Advance(9500 * time.Millisecond)
	person := s.Claim(s.Post("/results", M{"ticket": game.Ticket, "moves": moves}).OK().Text("result")).OK().Text("code")
	s.Admin().Get("/admin/campaigns/sale/coupons").OK("items.0.code", person, "items.0.flags", "", "items.1.code", bot)
	s.Admin().Get("/admin/campaigns/sale/coupons?flagged=true").OK("items.#", 1, "items.0.flags", "[steady_pace very_fast instant_start]")
	s.Admin().Get("/admin/campaigns/sale/stats").OK("totals.claims", 2, "totals.flagged", 1)
}
