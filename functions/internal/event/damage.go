package event

import (
	"context"
	"errors"

	"playoff/functions/internal/admin/trail"
	"playoff/functions/internal/store"
)

// decode reads a listed record. Its error names a record that fails its checksum, or that was damaged before it had one.
func decode[T any](record store.Record) (store.Doc[T], error) {
	doc, err := store.Decode[T](record)
	if err != nil || record.Damaged() {
		return store.Doc[T]{}, store.DamageAt(record.Key)
	}
	return doc, nil
}

// discard is the write that deletes a record which decode refused.
func discard(record store.Record) store.Write {
	if record.Damaged() {
		return store.Discard(record.Key)
	}
	return store.Doc[any]{Key: record.Key, Version: record.Version}.Delete()
}

// quarantine returns the writes that replace a damaged event with a failure that names it, so that it holds up no other.
func (o *Outbox) quarantine(to Destination, record store.Record, damage error) []store.Write {
	_, messageID := splitQueueKey(record.SK)
	o.log.Error("a webhook event cannot be sent", "endpoint", to.ID, "message_id", messageID, "error", damage)
	failure := o.newFailure(to, queued{Message: Message{ID: messageID}, Error: damage.Error()})
	failure.Value.Damaged = true
	return []store.Write{discard(record), failure.Put()}
}

// loadReplaceable reads a lease or a health record. These hold no event, so a damaged one is deleted and treated as absent.
func loadReplaceable[T any](ctx context.Context, o *Outbox, key store.Key) (store.Doc[T], error) {
	return store.Retry(ctx, func() (store.Doc[T], error) {
		record, err := o.store.Get(ctx, key)
		if errors.Is(err, store.ErrDamaged) {
			record.Version = store.DamagedVersion
		} else if err != nil {
			return store.Doc[T]{}, err
		}
		record.Key = key
		doc, damage := decode[T](record)
		if damage == nil {
			return doc, nil
		}
		if err = o.store.Commit(trail.Ignore(ctx), discard(record)); err == nil {
			o.log.Error("a record of how webhooks are being sent is started afresh", "error", damage)
		}
		return store.Doc[T]{Key: key}, err
	})
}
