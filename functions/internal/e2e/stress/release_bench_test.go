//go:build bench && unix

package stress

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"net/http"
	"testing"

	"github.com/go-json-experiment/json"

	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/oldrelease"
	"playoff/shared/engine"
)

// baselineRelease is the release that plays and redemptions are measured against.
const baselineRelease = "afd75ae"

// playThrough starts a game as a new player, as the page does, wins it and claims its coupon.
func (w rawConn) playThrough(t *testing.T) (code string, status int) {
	var answer struct {
		Board  engine.Board `json:"board"`
		Ticket string       `json:"ticket"`
		Result string       `json:"result"`
		Code   string       `json:"code"`
	}
	var body bytes.Buffer
	post := func(path string, request object) bool {
		body.Reset()
		if status = w.exchangeInto(&body, prepare(path, request)); status == http.StatusOK {
			must.Succeed(t, json.Unmarshal(body.Bytes(), &answer))
		}
		return status == http.StatusOK
	}
	_ = post("/campaigns/sale/plays", object{"request_id": rand.Text()}) &&
		post("/results", object{"ticket": answer.Ticket, "moves": engine.Autoplay(answer.Board, 50, 1)}) &&
		post("/coupons", object{"result": answer.Result})
	return answer.Code, status
}

func TestBenchPlaysAndRedemptions(t *testing.T) {
	const plays = 6000
	type shop struct {
		*server
		codes []string
	}
	open := func(program string) shop {
		command := serveCommand(t.TempDir())
		command[0] = program
		s := launch(t, command...)
		s.put(fmt.Sprintf("reward: {tiers: [{id: all, amount_off: 10, stock: %d}]}", 2*rounds*plays))
		s.awaitStock()
		return shop{s, make([]string, rounds*plays)}
	}
	play := func(s shop) func(round int) float64 {
		return func(round int) float64 {
			return s.rateOf(plays, func(w rawConn, i int) (status int) {
				s.codes[round*plays+i], status = w.playThrough(t)
				return status
			})
		}
	}
	redeem := func(s shop) func(round int) float64 {
		requests := make([][]byte, len(s.codes))
		for i, code := range s.codes {
			requests[i] = prepare("/checkout/redemptions", order(code, fmt.Sprint(i), 10_000), "Authorization: Bearer "+apitest.AdminKey)
		}
		return func(round int) float64 { return s.rate(plays, func(i int) []byte { return requests[round*plays+i] }) }
	}
	today, release := open(binary()), open(oldrelease.Build(t, baselineRelease, t.TempDir()))
	compare("Whole plays on bbolt, 64 connections", baselineRelease, "at least 1.5", play(today), play(release))
	compare("Redemptions on bbolt, 64 connections", baselineRelease, "at least 1.5", redeem(today), redeem(release))
	today.balance(rounds * plays)
}
