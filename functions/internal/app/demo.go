package app

import (
	"context"
	"errors"

	"playoff/examples"
	"playoff/functions/internal/campaign"
	"playoff/functions/internal/campaign/catalog"
)

// AddDemos stores each example campaign whose id is free.
func (a *App) AddDemos(ctx context.Context) error {
	for _, text := range examples.Campaigns() {
		c, err := campaign.Parse(text)
		if err != nil {
			return err
		}
		if _, err := a.Catalog.Put(ctx, c, func(current int64) bool { return current == 0 }); err != nil && !errors.Is(err, catalog.ErrStale) {
			return err
		}
	}
	return nil
}
