package play_test

import (
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

func TestRedealsAreBoundedAndGiveOneCoupon(t *testing.T) {
	s := apitest.Open(t, apitest.TwoLevels, "limits: {coupons_per_player: 5}")
	one := s.Win(nil)
	goOn := func(redeal int) apitest.Reply { return s.Post(apitest.PlaysPath, M{"after": one, "redeal": redeal}) }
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
	s := apitest.Open(t, apitest.TwoLevels)
	one := s.Win(nil)
	second := s.Start(M{"after": one})
	s.Finish(second, 11*time.Second).OK("reward", "")
	s.Post(apitest.PlaysPath, M{"after": one, "redeal": 1}).OK("ticket", second.Ticket, "elapsed_ms", 11_000)
}

func TestLadder(t *testing.T) {
	s := apitest.Open(t, "limits: {coupons_per_player: 9}", `levels:
  - {game: {kind: link, preset: sprint}, reward: {tiers: [{id: one, within: 10s, percent_off: 10}]}}
  - {game: {kind: link, preset: easy}, reward: {tiers: [{id: two, percent_off: 20}]}}
  - {game: {kind: threes, max_moves: 10}, reward: {tiers: [{id: three, percent_off: 30}]}}`)
	goOn := func(result string) apitest.Reply { return s.Post(apitest.PlaysPath, M{"after": result}) }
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
