package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"time"

	"playoff/functions/internal/admin/monitor"
)

// RequestMessage is the message of each request's line in the log.
const RequestMessage = "request"

// observe counts a request and logs it. It is on every request's path, so it allocates nothing.
// The route's id stands for the path, and the body is left out, so neither can leak a code or a token.
func (s *Server) observe(ctx context.Context, c *call, status int, took time.Duration) {
	status = cmp.Or(status, http.StatusOK) // net/http sends 200 if the handler names no status.
	if c.shed {
		s.config.Recorder.Answered(monitor.Request{Route: c.route, Status: status, Refusal: c.refusal, Shed: true})
		return
	}
	s.config.Recorder.Answered(monitor.Request{Route: cmp.Or(c.route, monitor.Unmatched), Status: status, Refusal: c.refusal, Took: took})
	if log := s.config.Log.Handler(); log.Enabled(ctx, slog.LevelInfo) {
		// The logger's own methods would walk the stack for a source position that is never printed.
		line := slog.NewRecord(time.Now(), slog.LevelInfo, RequestMessage, 0)
		line.AddAttrs(slog.String("route", c.route), slog.Int("status", status), slog.String("key_id", c.key.ID), slog.Int64("ms", took.Milliseconds()))
		if c.refusal != "" {
			line.AddAttrs(slog.String("code", string(c.refusal)))
		}
		_ = log.Handle(ctx, line) // There is nowhere to report that the log failed.
	}
}
