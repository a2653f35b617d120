package api

import (
	"context"

	"playoff/functions/internal/admin/stats"
	"playoff/functions/internal/campaign"
	"playoff/functions/internal/campaign/catalog"
	"playoff/functions/internal/stock"
	"playoff/functions/internal/store"
)

type tierStock struct {
	Tier    string          `json:"tier"`
	Kind    campaign.Supply `json:"kind" enum:"limited,pool,unlimited"`
	Stock   int64           `json:"stock" doc:"The lifetime total, or the codes imported."`
	Claimed int64           `json:"claimed" doc:"From the statistics, so it may lag or be slightly off after a fault."`
	Left    int64           `json:"left"`
	SoldOut bool            `json:"sold_out" doc:"For good, or for today."`
	Ready   bool            `json:"ready" doc:"False while a large change of stock is still being carried out."`
}

type campaignCost struct {
	WorstCaseMinor   *int64 `json:"worst_case_minor" doc:"Counts the coupons and games of earlier revisions. Null when nothing bounds it. With a pool, it is the budget."`
	Currency         string `json:"currency"`
	CurrencyExponent int    `json:"currency_exponent"`
}

func (s *Server) routeFigures() {
	handle(s, route{ID: "get-stock", At: "GET /admin/campaigns/{id}/stock", Summary: "What is left of each tier"}, s.listStock)
	handle(s, route{ID: "get-cost", At: "GET /admin/campaigns/{id}/cost", Summary: "The worst-case cost, as the budget check counts it"}, s.getCost)

	handle(s, route{ID: "get-stats", At: "GET /admin/campaigns/{id}/stats", Summary: "Counts by hour, source and tier"},
		func(ctx context.Context, in *campaignPath) (stats.Summary, error) {
			_, ledger, err := s.liveWithLedger(ctx, in.ID)
			if err != nil {
				return stats.Summary{}, err
			}
			return s.Stats.Report(ctx, in.ID, ledger.TierID)
		})
}

func (s *Server) liveWithLedger(ctx context.Context, id string) (catalog.Revision, stock.Ledger, error) {
	live, err := s.Catalog.Live(ctx, id)
	if err != nil {
		return live, stock.Ledger{}, err
	}
	ledger, err := store.Retry(ctx, func() (stock.Ledger, error) { return s.Stock.Ledger(ctx, id, live.Number) })
	return live, ledger, err
}

func (s *Server) getCost(ctx context.Context, in *campaignPath) (campaignCost, error) {
	live, err := s.Catalog.Live(ctx, in.ID)
	if err != nil {
		return campaignCost{}, err
	}
	cost, err := s.Catalog.Cost(ctx, live.Campaign)
	reply := campaignCost{Currency: live.File.Currency, CurrencyExponent: live.Exponent}
	if cost.Bounded {
		reply.WorstCaseMinor = &cost.WorstMinor
	}
	return reply, err
}

func (s *Server) listStock(ctx context.Context, in *campaignPath) (none list[tierStock], err error) {
	live, ledger, err := s.liveWithLedger(ctx, in.ID)
	if err != nil {
		return none, err
	}
	soldOut, err := s.soldOut(ctx, live)
	if err != nil {
		return none, err
	}
	tiers, err := s.countStock(ctx, live, ledger)
	for i := range tiers {
		tiers[i].SoldOut = soldOut(tiers[i].Tier)
	}
	return page(tiers, ""), err
}

// countStock gives each tier's figures but SoldOut, which takes further reads.
func (s *Server) countStock(ctx context.Context, live catalog.Revision, ledger stock.Ledger) (tiers []tierStock, err error) {
	report, err := s.Stats.Report(ctx, live.ID(), ledger.TierID)
	if err != nil {
		return nil, err
	}
	claims := map[string]int64{}
	for _, row := range report.Tiers {
		claims[row.Tier] = row.Claims
	}
	for _, tier := range live.Tiers() {
		line, claimed := ledger.Entry(tier.ID), claims[ledger.TierID(tier.ID)]
		if line.Empty && line.Supply != campaign.Unlimited {
			claimed = line.Minted // exact, once there is no unit left
		}
		tiers = append(tiers, tierStock{
			Tier: tier.ID, Kind: tier.Supply, Stock: line.Target, Claimed: claimed, Left: max(0, line.Target-claimed), Ready: ledger.Ready(tier.ID),
		})
	}
	return tiers, nil
}
