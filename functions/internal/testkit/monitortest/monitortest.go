// Package monitortest reads a scrape with Prometheus's own parser.
package monitortest

import (
	"math"
	"strings"
	"testing"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"playoff/functions/internal/testkit/must"
)

// Absent is the expected value of a series that must not be in a scrape.
const Absent = math.MinInt64

// Scrape maps a series, written as name{a="1", b="2"} with its labels in order, to its value.
type Scrape map[string]float64

// Parse stops the test unless text is a valid scrape with no series twice.
func Parse(t testing.TB, text string) Scrape {
	t.Helper()
	parser := expfmt.NewTextParser(model.LegacyValidation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(text))
	must.Succeed(t, err)
	scrape := Scrape{}
	for _, family := range families {
		samples, err := expfmt.ExtractSamples(&expfmt.DecodeOptions{}, family)
		must.Succeed(t, err)
		for _, sample := range samples {
			if _, twice := scrape[sample.Metric.String()]; twice {
				t.Fatalf("%s comes twice", sample.Metric)
			}
			scrape[sample.Metric.String()] = float64(sample.Value)
		}
	}
	return scrape
}

// Expect checks the value of each series in want.
func (s Scrape) Expect(t testing.TB, want Scrape) {
	t.Helper()
	for series, value := range want {
		if got, present := s[series]; present != (value != Absent) || present && got != value {
			t.Errorf("%s is %v (present: %v), want %v", series, got, present, value)
		}
	}
}
