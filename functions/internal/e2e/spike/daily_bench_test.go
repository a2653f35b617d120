//go:build bench

package spike

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/store"
)

// TestBenchDailyLimit is TestBenchRush under a daily limit as large as the stock.
func TestBenchDailyLimit(t *testing.T) {
	var basePercent, baseRate float64
	synctest.Test(t, func(t *testing.T) { basePercent, baseRate = countersOnly(t) })
	for _, kind := range dailyLimits {
		t.Run(kind.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f, c := newFleet(t, instances), &workload{seed: 1, players: rushSize, perSecond: rushRate}
				f.launch(kind.supply(2*rushSize, 2*rushSize))
				c.rush(f)
				s, coupons := c.service(), f.stock().Claimed
				fmt.Printf("SIMULATION: %d claims at %d a second under %s, %d instances\n", rushSize, rushRate, kind.name, instances)
				fmt.Printf("  coupons a second             %.0f (baseline, 64 counters in one partition: %.0f)\n", c.couponsPerSecond(), baseRate)
				fmt.Printf("  answered within one request  %.3f%% (target 99.9%%; baseline %.1f%%)\n", s.inOneRequest, basePercent)
				fmt.Printf("  p99                          %v (target 250ms; median %v)\n", s.p99.Round(time.Millisecond), s.p50.Round(time.Millisecond))
				c.printCosts()
				if coupons != rushSize || s.inOneRequest < 99.9 || s.p99 >= 250*time.Millisecond {
					t.Errorf("a target is missed; %d coupons", coupons)
				}
			})
		})
	}
}

// couponsPerSecond runs from the first claim sent to the last one answered, in a workload whose claims all succeed.
func (c *workload) couponsPerSecond() float64 {
	first := slices.MinFunc(c.outcomes, func(a, b outcome) int { return a.sent.Compare(b.sent) })
	last := slices.MaxFunc(c.outcomes, func(a, b outcome) int { return a.answered.Compare(b.answered) })
	return float64(len(c.outcomes)) / last.answered.Sub(first.sent).Seconds()
}

// countersOnly is the baseline in which every claim lists 64 counters in one partition, and adds to one of them.
func countersOnly(t *testing.T) (percent, perSecond float64) {
	return baseline(t, func(table store.Store) (store.Write, error) {
		counters, err := table.List(t.Context(), store.Query{PK: "quota", Limit: 64})
		counter := store.Doc[int]{Key: store.Key{PK: "quota", SK: fmt.Sprint(rand.N(64))}}
		if i := slices.IndexFunc(counters, func(r store.Record) bool { return r.Key == counter.Key }); i >= 0 {
			counter.Version = counters[i].Version
		}
		return counter.Put(), err
	})
}

func TestBenchPastADailyLimit(t *testing.T) {
	tier, campaign, both := dailyLimits[0], dailyLimits[1], dailyLimits[2]
	for _, run := range []struct {
		kind   dailyLimit
		limits []int
	}{{tier, []int{100}}, {campaign, []int{5000}}, {both, []int{15_000}}, {both, []int{50_000, 8000, 12_000}}} {
		t.Run(fmt.Sprint(run.kind.name, run.limits), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := &workload{seed: 1, players: 4 * rushRate, perSecond: rushRate, crashes: 0.01, duplicates: 0.05}
				a := pastDailyLimit(t, instances, run.kind, c, run.limits[0], run.limits[1:]...)
				fmt.Printf("SIMULATION: %s set to %v during %d claims a second, %d instances, 1%% crashes, 5%% duplicates\n", run.kind.name, run.limits, rushRate, instances)
				a.report(t, c)
			})
		})
	}
}
