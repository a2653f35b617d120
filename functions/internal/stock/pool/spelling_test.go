package pool_test

import (
	"slices"
	"testing"

	"playoff/functions/internal/coupon"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
)

// withoutAliases makes commits store codes as releases did before there were aliases.
func (s shop) withoutAliases() {
	s.store.set(func(writes []store.Write, _ func() error) error {
		return s.store.Store.Commit(s.T.Context(), slices.DeleteFunc(slices.Clone(writes), func(w store.Write) bool {
			return w.Key == coupon.Key("INDIRIM10") || w.Key == coupon.Key("GRUSS5")
		})...)
	})
}

func TestATurkishCodeIsOneCodeHoweverItIsSpelled(t *testing.T) {
	spellings := []string{"indirim10", "INDIRIM10", "İNDİRİM10", "İndirim-10", "ındırım10", "i\u0307ndi\u0307ri\u0307m10"}
	for name, prepare := range map[string]func(shop){"stored now": func(shop) {}, "stored by an earlier release": shop.withoutAliases} {
		t.Run(name, func(t *testing.T) {
			s, code := open(t, 10), M{"codes": []string{"İNDİRİM10"}}
			prepare(s)
			s.Admin().Post(own+"codes", code).OK("added", 1)
			s.Admin().Post(own+"withdrawals", M{"codes": spellings[:1]}).OK("withdrawn", 1)
			s.Admin().Post(own+"codes", code).OK("added", 1)
			s.store.set(nil)
			if won := s.Coupon(); won != "İNDİRİM10" {
				t.Fatalf("won %q", won)
			}
			s.Checkout("redemptions", "indirim10", "first", 1000).OK()
			for _, spelling := range spellings {
				s.Checkout("redemptions", spelling, "second", 1000).Is("already_redeemed")
				s.Admin().Post(own+"codes", M{"codes": []string{spelling}}).OK("added", 0, "skipped.0.reason", "in_pool")
			}
			s.expect(1, 0)
		})
	}
}

func TestASharpSThatAnEarlierReleaseStoredIsFoundAsSS(t *testing.T) {
	s := open(t, 10)
	s.withoutAliases()
	s.Admin().Post(own+"codes", M{"codes": []string{"gruß5"}}).OK("added", 1)
	s.store.set(nil)
	s.Admin().Post(own+"codes", M{"codes": []string{"gruss5"}}).OK("added", 0, "skipped.0.reason", "in_pool")
	s.Coupon()
	s.Checkout("redemptions", "GRUSS5", "first", 1000).OK()
}

func TestCodesThatAnEarlierReleaseKeptApartStayApart(t *testing.T) {
	s := open(t, 10)
	for _, code := range []string{"İNDİRİM10", "INDIRIM10"} {
		must.Succeed(t, s.Store.Commit(t.Context(), store.Create(coupon.Key(code), coupon.Coupon{Code: code, Claimed: s.Clock.Now()})))
	}
	for typed, want := range map[string]string{"İNDİRİM10": "İNDİRİM10", "INDIRIM10": "INDIRIM10", "indirim10": "INDIRIM10"} {
		if found, err := s.App.Coupons.Find(t.Context(), typed); err != nil || found.Code != want {
			t.Errorf("%s found %q, %v", typed, found.Code, err)
		}
	}
}

func TestMoreCodesWithAliasesThanOneCommitHolds(t *testing.T) {
	s := open(t, 40)
	s.Admin().Post(own+"codes", codes("gruß", 40)).OK("added", 40)
	s.Admin().Post(own+"withdrawals", codes("GRUSS", 40)).OK("withdrawn", 40)
	s.Admin().Post(own+"codes", codes("GRUSS", 40)).OK("added", 40)
	s.expect(40, 40)
}
