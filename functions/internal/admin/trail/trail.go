// Package trail is the audit trail: who changed what, and when.
package trail

import (
	"context"
	"time"

	"playoff/functions/internal/store"
)

const (
	changesPK = "changes"
	pageSize  = 100
)

// Change is one change made with an admin key.
type Change struct {
	At      time.Time `json:"at"`
	Actor   string    `json:"actor" doc:"The key's name."`
	KeyID   string    `json:"key_id"`
	Action  string    `json:"action" doc:"The operation id of the route."`
	Subject string    `json:"subject"`
	Details []Detail  `json:"details,omitempty" doc:"What changed. Never a contact or a secret."`
}

// List returns a page of changes, newest first, and the cursor of the next page.
func List(ctx context.Context, s store.Store, cursor string) (changes []Change, next string, err error) {
	docs, err := store.PageWithRetry[Change](ctx, s, store.Query{PK: changesPK, After: cursor, Limit: pageSize, Reverse: true})
	for _, doc := range docs {
		if changes = append(changes, doc.Value); len(changes) == pageSize {
			next = doc.Key.SK
		}
	}
	return changes, next, err
}
