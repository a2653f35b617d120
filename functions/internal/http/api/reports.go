package api

import (
	"context"

	"playoff/functions/internal/admin/report"
	"playoff/functions/internal/admin/stats"
	"playoff/functions/internal/campaign/catalog"
)

type campaignCost struct {
	WorstCaseMinor   *int64 `json:"worst_case_minor" doc:"Counts the coupons and games of earlier revisions. Null when nothing bounds it. With a pool, it is the budget."`
	Currency         string `json:"currency"`
	CurrencyExponent int    `json:"currency_exponent"`
}

// ReportRoutes give a campaign's stock, cost and statistics.
type ReportRoutes struct {
	Catalog *catalog.Catalog
	Reports *report.Service
}

func (g ReportRoutes) addTo(s *Server) {
	handle(s, route{ID: "get-stock", At: "GET /admin/campaigns/{id}/stock", Summary: "What is left of each tier"},
		func(ctx context.Context, in *campaignPath) (list[report.TierStock], error) {
			tiers, err := g.Reports.Tiers(ctx, in.ID)
			return page(tiers, ""), err
		})

	handle(s, route{ID: "get-cost", At: "GET /admin/campaigns/{id}/cost", Summary: "The worst-case cost, as the budget check counts it"}, g.getCost)

	handle(s, route{ID: "get-stats", At: "GET /admin/campaigns/{id}/stats", Summary: "Counts by hour, source and tier"},
		func(ctx context.Context, in *campaignPath) (stats.Summary, error) {
			return g.Reports.Summary(ctx, in.ID)
		})
}

func (g ReportRoutes) getCost(ctx context.Context, in *campaignPath) (campaignCost, error) {
	live, err := g.Catalog.Live(ctx, in.ID)
	if err != nil {
		return campaignCost{}, err
	}
	cost, err := g.Catalog.Cost(ctx, live.Campaign)
	return campaignCost{nullUnless(cost.WorstMinor, cost.Bounded), live.File.Currency, live.Exponent}, err
}
