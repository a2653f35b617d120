package main

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"playoff/functions/internal/http/admission"
	"playoff/functions/internal/http/api"
)

const (
	// maxConnections bounds the server's memory, most of which under a flood is its connections.
	maxConnections = 10_000
	// Once the server is told to stop, requests have lastUpload to arrive whole, and lastAnswer to be answered.
	lastUpload = 2 * time.Second
	lastAnswer = 20 * time.Second
)

// serve answers requests until ctx ends, and then lets those in hand finish. With secure, it speaks HTTPS.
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
	defer time.AfterFunc(lastUpload, limited.StopReading).Stop()
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastAnswer)
	defer cancel()
	if err := server.Shutdown(patience); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	log.Warn("stopping with some replies unsent")
	return server.Close()
}
