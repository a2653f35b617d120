package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"
)

// Format is the version of the record layout that docs/contributors/architecture.md describes.
// Every earlier one can be opened.
const Format = 2

var (
	// FormatKey is where a store's format is stamped.
	FormatKey = Key{PK: "meta", SK: "format"}
	// MigrationKey holds a Migration for as long as the store may have records in an earlier format.
	MigrationKey = Key{PK: FormatKey.PK, SK: "migration"}
)

// Migration is the progress of the background work that brings records of an earlier format up to date.
type Migration struct {
	// ID tells this migration from one that a restore starts later.
	ID string `json:"id"`
	// Cursor is where the scan goes on, and Checked how many records came before.
	Cursor  string `json:"cursor,omitempty"`
	Checked int64  `json:"checked,omitempty"`
	// RecheckAt is set once the first scan is complete, and says when a second and last one may start.
	RecheckAt time.Time `json:"recheck_at,omitzero"`
}

// StartMigration returns the write that starts a migration from the beginning.
func StartMigration(ctx context.Context, s Store) (Write, error) {
	doc, err := Load[Migration](ctx, s, MigrationKey)
	doc.Value = Migration{ID: rand.Text()}
	return doc.Put(), err
}

// CheckFormat stamps a store with Format, which keeps earlier releases out, and refuses one that a later release has
// written. On a store of an earlier format it starts a migration, and reports that.
func CheckFormat(ctx context.Context, s Store) (migrating bool, err error) {
	return Retry(ctx, func() (bool, error) {
		doc, err := Load[int](ctx, s, FormatKey)
		switch {
		case err != nil || doc.Value == Format:
			return false, err
		case doc.Value > Format:
			return false, fmt.Errorf("the stored data has format %d, but this release reads format %d: upgrade Playoff", doc.Value, Format)
		}
		if doc.Value = Format; !doc.Exists() {
			return false, s.Commit(ctx, doc.Put())
		}
		start, err := StartMigration(ctx, s)
		if err != nil {
			return false, err
		}
		return true, s.Commit(ctx, doc.Put(), start)
	})
}
