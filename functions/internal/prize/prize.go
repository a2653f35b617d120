// Package prize is the arithmetic of money: integer minor units and basis points, never a float.
package prize

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	// Whole is 100% in basis points.
	Whole = 10_000
	// MaxMinor is the largest amount accepted anywhere. Times Whole, it still fits in an int64.
	MaxMinor = 100_000_000_000_000
)

// Prize is a percentage or a fixed amount off. The zero Prize is no prize.
type Prize struct {
	PercentOffBP   int64 `json:"percent_off_bp,omitempty"`
	AmountOffMinor int64 `json:"amount_off_minor,omitempty"`
}

// On returns what the prize takes off a subtotal: rounded half up once, and never more than the subtotal or a
// ceiling above 0.
func (p Prize) On(subtotal, ceiling int64) int64 {
	off := min(p.AmountOffMinor+(subtotal*p.PercentOffBP+Whole/2)/Whole, subtotal)
	if ceiling > 0 {
		return min(off, ceiling)
	}
	return off
}

// Worth returns the most that the prize can take off any order, or 0 for a percentage with no ceiling.
func (p Prize) Worth(ceiling int64) int64 {
	if p.PercentOffBP > 0 {
		return ceiling
	}
	return p.On(MaxMinor, ceiling)
}

// Scale reads a decimal such as "12.50" as a whole number of units of 10^-places. It fails rather than round.
func Scale(text string, places int) (int64, bool) {
	whole, fraction, _ := strings.Cut(text, ".")
	fraction = strings.TrimRight(fraction, "0")
	if len(fraction) > places {
		return 0, false
	}
	n, err := strconv.ParseUint(whole+fraction+strings.Repeat("0", places-len(fraction)), 10, 63)
	return int64(n), err == nil && n <= MaxMinor
}

// Format writes n units of 10^-places as a decimal: 1250 at two places is "12.50". n is not negative.
func Format(n int64, places int) string {
	digits := fmt.Sprintf("%0*d", places+1, n)
	if places == 0 {
		return digits
	}
	return digits[:len(digits)-places] + "." + digits[len(digits)-places:]
}

// Percent writes basis points as a percentage: 1250 is "12.5%".
func Percent(bp int64) string {
	return strings.TrimSuffix(strings.TrimRight(Format(bp, 2), "0"), ".") + "%"
}
