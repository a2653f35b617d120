//go:build bench

package spike

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/simulated"
)

const (
	instances = 300
	rushRate  = 5000
	rushSize  = 10 * rushRate
)

// TestBenchRush is ten seconds of 5,000 claims a second on one tier, amid the starts and finishes that lead to them.
func TestBenchRush(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, c := newFleet(t, instances), &workload{seed: 1, players: rushSize, perSecond: rushRate}
		f.launch(supply{stock: 2 * rushSize})
		c.rush(f)
		s, coupons := c.service(), f.stock().Claimed
		each := func(n *atomic.Int64) float64 { return float64(n.Load()) / float64(coupons) }

		fmt.Printf("SIMULATION: %d claims at %d a second on one tier, %d instances\n", rushSize, rushRate, instances)
		fmt.Printf("  answered within one request  %.3f%% (target 99.9%%; baseline, one counter in the transaction: %.1f%%)\n", s.inOneRequest, oneCounter(t))
		fmt.Printf("  p99                          %v (target 250ms; median %v, mean %v)\n", s.p99.Round(time.Millisecond), s.p50, s.mean.Round(time.Millisecond))
		fmt.Printf("  write units a coupon         %.2f (target 12)\n", each(&c.claim.WriteUnits))
		written := c.writeUnits()
		fmt.Printf("  write units a play           %.1f (target and baseline 17)\n", written)
		c.printCosts()
		fmt.Printf("  requests a play              %.3f\n", float64(f.turn.Load())/float64(coupons))
		fmt.Printf("  Lambda concurrency needed    %.0f, at %v of table time a play\n",
			time.Duration(f.busy.Load()).Seconds()*rushRate/rushSize, (time.Duration(f.busy.Load()) / rushSize).Round(time.Millisecond))
		if coupons != rushSize || s.inOneRequest < 99.9 || s.p99 >= 250*time.Millisecond || each(&c.claim.WriteUnits) > 12 || written > 17 {
			t.Errorf("a target is missed; %d coupons", coupons)
		}
	})
}

// TestBenchReturningPlayers is the cost of a play whose start must be counted in the table.
func TestBenchReturningPlayers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, c := newFleet(t, instances), &workload{seed: 1, players: rushSize, perSecond: rushRate, returning: true}
		f.launch(supply{stock: 2 * rushSize})
		c.rush(f)
		written := c.writeUnits()
		fmt.Printf("SIMULATION: %d returning players at %d a second, %d instances\n", rushSize, rushRate, instances)
		fmt.Printf("  write units a play           %.1f (baseline, without the first arrival: 17)\n", written)
		c.printCosts()
	})
}

func (c *workload) printCosts() {
	each := func(n *atomic.Int64) float64 { return float64(n.Load()) / float64(c.players) }
	fmt.Printf("  %-10s %11s %11s %11s %10s %10s %10s\n", "a play's", "table calls", "read units", "write units", "throttled", "cancelled", "conflicts")
	for i, m := range []*simulated.Meter{&c.start, &c.finish, &c.claim} {
		fmt.Printf("  %-10s %11.2f %11.2f %11.2f %10.3f %10.3f %10.3f\n", []string{"start", "finish", "claim"}[i],
			each(&m.Calls), each(&m.ReadUnits), each(&m.WriteUnits), each(&m.Throttled), each(&m.Cancelled), each(&m.Conflicts))
	}
}

// oneCounter returns the percentage of the same rush that the obvious design answers.
func oneCounter(t *testing.T) float64 {
	answered, _ := baseline(t, func(table store.Store) (store.Write, error) {
		given, err := store.Load[int](t.Context(), table, store.Key{PK: "stock", SK: "gold"})
		given.Value++
		return given.Put(), err
	})
	return answered
}

// baseline sends a rush of bare claims to the table, with the same retries as the real ones. Each commits a coupon with
// the write that count returns. It gives the percentage that succeed, and how many do so a second.
func baseline(t *testing.T, count func(store.Store) (store.Write, error)) (percent, perSecond float64) {
	table, arrivals, began := simulated.New(simulated.NewMemory()), rand.New(rand.NewPCG(1, 0)), time.Now()
	var answered atomic.Int64
	var claims sync.WaitGroup
	for i := range rushSize {
		claims.Go(func() {
			if store.Do(t.Context(), func() error {
				counted, err := count(table)
				if err != nil {
					return err
				}
				return table.Commit(t.Context(), counted, store.Create(store.Key{PK: fmt.Sprint(i), SK: "coupon"}, i))
			}) == nil {
				answered.Add(1)
			}
		})
		time.Sleep(time.Duration(arrivals.ExpFloat64() * float64(time.Second) / rushRate))
	}
	claims.Wait()
	return 100 * float64(answered.Load()) / rushSize, float64(answered.Load()) / time.Since(began).Seconds()
}

func TestBenchSellOut(t *testing.T) {
	for _, stock := range []int{100, 5000} {
		t.Run(fmt.Sprint(stock), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := &workload{seed: 1, players: 4 * rushRate, perSecond: rushRate, crashes: 0.01, duplicates: 0.05}
				f, a := sellOut(t, instances, stock, c, false)
				fmt.Printf("SIMULATION: stock %d, lowered to %d and raised to %d during %d claims a second, %d instances, %d crashes, 5%% duplicates\n",
					stock, stock/2, stock*6/5, rushRate, instances, f.crashes.Load())
				a.report(t, c)
			})
		})
	}
}

func (a audit) report(t *testing.T, c *workload) {
	s := c.service()
	fmt.Printf("  %d coupons, %d told sold out; oversold %d, lost %d, false sold out %d (targets 0)\n", a.coupons, a.refusals, a.oversold, a.lost, a.falseSoldOut)
	fmt.Printf("  answered within one request %.1f%%, median %v, p99 %v\n", s.inOneRequest, s.p50.Round(time.Millisecond), s.p99.Round(time.Millisecond))
	a.check(t)
}
