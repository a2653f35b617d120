package coupon

import (
	"context"
	"slices"

	"playoff/functions/internal/store"
)

// ListWithGaps is List for a reader who goes on past damage. gaps names the page's entries that cannot be read.
func (b *Book) ListWithGaps(ctx context.Context, campaign string, listing Listing) (entries []Entry, gaps []store.Damage, next string, err error) {
	skipper := store.SkipUnreadable[Entry](b.Store)
	entries, next, err = (&Book{Store: skipper}).List(ctx, campaign, listing)
	// List reads further than its page, and a later page will name what lies there.
	gaps = slices.DeleteFunc(skipper.Skipped(), func(gap store.Damage) bool {
		return next != "" && (gap.SK > next) != listing.NewestFirst && inList(campaign, gap.PK)
	})
	return entries, gaps, next, err
}

// inList reports whether a partition is one of a campaign's list. That of an entry whose key is damaged may not be.
func inList(campaign, pk string) bool {
	for shard := range 2 * indexShards {
		if pk == indexPK(campaign, shard) {
			return true
		}
	}
	return false
}
