package monitor_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/admin/monitor"
	"playoff/functions/internal/admin/version"
	"playoff/functions/internal/app"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/monitortest"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/simulated"
	"playoff/functions/internal/testkit/storetest"
)

type series = monitortest.Scrape

const (
	absent  = monitortest.Absent
	tiers   = "reward: {tiers: [{id: gold, amount_off: 20, stock: 5}, {id: rest, amount_off: 1}]}"
	gold    = `playoff_stock_left{campaign="sale", tier="gold"}`
	stockOK = `playoff_collector_success{collector="stock"}`
	queueOK = `playoff_collector_success{collector="outbox"}`
)

// scrape reads the metrics once the last gauges have lapsed.
func scrape(s *apitest.Shop) series {
	s.T.Helper()
	s.Clock.Advance(time.Second)
	reply := s.Do("GET", "/metrics", nil).OK()
	if reply.Header.Get("Content-Type") != monitor.TextType || reply.Header.Get("Cache-Control") != "no-store" {
		s.T.Errorf("headers: %v", reply.Header)
	}
	return monitortest.Parse(s.T, reply.Body)
}

func TestAMetricsKeyReadsMetricsAndNothingElse(t *testing.T) {
	s := apitest.New(t)
	made := s.Admin().Post("/admin/keys", apitest.M{"name": "Prometheus", "scope": "metrics"}).OK()
	scraper := s.As(made.Text("key"))
	scrape(scraper).Expect(t, series{"playoff_ready": 1})
	scrape(s.Admin()).Expect(t, series{"playoff_ready": 1})
	for path, item := range s.App.OpenAPI().Paths {
		for method, has := range map[string]bool{"GET": item.Get != nil, "POST": item.Post != nil, "PUT": item.Put != nil, "DELETE": item.Delete != nil} {
			if has && (strings.Contains(path, "/admin/") || strings.Contains(path, "/checkout/")) {
				scraper.Do(method, strings.NewReplacer("{", "", "}", "").Replace(path), "{}").Is("forbidden")
			}
		}
	}
	if got := s.Do("GET", "/metrics", nil).Is("unauthorized"); got.Header.Get("WWW-Authenticate") != "Bearer" {
		t.Errorf("headers: %v", got.Header)
	}
	s.As("wrong").Do("GET", "/metrics", nil).Is("unauthorized")
	s.As(s.Key("checkout", "")).Do("GET", "/metrics", nil).Is("forbidden")
	s.As(s.Key("cashier", "")).Do("GET", "/metrics", nil).Is("forbidden")
	s.Admin().Do("DELETE", "/api/v1/admin/keys/"+made.Text("id"), nil).OK()
	scraper.Do("GET", "/metrics", nil).Is("unauthorized")
}

func TestRequestsAreCountedUnderLabelsThatNoCallerChooses(t *testing.T) {
	s, _ := openFaulty(t)
	s.Put(tiers).OK()
	for i := range 3 {
		s.Get("/campaigns/sale").OK()
		s.Get(fmt.Sprint("/campaigns/invented", i)).Is("not_found")
		s.Do(fmt.Sprint("INVENTED", i), fmt.Sprint("/api/invented", i), nil).Is("not_found")
	}
	s.Post("/results", "{").Is("invalid_request")
	s.Get("/admin/keys").Is("unauthorized")
	got := scrape(s.Admin())
	got.Expect(t, series{
		`playoff_requests_total{route="get-public-campaign", status="200"}`:               3,
		`playoff_requests_total{route="get-public-campaign", status="404"}`:               3,
		`playoff_requests_total{route="unmatched", status="404"}`:                         3,
		`playoff_requests_total{route="list-keys", status="401"}`:                         1,
		`playoff_request_duration_seconds_bucket{le="+Inf", route="get-public-campaign"}`: 6,
		`playoff_refusals_total{code="not_found"}`:                                        6,
		`playoff_refusals_total{code="invalid_request"}`:                                  1,
		`playoff_refusals_total{code="unauthorized"}`:                                     1,
		`playoff_refusals_total{code="internal"}`:                                         0,
	})
	if text := fmt.Sprint(got); strings.Contains(strings.ToLower(text), "invented") {
		t.Errorf("a caller's text is in a label: %s", text)
	}
	if log := s.Log.String(); !strings.Contains(log, `"msg":"request","route":"list-keys","status":401,"key_id":"","ms":`) || !strings.Contains(log, `"code":"unauthorized"}`) {
		t.Errorf("the log: %s", log)
	}
}

func TestStockLeft(t *testing.T) {
	s := apitest.New(t)
	s.Put(tiers).OK()
	s.Coupon()
	s.Coupon()
	scrape(s.Admin()).Expect(t, series{gold: 3, `playoff_stock_left{campaign="sale", tier="rest"}`: absent, stockOK: 1})
	s.Put(strings.Replace(tiers, "stock: 5", "stock: 2", 1), "ends: 2027-03-04").OK()
	scrape(s.Admin()).Expect(t, series{gold: 0})
	s.Clock.Advance(72 * time.Hour)
	scrape(s.Admin()).Expect(t, series{gold: absent, stockOK: 1})
}

func TestOnlySoManyCampaignsAreReported(t *testing.T) {
	s := apitest.On(t, app.Config{Store: simulated.NewMemory()}, nil)
	for i := range 51 {
		id := fmt.Sprintf("sale-%02d", i)
		s.Admin().Do("PUT", "/api/v1/admin/campaigns/"+id, apitest.Campaign("id: "+id, tiers)).OK()
	}
	scrape(s.Admin()).Expect(t, series{
		`playoff_stock_left{campaign="sale-49", tier="gold"}`: 5, `playoff_stock_left{campaign="sale-50", tier="gold"}`: absent, stockOK: 0,
	})
}

func TestAPartlyRestoredStoreGivesNoFigures(t *testing.T) {
	s := apitest.New(t)
	must.Succeed(t, s.App.Gate.BeginRestore(t.Context(), "sum", "1"))
	scrape(s.Admin()).Expect(t, series{"playoff_ready": 0, "playoff_outbox_depth": absent, queueOK: 0, stockOK: 0})
}

func TestTheBuildAndTheLastBackupAreReported(t *testing.T) {
	s, build := apitest.New(t), version.Get()
	s.App.ReportBackups(func() int64 { return 1798380897 })
	s.Admin().Get("/admin/deployment").OK("build.version", build.Version, "build.format", store.Format)
	scrape(s.Admin()).Expect(t, series{
		fmt.Sprintf(`playoff_build_info{commit=%q, format="%d", version=%q}`, build.Commit, store.Format, build.Version): 1,
		"playoff_last_backup_timestamp_seconds": 1798380897,
	})
}

func TestTheOutboxOfADeadReceiver(t *testing.T) {
	var status atomic.Int64
	status.Store(http.StatusInternalServerError)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(int(status.Load())) }))
	defer receiver.Close()
	s := apitest.On(t, app.Config{Store: storetest.Open(t), AllowPrivateWebhooks: true}, nil)
	s.Put(tiers).OK()
	s.Admin().Post("/admin/webhooks", apitest.M{"url": receiver.URL, "events": []string{"coupon.claimed"}}).OK()
	s.Coupon()
	first := s.Clock.Now()
	s.Coupon()
	must.Succeed(t, s.App.Tick(t.Context()))
	s.Clock.Advance(time.Hour)
	got := scrape(s.Admin())
	got.Expect(t, series{
		"playoff_outbox_depth": 2, "playoff_outbox_failed": 0, queueOK: 1,
		"playoff_outbox_oldest_age_seconds": s.Clock.Now().Sub(first).Truncate(time.Second).Seconds(),
	})
	status.Store(http.StatusOK)
	must.Succeed(t, s.App.Tick(t.Context()))
	scrape(s.Admin()).Expect(t, series{"playoff_outbox_depth": 0, "playoff_outbox_oldest_age_seconds": 0})
}

func TestAFailingStoreLeavesGaugesOutAndTheScrapeStanding(t *testing.T) {
	s, f := openFaulty(t)
	s.Put(tiers).OK()
	scraper, unseen := s.As(s.Key("metrics", "")), s.As(s.Key("metrics", ""))
	made := s.Admin().Post("/admin/keys", apitest.M{"name": "old", "scope": "metrics"}).OK()
	revoked := s.As(made.Text("key"))
	scrape(revoked)
	s.Admin().Do("DELETE", "/api/v1/admin/keys/"+made.Text("id"), nil).OK()
	revoked.Do("GET", "/metrics", nil).Is("unauthorized")
	must.Succeed(t, s.App.Tick(t.Context()))
	const failures = `playoff_background_failures_total{work="stock"}`
	scrape(scraper).Expect(t, series{gold: 5, "playoff_outbox_depth": 0, failures: 0})

	f.fail(when(func(c call) bool { return strings.HasPrefix(c.PK, "stats#") }, errSecret))
	scrape(scraper).Expect(t, series{gold: absent, stockOK: 0, "playoff_outbox_depth": 0, queueOK: 1, "playoff_ready": 1})

	f.fail(when(always, errSecret))
	if s.App.Tick(t.Context()) == nil {
		t.Error("background work succeeded without a store")
	}
	scrape(scraper).Expect(t, series{gold: absent, stockOK: 0, "playoff_outbox_depth": absent, queueOK: 0, "playoff_ready": 0, failures: 1})
	unseen.Do("GET", "/metrics", nil).Is("internal")
	revoked.Do("GET", "/metrics", nil).Is("internal")

	f.mend()
	scrape(scraper).Expect(t, series{gold: 5, stockOK: 1, queueOK: 1, "playoff_ready": 1})
}

func TestScrapesShareTheirReads(t *testing.T) {
	s, f := openFaulty(t)
	s.Put(tiers).OK()
	scrape(s.Admin())
	before := f.reads.Load()
	apitest.Race(20, func(int) apitest.Reply { return s.Admin().Do("GET", "/metrics", nil) })
	if reads := f.reads.Load() - before; reads != 0 {
		t.Errorf("20 more scrapes made %d reads", reads)
	}
}

func TestACollectorThatIsSlowHangsOrPanics(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gauges, runs := &monitor.Gauges{Now: time.Now, Log: slog.New(slog.DiscardHandler)}, 0
		gauges.AddCollector("slow", time.Second, func(context.Context) ([]monitor.Sample, error) {
			runs++
			time.Sleep(2 * time.Second)
			return []monitor.Sample{monitor.Gauge{Name: "odd", Help: "Odd."}.Is(1e9, monitor.Label{Name: "text", Value: "a\"\\\n春"})}, nil
		})
		gauges.AddCollector("hangs", time.Second, func(context.Context) ([]monitor.Sample, error) { <-t.Context().Done(); return nil, nil })
		gauges.AddCollector("panics", time.Second, func(context.Context) ([]monitor.Sample, error) { panic("a bad record") })
		for range 60 {
			var text strings.Builder
			began := time.Now()
			must.Succeed(t, monitor.WriteText(&text, gauges.Read(t.Context())))
			if took := time.Since(began); took > 6*time.Second {
				t.Errorf("a scrape took %v", took)
			}
			monitortest.Parse(t, text.String()).Expect(t, series{
				`odd{text="a\"\\\n春"}`: 1e9, `playoff_collector_success{collector="slow"}`: 1,
				`playoff_collector_success{collector="hangs"}`: 0, `playoff_collector_success{collector="panics"}`: 0,
			})
			time.Sleep(time.Second)
		}
		if runs != 2 {
			t.Errorf("a read of two seconds ran %d times in a minute", runs)
		}
	})
}
