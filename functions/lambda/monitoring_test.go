//go:build cloud

package main

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/lambdatest"
	"playoff/functions/internal/testkit/monitortest"
	"playoff/functions/internal/testkit/moto"
	"playoff/functions/internal/testkit/must"
)

// published stands in for CloudWatch. It checks each line in the embedded metric format, and collects the values.
func published(t *testing.T, log string) map[string][]float64 {
	values := map[string][]float64{}
	for line := range strings.Lines(log) {
		if !strings.Contains(line, `"_aws"`) {
			continue
		}
		var root object
		var head struct {
			AWS struct {
				Timestamp         int64
				CloudWatchMetrics []struct {
					Namespace  string
					Dimensions [][]string
					Metrics    []struct{ Name, Unit string }
				}
			} `json:"_aws"`
		}
		must.Succeed(t, json.Unmarshal([]byte(line), &root))
		must.Succeed(t, json.Unmarshal([]byte(line), &head))
		if time.Since(time.UnixMilli(head.AWS.Timestamp)).Abs() > time.Hour {
			t.Errorf("the timestamp is not now, in milliseconds: %s", line)
		}
		for _, directive := range head.AWS.CloudWatchMetrics {
			for _, set := range directive.Dimensions {
				var dimensions []string
				for _, name := range set {
					value, _ := root[name].(string)
					if dimensions = append(dimensions, name+"="+value); value == "" || strings.Count(line, `"`+name+`":`) != 1 {
						t.Errorf("%s is not one member with text: %s", name, line)
					}
				}
				for _, metric := range directive.Metrics {
					value, isNumber := root[metric.Name].(float64)
					if !isNumber || directive.Namespace != "Playoff" || !slices.Contains([]string{"Count", "Seconds"}, metric.Unit) {
						t.Errorf("%s is not valid: %s", metric.Name, line)
					}
					id := lambdatest.MetricID(metric.Name, dimensions)
					values[id] = append(values[id], value)
				}
			}
		}
	}
	return values
}

func TestMonitoring(t *testing.T) {
	stack := lambdatest.Start(t, "HasMetrics")
	anyone, admin := asAnyone(t, stack), asAdmin(t, stack)
	admin.send(http.MethodPut, "/api/v1/admin/campaigns/spring", []byte(campaign), http.StatusOK)
	key := post[struct{ ID, Key string }](admin, "/admin/keys", object{"name": "scraper", "scope": "metrics"})

	stack.Shop.Throttle(true)
	if body, _ := anyone.send(http.MethodGet, "/readyz", nil, http.StatusOK); string(body) != "ok\n" {
		t.Errorf("/readyz: %q", body)
	}
	stack.Shop.Throttle(false)
	body, _ := anyone.with("Authorization", "Bearer "+key.Key).send(http.MethodGet, "/metrics", nil, http.StatusOK)
	monitortest.Parse(t, string(body)).Expect(t, monitortest.Scrape{"playoff_ready": 1, `playoff_stock_left{campaign="spring", tier="gold"}`: 3})
	anyone.send(http.MethodGet, "/metrics", nil, http.StatusUnauthorized)

	anyone.send(http.MethodGet, "/api/v1/campaigns/none", nil, http.StatusNotFound)
	damaged := store.Record{Key: store.Key{PK: "campaigns", SK: "broken"}, Version: store.DamagedVersion}
	table := moto.Store(t, stack.Table)
	must.Succeed(t, table.Commit(t.Context(), store.Write{Record: damaged}))
	admin.send(http.MethodGet, "/api/v1/admin/campaigns/broken", nil, http.StatusInternalServerError)
	must.Succeed(t, table.Commit(t.Context(), store.Discard(damaged.Key)))
	stack.Tick(t)

	const in = "stack=" + lambdatest.StackName
	want := map[string][]float64{
		"playoff_requests role=shop " + in:                        {1, 1, 1},
		"playoff_requests role=shopper " + in:                     {1},
		"playoff_refusals code=not_found " + in:                   {1},
		"playoff_ready " + in:                                     {1},
		"playoff_outbox_depth " + in:                              {0},
		"playoff_stock_left campaign=spring " + in + " tier=gold": {3},
	}
	// The emulator passes on a function's output a little after its answer.
	for deadline := time.Now().Add(time.Minute); strings.Count(stack.Log(), `"playoff_collector_success":`) < 2 && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	got := published(t, stack.Log())
	for id, values := range want {
		if !slices.Equal(got[id], values) {
			t.Errorf("%s: %v, want %v", id, got[id], values)
		}
	}
	if took := got["playoff_request_duration_seconds role=shop "+in]; len(took) != 3 || slices.Min(took) <= 0 {
		t.Errorf("durations: %v", took)
	}
	alarmed := lambdatest.AlarmedMetrics(t, "Playoff")
	for _, id := range alarmed {
		if got[strings.Replace(id, "code=internal", "code=not_found", 1)] == nil { // nothing here fails with internal
			t.Errorf("an alarm watches %q, which is not published", id)
		}
	}
	if len(alarmed) != 4 {
		t.Errorf("alarms: %v", alarmed)
	}
}
