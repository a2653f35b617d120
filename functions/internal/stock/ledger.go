package stock

import (
	"maps"
	"math"
	"slices"

	"playoff/functions/internal/campaign"
	"playoff/functions/internal/prize"
)

// Ledger is the record of a campaign's stock and budget. Claims only read it, so they never conflict over it.
type Ledger struct {
	Revision int64 `json:"revision"`
	// Played is the last revision under which a game was started.
	Played      int64 `json:"played,omitempty"`
	BudgetMinor int64 `json:"budget_minor,omitempty"`
	// Tiers is by account. It keeps a tier that an edit has removed, for the games that were started with it.
	Tiers    map[string]Line `json:"tiers"`
	Accounts Accounts        `json:"accounts,omitempty"`
}

// Line is one tier's account.
type Line struct {
	Supply campaign.Supply `json:"supply"`
	// Target is the lifetime total wanted, and Minted the total so far: coupons given plus units left.
	Target int64 `json:"target"`
	Minted int64 `json:"minted"`
	// Edition counts the commits that added units. Empty says that there is no unit left at this edition.
	Edition int64 `json:"edition"`
	Empty   bool  `json:"empty,omitempty"`
	// Worth is the most that a coupon can cost under this revision, and Peak under any earlier one that was played.
	Worth int64 `json:"worth"`
	Peak  int64 `json:"peak,omitempty"`
	// RenamedTo is the tier's latest id, if that is not its first.
	RenamedTo string `json:"renamed_to,omitempty"`
}

// uncapped is the worth of a percentage with no ceiling.
const uncapped = prize.MaxMinor

func (line Line) worth() int64 { return max(line.Worth, line.Peak) }

// withdrawing reports whether units are left over from a higher stock.
func (line Line) withdrawing() bool {
	return line.Supply != campaign.Unlimited && line.Minted > line.Target && !line.Empty
}

// importing reports whether a pool has accepted codes that are not all units yet.
func (line Line) importing() bool { return line.Supply == campaign.Pool && line.Minted < line.Target }

// Line returns the account of a tier, by any id that the tier has had.
func (l Ledger) Line(tier string) Line { return l.Tiers[l.Accounts.Of(tier)] }

// cost is the most that the given number of coupons of each tier could cost together.
func (l Ledger) cost(count func(id string, line Line) int64) (total int64) {
	for id, line := range l.Tiers {
		total = campaign.AddCost(total, count(id, line), line.worth())
	}
	return total
}

// exposure is the most that the coupons given and the units that can be claimed now could cost.
func (l Ledger) exposure() int64 {
	return l.cost(func(_ string, line Line) int64 {
		if line.Supply == campaign.Pool {
			return line.Target
		}
		if line.Peak == 0 {
			return min(line.Minted, line.Target) // no coupon was given yet, and units above the target cannot be claimed
		}
		return line.Minted
	})
}

// room is how many more units of a tier the budget can pay for.
func (l Ledger) room(line Line) int64 {
	if l.BudgetMinor == 0 || line.worth() == 0 {
		return math.MaxInt64
	}
	return max(0, l.BudgetMinor-l.exposure()) / line.worth()
}

// mintable is how many more units of a tier its stock asks for and the budget can pay for.
func (l Ledger) mintable(line Line) int64 {
	if line.Supply != campaign.Limited {
		return 0
	}
	return max(0, min(line.Target-line.Minted, l.room(line)))
}

// Ready reports whether a tier's units match its stock, with nothing left to mint, import or withdraw.
func (l Ledger) Ready(tier string) bool {
	line := l.Line(tier)
	waitsForBudget := line.Supply == campaign.Limited && line.Minted < line.Target &&
		slices.ContainsFunc(slices.Collect(maps.Values(l.Tiers)), Line.withdrawing)
	return l.mintable(line) == 0 && !line.withdrawing() && !line.importing() && !waitsForBudget
}

// SoldOut reports whether a tier is known to have no unit left, and none to come.
func (l Ledger) SoldOut(tier string) bool {
	line := l.Line(tier)
	return line.Supply != campaign.Unlimited && line.Empty && l.Ready(tier)
}

// with returns a copy of the ledger with one tier changed. The original may be shared by a cache.
func (l Ledger) with(tier string, line Line) Ledger {
	l.Tiers = maps.Clone(l.Tiers)
	l.Tiers[tier] = line
	return l
}
