package rehearsal

import (
	"math"
	"slices"
	"strings"

	"playoff/functions/internal/campaign"
	"playoff/functions/internal/prize"
)

// market runs the traffic against the stock. Players are a steady flow, not individuals, so a million a day cost
// no more to simulate than ten.
type market struct {
	shelves map[string]*shelf
	queues  []*queue
	// perDay is the campaign's limit on coupons.
	perDay float64
	claims float64
}

// shelf is one tier's stock and what has been taken from it.
type shelf struct {
	campaign.Tier
	left, leftToday float64
	// demand is the share of players who take this tier at the moment, and firstChoice while all is in stock.
	demand, firstChoice float64
	claims              float64
	taken               value
	soldOutAfterMS      *int64
}

// value sums the discounts of some coupons.
type value struct{ minor, percentBP float64 }

func (v *value) add(other value, times float64) {
	v.minor += other.minor * times
	v.percentBP += other.percentBP * times
}

// queue is all the players who would take the same tiers in the same order.
type queue struct {
	share   float64
	shelves []*shelf
	// values holds, for each shelf, the players' prizes weighted by their shares.
	values []value
}

func orEndless(limit int64) float64 {
	if limit == 0 {
		return math.Inf(1)
	}
	return float64(limit)
}

func newMarket(c *campaign.Campaign, crowd []*stage, orderMinor int64) *market {
	m := &market{shelves: map[string]*shelf{}, perDay: orEndless(c.Limits.CouponsPerDay)}
	for _, tier := range c.Tiers() {
		s := &shelf{Tier: tier, left: math.Inf(1)}
		if tier.Supply == campaign.Limited {
			s.left = float64(tier.Stock)
		} else if codes, bounded := c.CodesPerPool(); bounded {
			s.left = float64(codes) // with a budget, a tier that is not limited is a pool
		}
		if s.left == 0 {
			s.soldOutAfterMS = new(int64)
		}
		m.shelves[tier.ID] = s
	}
	queues := map[string]*queue{}
	join := func(offers []campaign.Offer, weight float64) {
		if len(offers) == 0 {
			return
		}
		var key strings.Builder
		for _, offer := range offers {
			key.WriteString(offer.Tier + " ")
		}
		q := queues[key.String()]
		if q == nil {
			q = &queue{values: make([]value, len(offers))}
			for _, offer := range offers {
				q.shelves = append(q.shelves, m.shelves[offer.Tier])
			}
			queues[key.String()], m.queues = q, append(m.queues, q)
		}
		q.share += weight
		q.shelves[0].firstChoice += weight
		for i, offer := range offers {
			q.values[i].add(price(offer.Prize, orderMinor, c.Terms.MaxDiscountMinor), weight)
		}
	}
	for i, a := range crowd[0].best {
		weight := a.weight()
		if c.Untimed != nil {
			join(crowd[len(c.Levels)].best[i].offers, weight*fraction(untimedBP))
			weight *= 1 - fraction(untimedBP)
		}
		join(climb(crowd[:len(c.Levels)], i), weight)
	}
	return m
}

func price(won prize.Prize, orderMinor, ceiling int64) value {
	if won.PercentOffBP == 0 {
		return value{minor: float64(won.Worth(ceiling))}
	}
	return value{minor: float64(won.On(orderMinor, ceiling)), percentBP: float64(won.PercentOffBP)}
}

// climb returns what a player earns on the way up the levels, the highest level first.
func climb(levels []*stage, player int) (offers []campaign.Offer) {
	for _, level := range levels {
		offers = slices.Concat(level.best[player].offers, offers)
	}
	return offers
}

// run steps from each moment at which a limit is reached to the next.
func (m *market) run(o Options) {
	perDay := float64(o.PlayersPerDay)
	for today := range o.Days {
		for _, s := range m.shelves {
			s.leftToday = orEndless(s.DailyStock)
		}
		for waiting, allowed := perDay, m.perDay; waiting > crumb && allowed > crumb; {
			served, claims := m.serve(waiting, allowed)
			waiting, allowed, m.claims = waiting-served, allowed-claims, m.claims+claims
			for _, s := range m.shelves {
				if s.left <= crumb && s.soldOutAfterMS == nil {
					s.soldOutAfterMS = new(int64((float64(today+1) - waiting/perDay) * float64(day.Milliseconds())))
				}
			}
		}
	}
}

// crumb is an amount of players or coupons so small that it can only be a rounding error.
const crumb = 1e-6

// serve lets players in until none is waiting, a shelf empties or the day's coupons are gone.
func (m *market) serve(waiting, allowed float64) (served, claims float64) {
	for _, s := range m.shelves {
		s.demand = 0
	}
	choices, winners := make([]int, len(m.queues)), 0.0
	for i, q := range m.queues {
		choices[i] = slices.IndexFunc(q.shelves, func(s *shelf) bool { return min(s.left, s.leftToday) > crumb })
		if choices[i] >= 0 {
			q.shelves[choices[i]].demand += q.share
			winners += q.share
		}
	}
	served = min(waiting, allowed/winners)
	for _, s := range m.shelves {
		if s.demand > 0 {
			served = min(served, min(s.left, s.leftToday)/s.demand)
		}
	}
	for i, q := range m.queues {
		if choices[i] >= 0 {
			q.shelves[choices[i]].taken.add(q.values[choices[i]], served)
		}
	}
	for _, s := range m.shelves {
		taken := s.demand * served
		s.claims, s.left, s.leftToday = s.claims+taken, s.left-taken, s.leftToday-taken
	}
	return served, winners * served
}

func (s *shelf) summary(priced bool) Tier {
	t := Tier{ID: s.ID, ShareBP: basisPoints(s.firstChoice), Claims: whole(s.claims), SoldOutAfterMS: s.soldOutAfterMS}
	if s.Supply == campaign.Limited {
		t.Stock = &s.Stock
	}
	if s.claims > 0 {
		t.MeanPercentOffBP = whole(s.taken.percentBP / s.claims)
	}
	if priced || s.Prize.PercentOffBP == 0 {
		t.ExpectedCostMinor = new(int64)
		if s.claims > 0 {
			*t.ExpectedCostMinor = campaign.AddCost(0, t.Claims, whole(s.taken.minor/s.claims))
		}
	}
	return t
}

func whole(x float64) int64 { return int64(math.Round(x)) }
