package suite

import (
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

const startSale = "/campaigns/sale/plays"

func TestAGuestsFirstPlayCountsOnItsOwnDayAndCampaign(t *testing.T) {
	s := open(t, "limits: {plays_per_day: 1}")
	s.Admin().Do("PUT", "/api/v1/admin/campaigns/other", apitest.Campaign("id: other", "limits: {plays_per_day: 1}")).OK()
	first := s.Post(startSale, M{"request_id": "first"}).OK("plays_left", 0)
	guest := M{"player": first.Text("player")}
	s.Post("/campaigns/sale/me", guest).OK("plays_left", 0, "free_play_left", true)
	s.Post(startSale, guest).Is("limit_reached", "reason", "plays_per_day")

	// Neither a repeat nor another campaign gives a token that has forgotten the play.
	repeated := s.Post(startSale, M{"request_id": "first"}).OK("plays_left", 0, "board.seed", first.Text("board.seed"))
	elsewhere := s.Post("/campaigns/other/plays", guest).OK("plays_left", 0)
	for _, reply := range []apitest.Reply{repeated, elsewhere} {
		s.Post(startSale, M{"player": reply.Text("player")}).Is("limit_reached", "reason", "plays_per_day")
	}

	s.Clock.Advance(24 * time.Hour)
	s.Post(startSale, guest).OK("plays_left", 0)
	s.Post(startSale, guest).Is("limit_reached", "reason", "plays_per_day")
}

func TestAGuestsFirstPlayCountsOnceAmongConcurrentStarts(t *testing.T) {
	s := open(t, "limits: {plays_per_day: 3}")
	guest := M{"player": s.Post(startSale, nil).OK("plays_left", 2).Text("player")}
	outcomes, _ := apitest.Race(6, func(int) apitest.Reply { return s.Post(startSale, guest) })
	if outcomes["ok"] != 2 || outcomes["limit_reached"] != 4 {
		t.Errorf("after the first of 3 plays, 6 starts gave %v", outcomes)
	}
	s.Put("limits: {plays_per_day: 5}").OK()
	s.Post("/campaigns/sale/me", guest).OK("plays_left", 2)
}

func TestALaddersNextLevelKeepsAGuestsFirstPlay(t *testing.T) {
	level := func(tier string) string {
		return "{game: {kind: link, preset: sprint}, reward: {tiers: [{id: " + tier + ", percent_off: 5}]}}"
	}
	s := open(t, "limits: {plays_per_day: 1}", "levels: ["+level("a")+", "+level("b")+"]")
	next := s.Start(M{"after": s.Win(nil)})
	s.Post(startSale, M{"player": next.Player}).Is("limit_reached", "reason", "plays_per_day")
}
