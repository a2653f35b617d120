package suite

import "testing"

func TestCostIsTheFigureOfTheBudgetCheck(t *testing.T) {
	s := open(t, withTiers("{id: a, amount_off: 50, stock: 4}"))
	cost := func(want any) {
		t.Helper()
		s.Admin().Get("/admin/campaigns/sale/cost").OK("worst_case_minor", want, "currency", "CNY")
	}
	cost(200_00)
	s.Coupon()
	s.Coupon()
	cut := withTiers("{id: a, amount_off: 5, stock: 4}")
	s.Put(cut).OK()
	cost(200_00)
	s.Put(cut, "budget: 199.99").Is("invalid_request", "errors.0.args.0", "200.00 CNY")

	replaced := withTiers("{id: a, amount_off: 5, stock: 0}, {id: b, amount_off: 5, stock: 2}")
	s.Put(replaced).OK()
	cost(110_00)
	s.Put(replaced, "budget: 109.99").Is("invalid_request", "errors.0.args.0", "110.00 CNY")
	s.Put(replaced, "budget: 110").OK()
	cost(110_00)
}

func TestCostAfterATierWithoutBounds(t *testing.T) {
	for tier, want := range map[string]any{"{id: a, amount_off: 7}": 17_00, "{id: a, percent_off: 10, stock: 5}": ""} {
		s := open(t, withTiers(tier))
		s.Admin().Get("/admin/campaigns/sale/cost").OK("worst_case_minor", "")
		s.Coupon()
		s.Put(withTiers("{id: b, amount_off: 5, stock: 2}")).OK()
		s.Admin().Get("/admin/campaigns/sale/cost").OK("worst_case_minor", want)
	}
}
