package main

import (
	"strings"
	"testing"

	"playoff/functions/internal/testkit/apitest"
)

func TestWarningsReachEveryCheckAndStopNothing(t *testing.T) {
	s := apitest.New(t)
	o := operate(t, s)
	file := apitest.Campaign("title: Win our #1 prize", "ends: 2020/3/1", "coupon: {valid_for: 7天}", "reward: {tiers: [{id: all, percent_off: 0.3%}]}")
	o.write("sale.yaml", file)
	for _, command := range []string{"check", "put", "rehearse --json"} {
		out := o.ok("campaign "+command+" sale.yaml", "Warning: line", `title: is only "Win our"`, "ends: is in the past", "takes only 0.3% off")
		if strings.Contains(out, "Warning:") {
			t.Errorf("%s mixes warnings into its output:\n%s", command, out)
		}
	}
	s.Admin().Get("/admin/campaigns/sale").OK("ends", "2020-03-01", "coupon.valid_for", "7d")
	s.Admin().Post("/admin/checks", file).OK("warnings.0.code", "cut_short", "warnings.1.code", "tiny_percent", "warnings.2.code", "in_the_past")
}

func TestAChecksCostCountsWhatTheStoredCampaignOffered(t *testing.T) {
	s := apitest.New(t)
	s.Put("reward: {tiers: [{id: all, amount_off: 50, stock: 20}]}").OK()
	s.Coupon()
	cheaper := apitest.Campaign("budget: 200", "reward: {tiers: [{id: all, amount_off: 5, stock: 20}]}")
	s.Admin().Post("/admin/checks", cheaper).OK("worst_case_minor", 1000_00, "refusal.0.code", "budget_spoken")
	alone := s.Admin().Post("/admin/checks?alone=true", cheaper).OK("worst_case_minor", 100_00)
	var checked struct{ Campaign apitest.M }
	alone.Decode(&checked)
	s.Admin().Post("/admin/rehearsals", apitest.M{"campaign": checked.Campaign, "players_per_day": 10}).OK("worst_case_minor", 1000_00)

	o := operate(t, s)
	o.write("sale.yaml", strings.Replace(cheaper, "budget: 200", "budget: 2000", 1))
	o.ok("campaign check sale.yaml", "Worst-case cost: 100.00", "the file alone")
	o.ok("campaign put sale.yaml", "earlier edits included: 1000.00")
}
