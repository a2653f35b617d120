package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"playoff/functions/internal/app"
	"playoff/functions/internal/store/bolt"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/storetest"
)

// With the build tag cloud, this moves from bbolt to DynamoDB.
func TestALiveCampaignMovesWhole(t *testing.T) {
	file, err := bolt.Open(filepath.Join(t.TempDir(), "playoff.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	old := apitest.On(t, app.Config{Store: file}, nil)
	table := storetest.Open(t)
	_, alone := table.(*bolt.Store)
	next := apitest.On(t, app.Config{Store: table, Shared: !alone}, old.Clock)

	old.Put("reward: {tiers: [{id: all, percent_off: 15, stock: 5}]}").OK()
	till := old.Key("checkout", "web")
	spent, held := old.Coupon(), old.Coupon()
	old.As(till).Checkout("redemptions", spent, "1", 1000).OK()
	old.As(till).Checkout("holds", held, "2", 1000).OK()
	claimed, unclaimed, spare := old.Win(nil), old.Win(nil), old.Win(nil)
	coupon := old.Claim(claimed).OK()
	playing := old.Start(nil)
	old.App.Flush(t.Context())

	o := operate(t, old)
	before := o.ok("export coupons --campaign sale") + o.ok("campaign stats sale")
	o.ok("backup --move shop.backup", "out of service")
	old.As(till).Checkout("redemptions", held, "2", 1000).Is("try_again", "reason", "moved")
	o.at(next).ok("restore shop.backup", "is in service")
	if after := o.at(next).ok("export coupons --campaign sale") + o.at(next).ok("campaign stats sale"); after != before {
		t.Errorf("before:\n%safter:\n%s", before, after)
	}

	next.As(till).Checkout("redemptions", spent, "3", 1000).Is("already_redeemed")
	next.As(till).Checkout("redemptions", held, "3", 1000).Is("coupon_held")
	next.As(till).Checkout("redemptions", held, "2", 1000).OK()
	next.Claim(claimed).OK("code", coupon.Text("code"))
	next.Post("/coupons/views", apitest.M{"token": coupon.Text("token")}).OK()
	next.Claim(unclaimed).OK()
	next.Claim(next.Finish(playing, 8*time.Second).OK().Text("result")).OK()
	next.Claim(spare).Is("sold_out")

	o.at(next).fails("restore shop.backup", "already holds data")
	o.at(next).ok("backup next.backup", "Wrote")
	next.As(till).Checkout("redemptions", coupon.Text("code"), "4", 1000).OK()
	o.ok("thaw")
	old.Get("/campaigns/sale").OK()
}

func TestADamagedBackupChangesNothing(t *testing.T) {
	s, empty := apitest.New(t), apitest.New(t)
	s.Put().OK()
	o := operate(t, s)
	o.ok("backup shop.backup", "Keep it secret")
	if info, err := os.Stat(filepath.Join(o.dir, "shop.backup")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file: %v, %v", info, err)
	}
	o.ok("restore --check shop.backup", "is whole")
	file := o.read("shop.backup")
	o.write("cut.backup", file[:len(file)-4])
	o.write("other.txt", "hello")
	o.at(empty).fails("restore cut.backup", "cut short")
	o.at(empty).fails("restore other.txt", "not a Playoff backup")
	empty.Get("/campaigns").OK("items.#", 0)

	o.fails("backup --move nowhere/shop.backup", "cannot write nowhere/shop.backup")
	s.Coupon() // the freeze has been lifted
}
