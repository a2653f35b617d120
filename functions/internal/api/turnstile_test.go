package api

import (
	"testing"
	"time"
)

func TestTheTurnstileServesBurstsAndRefusesLastingCrowds(t *testing.T) {
	var gate turnstile
	now := time.Unix(2e9, 0)
	for i, batch := range []struct {
		after      time.Duration
		size, want int
	}{
		{0, 5 * crowd, 5 * crowd},
		{time.Minute, crowd, crowd}, // the last burst is forgotten
		{patience / 2, crowd, crowd},
		{patience / 2, crowd, 0},
		{time.Millisecond, 2 * crowd, 0},
		{time.Millisecond, crowd - 1, crowd - 1}, // served again as soon as the queue is short
		{patience, crowd - 1, crowd - 1},
		{patience, crowd, crowd},
	} {
		now = now.Add(batch.after)
		for range batch.size {
			gate.enter(now)
		}
		served := 0
		for range batch.size {
			if gate.leave(now, now) {
				served++
			}
		}
		if served != batch.want {
			t.Errorf("batch %d: %d of %d served, want %d", i, served, batch.size, batch.want)
		}
	}
}
