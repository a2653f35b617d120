package catalog

import (
	"context"

	"playoff/functions/internal/store"
)

// CheckIntact fails if List leaves out a campaign because it is damaged, for a caller that must know them all.
func (c *Catalog) CheckIntact(ctx context.Context) error {
	heads, err := store.PatientAll[head](ctx, c.store, headPK)
	if err == nil {
		_, err = store.Gather(len(heads), func(i int) (Revision, error) { return c.Revision(ctx, heads[i].Key.SK, heads[i].Value.Revision) })
	}
	return err
}
