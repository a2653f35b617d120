//go:build cloud

package worker_test

import (
	"net/http"
	"testing"

	"playoff/functions/internal/testkit/monitortest"
)

// monitoring checks that a scrape has the gauges, and no counter: each isolate would give its own.
func (d deployment) monitoring(t *testing.T) {
	c := d.worker
	if a := c.once(http.MethodGet, "/readyz", nil); a.status != http.StatusOK || string(a.body) != "ok\n" {
		t.Errorf("/readyz: %d %s", a.status, a.body)
	}
	c.publish(t, campaign("watched", 2, nil))
	c.post("/coupons", c.win(t, "watched")).ok(t)
	c.once(http.MethodGet, "/metrics", nil).refused(t, "unauthorized")
	key := c.post("/admin/keys", object{"name": "scraper", "scope": "metrics"}).ok(t)["key"].(string)
	scrape := c.with("Authorization", "Bearer "+key).once(http.MethodGet, "/metrics", nil)
	scrape.ok(t)
	monitortest.Parse(t, string(scrape.body)).Expect(t, monitortest.Scrape{
		"playoff_ready": 1, "playoff_outbox_depth": 0, `playoff_stock_left{campaign="watched", tier="gold"}`: 1,
		`playoff_requests_total{route="create-key", status="200"}`: monitortest.Absent,
	})
}

func notReady(t *testing.T, c client) {
	if a := c.once(http.MethodGet, "/readyz", nil); a.status != http.StatusServiceUnavailable || string(a.body) != "not ready: The store cannot be read.\n" {
		t.Errorf("/readyz: %d %s", a.status, a.body)
	}
}
