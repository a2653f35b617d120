package dynamo

import (
	"context"
	"errors"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"golang.org/x/sync/errgroup"

	"playoff/functions/internal/store"
)

const (
	// One run makes at most about 1,500 calls and takes 20 seconds, so that it fits a scheduled run beside the other work.
	runItems  = 1000
	runPages  = 100
	runTime   = 20 * time.Second
	pageItems = 250
	writers   = 4
	// recheckAfter is how long instances of an earlier release may go on writing during a deploy.
	recheckAfter = 15 * time.Minute
)

var progressKey = store.Key{PK: store.FormatKey.PK, SK: "checksums"}

// progress is how far AddChecksums has come. The table is read through until a pass after the first finds nothing to do.
type progress struct {
	Cursor string `json:"cursor,omitempty"`
	// Found says that this pass has met an item without a checksum.
	Found bool `json:"found,omitempty"`
	// NextPass is zero during the first pass.
	NextPass time.Time `json:"next_pass,omitzero"`
	Done     bool      `json:"done,omitempty"`
}

var _ store.Checksummer = (*Store)(nil)

// AddChecksums implements store.Checksummer. Any number of runs may overlap or be cut short.
func (s *Store) AddChecksums(ctx context.Context, now time.Time) error {
	if s.checksummed.Load() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, runTime)
	defer cancel()
	// A conflict means that another run has done the page, and is left to go on.
	if err := s.addChecksums(ctx, now); ctx.Err() == nil && !errors.Is(err, store.ErrConflict) {
		return err
	}
	return nil
}

func (s *Store) addChecksums(ctx context.Context, now time.Time) error {
	for pages, added := 0, 0; pages < runPages && added < runItems; pages++ {
		doc, err := store.Load[progress](ctx, s, progressKey)
		if err != nil || doc.Value.Done || now.Before(doc.Value.NextPass) {
			s.checksummed.Store(doc.Value.Done)
			return err
		}
		items, next, err := s.scan(ctx, doc.Value.Cursor, pageItems)
		if err != nil {
			return err
		}
		found, err := s.addToItems(ctx, items)
		if err != nil {
			return err
		}
		at := &doc.Value
		if at.Cursor, at.Found, added = next, at.Found || found > 0, added+found; next == "" {
			*at = progress{Done: !at.Found && !at.NextPass.IsZero(), NextPass: now.Add(recheckAfter).UTC()}
		}
		if err := s.Commit(ctx, doc.Put()); err != nil {
			return err
		}
	}
	return nil
}

// addToItems changes only the stamps, and only of items that nobody has written since they were read.
func (s *Store) addToItems(ctx context.Context, items []item) (found int, err error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(writers)
	for _, it := range items {
		record := decode(it)
		if !record.Unchecked {
			continue
		}
		found++
		when := unchanged(it)
		when.values[":stamp"] = newStamp().with(recordSum(record))
		group.Go(func() error {
			return store.Do(ctx, func() error {
				_, err := write(ctx, s, s.client.UpdateItem, &dynamodb.UpdateItemInput{
					TableName: s.table, Key: encodeKey(record.Key), UpdateExpression: new("SET c = :stamp"),
					ConditionExpression: &when.text, ExpressionAttributeValues: when.values,
				})
				if errors.Is(err, store.ErrConflict) {
					return nil // It has a checksum now, or the next pass finds it.
				}
				return err
			})
		})
	}
	return found, group.Wait()
}
