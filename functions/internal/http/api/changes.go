package api

import (
	"context"

	"playoff/functions/internal/admin/trail"
)

// recordChange runs the handler of an admin route so that whatever it commits has an entry in the audit trail. A handler
// says what it changed with trail.Describe.
func (s *Server) recordChange(ctx context.Context, r route, handler func(context.Context) error) error {
	c := callOf(ctx)
	change := trail.Change{At: s.config.Now().UTC(), Actor: c.key.Name, KeyID: c.key.ID, Action: r.ID}
	audited, entry := trail.Begin(ctx, change, func() string { return c.subject })
	// The gate writes its own record directly, so reopening it is seen by its state beforehand.
	wasClosed := false
	if r.OutOfService {
		writable, _ := s.config.Gate.Writable(ctx) // If this fails, an entry too many is better than one too few.
		wasClosed = !writable
	}
	err := handler(audited)
	if err == nil && wasClosed {
		trail.Require(audited)
	}
	// The handler may have used up the request's time.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), finishTimeout)
	defer cancel()
	if err := entry.Finish(ctx, s.config.Store); err != nil {
		s.config.Log.Error("an entry of the audit trail may be incomplete", "route", r.ID, "key_id", c.key.ID, "error", err)
	}
	return err
}
