// Package server runs Playoff as a long-lived process: its ports, data folder, log and background jobs.
package server

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"playoff/functions/internal/http/admission"
	"playoff/functions/internal/http/api"
)

const (
	// maxConnections bounds the server's memory, most of which under a flood is its connections.
	maxConnections = 10_000
	// Once the server is told to stop, requests have uploadGrace to arrive whole, and answerGrace to be answered.
	uploadGrace = 2 * time.Second
	answerGrace = 20 * time.Second
)

// serve answers requests until ctx ends, and then lets the current ones finish. With secure, it speaks HTTPS.
//
// It speaks HTTP/1.1 only. A connection then carries one request at a time, so limiting connections limits requests.
func serve(ctx context.Context, listener net.Listener, secure *tls.Config, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 5 * time.Second, ReadTimeout: api.BodyTimeout, WriteTimeout: 90 * time.Second, IdleTimeout: 2 * time.Minute,
	}
	limited := admission.Listen(server, listener, secure, maxConnections)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(limited) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	defer time.AfterFunc(uploadGrace, limited.StopReading).Stop()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), answerGrace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	log.Warn("stopping with some replies unsent")
	return server.Close()
}

// Port is a listener and what it serves.
type Port struct {
	Listener net.Listener
	TLS      *tls.Config
	Handler  http.Handler
}

// Serve serves until ctx ends or one port fails.
func Serve(ctx context.Context, ports []Port, log *slog.Logger) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, port := range ports {
		group.Go(func() error { return serve(ctx, port.Listener, port.TLS, port.Handler, log) })
	}
	return group.Wait()
}
