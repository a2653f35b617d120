package apikey

import (
	"context"

	"playoff/functions/internal/problem"
)

// UndoRights says which orders a key may roll back.
type UndoRights struct {
	Location string
	// AnyLocation allows an order of another location, if Location has none of that id.
	AnyLocation bool
	// OnlyKeys, unless it is nil, allows only what one of these keys did.
	OnlyKeys []string
}

// UndoRights lets an admin key undo an order at any location, and a checkout key at its own. A cashier key may undo
// only what it, or a key that it replaces, has done. location is the one that the request names, if any.
func (k *Keys) UndoRights(ctx context.Context, key Key, location *string) (UndoRights, error) {
	rights := UndoRights{Location: key.Location, AnyLocation: key.Scope == Admin && location == nil}
	if location != nil {
		rights.Location = *location
	}
	if rights.Location != key.Location && key.Scope != Admin {
		return UndoRights{}, problem.New(problem.Forbidden, "Only an admin key can undo an order of another location.").Because("other_location")
	}
	if key.Scope != Cashier {
		return rights, nil
	}
	replaced, err := k.Replaced(ctx, key)
	rights.OnlyKeys = append([]string{key.ID}, replaced...)
	return rights, err
}
