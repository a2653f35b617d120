package lead

import (
	"fmt"
	"testing"
	"time"

	"playoff/functions/internal/campaign/catalog"
	"playoff/functions/internal/coupon"
	"playoff/functions/internal/player"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

func TestTheMigrationGoesOnPastDamage(t *testing.T) {
	raw, ctx := storetest.Open(t), t.Context()
	id := func(i int) string { return player.Digest(fmt.Sprint(i, "@example.com")) }
	writes := []store.Write{store.Create(store.FormatKey, 1)}
	for i := range 4 {
		code := fmt.Sprint("CODE", i)
		writes = append(writes,
			store.Create(format1Key(id(i), "sale"), Record{Contact: Contact{Email: fmt.Sprint(i, "@example.com")}, Code: code}),
			store.Create(coupon.Key(code), coupon.Coupon{Code: code, Campaign: "sale", Claimed: time.Unix(1, 0), Lead: id(i)}))
	}
	writes = append(writes, store.Create(slot{id(2), "sale", "0000000000"}.key(), Record{}))
	// These are the coupon of contact 0, contact 1 itself, and a later record of contact 2.
	for _, i := range []int{2, 3, len(writes) - 1} {
		writes[i].Version, writes[i].Data = store.DamagedVersion, nil
	}
	must.Succeed(t, raw.Commit(ctx, writes...))
	_, err := store.CheckFormat(ctx, raw)
	must.Succeed(t, err)

	s := Service{Store: raw, Catalog: catalog.New(raw, 0, time.Now, nil, nil, nil), Coupons: &coupon.Service{Store: raw}, Now: time.Now}
	must.Succeed(t, s.Migrate(ctx))
	if progress, err := s.Progress(ctx); err != nil || !progress.Done {
		t.Errorf("%+v (%v)", progress, err)
	}
	for i, stays := range []bool{false, true, true, false} {
		if old, _ := raw.List(ctx, store.Query{PK: format1Prefix + id(i), Limit: 1, WithDamaged: true}); (len(old) == 1) != stays {
			t.Errorf("contact %d has %d records in format 1", i, len(old))
		}
	}
}
