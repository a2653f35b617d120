package catalog

import (
	"context"
	"errors"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

// CheckIntact fails if List leaves out a campaign because it is damaged, for a caller that must know them all. It is
// not_found if the damaged revision has been discarded.
func (c *Catalog) CheckIntact(ctx context.Context) error {
	heads, err := store.AllWithRetry[head](ctx, c.store, headPK)
	if err == nil {
		_, err = store.Gather(len(heads), func(i int) (Revision, error) { return c.Revision(ctx, heads[i].Key.SK, heads[i].Value.Revision) })
	}
	return err
}

// explainLost replaces an edit's error with a clearer one if the cause is that one of the campaign's records was
// discarded.
func (c *Catalog) explainLost(ctx context.Context, id string, err error) error {
	if problem.CodeOf(err) != problem.NotFound && !errors.Is(err, store.ErrConflict) {
		return err
	}
	live, headErr := store.Load[head](ctx, c.store, headKey(id))
	revision, revisionErr := c.store.Get(ctx, revisionKey(id, max(live.Value.Revision, 1)))
	if headErr != nil || revisionErr != nil || live.Exists() == (revision.Version != 0) {
		return err
	}
	return problem.New(problem.Conflict, "A record of campaign %q has been discarded, so it cannot be edited. Give it another id, or restore a backup.", id).Because("campaign_discarded")
}
