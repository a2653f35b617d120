package stock_test

import (
	"testing"

	"playoff/functions/internal/testkit/apitest"
)

func TestCostIsTheFigureOfTheBudgetCheck(t *testing.T) {
	s := apitest.Open(t, apitest.Tiers("{id: a, amount_off: 50, stock: 4}"))
	cost := func(want any) {
		t.Helper()
		s.Admin().Get("/admin/campaigns/sale/cost").OK("worst_case_minor", want, "currency", "CNY")
	}
	cost(200_00)
	s.Coupon()
	s.Coupon()
	cut := apitest.Tiers("{id: a, amount_off: 5, stock: 4}")
	s.Put(cut).OK()
	cost(200_00)
	s.Put(cut, "budget: 199.99").Is("invalid_request", "errors.0.args.0", "200.00 CNY")

	replaced := apitest.Tiers("{id: a, amount_off: 5, stock: 0}, {id: b, amount_off: 5, stock: 2}")
	s.Put(replaced).OK()
	cost(110_00)
	s.Put(replaced, "budget: 109.99").Is("invalid_request", "errors.0.args.0", "110.00 CNY")
	s.Put(replaced, "budget: 110").OK()
	cost(110_00)
}

func TestCostAfterATierWithoutBounds(t *testing.T) {
	for tier, want := range map[string]any{"{id: a, amount_off: 7}": 17_00, "{id: a, percent_off: 10, stock: 5}": ""} {
		s := apitest.Open(t, apitest.Tiers(tier))
		s.Admin().Get("/admin/campaigns/sale/cost").OK("worst_case_minor", "")
		s.Coupon()
		s.Put(apitest.Tiers("{id: b, amount_off: 5, stock: 2}")).OK()
		s.Admin().Get("/admin/campaigns/sale/cost").OK("worst_case_minor", want)
	}
}

func TestBudgetHoldsAcrossEdits(t *testing.T) {
	s := apitest.New(t)
	put := func(tiers string) apitest.Reply { return s.Put("budget: 40", "reward: {tiers: ["+tiers+"]}") }
	put("{id: a, amount_off: 10, stock: 5}").Is("invalid_request", "errors.0.code", "over_budget", "errors.0.line", 1)
	put("{id: a, amount_off: 5, stock: 8}").OK()
	put("{id: a, amount_off: 10, stock: 4}").OK() // nothing has been played, so anything goes
	s.Coupon()
	s.Coupon()
	put("{id: b, amount_off: 9, stock: 4}").Is("invalid_request", "errors.0.code", "budget_spoken")
	put("{id: a, amount_off: 5, stock: 8}").Is("invalid_request", "errors.0.code", "budget_spoken")
	put("{id: a, amount_off: 10, stock: 0}, {id: b, amount_off: 10, stock: 3}").Is("invalid_request", "errors.0.args.0", "50.00 CNY")
	put("{id: a, amount_off: 10, stock: 0}, {id: b, amount_off: 10, stock: 2}").OK()
	s.ClaimAll(s.Wins(3, nil), 2, "sold_out")
	s.Put("currency: USD").Is("invalid_request", "errors.0.code", "locked")
}
