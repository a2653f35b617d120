// Package api is Playoff's HTTP routes: it reads requests, calls the business rules and words their answers.
package api

import (
	"log/slog"
	"net/http"
	"path"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"playoff/functions/internal/admin/backup"
	"playoff/functions/internal/admin/monitor"
	"playoff/functions/internal/admin/stats"
	"playoff/functions/internal/auth/apikey"
	"playoff/functions/internal/auth/token"
	"playoff/functions/internal/campaign/catalog"
	"playoff/functions/internal/claim"
	"playoff/functions/internal/connector/webhook"
	"playoff/functions/internal/coupon"
	"playoff/functions/internal/event"
	"playoff/functions/internal/http/admission"
	"playoff/functions/internal/play"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/stock"
	"playoff/functions/internal/stock/pool"
	"playoff/functions/internal/store"
)

// Prefix starts the path of every route.
const Prefix = "/api/v1"

// Services is what the routes call.
type Services struct {
	Store    store.Store
	Gate     *backup.Gate
	Catalog  *catalog.Catalog
	Stock    *stock.Service
	Plays    *play.Service
	Claims   *claim.Service
	Coupons  *coupon.Book
	Pools    *pool.Service
	Keys     *apikey.Keys
	Signer   *token.Signer
	Stats    *stats.Recorder
	Outbox   *event.Outbox
	Webhooks *webhook.Service
	Recorder monitor.Recorder
	// PublicURL is the origin that shoppers use, if the operator has given it.
	PublicURL string
	Now       func() time.Time
	Log       *slog.Logger
}

// Role is which routes an instance serves.
type Role int

// The roles. Splitting them keeps a rush of players from starving checkout.
const (
	All Role = iota
	Shopper
	Shop
)

// Server serves everything under Prefix.
type Server struct {
	Services
	mux  *http.ServeMux
	huma huma.API
	// Each kind of caller has its own lane, so that one kind's load cannot shut out another.
	lanes     map[apikey.Scope]*lane
	shedSoFar atomic.Int64
	pictures  pictureCache
}

// New returns the routes of a role.
func New(services Services, role Role) *Server {
	shoppers, till := newLane(admission.NewPacer(pacedQueue)), newLane(nil)
	s := &Server{
		Services: services, mux: http.NewServeMux(),
		lanes: map[apikey.Scope]*lane{anyone: shoppers, apikey.Admin: newLane(nil), apikey.Checkout: till, apikey.Cashier: till},
	}
	config := huma.DefaultConfig("Playoff", "1")
	config.CreateHooks, config.DocsPath, config.SchemasPath, config.OpenAPIPath = nil, "", "", ""
	config.Formats = map[string]huma.Format{"application/json": jsonFormat, "json": jsonFormat}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer"}}
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	s.huma = humago.New(s.mux, config)
	s.mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.Refuse(w, r, problem.New(problem.NotFound, "There is no such route, or it takes another method."))
	})
	if role != Shop {
		s.routeShopper()
	}
	if role != Shopper {
		s.routeCheckout()
		s.routeCampaigns()
		s.routeCoupons()
		s.routeLeads()
		s.routeSettings()
		s.routePools()
		s.routeExports()
		s.routeRehearsals()
		s.routeWebhooks()
		s.routeBackups()
		s.routeAudit()
	}
	return s
}

// qualified are the packages whose type names, such as Record and Tier, are clear only after the package's own.
var qualified = map[string]string{"audit": "Audit", "backup": "Backup", "event": "Webhook", "export": "Export", "rehearsal": "Rehearsal", "version": "Build", "webhook": "Webhook"}

func schemaName(t reflect.Type, hint string) string {
	name := huma.DefaultSchemaNamer(t, hint)
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return qualified[path.Base(t.PkgPath())] + name
}
