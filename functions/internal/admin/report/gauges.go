package report

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"playoff/functions/internal/admin/monitor"
	"playoff/functions/internal/campaign"
	"playoff/functions/internal/campaign/catalog"
)

// These bound a scrape's reads and series: the campaigns looked at, those reported, and those read at once.
const (
	maxListedCampaigns = 1000
	maxGaugedCampaigns = 50
	gaugedAtOnce       = 4
)

var stockLeft = monitor.Gauge{Name: "playoff_stock_left", Help: "Coupons left in a limited tier or a pool, as the console shows them."}

// StockGauges reports the stock of the campaigns that have not ended. One that cannot be read is left out.
func (s *Service) StockGauges(ctx context.Context) ([]monitor.Sample, error) {
	campaigns, listErr := s.campaignsWithStock(ctx)
	samples, errs := make([][]monitor.Sample, len(campaigns)), make([]error, len(campaigns))
	var group errgroup.Group
	group.SetLimit(gaugedAtOnce)
	for i, live := range campaigns {
		group.Go(func() error {
			samples[i], errs[i] = s.stockSamples(ctx, live.ID())
			return nil
		})
	}
	_ = group.Wait() // The errors are in errs.
	return slices.Concat(samples...), errors.Join(append(errs, listErr)...)
}

func (s *Service) campaignsWithStock(ctx context.Context) (found []catalog.Revision, err error) {
	limited := func(tier campaign.Tier) bool { return tier.Supply != campaign.Unlimited }
	for cursor, listed := "", 0; listed < maxListedCampaigns; {
		var revisions []catalog.Revision
		if revisions, cursor, err = s.Catalog.List(ctx, cursor); err != nil {
			return found, err
		}
		for _, live := range revisions {
			if live.StatusAt(s.Now()) == campaign.Ended || !slices.ContainsFunc(live.Tiers(), limited) {
				continue
			}
			if len(found) == maxGaugedCampaigns {
				return found, fmt.Errorf("only the first %d campaigns with a stock are reported", maxGaugedCampaigns)
			}
			found = append(found, live)
		}
		if listed += len(revisions); cursor == "" {
			return found, nil
		}
	}
	return found, fmt.Errorf("only the first %d campaigns are looked at", maxListedCampaigns)
}

func (s *Service) stockSamples(ctx context.Context, id string) (samples []monitor.Sample, err error) {
	live, ledger, err := s.liveWithLedger(ctx, id)
	if err != nil {
		return nil, err
	}
	tiers, err := s.countStock(ctx, live, ledger)
	for _, tier := range tiers {
		if tier.Kind != campaign.Unlimited {
			samples = append(samples, stockLeft.Is(float64(tier.Left), monitor.Label{Name: "campaign", Value: id}, monitor.Label{Name: "tier", Value: tier.Tier}))
		}
	}
	return samples, err
}
