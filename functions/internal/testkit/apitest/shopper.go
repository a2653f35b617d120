package apitest

import (
	"strings"
	"sync"
	"time"

	"playoff/shared/engine"
)

// Campaign returns the YAML of a sprint campaign "sale". Each line replaces the default for its field, or adds one.
func Campaign(lines ...string) string {
	text := strings.Join(lines, "\n") + "\n"
	for _, line := range []string{
		"version: 1", "id: sale", "title: Sale", "timezone: Asia/Shanghai", "currency: CNY",
		"game: {kind: link, preset: sprint}", "reward: {tiers: [{id: all, percent_off: 15}]}",
	} {
		name, _, _ := strings.Cut(line, " ")
		inLevels := (name == "game:" || name == "reward:") && strings.Contains(text, "levels:")
		if !strings.Contains("\n"+text, "\n"+name) && !inLevels {
			text += line + "\n"
		}
	}
	return text
}

// Put stores the campaign "sale", made by Campaign.
func (s *Shop) Put(lines ...string) Reply {
	return s.Admin().Do("PUT", "/api/v1/admin/campaigns/sale", Campaign(lines...))
}

// Game is a started game.
type Game struct {
	Player string
	Ticket string
	Board  engine.Board
}

// Start starts a game of "sale".
func (s *Shop) Start(request M) (game Game) {
	s.T.Helper()
	s.Post("/campaigns/sale/plays", request).OK().Decode(&game)
	return game
}

// Solve returns a winning log whose moves are spread evenly over a time.
func (g Game) Solve(took time.Duration) []engine.Move {
	moves := engine.Autoplay(g.Board, 50, 1)
	for i := range moves {
		moves[i].T = took.Milliseconds() * int64(i+1) / int64(len(moves))
	}
	return moves
}

// Finish lets the time pass and posts a winning log.
func (s *Shop) Finish(game Game, took time.Duration) Reply {
	s.Clock.Advance(took)
	return s.Post("/results", M{"ticket": game.Ticket, "moves": game.Solve(took)})
}

// Win plays a game in eight seconds and returns its result token.
func (s *Shop) Win(request M) string {
	s.T.Helper()
	return s.Finish(s.Start(request), 8*time.Second).OK().Text("result")
}

// Claim claims a result.
func (s *Shop) Claim(result string) Reply { return s.Post("/coupons", M{"result": result}) }

// Coupon wins a coupon as a new player and returns its code.
func (s *Shop) Coupon() string {
	s.T.Helper()
	return s.Claim(s.Win(nil)).OK().Text("code")
}

// Checkout posts an order in CNY to a checkout route such as "holds", with the admin key unless the client has one.
func (s *Shop) Checkout(route, code, order string, amountMinor int64) Reply {
	body := M{"code": code, "amount_minor": amountMinor, "currency": "CNY"}
	if order != "" {
		body["order_id"] = order
	}
	if s.Header.Get("Authorization") == "" {
		s = s.Admin()
	}
	return s.Post("/checkout/"+route, body)
}

// Key makes a key and returns its secret.
func (s *Shop) Key(scope, location string) string {
	s.T.Helper()
	return s.Admin().Post("/admin/keys", M{"name": scope + location, "scope": scope, "location": location}).OK().Text("key")
}

// Race makes n requests at once, each repeated while it is told to try again, and counts their outcomes.
func Race(n int, request func(i int) Reply) (outcomes map[string]int, replies []Reply) {
	outcomes, replies = map[string]int{}, make([]Reply, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() {
			for range 20 {
				if replies[i] = request(i); replies[i].Outcome() != "try_again" {
					return
				}
			}
		})
	}
	group.Wait()
	for _, reply := range replies {
		outcomes[reply.Outcome()]++
	}
	return outcomes, replies
}
