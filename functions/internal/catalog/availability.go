package catalog

import (
	"context"
	"slices"
	"time"

	"playoff/functions/internal/campaign"
	"playoff/functions/internal/quota"
)

// DailyStock is today's quota of one tier, or of the whole campaign for tier "". It is nil where there is no limit.
func (r Revision) DailyStock(tier string, now time.Time) *quota.Quota {
	var limit int64
	if tier == "" {
		limit = r.Limits.CouponsPerDay
	}
	for _, t := range r.Tiers() {
		if t.ID == tier {
			limit = t.DailyStock
		}
	}
	if limit == 0 || r.Preview() {
		return nil
	}
	date, tomorrow := r.Day(now)
	return &quota.Quota{Name: r.ID() + "#" + tier + "#" + date, Limit: limit, Expires: tomorrow.Add(48 * time.Hour)}
}

// SoldOut returns a test of whether a tier has nothing to give at the moment, for good or for today. The test
// reads each daily quota once, so it gives one request one answer, and is not for concurrent use.
func (c *Catalog) SoldOut(ctx context.Context, live Revision) (func(tier string) bool, error) {
	ledger, err := c.stock.Ledger(ctx, live.ID(), live.Number)
	if err != nil {
		return nil, err
	}
	now, known := c.now(), map[string]bool{}
	spent := func(tier string) bool {
		if _, ok := known[tier]; !ok {
			daily := live.DailyStock(tier, now)
			known[tier] = daily != nil && c.quotas.Spent(ctx, *daily)
		}
		return known[tier]
	}
	return func(tier string) bool { return ledger.SoldOut(tier) || spent(tier) || spent("") }, nil
}

// Status says whether a campaign takes new plays now. It reads no stock for one that is closed.
func (c *Catalog) Status(ctx context.Context, live Revision) (campaign.Status, error) {
	now := c.now()
	if status := live.StatusAt(now); status != campaign.Open {
		return status, nil
	}
	soldOut, err := c.SoldOut(ctx, live)
	if err != nil {
		return "", err
	}
	return live.StatusGiven(now, soldOut), nil
}

// StatusGiven is Status for a caller that already has the test from SoldOut.
func (r Revision) StatusGiven(now time.Time, soldOut func(tier string) bool) campaign.Status {
	status := r.StatusAt(now)
	if status == campaign.Open && !slices.ContainsFunc(r.Tiers(), func(tier campaign.Tier) bool { return !soldOut(tier.ID) }) {
		return campaign.SoldOut
	}
	return status
}
