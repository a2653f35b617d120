package upgrade

import (
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"playoff/functions/internal/testkit/apitest"
)

// put stores a campaign that accepts games of any pace, in a zone where it is about noon, so that no day ends
// during the test.
func (s server) put(id, limits string, lines ...string) {
	s.T.Helper()
	zone := fmt.Sprintf("timezone: Etc/GMT%+d", time.Now().UTC().Hour()-12)
	s.putIn(zone, id, limits, lines...)
}

func (s server) putIn(zone, id, limits string, lines ...string) {
	s.T.Helper()
	file := apitest.Campaign(append(lines, zone, "id: "+id, "limits: {min_move_time: 0s, "+limits+"}")...)
	s.Admin().Do("PUT", "/api/v1/admin/campaigns/"+id, file).OK()
}

func (s server) start(campaign string, request M) (game apitest.Game) {
	s.T.Helper()
	s.Post("/campaigns/"+campaign+"/plays", request).OK().Decode(&game)
	return game
}

// finish wins a game, and returns its result token.
func (s server) finish(game apitest.Game) string {
	s.T.Helper()
	return s.Finish(game, 100*time.Millisecond).OK().Text("result")
}

func (s server) win(campaign string, request M) string {
	s.T.Helper()
	return s.finish(s.start(campaign, request))
}

// wins returns the results of n new players.
func (s server) wins(campaign string, n int) (results []string) {
	s.T.Helper()
	for range n {
		results = append(results, s.win(campaign, nil))
	}
	return results
}

// code wins a coupon as a new player.
func (s server) code(campaign string) string {
	s.T.Helper()
	return s.Claim(s.win(campaign, nil)).OK().Text("code")
}

func (s server) claimWith(result, field, contact string) apitest.Reply {
	return s.Post("/coupons", M{"result": result, "lead": M{field: contact, "consent": true}})
}

func (s server) from(address string) server {
	s.Shop = s.From(address)
	return s
}

// rollBack causes the one kind of event that the tests' endpoint subscribes to.
func (s server) rollBack(code, order string) {
	s.T.Helper()
	s.Checkout("redemptions", code, order, 1000).OK()
	s.Admin().Post("/checkout/rollbacks", M{"code": code, "order_id": order}).OK()
}

// customer returns the token with which the shop vouches for one of its customers.
func (s server) customer(id string) string {
	s.T.Helper()
	secret := s.Admin().Get("/admin/customer-secret").OK().Text("secret")
	signed, err := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"sub": id, "exp": time.Now().Add(time.Hour).Unix()}).SignedString([]byte(secret))
	if err != nil {
		s.T.Fatal(err)
	}
	return signed
}
