package webhook

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"playoff/functions/internal/store"
)

const (
	// shards spreads an endpoint's new events, since one DynamoDB partition takes 500 transactional writes a second.
	shards = 32
	// retryQueue follows the shards. It holds the events that have failed, so that they can be listed without a search.
	retryQueue = shards
	queues     = shards + 1
	// keepFor is how long an event that was not delivered is kept.
	keepFor = 30 * 24 * time.Hour
)

func queue(endpointID string, number int) string {
	return fmt.Sprintf("outbox#%s#%d", endpointID, number)
}

// enqueue is the write that makes a message due at a time. A queue's sort keys put the earliest first.
func enqueue(endpointID string, m message, due time.Time) store.Write {
	key := store.Key{PK: queue(endpointID, rand.N(shards)), SK: instant(due) + "-" + m.ID}
	return store.Doc[message]{Key: key, Value: m, Expires: due.Add(keepFor)}.Put()
}

// instant writes a time so that byte order is time order.
func instant(t time.Time) string { return fmt.Sprintf("%014d", t.UnixMilli()) }

// justAfter sorts after the key of everything that is due at a time, and before the key of anything later.
func justAfter(t time.Time) string { return instant(t.Add(time.Millisecond)) }

// splitQueueKey reads a sort key that starts with an instant.
func splitQueueKey(sk string) (at time.Time, rest string) {
	digits, rest, _ := strings.Cut(sk, "-")
	ms, _ := strconv.ParseInt(digits, 10, 64) // a damaged key reads as long ago
	return time.UnixMilli(ms).UTC(), rest
}

func splitFailureID(id string) (at time.Time, endpointID, messageID string) {
	at, rest := splitQueueKey(id)
	endpointID, messageID, _ = strings.Cut(rest, "-")
	return at, endpointID, messageID
}

// list reads a page of records, with the damaged ones, so that one of those does not hide the others.
func (o *Outbox) list(ctx context.Context, query store.Query) ([]store.Record, error) {
	query.WithDamaged = true
	records, err := store.Retry(ctx, func() ([]store.Record, error) { return o.store.List(ctx, query) })
	return slices.DeleteFunc(records, func(r store.Record) bool { return r.PK != query.PK }), err
}
