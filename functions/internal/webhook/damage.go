package webhook

import (
	"context"

	"playoff/functions/internal/store"
)

// damagedError stands in the place of an attempt's error for an event whose record cannot be read.
const damagedError = "the stored event is damaged"

// setAside returns the writes that move a damaged event from its queue to the failure list, where it holds up no other.
func (o *Outbox) setAside(endpoint Endpoint, record store.Record, damage error) []store.Write {
	_, messageID := splitQueueKey(record.SK)
	o.log.Error("a webhook event is damaged and will not be sent", "endpoint", endpoint.ID, "message_id", messageID, "error", damage)
	failure := o.giveUp(endpoint, message{ID: messageID, Error: damagedError})
	failure.Value.Damaged, failure.Value.Remains = true, record.Data
	return []store.Write{{Record: store.Record{Key: record.Key}, If: record.Version, Delete: true}, failure.Put()}
}

// loadReplaceable reads a lease or a health, which only steer delivery. A damaged one reads as empty, and Put replaces it.
func loadReplaceable[T any](ctx context.Context, o *Outbox, key store.Key) (store.Doc[T], error) {
	record, err := store.Retry(ctx, func() (store.Record, error) { return o.store.Get(ctx, key) })
	if err != nil {
		return store.Doc[T]{}, err
	}
	record.Key = key
	doc, damage := store.Decode[T](record)
	if damage != nil {
		return store.Doc[T]{Key: key, Version: record.Version}, nil
	}
	return doc, nil
}
