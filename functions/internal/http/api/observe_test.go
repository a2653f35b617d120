//go:build !race

package api

import (
	"io"
	"log/slog"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/admin/monitor/prom"
	"playoff/functions/internal/auth/apikey"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/testkit/monitortest"
	"playoff/functions/internal/testkit/must"
)

// The race detector makes slog's pool of buffers forget some, so this file is left out under it.
func TestObservingARequestAllocatesNothing(t *testing.T) {
	s := &Server{config: Config{Recorder: prom.New(), Log: slog.New(slog.NewJSONHandler(io.Discard, nil))}}
	if allocations := testing.AllocsPerRun(99, func() {
		s.observe(t.Context(), &call{route: "redeem-coupon", key: apikey.Key{ID: "root"}}, 0, 3*time.Millisecond)
		s.observe(t.Context(), &call{route: "claim", refusal: problem.SoldOut}, 409, 0)
		s.observe(t.Context(), &call{route: "finish-play", refusal: problem.TryAgain, shed: true}, 503, 0)
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
	var text strings.Builder
	must.Succeed(t, s.config.Recorder.WriteText(&text))
	monitortest.Parse(t, text.String()).Expect(t, monitortest.Scrape{
		`playoff_requests_total{route="redeem-coupon", status="200"}`:                 100,
		`playoff_request_duration_seconds_bucket{le="0.0025", route="redeem-coupon"}`: 0,
		`playoff_request_duration_seconds_bucket{le="0.005", route="redeem-coupon"}`:  100,
		`playoff_requests_total{route="finish-play", status="503"}`:                   100,
		`playoff_request_duration_seconds_count{route="finish-play"}`:                 monitortest.Absent,
		`playoff_refusals_total{code="try_again"}`:                                    100,
	})
}
