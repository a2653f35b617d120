package lead

import (
	"context"
	"errors"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"playoff/functions/internal/store"
)

const (
	// One run makes at most about 6,500 calls to the store, of the 10,000 that a Worker may: four for each contact.
	runContacts = 1000
	runPages    = 400
	pageRecords = 500
	// runTime fits within a scheduled run on Lambda and on Workers.
	runTime = 20 * time.Second
	// movers leaves some of a Worker's six connections to its other background work.
	movers = 4
	// recheckAfter is how long instances of the earlier release may go on storing contacts during a deploy.
	recheckAfter = 15 * time.Minute
)

// MigrationProgress is how far the migration of contacts has come.
type MigrationProgress struct {
	Done    bool  `json:"done"`
	Checked int64 `json:"checked" doc:"How many of the store's records, of every kind, have been looked at so far. 0 once done."`
}

// Progress reports on the migration.
func (s Service) Progress(ctx context.Context) (MigrationProgress, error) {
	migration, err := s.migration(ctx)
	if err != nil || !underWay(migration) {
		return MigrationProgress{Done: true}, err
	}
	return MigrationProgress{Checked: migration.Value.Checked}, nil
}

func (s Service) migration(ctx context.Context) (store.Doc[store.Migration], error) {
	return store.Retry(ctx, func() (store.Doc[store.Migration], error) {
		return store.Load[store.Migration](ctx, s.Store, store.MigrationKey)
	})
}

// underWay reports whether the store has yet to be read through for the first time.
func underWay(migration store.Doc[store.Migration]) bool {
	return migration.Exists() && migration.Value.RecheckAt.IsZero()
}

// Migrate moves some contacts out of format 1, going on from where the last run stopped. Each contact moves in one
// commit, so any number of runs may overlap or be cut short.
func (s Service) Migrate(ctx context.Context) error { return s.MigrateFor(ctx, runTime) }

// MigrateFor is Migrate with a time limit. Reaching it is no error.
func (s Service) MigrateFor(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := s.migrate(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

func (s Service) migrate(ctx context.Context) error {
	var countries map[string]string
	for pages, contacts := 0, 0; pages < runPages && contacts < runContacts; pages++ {
		migration, err := s.migration(ctx)
		if err != nil || !migration.Exists() || s.Now().Before(migration.Value.RecheckAt) {
			return err
		}
		if countries == nil {
			if countries, err = s.countries(ctx); err != nil {
				return err
			}
		}
		var records []store.Record
		var next string
		if err := store.Do(ctx, func() (err error) {
			records, next, err = s.Store.Scan(ctx, migration.Value.Cursor, pageRecords)
			return err
		}); err != nil {
			return err
		}
		moved, err := s.movePage(ctx, records, countries)
		if err != nil {
			return err
		}
		if err := store.Do(ctx, func() error { return s.advance(ctx, migration.Value, next, len(records)) }); err != nil {
			return err
		}
		contacts += moved
	}
	return nil
}

func (s Service) movePage(ctx context.Context, records []store.Record, countries map[string]string) (contacts int, err error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(movers)
	for _, record := range records {
		if !strings.HasPrefix(record.PK, format1Prefix) {
			continue
		}
		// A damaged record is left as it is, and does not hold up the others.
		doc, damage := store.Decode[Record](record)
		id := storedID(doc.Value.Contact, countries[record.SK])
		if damage != nil || record.Damaged() || id == "" {
			continue
		}
		contacts++
		group.Go(func() error {
			err := s.move(ctx, doc, id)
			if _, damaged := errors.AsType[*store.Damage](err); damaged {
				return nil // Another record of this person is damaged, so this one stays where it is still found.
			}
			return err
		})
	}
	return contacts, group.Wait()
}

// move gives a record, unchanged, a slot under its new id. Two records of one person get a slot each.
func (s Service) move(ctx context.Context, doc store.Doc[Record], id string) error {
	again := false
	return store.Do(ctx, func() error {
		if again {
			if current, err := store.Load[Record](ctx, s.Store, doc.Key); err != nil || current.Value.Code != doc.Value.Code {
				return err
			}
		}
		again = true
		erased, err := awaitsErasure(ctx, s.Store, id)
		if err != nil {
			return err
		} else if erased {
			return s.remove(ctx, doc)
		}
		_, free, err := slots(ctx, s.Store, id, doc.Key.SK)
		if err != nil {
			return err
		}
		relink, err := s.link(ctx, doc.Value.Code, free.link())
		if err != nil {
			return err
		}
		// Deleting a record that must be absent changes nothing, but fails the commit if an erasure has begun.
		stillWanted := store.Doc[bool]{Key: erasureKey(id)}.Delete()
		return s.Store.Commit(ctx, append(relink, store.Create(free.key(), doc.Value), doc.Delete(), stillWanted)...)
	})
}

// advance records that a page is done, unless another run has. The store is read through twice: at once, and again
// after recheckAfter.
func (s Service) advance(ctx context.Context, from store.Migration, next string, checked int) error {
	doc, err := store.Load[store.Migration](ctx, s.Store, store.MigrationKey)
	switch at := doc.Value; {
	case err != nil || at.ID != from.ID || at.Cursor != from.Cursor || !at.RecheckAt.Equal(from.RecheckAt):
		return err
	case next != "":
		doc.Value.Cursor, doc.Value.Checked = next, at.Checked+int64(checked)
		return s.Store.Commit(ctx, doc.Put())
	case !underWay(doc):
		return s.Store.Commit(ctx, doc.Delete())
	}
	// Every record that an erasure was waiting for has been reached.
	for note, err := range store.All[bool](ctx, store.SkipUnreadable[bool](s.Store), erasuresPK) {
		if err == nil {
			err = s.Store.Commit(ctx, note.Delete())
		}
		if err != nil {
			return err
		}
	}
	doc.Value = store.Migration{ID: from.ID, RecheckAt: s.Now().Add(recheckAfter).UTC()}
	return s.Store.Commit(ctx, doc.Put())
}
