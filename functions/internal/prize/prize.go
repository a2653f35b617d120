// Package prize says what a prize takes off an order and the most that it can cost the shop. Money is in integer minor
// units and percentages are in basis points, never in floats.
package prize

import (
	"cmp"
	"math"
)

const (
	// Whole is 100% in basis points.
	Whole = 10_000
	// MaxMinor is the largest amount accepted anywhere. Times Whole, it still fits in an int64.
	MaxMinor = 100_000_000_000_000
	// Uncapped is the BudgetCost of a percentage with no ceiling.
	Uncapped = MaxMinor
)

// Prize is a percentage or a fixed amount off. The zero Prize is no prize.
type Prize struct {
	PercentOffBP   int64 `json:"percent_off_bp,omitempty"`
	AmountOffMinor int64 `json:"amount_off_minor,omitempty"`
}

// On returns what the prize takes off a subtotal, rounded half up: 15% of 9.90 is 1.49. It is never more than the
// subtotal, or than the ceiling unless that is 0.
func (p Prize) On(subtotal, ceiling int64) int64 {
	off := min(p.AmountOffMinor+(subtotal*p.PercentOffBP+Whole/2)/Whole, subtotal)
	if ceiling > 0 {
		return min(off, ceiling)
	}
	return off
}

// MaxCost returns the most that the prize can take off any order, or 0 for a percentage with no ceiling.
func (p Prize) MaxCost(ceiling int64) int64 {
	if p.PercentOffBP > 0 {
		return ceiling
	}
	return p.On(MaxMinor, ceiling)
}

// BudgetCost is what a budget must set aside for the prize: its MaxCost, or Uncapped if it has none.
func (p Prize) BudgetCost(ceiling int64) int64 { return cmp.Or(p.MaxCost(ceiling), Uncapped) }

// Less reports whether the prize is smaller than another on any order. A percentage and an amount are not comparable.
func (p Prize) Less(other Prize) bool {
	return p != other && p.PercentOffBP <= other.PercentOffBP && p.AmountOffMinor <= other.AmountOffMinor
}

// AddCost returns total + count × cost. It stops at the largest int64 instead of overflowing.
func AddCost(total, count, cost int64) int64 {
	if count > 0 && cost > (math.MaxInt64-total)/count {
		return math.MaxInt64
	}
	return total + count*cost
}
