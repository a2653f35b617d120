package event

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

const (
	failuresPK      = "webhook-failures"
	failuresPerPage = 100
)

// Failure is an event that a destination did not accept in any attempt.
type Failure struct {
	ID        string          `json:"id"`
	Endpoint  string          `json:"endpoint"`
	URL       string          `json:"url"`
	MessageID string          `json:"message_id" doc:"The webhook-id header, which a redelivery keeps."`
	Type      string          `json:"type"`
	Payload   json.RawMessage `json:"payload"`
	Attempts  int             `json:"attempts"`
	Error     string          `json:"error" doc:"What went wrong in the last attempt."`
	FailedAt  time.Time       `json:"failed_at"`
	Damaged   bool            `json:"damaged,omitempty" doc:"The event's record could not be read, so it cannot be sent."`
}

func (o *Outbox) newFailure(to Destination, m queued) store.Doc[Failure] {
	now := o.now()
	failure := Failure{
		ID:       sortableTime(now) + "-" + to.ID + "-" + m.ID,
		Endpoint: to.ID, URL: to.URL,
		MessageID: m.ID, Type: m.Type, Payload: m.Body,
		Attempts: m.Attempts + m.ManualAttempts, Error: m.Error, FailedAt: toSecond(now),
	}
	return store.Doc[Failure]{Key: store.Key{PK: failuresPK, SK: failure.ID}, Value: failure, Expires: now.Add(keepFor)}
}

// Failures returns a page of the failures, newest first, and the next page's cursor, which is empty at the end.
func (o *Outbox) Failures(ctx context.Context, cursor string) (failures []Failure, next string, err error) {
	records, err := o.list(ctx, store.Query{PK: failuresPK, After: cursor, Limit: failuresPerPage, Reverse: true})
	for _, record := range records {
		doc, damage := decode[Failure](record)
		if damage != nil {
			at, destinationID, messageID := splitFailureID(record.SK)
			doc.Value = Failure{ID: record.SK, Endpoint: destinationID, MessageID: messageID, Error: damage.Error(), FailedAt: toSecond(at), Damaged: true}
		}
		failures = append(failures, doc.Value)
	}
	if len(records) == failuresPerPage {
		next = records[len(records)-1].SK
	}
	return failures, next, err
}

// Redeliver takes a failure off the list and queues its event again, with a fresh set of attempts.
func (o *Outbox) Redeliver(ctx context.Context, id string) error {
	destinations, err := o.destinations(ctx)
	if err != nil {
		return err
	}
	found := false
	return store.Do(ctx, func() error {
		doc, err := store.Load[Failure](ctx, o.store, store.Key{PK: failuresPK, SK: id})
		switch {
		case err != nil:
			return err
		case !doc.Exists() && found:
			return nil
		case !doc.Exists():
			return problem.New(problem.NotFound, "There is no webhook failure %q. It may have been redelivered already.", id).Because("no_failure")
		}
		found = true
		failure := doc.Value
		if failure.Damaged {
			return problem.New(problem.Conflict, "The record of event %s is damaged, so it cannot be sent.", failure.MessageID).Because("event_damaged")
		}
		if !slices.ContainsFunc(destinations, hasID(failure.Endpoint)) {
			return problem.New(problem.Conflict, "Endpoint %s has been removed.", failure.Endpoint).Because("endpoint_removed")
		}
		return o.store.Commit(ctx, requeue(doc, o.now())...)
	})
}

// requeue returns the writes that turn a failure into a waiting event.
func requeue(doc store.Doc[Failure], due time.Time) []store.Write {
	failure := doc.Value
	m := queued{Message: Message{ID: failure.MessageID, Type: failure.Type, Body: failure.Payload}}
	return []store.Write{doc.Delete(), enqueue(failure.Endpoint, m, due)}
}
