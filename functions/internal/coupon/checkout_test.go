package coupon_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

type M = apitest.M

func rollBack(s *apitest.Shop, code, order string) apitest.Reply {
	return s.Post("/checkout/rollbacks", M{"code": code, "order_id": order})
}

func TestParallelRedemptionsPayOnce(t *testing.T) {
	s := apitest.Open(t)
	code := s.Coupon()
	outcomes, _ := apitest.Race(20, func(i int) apitest.Reply { return s.Checkout("redemptions", code, fmt.Sprint(i), 10000) })
	if outcomes["ok"] != 1 || outcomes["already_redeemed"] != 19 {
		t.Error(outcomes)
	}
}

func TestTwoCartsValidateButOnePays(t *testing.T) {
	s := apitest.Open(t)
	code := s.Coupon()
	s.Checkout("validations", code, "", 10000).OK()
	s.Checkout("validations", code, "", 20000).OK()
	at := s.Checkout("redemptions", code, "a", 10000).OK("replayed", false).Text("redeemed_at")
	s.Checkout("redemptions", code, "b", 20000).Is("already_redeemed", "redeemed_at", at)
	s.Checkout("validations", code, "", 20000).Is("already_redeemed")
	s.Clock.Advance(time.Hour)
	s.Checkout("redemptions", code, "a", 10000).OK("replayed", true, "redeemed_at", at, "discount_minor", 1500)
	s.Checkout("redemptions", code, "a", 10001).Is("conflict")
}

func TestEverySpellingUsesTheCodeUp(t *testing.T) {
	s := apitest.Open(t)
	wide := func(code string) string { return strings.Map(func(r rune) rune { return r - '!' + '！' }, code) }
	for _, spell := range []func(string) string{
		strings.ToLower, wide,
		func(code string) string { return " " + strings.ReplaceAll(code, "-", " ") + "\n" },
		func(code string) string { return strings.ReplaceAll(code, "-", "") },
		func(code string) string { return "\u200b" + strings.ReplaceAll(code, "-", "–\u00a0") },
	} {
		code := s.Coupon()
		s.Checkout("redemptions", spell(code), "a", 10000).OK()
		s.Checkout("redemptions", code, "b", 10000).Is("already_redeemed")
	}
	for _, code := range []string{"NOPE", " - ", strings.Repeat("ﷺ", 256)} {
		s.Checkout("validations", code, "", 100).Is("not_found")
	}
}

func TestDaysEndInTheShopsZone(t *testing.T) {
	s := apitest.Open(t, "timezone: America/Los_Angeles", "starts: 2027-03-10", "ends: 2027-03-14", "coupon: {valid_for: 30d, valid_until: 2027-03-20}")
	s.Clock.Set("2027-03-09T23:59:59-08:00")
	s.Post(apitest.PlaysPath, nil).Is("campaign_closed", "reason", "not_started")
	s.Clock.Set("2027-03-10T00:00:00-08:00")
	code := s.Claim(s.Win(nil)).OK("expires_at", "2027-03-21T07:00:00Z").Text("code")
	s.Clock.Set("2027-03-14T23:59:59-07:00") // the clocks went forward that morning
	s.Start(nil)
	s.Clock.Advance(time.Second)
	s.Post(apitest.PlaysPath, nil).Is("campaign_closed", "reason", "ended")
	s.Get("/campaigns/sale").OK("status", "ended")
	s.Clock.Set("2027-03-20T23:59:59-07:00")
	s.Checkout("validations", code, "", 100).OK()
	s.Clock.Advance(time.Second)
	s.Checkout("redemptions", code, "a", 100).Is("coupon_expired")
}

func TestPrices(t *testing.T) {
	s := apitest.Open(t, "reward: {tiers: [{id: a, percent_off: 14.5}]}", "coupon: {min_order: 1.00, max_discount: 19.99}")
	code := s.Coupon()
	for amount, off := range map[int64]int64{100: 15, 300: 44, 1999: 290, 13782: 1998, 13783: 1999, 100_000_000_000_000: 1999} {
		s.Checkout("validations", code, "", amount).OK("discount_minor", off, "total_minor", amount-off)
	}
	s.Checkout("validations", code, "", 99).Is("below_minimum", "min_order_minor", 100)
	s.Checkout("validations", code, "", -1).Is("invalid_request")
	s.Admin().Post("/checkout/validations", M{"code": code, "amount_minor": 100.5, "currency": "CNY"}).Is("invalid_request")
	s.Admin().Post("/checkout/validations", M{"code": code, "currency": "CNY"}).Is("invalid_request")
	s.Admin().Post("/checkout/validations", M{"code": code, "amount_minor": 100, "currency": "USD"}).Is("currency_mismatch")

	s.Put("reward: {tiers: [{id: a, amount_off: 5}]}").OK()
	s.Checkout("validations", s.Coupon(), "", 320).OK("discount_minor", 320, "total_minor", 0)
}

func TestImportedCodeKeepsItsSpellingAndFillsTheLink(t *testing.T) {
	s := apitest.Open(t, "reward: {tiers: [{id: a, amount_off: 5, codes: pool}]}", `coupon: {use_url: "https://shop.example/discount/{code}"}`)
	s.Admin().Post("/admin/campaigns/sale/pools/a/codes", M{"codes": []string{"Tea & cake/1"}}).OK("added", 1)
	s.Checkout("validations", "TEA&CAKE/1", "", 900).Is("not_found")
	s.Claim(s.Win(nil)).OK("code", "Tea & cake/1", "use_url", "https://shop.example/discount/Tea%20%26%20cake%2F1")
	s.Checkout("validations", "TEA&CAKE/1", "", 900).OK()
}

func TestHolds(t *testing.T) {
	s := apitest.Open(t, "coupon: {valid_for: 1h, hold_for: 10m}")
	code := s.Coupon()
	s.Checkout("holds", code, "a", 10000).OK("discount_minor", 1500, "held_until", "2027-03-03T04:10:08Z")
	s.Checkout("holds", code, "a", 20000).OK("discount_minor", 3000)
	s.Checkout("validations", code, "a", 20000).OK()
	for _, route := range []string{"validations", "holds", "redemptions"} {
		s.Checkout(route, code, "b", 10000).Is("coupon_held")
	}

	s.Clock.Advance(10 * time.Minute) // the first checkout was abandoned
	s.Checkout("holds", code, "b", 10000).OK()
	rollBack(s.Admin(), code, "a").OK("status", "held")
	rollBack(s.Admin(), code, "b").OK("status", "active")

	s.Clock.Advance(45 * time.Minute)
	until := s.Checkout("holds", code, "b", 10000).OK().Text("held_until")
	s.Clock.Advance(9 * time.Minute) // past the coupon's expiry
	s.Checkout("holds", code, "b", 12000).OK("held_until", until)
	s.Checkout("redemptions", code, "b", 12000).OK("discount_minor", 1800)
}

func TestRollbacks(t *testing.T) {
	s := apitest.Open(t, "reward: {tiers: [{id: a, percent_off: 15, stock: 1}]}").Admin()
	code := s.Coupon()
	s.Checkout("redemptions", code, "a", 10000).OK()
	rollBack(s, code, "stranger").Is("conflict")
	rollBack(s, code, "a").OK("status", "active")
	s.Checkout("redemptions", code, "a", 10000).Is("rolled_back")
	s.Checkout("holds", code, "a", 10000).Is("rolled_back")

	s.Checkout("redemptions", code, "b", 20000).OK()
	rollBack(s, code, "a").OK("status", "redeemed") // a repeat must not undo the next order
	s.Checkout("redemptions", code, "c", 10000).Is("already_redeemed")
	s.Get("/admin/campaigns/sale/stats").OK("totals.redemptions", 1, "totals.order_minor", 20000)

	s.Post("/checkout/rollbacks", M{"code": code, "order_id": "b", "restore": false}).OK("status", "redeemed", "history.#", 4)
	rollBack(s, code, "b").OK("status", "redeemed", "history.#", 4)
	s.Checkout("redemptions", code, "c", 10000).Is("already_redeemed")
	s.Get("/campaigns/sale").OK("status", "sold_out")
}

func TestTills(t *testing.T) {
	s := apitest.Open(t)
	north, south := s.As(s.Key("cashier", "North")), s.As(s.Key("cashier", "South"))
	code := s.Coupon()
	north.Checkout("holds", code, "0042", 10000).Is("forbidden")
	north.Checkout("redemptions", code, "0042", 10000).OK()
	south.Checkout("redemptions", code, "0042", 10000).Is("already_redeemed", "location", "North")
	rollBack(south, code, "0042").Is("conflict")
	rollBack(s.As(s.Key("cashier", "North")), code, "0042").Is("forbidden")
	rollBack(north, code, "0042").OK("status", "active")
	south.Checkout("redemptions", code, "0042", 10000).OK("replayed", false)
}

func TestVoid(t *testing.T) {
	s := apitest.Open(t).Admin()
	code, used := s.Coupon(), s.Coupon()
	s.Checkout("holds", code, "a", 100).OK()
	s.Post("/admin/coupons/voids", M{"code": code, "reason": "posted online"}).OK("status", "void")
	rollBack(s, code, "a").OK("status", "void")
	s.Checkout("redemptions", code, "a", 100).Is("coupon_void")
	s.Checkout("redemptions", used, "b", 100).OK()
	s.Post("/admin/coupons/voids", M{"code": used}).Is("already_redeemed")
	s.Get("/admin/changes").OK("items.#", 2, "items.0.subject", code, "items.0.actor", "admin key")
}

func revoke(till *apitest.Shop) {
	till.Admin().Do("DELETE", "/api/v1/admin/keys/"+till.Get("/checkout/key").OK().Text("id"), nil).OK()
}

func TestAReplacementKeyUndoesOnlyItsOwnStoresSales(t *testing.T) {
	s := apitest.Open(t)
	key := func(name, scope, location string) *apitest.Shop {
		return s.As(s.Admin().Post("/admin/keys", M{"name": name, "scope": scope, "location": location}).OK().Text("key"))
	}
	for _, c := range []struct {
		old, next *apitest.Shop
		want      string
	}{
		{key("Till 1", "cashier", "North"), key("New till", "cashier", "North"), "ok"},
		{key("Till 1", "cashier", "North"), key("Till 1", "cashier", "South"), "conflict"},
		{key("Kiosk", "checkout", "North"), key("Kiosk", "cashier", "North"), "forbidden"},
		{key("East", "cashier", ""), key("East", "cashier", ""), "ok"},
		{key("East", "cashier", ""), key("West", "cashier", ""), "forbidden"},
	} {
		code := s.Coupon()
		c.old.Checkout("redemptions", code, "0042", 10000).OK()
		revoke(c.old)
		rollBack(c.next, code, "0042").Is(c.want)
		if c.want == "ok" {
			rollBack(c.next, code, "0042").OK("status", "active", "history.#", 2)
		} else {
			c.next.Post("/checkout/lookups", M{"code": code}).OK("status", "redeemed")
		}
	}
}

func TestAnAdminUndoesASaleAtAnyLocation(t *testing.T) {
	s := apitest.Open(t)
	north, south, admin := s.As(s.Key("cashier", "North")), s.As(s.Key("cashier", "South")), s.Admin()
	code := s.Coupon()
	atNorth := M{"code": code, "order_id": "0042", "location": "North"}
	north.Checkout("redemptions", code, "0042", 10000).OK()
	south.Post("/checkout/rollbacks", atNorth).Is("forbidden")
	s.As(s.Key("checkout", "")).Post("/checkout/rollbacks", atNorth).Is("forbidden")
	rollBack(s.As(s.Key("checkout", "")), code, "0042").Is("conflict")
	admin.Post("/checkout/rollbacks", M{"code": code, "order_id": "0042", "location": ""}).Is("conflict")
	rollBack(admin, code, "0042").OK("status", "active", "history.1.location", "North", "history.1.key_id", "root")
	rollBack(north, code, "0042").OK("history.#", 2)

	south.Checkout("redemptions", code, "0042", 10000).OK()
	if detail := rollBack(admin, code, "0042").Is("conflict").Text("detail"); !strings.Contains(detail, "North and South") {
		t.Error(detail)
	}
	admin.Post("/admin/coupons/rollbacks", atNorth).OK("status", "redeemed")
	s.Clock.Advance(time.Second)
	admin.Post("/admin/coupons/rollbacks", M{"code": code, "order_id": "0042", "location": "South"}).OK("status", "active")
	admin.Get("/admin/changes").OK("items.0.action", "undo-redemption", "items.0.subject", code, "items.0.details.1.to", "South", "items.1.action", "create-key")
	admin.Get("/admin/campaigns/sale/stats").OK("totals.redemptions", 0)
}

func TestAnAdminsOwnOrderComesBeforeATillsWithTheSameID(t *testing.T) {
	s := apitest.Open(t).Admin()
	code := s.Coupon()
	s.Checkout("holds", code, "0042", 10000).OK()
	rollBack(s, code, "0042").OK("status", "active")
	s.As(s.Key("cashier", "North")).Checkout("redemptions", code, "0042", 10000).OK()
	rollBack(s, code, "0042").OK("status", "redeemed")
}

func TestAReplayNamesTheRequestThatRedeemed(t *testing.T) {
	s := apitest.Open(t).Admin()
	code := s.Coupon()
	redeem := func(request string) apitest.Reply {
		return s.Post("/checkout/redemptions", M{"code": code, "order_id": "0042", "amount_minor": 10000, "currency": "CNY", "request_id": request})
	}
	redeem("first").OK("replayed", false, "request_id", "first")
	redeem("first").OK("replayed", true, "request_id", "first")
	redeem("second").OK("replayed", true, "request_id", "first")
}
