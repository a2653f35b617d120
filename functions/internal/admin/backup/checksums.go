package backup

import (
	"context"

	"playoff/functions/internal/store"
)

// AddChecksums carries on the store's migration to checksums. It changes no record's content, so no backup notices it.
func (g *Gate) AddChecksums(ctx context.Context) error {
	if s, ok := g.Store.(store.Checksummer); ok {
		return s.AddChecksums(ctx, g.now())
	}
	return nil
}
