//go:build bench

package rehearsal_test

import (
	"fmt"
	"testing"
	"time"

	"playoff/functions/internal/campaign/rehearsal"
)

func TestBenchRehearsal(t *testing.T) {
	took := func(game string) time.Duration {
		start := time.Now()
		rehearse(t, "game: {"+game+"}\nreward: {tiers: [{id: a, amount_off: 1}]}", rehearsal.Options{PlayersPerDay: 1_000_000, Days: 366})
		return time.Since(start).Round(time.Millisecond)
	}
	baseline := took("kind: link, preset: sprint")
	for _, game := range []string{
		"kind: link, preset: hard",
		"kind: threes",
		"kind: link, rows: 12, cols: 16, pictures: 24, copies: 8, paths: inside",
		"kind: link, rows: 12, cols: 16, pictures: 1, copies: 192",
	} {
		fmt.Printf("Rehearse {%s}: %v; baseline, sprint: %v\n", game, took(game), baseline)
	}
}
