package main

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"time"

	"playoff/functions/internal/api"
)

// maxConnections bounds the server's memory, most of which under a flood is its connections.
const maxConnections = 10_000

// serve answers requests until ctx ends, and then lets those in hand finish. With secure, it speaks HTTPS.
func serve(ctx context.Context, listener net.Listener, secure *tls.Config, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn), MaxHeaderBytes: 32 << 10,
		ReadHeaderTimeout: 5 * time.Second, ReadTimeout: api.BodyTimeout, WriteTimeout: 90 * time.Second, IdleTimeout: 2 * time.Minute,
	}
	limitConnections(server, maxConnections)
	failed := make(chan error, 1)
	go func() {
		if server.TLSConfig = secure; secure != nil {
			failed <- server.ServeTLS(listener, "", "")
		} else {
			failed <- server.Serve(listener)
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), 20*time.Second)
	defer cancel()
	return server.Shutdown(patience)
}

// limitConnections makes a connection past the limit wait for a place. Idle connections give theirs up, or shoppers
// who have left would keep a till waiting for minutes.
func limitConnections(server *http.Server, limit int) {
	places := make(chan struct{}, limit)
	server.ConnState = func(_ net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew: // called by the loop that accepts, so later connections wait in the kernel
			if len(places) == limit {
				server.SetKeepAlivesEnabled(false)
				defer server.SetKeepAlivesEnabled(true)
			}
			places <- struct{}{}
		case http.StateClosed, http.StateHijacked:
			<-places
		}
	}
}
