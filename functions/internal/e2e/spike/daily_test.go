package spike

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/testkit/simulated"
)

// dailyLimit is a way to limit a day's coupons.
type dailyLimit struct {
	name           string
	tier, campaign bool
}

var dailyLimits = []dailyLimit{{"daily_stock", true, false}, {"coupons_per_day", false, true}, {"both", true, true}}

func (d dailyLimit) supply(stock, limit int) supply {
	s := supply{stock: stock}
	if d.tier {
		s.dailyStock = limit
	}
	if d.campaign {
		s.couponsPerDay = limit
	}
	return s
}

// pastDailyLimit has players claim far more than a daily limit. The shop makes the edits one after the other, starting
// as the first claims arrive.
func pastDailyLimit(t *testing.T, instances int, kind dailyLimit, c *workload, limit int, later ...int) audit {
	f := newFleet(t, instances)
	f.launch(kind.supply(2*c.players, limit))
	history := edits{{stock: limit}}
	var shop sync.WaitGroup
	shop.Go(func() {
		time.Sleep(playTime - 3*simulated.Latency)
		for _, next := range later {
			asked := time.Now()
			f.save(kind.supply(2*c.players, next))
			history = append(history, edit{next, asked, time.Now()})
		}
	})
	c.rush(f)
	shop.Wait()
	return f.audit(c.outcomes, history)
}

func TestPastADailyLimit(t *testing.T) {
	for seed, kind := range dailyLimits {
		t.Run(kind.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := &workload{seed: uint64(seed), players: 1200, perSecond: 200, crashes: 0.05, duplicates: 0.1}
				pastDailyLimit(t, 20, kind, c, 2000, 300, 900).check(t)
			})
		})
	}
}
