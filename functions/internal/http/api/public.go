package api

import (
	"context"

	"playoff/functions/internal/campaign/catalog"
	"playoff/functions/internal/store"
)

// PublicCampaign is what anyone may know of a campaign.
type PublicCampaign = catalog.PublicCampaign

// Public returns the public part of a campaign, or why it cannot be shown.
func (s *Server) Public(ctx context.Context, id string) (PublicCampaign, error) {
	live, err := s.Catalog.Live(ctx, id)
	if err != nil {
		return PublicCampaign{}, err
	}
	return s.Catalog.Public(ctx, live)
}

// soldOut returns a test of whether a tier has nothing to give at the moment. It outwaits a busy store.
func (s *Server) soldOut(ctx context.Context, live catalog.Revision) (func(tier string) bool, error) {
	left, err := store.Retry(ctx, func() (catalog.Availability, error) { return s.Catalog.Availability(ctx, live, live) })
	return left.SoldOut, err
}
