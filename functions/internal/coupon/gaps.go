package coupon

import (
	"context"
	"slices"

	"playoff/functions/internal/store"
)

// ListWithGaps is like List, but skips damaged entries instead of failing. gaps names those that belong to this page.
func (s *Service) ListWithGaps(ctx context.Context, campaign string, listing Listing) (entries []Entry, gaps []store.Damage, next string, err error) {
	skipper := store.SkipUnreadable[Entry](s.Store)
	entries, next, err = (&Service{Store: skipper}).List(ctx, campaign, listing)
	// List reads beyond the end of its page. A later page will report the gaps there.
	gaps = slices.DeleteFunc(skipper.Skipped(), func(gap store.Damage) bool {
		return next != "" && (gap.SK > next) != listing.NewestFirst && inList(campaign, gap.PK)
	})
	return entries, gaps, next, err
}

// inList reports whether a partition belongs to a campaign's list. An entry with a damaged key may name one that does
// not.
func inList(campaign, pk string) bool {
	for shard := range 2 * indexShards {
		if pk == indexPK(campaign, shard) {
			return true
		}
	}
	return false
}
