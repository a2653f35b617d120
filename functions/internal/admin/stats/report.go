package stats

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"playoff/functions/internal/store"
)

// Counts is one row of a report. A redemption that was rolled back is not in it.
type Counts struct {
	Plays         int64 `json:"plays"`
	Wins          int64 `json:"wins"`
	Claims        int64 `json:"claims"`
	Flagged       int64 `json:"flagged"`
	Redemptions   int64 `json:"redemptions"`
	DiscountMinor int64 `json:"discount_minor"`
	OrderMinor    int64 `json:"order_minor"`
}

func (c Counts) plus(metric Metric, n int64) Counts {
	switch metric {
	case Plays:
		c.Plays += n
	case Wins:
		c.Wins += n
	case Claims:
		c.Claims += n
	case FlaggedClaims:
		c.Claims += n
		c.Flagged += n
	case Redemptions:
		c.Redemptions += n
	case DiscountMinor:
		c.DiscountMinor += n
	case OrderMinor:
		c.OrderMinor += n
	}
	return c
}

// HourCounts is the hour that starts At.
type HourCounts struct {
	At time.Time `json:"at"`
	Counts
}

// SourceCounts is one source. Visits without a source have "".
type SourceCounts struct {
	Source string `json:"source"`
	Counts
}

// TierCounts is one tier. A play belongs to no tier, so Plays is always 0.
type TierCounts struct {
	Tier string `json:"tier"`
	Counts
}

// Summary is a campaign's counts.
type Summary struct {
	Totals  Counts         `json:"totals"`
	Hours   []HourCounts   `json:"hours"`
	Sources []SourceCounts `json:"sources"`
	Tiers   []TierCounts   `json:"tiers"`
}

// Report adds up a campaign's counters. Its cost grows with hours, sources and tiers, not with coupons.
// A tier's counts go in the row that tierID names, so that a renamed tier has one row.
func (r *Recorder) Report(ctx context.Context, campaign string, tierID func(string) string) (Summary, error) {
	_ = r.Flush(ctx) // A store that takes no writes can still report what it has.
	pages, err := store.Gather(shards, func(shard int) ([]store.Doc[struct{}], error) {
		return store.AllWithRetry[struct{}](ctx, r.store, shardPK(campaign, shard))
	})
	var report Summary
	hours, sources, tiers := map[string]Counts{}, map[string]Counts{}, map[string]Counts{}
	for _, doc := range slices.Concat(pages...) {
		parts := strings.Split(doc.Key.SK, "#")
		hour, source, tier, metric, n := parts[0], parts[1], parts[2], Metric(parts[3]), doc.Version
		report.Totals = report.Totals.plus(metric, n)
		hours[hour], sources[source] = hours[hour].plus(metric, n), sources[source].plus(metric, n)
		if tier != "" {
			tier = tierID(tier)
			tiers[tier] = tiers[tier].plus(metric, n)
		}
	}
	report.Hours = rows(hours, func(hour string, c Counts) HourCounts {
		at, _ := time.Parse(hourLayout, hour)
		return HourCounts{at, c}
	})
	report.Sources = rows(sources, func(source string, c Counts) SourceCounts { return SourceCounts{source, c} })
	report.Tiers = rows(tiers, func(tier string, c Counts) TierCounts { return TierCounts{tier, c} })
	return report, err
}

func rows[T any](counts map[string]Counts, row func(string, Counts) T) []T {
	out := []T{}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		out = append(out, row(name, counts[name]))
	}
	return out
}
