package stock

import (
	"context"
	"errors"
	"maps"
	"slices"

	"playoff/functions/internal/campaign"
	"playoff/functions/internal/prize"
)

// Cost is the most that a campaign can cost after an edit, counting the coupons and games of its earlier revisions.
type Cost struct {
	WorstMinor int64
	// Bounded is false while a tier is unlimited, or a percentage has or once had no ceiling.
	Bounded bool
	// Refusal is why Revise would refuse the edit, if it would.
	Refusal campaign.Issues
}

// Cost prices an edit as Revise does, and changes nothing.
func (s *Service) Cost(ctx context.Context, edit Edit) (Cost, error) {
	var cost Cost
	cost.WorstMinor, cost.Bounded = edit.Next.WorstCase()
	planned, err := s.plan(ctx, edit, cost.Bounded)
	if err == nil {
		cost.WorstMinor = max(cost.WorstMinor, planned.worstCase())
		cost.Bounded = cost.Bounded && planned.uncappedTier() == ""
		err = planned.checkBudget(edit.Next)
	}
	if issues, ok := errors.AsType[campaign.Issues](err); ok {
		cost.Refusal, err = issues, nil
	}
	return cost, err
}

// maxCoupons is the most coupons that a tier can give over the life of the campaign.
func (p plan) maxCoupons(account string, entry Entry) int64 {
	return max(entry.Target, p.given[account])
}

func (p plan) worstCase() int64 { return p.Value.cost(p.maxCoupons) }

// uncappedTier returns a tier that has been offered with no ceiling, or "".
func (p plan) uncappedTier() string {
	for _, account := range slices.Sorted(maps.Keys(p.Value.Tiers)) {
		if entry := p.Value.Tiers[account]; entry.PeakCost == prize.Uncapped && p.maxCoupons(account, entry) > 0 {
			return p.Value.TierID(account)
		}
	}
	return ""
}

func (p plan) checkBudget(c *campaign.Campaign) error {
	refuse := func(code string, args ...any) error {
		return campaign.Issues{campaign.NewIssue("budget", code, args...)}
	}
	switch {
	case c.BudgetMinor == 0:
		return nil
	case p.uncappedTier() != "":
		return refuse("budget_uncapped", p.uncappedTier())
	case p.worstCase() > c.BudgetMinor:
		return refuse("budget_spoken", c.Money(p.worstCase()))
	case p.Value.exposure() > c.BudgetMinor:
		// Claims go on while this edit is made, so surplus units can be claimed until they are withdrawn.
		return refuse("budget_two_steps")
	}
	return nil
}
