package api

import (
	"context"
	"errors"
	"net/http"
	"net/netip"
	"time"

	"playoff/functions/internal/admin/monitor"
	"playoff/functions/internal/auth/apikey"
	"playoff/functions/internal/player"
)

// scrapeKeyTimeout leaves a scrape time to read the gauges within the ten seconds that Prometheus waits by default.
const scrapeKeyTimeout = 2 * time.Second

// Metrics answers a scrape. It works on a deployment that is out of service, and on a store that fails.
func (s *Server) Metrics(gauges *monitor.Gauges) http.HandlerFunc {
	var remembered apikey.Remembered
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		peer, _ := netip.ParseAddrPort(r.RemoteAddr) // With none, all callers share the zero address.
		ctx, cancel := context.WithTimeout(r.Context(), scrapeKeyTimeout)
		defer cancel()
		key, err := remembered.Check(ctx, s.config.Keys, bearer(r.Header.Get("Authorization")), player.Network(peer.Addr()))
		if err == nil {
			err = key.Scope.Require(apikey.Metrics)
		}
		if err != nil {
			Refuse(&responseWriter{ResponseWriter: w}, r, s.config.Log, err)
			return
		}
		w.Header().Set("Content-Type", monitor.TextType)
		if err := errors.Join(monitor.WriteText(w, gauges.Read(r.Context())), s.config.Recorder.WriteText(w)); err != nil {
			s.config.Log.Warn("a scrape was cut short", "error", err)
		}
	}
}
