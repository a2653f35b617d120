package spike

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/coupon"
	"playoff/functions/internal/testkit/simulated"
)

// edit is a change of stock, or of a daily limit. It takes effect at some moment between being asked for and being acknowledged.
type edit struct {
	stock               int
	asked, acknowledged time.Time
}

type edits []edit

// inForce returns the least and the most that the stock may have been at an instant.
func (history edits) inForce(at time.Time) (least, most int) {
	for _, e := range history {
		if !at.Before(e.acknowledged) {
			least, most = e.stock, e.stock
		} else if !at.Before(e.asked) {
			least, most = min(least, e.stock), max(most, e.stock)
		}
	}
	return least, most
}

// audit is what became of the stock.
type audit struct {
	coupons, refusals            int
	oversold, lost, falseSoldOut int
}

// sellOut has players claim far more than the stock. The shop halves the stock as the first claims arrive, and then
// raises it past where it began. With crashEdits, its first try at each edit crashes.
func sellOut(t *testing.T, instances, stock int, c *workload, crashEdits bool) (*fleet, audit) {
	f := newFleet(t, instances)
	f.launch(supply{stock: stock})
	history := edits{{stock: stock}}
	var shop sync.WaitGroup
	shop.Go(func() {
		luck := rand.New(rand.NewPCG(c.seed, 1<<63))
		time.Sleep(playTime - 3*simulated.Latency)
		for _, next := range []int{stock / 2, stock * 6 / 5} {
			request, asked := call{method: http.MethodPut, path: campaignPath + "/stock/gold", body: object{"stock": next}}, time.Now()
			if crashEdits {
				request.crashAt = 1 + luck.Int64N(2*crashSteps)
			}
			get[any](f, request)
			history = append(history, edit{next, asked, time.Now()})
			t.Logf("setting the stock to %d took %v", next, time.Since(asked))
		}
	})
	c.rush(f)
	shop.Wait()
	a := f.audit(c.outcomes, history)
	if got, want := f.stock(), (tierStock{Stock: stock * 6 / 5, Claimed: a.coupons, Ready: true, SoldOut: true}); got != want {
		t.Errorf("the shop sees %+v, want %+v", got, want)
	}
	return f, a
}

// audit checks what players were told against the instants at which the table committed their coupons.
func (f *fleet) audit(outcomes []outcome, history edits) (a audit) {
	held, owners := map[int]string{}, map[string]int{}
	for _, o := range outcomes {
		if o.code == "" {
			continue
		}
		if code, ok := held[o.player]; ok && code != o.code {
			f.t.Errorf("player %d got both %s and %s for one play", o.player, code, o.code)
		}
		if owner, ok := owners[o.code]; ok && owner != o.player {
			f.t.Errorf("players %d and %d both got %s", owner, o.player, o.code)
		}
		held[o.player], owners[o.code] = o.code, o.player
	}
	var commits []time.Time
	for code := range owners {
		at, ok := f.records.created.Load(coupon.Key(code))
		if !ok {
			f.t.Fatalf("coupon %s was given but never stored", code)
		}
		commits = append(commits, at.(time.Time))
	}
	slices.SortFunc(commits, time.Time.Compare)
	for i, at := range commits {
		if _, most := history.inForce(at); i >= most {
			a.oversold++
		}
	}
	for _, o := range outcomes {
		if o.code == "" {
			a.refusals++
			if !soldOutDuring(o.sent, o.answered, commits, history) {
				a.falseSoldOut++
			}
		}
	}
	final := history[len(history)-1].stock
	a.coupons, a.lost = len(commits), max(0, final-len(commits))
	return a
}

// soldOutDuring reports whether the coupons had reached the stock at some instant of a request. Coupons only grow in
// number, so it is enough to look at the request's end and just before each edit within it was acknowledged.
func soldOutDuring(from, to time.Time, commits []time.Time, history edits) bool {
	instants := []time.Time{to}
	for _, e := range history {
		if e.acknowledged.After(from) && !e.acknowledged.After(to) {
			instants = append(instants, e.acknowledged.Add(-1))
		}
	}
	return slices.ContainsFunc(instants, func(at time.Time) bool {
		given, _ := slices.BinarySearchFunc(commits, at.Add(1), time.Time.Compare)
		least, _ := history.inForce(at)
		return given >= least
	})
}

func (a audit) check(t *testing.T) {
	if a.oversold > 0 || a.lost > 0 || a.falseSoldOut > 0 || a.refusals == 0 {
		t.Errorf("%+v", a)
	}
}

func TestSellOut(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				_, a := sellOut(t, 20, 100, &workload{seed: seed, players: 1000, perSecond: 100, crashes: 0.05, duplicates: 0.1}, true)
				a.check(t)
			})
		})
	}
}
