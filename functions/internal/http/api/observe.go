package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"time"

	"playoff/functions/internal/admin/monitor"
	"playoff/functions/internal/problem"
)

// RequestMessage is the message of each request's line in the log.
const RequestMessage = "request"

// answered is what the log may know of a request. The route's id stands for the path, and there is no body, so neither
// can leak a code or a token.
type answered struct {
	route   string
	keyID   string
	status  int
	refusal problem.Code
	took    time.Duration
	// shed says that the request was refused undecoded, because of overload.
	shed bool
}

// observe counts a request and logs it. It is on every request's path, so it allocates nothing.
func (s *Server) observe(ctx context.Context, a answered) {
	a.status = cmp.Or(a.status, http.StatusOK) // net/http sends 200 if the handler names no status.
	if a.shed {
		s.config.Recorder.Answered(monitor.Request{Route: a.route, Status: a.status, Refusal: a.refusal, Shed: true})
		return
	}
	s.config.Recorder.Answered(monitor.Request{Route: cmp.Or(a.route, monitor.Unmatched), Status: a.status, Refusal: a.refusal, Took: a.took})
	if log := s.config.Log.Handler(); log.Enabled(ctx, slog.LevelInfo) {
		// The logger's own methods would walk the stack for a source position that is never printed.
		line := slog.NewRecord(time.Now(), slog.LevelInfo, RequestMessage, 0)
		line.AddAttrs(slog.String("route", a.route), slog.Int("status", a.status), slog.String("key_id", a.keyID), slog.Int64("ms", a.took.Milliseconds()))
		if a.refusal != "" {
			line.AddAttrs(slog.String("code", string(a.refusal)))
		}
		_ = log.Handle(ctx, line) // There is nowhere to report that the log failed.
	}
}
