package api

import (
	"context"
	"log/slog"
	"time"

	"playoff/functions/internal/problem"
)

// answered is what the log may know of a request. The route's id stands for the path, and there is no body, so neither
// can leak a code or a token.
type answered struct {
	route   string
	keyID   string
	status  int
	refusal problem.Code
	took    time.Duration
	// shed says that the request was refused unread, because of overload.
	shed bool
}

func (s *Server) observe(ctx context.Context, a answered) {
	if !a.shed {
		s.Log.LogAttrs(ctx, slog.LevelInfo, "request", slog.String("route", a.route), slog.Int("status", a.status),
			slog.String("key_id", a.keyID), slog.Int64("ms", a.took.Milliseconds()))
	}
}
