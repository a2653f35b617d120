package spike

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/testkit/simulated"
	"playoff/shared/engine"
)

const (
	campaignPath = "/admin/campaigns/rush"
	// playTime is how long after arriving a player claims.
	playTime = 8 * time.Second
	// crashSteps covers the store calls of a claim that meets no trouble, on a cold instance.
	crashSteps = 20
)

// supply is what bounds a campaign's coupons. A daily limit of 0 is none.
type supply struct{ stock, dailyStock, couponsPerDay int }

// save stores a campaign of one tier, whose other limits are the defaults.
func (f *fleet) save(s supply) {
	tier, limits := object{"id": "gold", "percent_off": 30, "stock": s.stock}, object{}
	if s.dailyStock > 0 {
		tier["daily_stock"] = s.dailyStock
	}
	if s.couponsPerDay > 0 {
		limits["coupons_per_day"] = s.couponsPerDay
	}
	get[object](f, call{method: http.MethodPut, path: campaignPath, body: object{
		"version": 1, "id": "rush", "title": "Rush", "timezone": "UTC", "currency": "EUR",
		"game": object{"kind": "link", "preset": "sprint"}, "reward": object{"tiers": []object{tier}}, "limits": limits,
	}})
}

// launch saves a campaign, and runs the schedule until its stock is minted.
func (f *fleet) launch(s supply) {
	f.save(s)
	for !f.stock().Ready {
		if err := f.shop.Load().Tick(f.t.Context()); err != nil {
			f.t.Fatal(err)
		}
	}
}

type tierStock struct {
	Stock, Claimed, Left int
	Ready                bool
	SoldOut              bool `json:"sold_out"`
}

func (f *fleet) stock() tierStock {
	tiers := get[struct{ Items []tierStock }](f, call{method: http.MethodGet, path: campaignPath + "/stock"}).Items
	if len(tiers) != 1 {
		f.t.Fatalf("the campaign's stock is %v", tiers)
	}
	return tiers[0]
}

// workload is a set of players who arrive at random, each from an address of their own, and play, finish and claim
// once.
type workload struct {
	seed               uint64
	players, perSecond int
	// crashes and duplicates are shares of the claims.
	crashes, duplicates float64
	// returning players have started a game before, which is not metered.
	returning bool

	start, finish, claim simulated.Meter
	mu                   sync.Mutex
	outcomes             []outcome
}

// outcome is the verdict on one claim: a code, or sold out.
type outcome struct {
	player         int
	code           string
	sent, answered time.Time
	// requests is 0 for a player who was turned away at the start.
	requests int
}

func (c *workload) rush(f *fleet) {
	var players sync.WaitGroup
	arrivals := rand.New(rand.NewPCG(c.seed, 0))
	for id := range c.players {
		players.Go(func() { c.play(f, id) })
		time.Sleep(time.Duration(arrivals.ExpFloat64() * float64(time.Second) / float64(c.perSecond)))
	}
	players.Wait()
}

func (c *workload) play(f *fleet, id int) {
	luck, arrived := rand.New(rand.NewPCG(c.seed, uint64(id+1))), time.Now()
	post := func(path string, meter *simulated.Meter, body object) call {
		return call{method: http.MethodPost, path: path, body: body, meter: meter, from: fmt.Sprintf("10.%d.%d.%d:1", id>>16, id>>8&255, id&255)}
	}
	request := object{"request_id": fmt.Sprintf("request-of-player-%09d", id)}
	if c.returning {
		request["player"] = get[struct{ Player string }](f, post("/campaigns/rush/plays", nil, object{})).Player
	}
	start, _ := f.retryUntilAnswered(post("/campaigns/rush/plays", &c.start, request))
	var game struct {
		Ticket string
		Board  engine.Board
		Code   problem.Code
	}
	if err := json.Unmarshal(start.body, &game); err != nil || game.Ticket == "" {
		if game.Code == problem.SoldOut {
			c.note(outcome{player: id, sent: arrived, answered: time.Now()})
		} else {
			f.t.Errorf("start: %d %s", start.status, start.body)
		}
		return
	}

	moves := engine.Autoplay(game.Board, 100, 0)
	for i := range moves {
		moves[i].T = int64(i+1) * 600
	}
	time.Sleep(time.Duration(moves[len(moves)-1].T) * time.Millisecond)
	result := get[struct{ Result string }](f, post("/results", &c.finish, object{"ticket": game.Ticket, "moves": moves})).Result

	time.Sleep(time.Until(arrived.Add(playTime)))
	claim := post("/coupons", &c.claim, object{"result": result})
	var duplicates sync.WaitGroup
	if luck.Float64() < c.duplicates {
		duplicate, lag := claim, time.Duration(luck.Int64N(int64(8*simulated.Latency)))
		duplicates.Go(func() { time.Sleep(lag); c.claimCoupon(f, id, duplicate) })
	}
	if luck.Float64() < c.crashes {
		claim.crashAt = 1 + luck.Int64N(crashSteps)
	}
	c.claimCoupon(f, id, claim)
	duplicates.Wait()
}

func (c *workload) claimCoupon(f *fleet, player int, claim call) {
	sent := time.Now()
	r, requests := f.retryUntilAnswered(claim)
	var answer struct{ Code, Reason string } // a coupon's code, or a refusal's
	switch err := json.Unmarshal(r.body, &answer); {
	case err == nil && r.status/100 == 2 && answer.Code != "":
	case answer.Code == string(problem.SoldOut) || answer.Reason == "coupons_per_day":
		answer.Code = ""
	default:
		f.t.Errorf("claim: %d %s", r.status, r.body)
		return
	}
	c.note(outcome{player: player, code: answer.Code, sent: sent, answered: time.Now(), requests: requests})
}

func (c *workload) note(o outcome) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outcomes = append(c.outcomes, o)
}

// writeUnits returns the mean for a whole play.
func (c *workload) writeUnits() float64 {
	return float64(c.start.WriteUnits.Load()+c.finish.WriteUnits.Load()+c.claim.WriteUnits.Load()) / float64(c.players)
}

// service is how well claims were served.
type service struct {
	inOneRequest   float64 // a percentage
	mean, p50, p99 time.Duration
}

func (c *workload) service() (s service) {
	var times []time.Duration
	for _, o := range c.outcomes {
		if o.requests > 0 {
			took := o.answered.Sub(o.sent)
			times, s.mean = append(times, took), s.mean+took
		}
		if o.requests == 1 {
			s.inOneRequest++
		}
	}
	slices.Sort(times)
	n := len(times)
	return service{100 * s.inOneRequest / float64(n), s.mean / time.Duration(n), times[n/2], times[n*99/100]}
}
