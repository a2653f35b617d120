package player_test

import (
	"testing"
	"time"

	"playoff/functions/internal/campaign"
	"playoff/functions/internal/player"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

type M = apitest.M

func TestAGuestsFirstPlayCountsOnItsOwnDayAndCampaign(t *testing.T) {
	s := apitest.Open(t, "limits: {plays_per_day: 1}")
	s.Admin().Do("PUT", "/api/v1/admin/campaigns/other", apitest.Campaign("id: other", "limits: {plays_per_day: 1}")).OK()
	first := s.Post(apitest.PlaysPath, M{"request_id": "first"}).OK("plays_left", 0)
	guest := M{"player": first.Text("player")}
	s.Post(apitest.MePath, guest).OK("plays_left", 0, "free_play_left", true)
	s.Post(apitest.PlaysPath, guest).Is("limit_reached", "reason", "plays_per_day")

	// Neither a repeat nor another campaign gives a token that has forgotten the play.
	repeated := s.Post(apitest.PlaysPath, M{"request_id": "first"}).OK("plays_left", 0, "board.seed", first.Text("board.seed"))
	elsewhere := s.Post("/campaigns/other/plays", guest).OK("plays_left", 0)
	for _, reply := range []apitest.Reply{repeated, elsewhere} {
		s.Post(apitest.PlaysPath, M{"player": reply.Text("player")}).Is("limit_reached", "reason", "plays_per_day")
	}

	s.Clock.Advance(24 * time.Hour)
	s.Post(apitest.PlaysPath, guest).OK("plays_left", 0)
	s.Post(apitest.PlaysPath, guest).Is("limit_reached", "reason", "plays_per_day")
}

func TestAGuestsFirstPlayCountsOnceAmongConcurrentStarts(t *testing.T) {
	s := apitest.Open(t, "limits: {plays_per_day: 3}")
	guest := M{"player": s.Post(apitest.PlaysPath, nil).OK("plays_left", 2).Text("player")}
	outcomes, _ := apitest.Race(6, func(int) apitest.Reply { return s.Post(apitest.PlaysPath, guest) })
	if outcomes["ok"] != 2 || outcomes["limit_reached"] != 4 {
		t.Errorf("after the first of 3 plays, 6 starts gave %v", outcomes)
	}
	s.Put("limits: {plays_per_day: 5}").OK()
	s.Post(apitest.MePath, guest).OK("plays_left", 2)
}

func TestALaddersNextLevelKeepsAGuestsFirstPlay(t *testing.T) {
	level := func(tier string) string {
		return "{game: {kind: link, preset: sprint}, reward: {tiers: [{id: " + tier + ", percent_off: 5}]}}"
	}
	s := apitest.Open(t, "limits: {plays_per_day: 1}", "levels: ["+level("a")+", "+level("b")+"]")
	next := s.Start(M{"after": s.Win(nil)})
	s.Post(apitest.PlaysPath, M{"player": next.Player}).Is("limit_reached", "reason", "plays_per_day")
}

func TestPlayerLimits(t *testing.T) {
	s := apitest.Open(t, "limits: {plays_per_day: 5, coupons_per_player: 2}")
	me := M{"player": s.Start(nil).Player}
	s.ClaimAll(s.Wins(4, me), 2, "limit_reached")
	s.Clock.Set("2027-03-03T23:59:59+08:00")
	s.Post(apitest.PlaysPath, me).Is("limit_reached", "resets_at", "2027-03-04T00:00:00+08:00")
	s.Clock.Advance(time.Second)
	outcomes, _ := apitest.Race(9, func(int) apitest.Reply { return s.Post(apitest.PlaysPath, me) })
	if outcomes["ok"] != 5 || outcomes["limit_reached"] != 4 {
		t.Error(outcomes)
	}
	s.Post(apitest.MePath, me).OK("coupons.#", 2, "plays_left", 0)
}

func TestAClockThatIsBehindAtMidnightDoesNotResetTheAllowance(t *testing.T) {
	s, visitor := storetest.Open(t), player.Visitor{Player: player.Player{ID: "guest"}}
	sale, err := campaign.Parse([]byte(apitest.Campaign("timezone: UTC", "limits: {plays_per_day: 3}")))
	must.Succeed(t, err)
	midnight := time.Date(2027, 3, 4, 0, 0, 0, 0, time.UTC)
	for i, now := range []time.Time{midnight, midnight.Add(-time.Second), midnight} {
		spent, err := visitor.SpendPlay(t.Context(), s, sale, now, false)
		must.Succeed(t, err)
		must.Succeed(t, s.Commit(t.Context(), spent.Writes...))
		if spent.PlaysLeft != int64(2-i) {
			t.Errorf("play %d leaves %d", i+1, spent.PlaysLeft)
		}
	}
}
