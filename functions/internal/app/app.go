// Package app builds Playoff's one http.Handler from a configuration and a store.
package app

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"playoff/functions/internal/admin/backup"
	"playoff/functions/internal/admin/monitor"
	"playoff/functions/internal/admin/stats"
	"playoff/functions/internal/admin/trail"
	"playoff/functions/internal/auth/apikey"
	"playoff/functions/internal/auth/token"
	"playoff/functions/internal/campaign/catalog"
	"playoff/functions/internal/claim"
	"playoff/functions/internal/connector/webhook"
	"playoff/functions/internal/coupon"
	"playoff/functions/internal/event"
	"playoff/functions/internal/http/api"
	"playoff/functions/internal/http/pages"
	"playoff/functions/internal/play"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/stock"
	"playoff/functions/internal/stock/pool"
	"playoff/functions/internal/stock/quota"
	"playoff/functions/internal/store"
)

// The roles.
const (
	All     = api.All
	Shopper = api.Shopper
	Shop    = api.Shop
)

// sharedLag is how long instances that share a store keep the records that every request reads.
const sharedLag = time.Second

// Config is all that differs between deployments.
type Config struct {
	Store store.Store
	// Shared says that other instances use the same store.
	Shared   bool
	AdminKey string
	Role     api.Role
	// Serverless says that nothing runs between requests, so each one writes its own statistics.
	Serverless bool
	// PublicURL is the origin that shoppers use, for link previews.
	PublicURL string
	// HTTPClient sends webhooks, on a platform without sockets.
	HTTPClient           *http.Client
	AllowPrivateWebhooks bool
	Now                  func() time.Time
	Log                  *slog.Logger
	// Recorder counts requests and background work. Without one, /metrics has only the gauges.
	Recorder monitor.Recorder
}

// App is a running Playoff.
type App struct {
	API *api.Server
	// Gauges are the figures of /metrics that describe the deployment rather than count its requests.
	Gauges     *monitor.Gauges
	mux        *http.ServeMux
	serverless bool
}

// New checks the store's format and wires everything together.
func New(ctx context.Context, config Config) (*App, error) {
	migrating, err := store.CheckFormat(ctx, config.Store)
	if err != nil {
		return nil, err
	}
	watched := &monitor.Watched{Store: config.Store}
	config.Store = watched
	routes := api.New(services(config), config.Role)
	routes.Gate.Restored = func(ctx context.Context) { beginMigration(ctx, routes) }
	if migrating && config.Role != Shopper { // on AWS, the shoppers' function may not scan the table
		beginMigration(ctx, routes)
	}
	if n := len(config.AdminKey); n > 0 && n < 16 {
		routes.Log.Warn("the admin key is short enough to guess: use 16 random characters or more")
	}
	mux := http.NewServeMux()
	mux.Handle("/api/", routes)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, "ok\n")
	})
	readiness := monitor.NewReadiness(watched, !config.Shared, routes.Gate.InService, routes.Now, routes.Log)
	mux.Handle("GET /readyz", readiness)
	gauges := newGauges(routes, readiness, config.Shared)
	if config.Role != Shopper {
		mux.Handle("GET /metrics", routes.Metrics(gauges))
	}
	if config.Role != Shop {
		site := pages.New(routes, config.PublicURL)
		mux.HandleFunc("GET /c/{id}", inService(routes.Gate, site.ServeCampaign))
		mux.HandleFunc("GET /c/{id}/{$}", pages.DropSlash)
		mux.HandleFunc("/", site.ServeFile)
	}
	return &App{API: routes, Gauges: gauges, mux: mux, serverless: config.Serverless}, nil
}

// beginMigration does enough of a migration to complete it on a small store. The chores do the rest.
func beginMigration(ctx context.Context, routes *api.Server) {
	if err := routes.Leads().MigrateFor(trail.Ignore(ctx), 2*time.Second); err != nil {
		routes.Log.Warn("the migration of contacts failed and will be tried again", "error", err)
	}
}

// inService keeps a page from showing a campaign that has moved away or is only partly restored.
func inService(gate *backup.Gate, page http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := gate.InService(r.Context()); problem.CodeOf(err) == "" {
			page(w, r)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		http.Error(w, "We will be back shortly.\n活动维护中，请稍后再来。", http.StatusServiceUnavailable)
	}
}

func services(config Config) api.Services {
	now, lag := config.Now, time.Duration(0)
	if now == nil {
		now = time.Now
	}
	if config.Shared {
		lag = sharedLag
	}
	gate := backup.NewGate(config.Store, lag, now)
	records := trail.Watch(gate)
	log := cmp.Or(config.Log, slog.Default())
	events := event.NewOutbox(records, config.Shared, now, log)
	webhooks := webhook.New(webhook.Config{Store: records, Lag: lag, Outbox: events, Now: now, Client: config.HTTPClient, AllowPrivate: config.AllowPrivateWebhooks})
	events.Subscribe(webhooks)
	signer, counts, quotas, units := token.New(records, lag, now), stats.New(records), quota.New(records, lag), stock.New(records, lag, events)
	coupons := &coupon.Book{Store: records, Events: events, Stats: counts, Now: now}
	campaigns := catalog.New(records, lag, now, units, quotas, coupons.Count)
	return api.Services{
		Store: records, Gate: gate, Catalog: campaigns, Stock: units, Coupons: coupons, Signer: signer, Stats: counts, Outbox: events, Webhooks: webhooks,
		Plays: &play.Service{Store: records, Catalog: campaigns, Signer: signer, Stats: counts, Now: now},
		Claims: &claim.Service{
			Store: records, Catalog: campaigns, Stock: units, Quotas: quotas, Coupons: coupons, Signer: signer, Stats: counts, Now: now,
		},
		Pools:     &pool.Service{Store: records, Stock: units},
		Keys:      apikey.New(records, config.AdminKey, now),
		PublicURL: config.PublicURL,
		Now:       now,
		Log:       log,
		Recorder:  cmp.Or[monitor.Recorder](config.Recorder, monitor.Discard{}),
	}
}

func (a *App) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mux.ServeHTTP(w, r)
	if a.serverless {
		a.Flush(r.Context())
	}
}

// Flush writes the statistics that this instance has gathered, waiting a second at most.
func (a *App) Flush(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	err := a.API.Stats.Flush(ctx)
	if a.API.Recorder.JobEnded("statistics", err != nil); err != nil {
		a.API.Log.Warn("some statistics were lost", "error", err)
	}
}

// Chores are the background work: minting and withdrawing stock, finishing imports, delivering webhooks and migrating
// records. A server repeats each by itself, so that an endpoint that hangs does not hold up the stock.
func (a *App) Chores() []func(context.Context) error {
	return []func(context.Context) error{
		a.Counted("stock", a.whenWritable(a.API.Stock.Tick)),
		a.Counted("imports", a.whenWritable(a.API.Pools.Tick)),
		a.Counted("webhooks", a.whenWritable(a.API.Outbox.Deliver)),
		a.Counted("migration", a.whenWritable(a.API.Leads().Migrate)),
		a.Counted("checksums", a.whenWritable(a.API.Gate.AddChecksums)),
	}
}

func (a *App) whenWritable(chore func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		if writable, err := a.API.Gate.Writable(ctx); !writable {
			return err
		}
		return chore(ctx)
	}
}

// Tick does every chore once, side by side, for a platform that calls on a schedule.
func (a *App) Tick(ctx context.Context) error {
	var group errgroup.Group
	for _, chore := range a.Chores() {
		group.Go(func() error { return chore(ctx) })
	}
	return group.Wait()
}
