package simulated

import "time"

// allowance lets each partition key spend rate units a second, and save up one second's worth.
type allowance struct {
	perUnit time.Duration
	repaid  map[string]time.Time // when all that a key has spent will have been earned back
}

func newAllowance(rate int) allowance {
	return allowance{perUnit: time.Second / time.Duration(rate), repaid: map[string]time.Time{}}
}

// spend takes the units from each key, or none if one of the keys has overspent by a second's worth or more.
func (a allowance) spend(costs map[string]int) bool {
	now := time.Now()
	for pk := range costs {
		if a.repaid[pk].Sub(now)+a.perUnit > time.Second {
			return false
		}
	}
	for pk, cost := range costs {
		a.repaid[pk] = now.Add(max(0, a.repaid[pk].Sub(now)) + time.Duration(cost)*a.perUnit)
	}
	return true
}
