package claim_test

import (
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

func TestAStandingValuesResultsAsAClaimWould(t *testing.T) {
	s := apitest.Open(t, apitest.TwoLevels)
	game := s.Start(nil)
	one := s.Finish(game, 8*time.Second).OK("next_stage.tiers.0.percent_off_bp", 2000).Text("result")
	two := s.Win(M{"after": one})
	ask := M{"player": game.Player, "results": []string{one, two, "nonsense"}}
	s.Post(apitest.MePath, ask).OK("results.0.reward.tier", "one", "results.1.reward.tier", "two", "results.2.closed", true, "claimed", 0)

	s.Claim(s.Win(M{"after": s.Win(nil)})).OK("tier", "two")
	s.Post(apitest.MePath, ask).OK("results.0.reward.tier", "one", "results.1.reward", "", "results.1.sold_out", true, "results.1.closed", "")
	code := s.Claim(one).OK().Text("code")
	s.Post(apitest.MePath, ask).OK("results.0.code", code, "results.1.code", code, "results.1.closed", true, "claimed", 1)

	late := M{"results": []string{s.Win(nil)}}
	s.Clock.Advance(25 * time.Hour)
	s.Post(apitest.MePath, late).OK("results.0.closed", true, "results.0.reward", "")
}

func TestAStandingResumesAGameUnderItsOwnRevision(t *testing.T) {
	s := apitest.Open(t, "reward: {tiers: [{id: gold, percent_off: 10}]}")
	ask := M{"ticket": s.Start(nil).Ticket}
	s.Put("reward: {tiers: [{id: gold, percent_off: 40}]}").OK()
	s.Clock.Advance(5 * time.Second)
	s.Post(apitest.MePath, ask).OK("game.elapsed_ms", 5000, "game.stage.tiers.0.percent_off_bp", 1000, "campaign.levels.0.tiers.0.percent_off_bp", 4000)
	s.Clock.Advance(2 * time.Hour)
	s.Post(apitest.MePath, ask).OK("game", "")
}
