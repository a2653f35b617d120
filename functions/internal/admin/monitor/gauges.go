package monitor

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"
)

const (
	collectTimeout = 5 * time.Second
	// keepFactor keeps a collector's samples for this many times as long as they took to read. A collector therefore
	// reads for a twentieth of the time at most, however large the store is and however often it is scraped.
	keepFactor = 20
)

// Gauge is a figure that describes the present.
type Gauge struct{ Name, Help string }

// Label tells one sample of a gauge from another.
type Label struct{ Name, Value string }

// Sample is one value of a gauge.
type Sample struct {
	Gauge
	Labels []Label
	Value  float64
}

// Is returns a sample of the gauge.
func (g Gauge) Is(value float64, labels ...Label) Sample { return Sample{g, labels, value} }

// IsTrue returns a sample of 1 or 0.
func (g Gauge) IsTrue(yes bool, labels ...Label) Sample {
	if yes {
		return g.Is(1, labels...)
	}
	return g.Is(0, labels...)
}

// CollectorSuccess says whether a collector could read all of its samples.
var CollectorSuccess = Gauge{"playoff_collector_success", "1 if the collector read all its gauges. A gauge that it could not read is left out."}

// Collect reads some gauges. With an error, it returns only the samples that are true nonetheless.
type Collect func(context.Context) ([]Sample, error)

// Gauges reads a deployment's gauges when it is asked, and not otherwise. Add every collector before the first Read.
type Gauges struct {
	Now func() time.Time
	Log *slog.Logger

	collectors []func(context.Context) []Sample
}

// Add adds samples that cannot fail, and are cheap or limit their own cost.
func (g *Gauges) Add(read func(context.Context) []Sample) { g.collectors = append(g.collectors, read) }

// AddCollector adds samples that come from the store, and are kept for at least the given time.
func (g *Gauges) AddCollector(name string, keep time.Duration, collect Collect) {
	label := Label{"collector", name}
	samples := &sharedRead[[]Sample]{now: g.Now, timeout: collectTimeout, read: func(ctx context.Context) ([]Sample, time.Duration) {
		began := g.Now()
		samples, err := collect.recovering(ctx)
		if err != nil {
			g.Log.Warn("some metrics could not be read", "collector", name, "error", err)
		}
		return append(samples, CollectorSuccess.IsTrue(err == nil, label)), max(keep, keepFactor*min(g.Now().Sub(began), collectTimeout))
	}}
	g.Add(func(ctx context.Context) []Sample {
		if read, ok := samples.get(ctx); ok {
			return read
		}
		return []Sample{CollectorSuccess.IsTrue(false, label)}
	})
}

// recovering turns a panic into an error. A collector runs outside any request, where a panic would end the server.
func (c Collect) recovering(ctx context.Context) (samples []Sample, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return c(ctx)
}

// Read returns every gauge that can be read, within six seconds.
func (g *Gauges) Read(ctx context.Context) []Sample {
	parts := make([][]Sample, len(g.collectors))
	var group sync.WaitGroup
	for i, collector := range g.collectors {
		group.Go(func() { parts[i] = collector(ctx) })
	}
	group.Wait()
	return slices.Concat(parts...)
}
