package store

import (
	"context"
	"fmt"
)

// Format is the version of the record layout that docs/architecture.md describes.
const Format = 1

// FormatKey is where a store's format is stamped.
var FormatKey = Key{PK: "meta", SK: "format"}

// CheckFormat stamps a new store with Format, and refuses a store that a later release has written.
func CheckFormat(ctx context.Context, s Store) error {
	return Do(ctx, func() error {
		doc, err := Load[int](ctx, s, FormatKey)
		switch {
		case err != nil:
			return err
		case !doc.Exists():
			doc.Value = Format
			return s.Commit(ctx, doc.Put())
		case doc.Value != Format:
			return fmt.Errorf("the stored data has format %d, but this release reads format %d: upgrade Playoff", doc.Value, Format)
		}
		return nil
	})
}
