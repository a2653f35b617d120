package rehearsal_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/campaign"
	"playoff/functions/internal/campaign/rehearsal"
	"playoff/functions/internal/problem"
	"playoff/shared/engine/enginetest"
)

const sprint = "game: {kind: link, preset: sprint}\n"

func parse(t *testing.T, text string) *campaign.Campaign {
	t.Helper()
	c, err := campaign.Parse([]byte("version: 1\nid: sale\ntitle: Sale\ntimezone: Asia/Shanghai\ncurrency: CNY\n" + text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func rehearse(t *testing.T, text string, o rehearsal.Options) rehearsal.Report {
	t.Helper()
	r, err := rehearsal.Run(parse(t, text), o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func warnings(r rehearsal.Report) string {
	var list []string
	for _, w := range r.Warnings {
		list = append(list, w.Code+"("+strings.Join(w.Args, ",")+")")
	}
	return strings.Join(list, " ")
}

// Every player earns every tier here, so each figure follows by arithmetic.
func TestStockAndDailyLimits(t *testing.T) {
	for _, c := range []struct {
		name, tiers, limits string
		claims              []int64
		soldOutHours        []float64 // -1 for never
		cost, noPrizeBP     int64
	}{
		{
			"the next tier takes over", "{id: a, amount_off: 10, stock: 500}, {id: b, amount_off: 1, stock: 2000}", "",
			[]int64{500, 2000}, []float64{12, 60}, 700_000, 3750,
		},
		{
			"daily stock", "{id: a, amount_off: 10, stock: 250, daily_stock: 100}, {id: b, amount_off: 1}", "",
			[]int64{250, 3750}, []float64{49.2, -1}, 625_000, 0,
		},
		{
			"coupons a day", "{id: a, amount_off: 10, stock: 300}, {id: b, amount_off: 1, codes: pool}", "coupons_per_day: 200",
			[]int64{300, 500}, []float64{26.4, -1}, 350_000, 8000,
		},
		{"no stock at all", "{id: a, amount_off: 10, stock: 0}", "", []int64{0}, []float64{0}, 0, 10000},
	} {
		r := rehearse(t, sprint+"reward: {tiers: ["+c.tiers+"]}\nlimits: {"+c.limits+"}", rehearsal.Options{PlayersPerDay: 1000, Days: 4})
		for i, tier := range r.Tiers {
			hours := -1.0
			if tier.SoldOutAfterMS != nil {
				hours = float64(*tier.SoldOutAfterMS) / float64(time.Hour.Milliseconds())
			}
			if tier.Claims != c.claims[i] || math.Abs(hours-c.soldOutHours[i]) > 0.001 {
				t.Errorf("%s: %s has %d claims and runs out after %v hours", c.name, tier.ID, tier.Claims, hours)
			}
		}
		if *r.ExpectedCostMinor != c.cost || r.NoPrizeBP != c.noPrizeBP {
			t.Errorf("%s: cost %d, no prize for %d bp", c.name, *r.ExpectedCostMinor, r.NoPrizeBP)
		}
	}
}

func TestAPoolHoldsWhatTheBudgetPaysFor(t *testing.T) {
	const tiers = "reward: {tiers: [{id: a, amount_off: 10, stock: 100}, {id: b, amount_off: 2, codes: pool}]}"
	r := rehearse(t, sprint+"budget: 2000\n"+tiers, rehearsal.Options{PlayersPerDay: 1000, Days: 4})
	if pool := r.Tiers[1]; pool.Claims != 500 || pool.SoldOutAfterMS == nil || *r.ExpectedCostMinor != *r.WorstCaseMinor {
		t.Errorf("%+v costs %d", pool, *r.ExpectedCostMinor)
	}
}

func TestPercentagesArePricedOnAnOrder(t *testing.T) {
	const text = sprint + "reward: {tiers: [{id: a, percent_off: 20, stock: 10}, {id: b, percent_off: 10, stock: 10}]}\n"
	for _, c := range []struct {
		terms       string
		order, want int64
	}{
		{"", 5000, 10*1000 + 10*500},
		{"max_discount: 7", 5000, 10*700 + 10*500},
		{"max_discount: 20", 0, 10*2000 + 10*1000},
		{"min_order: 30", 0, 10*600 + 10*300},
	} {
		r := rehearse(t, text+"coupon: {"+c.terms+"}", rehearsal.Options{PlayersPerDay: 100, OrderMinor: c.order})
		if *r.ExpectedCostMinor != c.want {
			t.Errorf("%+v: cost %d", c, *r.ExpectedCostMinor)
		}
	}
	if r := rehearse(t, text, rehearsal.Options{PlayersPerDay: 100}); r.ExpectedCostMinor != nil || r.WorstCaseMinor != nil {
		t.Errorf("a cost is given with no order and no ceiling: %+v", r)
	}
}

func TestNoLimitIsEverExceeded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		stock, daily, perDay := random.Int64N(5000), 1+random.Int64N(500), 1+random.Int64N(2000)
		o := rehearsal.Options{PlayersPerDay: int64(math.Pow(10, 8*random.Float64())), Days: 1 + random.IntN(366)}
		r := rehearse(t, sprint+fmt.Sprintf(`reward: {tiers: [{id: a, within: 9s, percent_off: 30, stock: %d, daily_stock: %d},
  {id: b, within: 15s, percent_off: 10, stock: 900}]}
coupon: {max_discount: 50}
limits: {coupons_per_day: %d}`, stock, daily, perDay), o)
		days, a, b := int64(o.Days), r.Tiers[0].Claims, r.Tiers[1].Claims
		if a > min(stock, daily*days) || b > 900 || a+b > min(perDay, o.PlayersPerDay)*days+1 || *r.ExpectedCostMinor > *r.WorstCaseMinor {
			t.Errorf("stock %d, daily %d, a day %d:\n%s", stock, daily, perDay, r.Text())
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"reward: {tiers: [{id: a, within: 12s, amount_off: 1, stock: 700}]}":                          "",
		"reward: {tiers: [{id: a, percent_off: 5}]}":                                                  "unlimited_tier(a) uncapped_tier(a)",
		"reward: {tiers: [{id: a, within: 3s, amount_off: 1, stock: 700}]}":                           "nobody_reaches(a)",
		"reward: {tiers: [{id: a, within: 2m, amount_off: 1, stock: 700}]}":                           "everybody_reaches(a)",
		"reward: {tiers: [{id: a, amount_off: 1, stock: 150}]}":                                       "sells_out_early(a,2,7)",
		"reward: {tiers: [{id: a, amount_off: 1, codes: pool}]}":                                      "pool_codes(a,700)",
		"reward: {tiers: [{id: a, amount_off: 1, stock: 700}]}\nlimits: {min_move_time: 30s}":         "nobody_reaches(a) pace_refuses_people(100)",
		"reward: {countdown: {max_percent_off: 90, stock: 700}}\ncoupon: {max_discount: 5}":           "nobody_gets_most(countdown)",
		"reward: {countdown: {max_percent_off: 9, every: 1s, stock: 700}}\ncoupon: {max_discount: 5}": "everybody_gets_most(countdown)",
	} {
		r := rehearse(t, sprint+text, rehearsal.Options{PlayersPerDay: 100})
		if got := warnings(r); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
		for _, w := range r.Warnings {
			if w.Message == "" || strings.Contains(w.Message, "{") || !strings.Contains(r.Text(), w.Message) {
				t.Errorf("%s is worded %q", w.Code, w.Message)
			}
		}
	}
}

func TestFollowingASuggestionMakesTheStockLast(t *testing.T) {
	const text = sprint + "reward: {tiers: [{id: a, within: %dms, amount_off: 5, stock: 700}]}"
	o := rehearsal.Options{PlayersPerDay: 1000, Days: 7}
	before := rehearse(t, fmt.Sprintf(text, 15000), o)
	after := rehearse(t, fmt.Sprintf(text, before.Tiers[0].Suggested.WithinMS), o)
	if !strings.Contains(warnings(before), "sells_out_early") || warnings(after) != "" || after.Tiers[0].Claims < 600 {
		t.Errorf("before:\n%s\nafter:\n%s", before.Text(), after.Text())
	}
}

func TestLadderWithAScoreAndAnUntimedMode(t *testing.T) {
	r := rehearse(t, `levels:
  - {game: {kind: link, preset: sprint}, reward: {tiers: [{id: first, within: 12s, amount_off: 1}]}}
  - {game: {kind: threes, max_moves: 60}, reward: {tiers: [{id: second, min_score: 400, amount_off: 2}]}}
untimed: {reward: {tiers: [{id: calm, amount_off: 1}]}}`, rehearsal.Options{PlayersPerDay: 1000})
	first, second, calm := r.Tiers[0], r.Tiers[1], r.Tiers[2]
	for kind, reach := range second.ReachBP {
		if reach == 0 || reach > first.ReachBP[kind] {
			t.Errorf("%s: %d bp reach level 2's prize, and %d level 1's", kind, reach, first.ReachBP[kind])
		}
	}
	if total := first.ShareBP + second.ShareBP + calm.ShareBP + r.NoPrizeBP; calm.ShareBP != 500 || total < 9998 || total > 10002 {
		t.Errorf("the shares add up to %d, with %d untimed", total, calm.ShareBP)
	}
	if !slices.IsSortedFunc(r.Stages[0].Results, func(a, b rehearsal.Result) int { return int(b.MedianMS - a.MedianMS) }) ||
		r.Stages[1].Results[0].MedianScore >= r.Stages[1].Results[3].MedianScore {
		t.Errorf("better players do no better: %+v", r.Stages)
	}
	if second.Suggested.MinScore == 0 || calm.Suggested != nil || len(r.Stages[2].Thresholds) > 0 {
		t.Errorf("wrong thresholds:\n%s", r.Text())
	}
}

func TestSeedAndDefaults(t *testing.T) {
	const text = sprint + "starts: 2027-03-01\nends: 2027-03-03\nreward: {countdown: {max_percent_off: 50, stock: 900}}"
	o := rehearsal.Options{PlayersPerDay: 500}
	first, again := rehearse(t, text, o), rehearse(t, text, o)
	o.Seed = 1
	if !reflect.DeepEqual(first, again) || reflect.DeepEqual(first, rehearse(t, text, o)) {
		t.Error("the report does not follow from the seed")
	}
	if mean := first.Tiers[0].MeanPercentOffBP; first.Days != 3 || mean <= 0 || mean >= 5000 {
		t.Errorf("%d days, a mean of %d bp off", first.Days, mean)
	}
}

func TestBadOptions(t *testing.T) {
	c := parse(t, sprint+"reward: {tiers: [{id: a, amount_off: 1}]}")
	for o, field := range map[rehearsal.Options]string{
		{}:                                 "players_per_day",
		{PlayersPerDay: 1 << 40}:           "players_per_day",
		{PlayersPerDay: 1, Days: 367}:      "days",
		{PlayersPerDay: 1, Days: -1}:       "days",
		{PlayersPerDay: 1, OrderMinor: -1}: "order_minor",
	} {
		if _, err := rehearsal.Run(c, o); problem.CodeOf(err) != problem.InvalidRequest || !strings.HasPrefix(err.Error(), field) {
			t.Errorf("%+v: got %v", o, err)
		}
	}
}

func TestARealTimeGameTakesItsOwnTime(t *testing.T) {
	enginetest.AddRunner(t)
	r := rehearse(t, "game: {kind: runner, tick: 1s, length: 20}\nreward: {tiers: [{id: far, min_score: 15, percent_off: 5}]}", rehearsal.Options{PlayersPerDay: 100})
	results := r.Stages[0].Results
	for _, result := range results {
		if result.MedianMS != result.MedianScore*1000 {
			t.Errorf("%+v did not advance a row a second", result)
		}
	}
	if slow, bot := results[0], results[len(results)-1]; slow.MedianScore >= bot.MedianScore || bot.MedianScore != 19 {
		t.Errorf("%+v", results)
	}
}
