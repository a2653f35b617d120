package simulated

import (
	"context"
	"sync/atomic"
)

// Meter counts what calls cost. A throttled call costs nothing; one that fails in another way costs in full.
type Meter struct {
	Calls, ReadUnits, WriteUnits atomic.Int64
	// Throttled calls met a partition's limit, Cancelled ones a transaction in progress, Conflicts a changed record.
	Throttled, Cancelled, Conflicts atomic.Int64
}

type meterKey struct{}

// WithMeter returns a context whose calls are counted on the meter.
func WithMeter(ctx context.Context, meter *Meter) context.Context {
	return context.WithValue(ctx, meterKey{}, meter)
}

func meterOf(ctx context.Context) *Meter {
	if meter, ok := ctx.Value(meterKey{}).(*Meter); ok {
		return meter
	}
	return new(Meter)
}
