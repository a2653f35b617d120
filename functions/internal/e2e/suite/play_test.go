package suite

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
	"playoff/shared/engine"
)

type M = apitest.M

const threeTiers = `reward:
  tiers:
    - {id: gold, within: 10s, percent_off: 30, stock: 2}
    - {id: silver, within: 20s, percent_off: 15, stock: 2}
    - {id: thanks, amount_off: 5.00, stock: 3}`

func open(t *testing.T, lines ...string) *apitest.Shop {
	t.Helper()
	s := apitest.New(t)
	s.Put(lines...).OK()
	return s
}

func TestFromStartToRedemption(t *testing.T) {
	s := open(t, threeTiers, "budget: 415", "coupon: {valid_for: 7d, min_order: 50, max_discount: 100}")
	public := s.Get("/campaigns/sale").OK("status", "open", "currency_exponent", 2, "levels.0.tiers.0.percent_off_bp", 3000)
	if strings.Contains(public.Body, "budget") || strings.Contains(public.Body, "stock") || !strings.Contains(public.Header.Get("Cache-Control"), "public") {
		t.Errorf("the public part tells too much or is not cacheable: %v %s", public.Header, public.Body)
	}
	game := s.Start(nil)
	result := s.Finish(game, 8*time.Second).OK("played_ms", 8000, "counted_ms", 8000, "reward.tier", "gold").Text("result")
	won := s.Claim(result).OK("tier", "gold", "percent_off_bp", 3000, "currency", "CNY", "expires_at", "2027-03-10T04:00:08Z")
	code := won.Text("code")
	if !regexp.MustCompile(`^([2-9AC-HJKMNP-RTV-Y]{4}-?){3}$`).MatchString(code) {
		t.Errorf("code %q", code)
	}
	s.Post("/campaigns/sale/me", M{"player": game.Player}).OK("coupons.0.code", code, "plays_left", 2, "resets_at", "2027-03-04T00:00:00+08:00")
	s.Checkout("validations", code, "", 20000).OK("discount_minor", 6000, "total_minor", 14000)
	s.Checkout("redemptions", code, "1", 90000).OK("discount_minor", 10000, "replayed", false)
	s.Post("/coupons/views", M{"token": won.Text("token")}).OK("code", code, "status", "redeemed")
	s.Admin().Get("/admin/campaigns/sale/stats").OK("totals.plays", 1, "totals.wins", 1, "totals.claims", 1, "totals.discount_minor", 10000)

	for _, secret := range []string{code, game.Ticket, game.Player, result, apitest.AdminKey} {
		if log := s.Log.String(); strings.Contains(log, secret) || !strings.Contains(log, `"route":"claim-coupon"`) {
			t.Errorf("the log has %q, or lacks the claim: %s", secret, log)
		}
	}
}

func TestTierBoundaries(t *testing.T) {
	s := open(t, threeTiers)
	for ms, tier := range map[time.Duration]string{10_000: "gold", 10_001: "silver", 20_000: "silver", 20_001: "thanks"} {
		s.Finish(s.Start(nil), ms*time.Millisecond).OK("reward.tier", tier)
	}
}

func TestCountdown(t *testing.T) {
	s := open(t, "reward: {countdown: {from_percent_off: 100, step_percent: 0.5, every: 80ms, max_percent_off: 50, min_percent_off: 5}}")
	for ms, bp := range map[time.Duration]int{3000: 5000, 8079: 5000, 8080: 4950, 13_600: 1500, 15_200: 500, 60_000: 500} {
		s.Claim(s.Finish(s.Start(nil), ms*time.Millisecond).OK("reward.percent_off_bp", bp).Text("result")).OK("percent_off_bp", bp)
	}
	s.Put("reward: {countdown: {from_percent_off: 100}}").OK()
	s.Get("/campaigns/sale").OK("levels.0.countdown.max_percent_off_bp", 8750)
	s.Finish(s.Start(nil), 2*time.Second).OK("reward.percent_off_bp", 8750)
	s.Claim(s.Finish(s.Start(nil), 16*time.Second).OK("reward", "").Text("result")).Is("no_reward")
}

func TestCheatingGivesNoCoupon(t *testing.T) {
	s := open(t, "reward: {tiers: [{id: gold, within: 10s, percent_off: 30}]}")
	foreign := open(t).Start(nil)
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
	s.Post("/campaigns/sale/plays", M{"player": result}).Is("invalid_ticket")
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
	s := open(t, `game: {kind: link, paths: inside, map: ["ABBA"]}`)
	game := s.Start(nil)
	s.Clock.Advance(time.Second)
	s.Post("/results", M{"ticket": game.Ticket, "moves": []M{{"t": 500, "a": 0, "b": 3}, {"t": 900, "a": 1, "b": 2}}}).Is("illegal_move", "index", 0)
	s.Post("/results", M{"ticket": game.Ticket, "moves": []M{{"t": 500, "a": 1, "b": 2}, {"t": 900, "a": 0, "b": 3}}}).OK()
}

func TestOnePlayGivesOneCoupon(t *testing.T) {
	s := open(t, threeTiers, "limits: {coupons_per_player: 5}")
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

	s.Put(threeTiers, "ends: 2027-03-03", "paused: true").OK()
	s.Clock.Advance(72 * time.Hour)
	s.Claim(result).OK("code", code)
}

func TestRepeatedStart(t *testing.T) {
	s := open(t, "limits: {plays_per_day: 2}")
	first := s.Start(M{"request_id": "a"})
	if again := s.Start(M{"request_id": "a"}); again.Ticket != first.Ticket || again.Player != first.Player {
		t.Error("a new visitor's repeated start gave another game")
	}
	if other := s.From("203.0.113.9").Start(M{"request_id": "a"}); other.Player == first.Player {
		t.Error("a stranger with the same request_id became the same player")
	}
	last := M{"player": first.Player, "request_id": "b"}
	_, replies := apitest.Race(6, func(int) apitest.Reply { return s.Post("/campaigns/sale/plays", last) })
	for _, reply := range replies {
		reply.OK("plays_left", 0, "ticket", replies[0].Text("ticket"))
	}
	s.Clock.Advance(9 * time.Second)
	// Peeking at the board and asking again does not restart the clock.
	s.Post("/campaigns/sale/plays", last).OK("elapsed_ms", 9000)
	s.Finish(s.Start(last), 3*time.Second).OK("counted_ms", 10500)
	s.Post("/campaigns/sale/plays", last).Is("limit_reached", "reason", "plays_per_day")
}

func TestSlowNetworkEarnsOneFreePlayADay(t *testing.T) {
	s := open(t, "limits: {plays_per_day: 2}")
	game := s.Start(nil)
	s.Clock.Advance(1500 * time.Millisecond)
	prompt := s.Finish(game, 8*time.Second).OK("counted_ms", 8000, "slow_network", "").Text("result")
	s.Post("/campaigns/sale/plays", M{"player": game.Player, "free_play": prompt}).Is("invalid_request")

	game = s.Start(M{"player": game.Player})
	s.Clock.Advance(4 * time.Second)
	slow := s.Finish(game, 8*time.Second).OK("counted_ms", 10500, "slow_network", true).Text("result")
	s.Post("/campaigns/sale/plays", M{"free_play": slow}).Is("invalid_request")
	s.Post("/campaigns/sale/plays", M{"player": game.Player, "free_play": slow}).OK("plays_left", 0)
	s.Post("/campaigns/sale/plays", M{"player": game.Player, "free_play": slow}).Is("limit_reached", "reason", "free_play")
}

func TestPlayIsJudgedByItsOwnRevision(t *testing.T) {
	s := open(t, "ends: 2027-03-03 12:01", "reward: {tiers: [{id: gold, within: 2m, percent_off: 30, stock: 5}]}", "coupon: {min_order: 10}")
	kept, removed := s.Start(nil), s.Start(nil)
	s.Put("ends: 2027-03-03 12:01", "game: {kind: threes}", "reward: {tiers: [{id: gold, percent_off: 5, stock: 5}]}", "coupon: {min_order: 99}").OK()
	s.Admin().Post("/admin/signing-keys", nil).OK()
	result := s.Finish(kept, 90*time.Second).OK("reward.percent_off_bp", 3000).Text("result")
	s.Post("/campaigns/sale/plays", nil).Is("campaign_closed", "reason", "ended")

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

func TestLadder(t *testing.T) {
	s := open(t, "limits: {coupons_per_player: 9}", `levels:
  - {game: {kind: link, preset: sprint}, reward: {tiers: [{id: one, within: 10s, percent_off: 10}]}}
  - {game: {kind: link, preset: easy}, reward: {tiers: [{id: two, percent_off: 20}]}}
  - {game: {kind: threes, max_moves: 10}, reward: {tiers: [{id: three, percent_off: 30}]}}`)
	goOn := func(result string) apitest.Reply { return s.Post("/campaigns/sale/plays", M{"after": result}) }
	goOn(s.Finish(s.Start(nil), 11*time.Second).OK("next_level", "").Text("result")).Is("level_locked")

	one := s.Win(nil)
	second := s.Start(M{"after": one})
	s.Clock.Advance(time.Minute)
	goOn(one).OK("level", 2, "plays_left", 2, "ticket", second.Ticket)
	two := s.Finish(second, 10*time.Second).OK("reward.tier", "two", "next_level", true).Text("result")
	three := s.Finish(s.Start(M{"after": two}), 5*time.Second).OK("level", 3, "next_level", "").Text("result")
	goOn(three).Is("level_locked")
	s.Claim(two).OK("tier", "two")
	s.Claim(one).Is("already_claimed")
	s.Claim(three).Is("already_claimed")

	taken := s.Win(nil)
	s.Claim(taken).OK("tier", "one")
	goOn(taken).Is("already_claimed")
}

func TestUntimedModeHasItsOwnReward(t *testing.T) {
	s := open(t, threeTiers)
	s.Post("/campaigns/sale/plays", M{"mode": "untimed"}).Is("invalid_request")
	s.Put(threeTiers, "untimed: {reward: {tiers: [{id: calm, percent_off: 10}]}}").OK()
	for _, took := range []time.Duration{3 * time.Second, 5 * time.Hour} {
		s.Claim(s.Finish(s.Start(M{"mode": "untimed"}), took).OK("reward.tier", "calm").Text("result")).OK("tier", "calm")
	}
}

func TestHintsCostTime(t *testing.T) {
	s := open(t, threeTiers, "game: {kind: link, preset: sprint, hints: 1, hint_penalty: 3s}")
	game := s.Start(nil)
	s.Clock.Advance(8 * time.Second)
	moves := append([]engine.Move{{T: 100, Hint: true}}, game.Solve(8*time.Second)...)
	s.Post("/results", M{"ticket": game.Ticket, "moves": moves}).OK("played_ms", 8000, "penalty_ms", 3000, "counted_ms", 11000, "reward.tier", "silver")
	s.Post("/results", M{"ticket": game.Ticket, "moves": append(moves[:1:1], moves...)}).Is("illegal_move")
}

func TestThreesPaysByScore(t *testing.T) {
	s := open(t, "game: {kind: threes, rules: classic}", "reward: {tiers: [{id: gold, min_score: 100, percent_off: 30}, {id: thanks, percent_off: 5}]}")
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
	s := open(t)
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
