package apikey

import (
	"errors"
	"testing"
	"time"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

func TestADamagedKeyHidesNoOtherFromTheList(t *testing.T) {
	s := storetest.Open(t)
	keys := New(s, "", time.Now)
	key, _, err := keys.Create(t.Context(), Grant{Name: "till", Scope: Cashier})
	must.Succeed(t, err)
	must.Succeed(t, s.Commit(t.Context(), store.Write{Record: store.Record{Key: store.Key{PK: keysPK, SK: "A"}, Version: store.DamagedVersion}}))
	if listed, err := keys.List(t.Context()); err != nil || len(listed) != 1 || listed[0].ID != key.ID {
		t.Errorf("listed %v (%v)", listed, err)
	}
	if _, err := keys.Replaced(t.Context(), key); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("a rule went on past the damage: %v", err)
	}
}
