package api

import (
	"testing"
	"time"
)

func TestTheTurnstileServesBurstsAndRefusesLastingCrowds(t *testing.T) {
	var gate turnstile
	now := time.Unix(2e9, 0)
	for i, batch := range []struct {
		idle, work time.Duration
		size, want int
	}{
		{0, patience / 2, 5 * crowd, 5 * crowd},
		{2 * lull, patience / 2, crowd, crowd}, // bursts with a lull between them do not add up
		{2 * lull, patience / 2, crowd, crowd},
		{0, patience / 2, crowd, 0},
		{0, 0, 2 * crowd, 0},
		{0, patience, crowd - 1, crowd - 1}, // served again as soon as the queue is short
		{0, patience, crowd - 1, crowd - 1},
		{0, 0, crowd, crowd},
	} {
		arrived := now.Add(time.Microsecond + batch.idle)
		now = arrived.Add(batch.work)
		for range batch.size {
			gate.enter(arrived)
		}
		served := 0
		for range batch.size {
			if gate.leave(arrived, now) {
				served++
			}
		}
		if served != batch.want {
			t.Errorf("batch %d: %d of %d served, want %d", i, served, batch.size, batch.want)
		}
	}
}
