package suite

import (
	"fmt"
	"testing"
)

// Claims this close together take their places from batches, which hold more than the lowered limit allows.
func TestALargeDailyStockStaysExactThroughEdits(t *testing.T) {
	tier := func(id, more string) string { return withTiers(fmt.Sprintf("{id: %s, percent_off: 5%s}", id, more)) }
	s := open(t, tier("gold", ", daily_stock: 100000"), "limits: {plays_per_ip_per_hour: 100, coupons_per_ip_per_day: 100}")
	var results []string
	for range 16 {
		results = append(results, s.Win(nil))
	}
	claim := func(n int, then string) {
		t.Helper()
		for range n {
			s.Claim(results[0]).OK()
			results = results[1:]
		}
		if s.Get("/campaigns/sale").OK("status", then); then == "sold_out" {
			s.Claim(results[0]).Is("sold_out")
		}
	}
	put := func(reward string) { s.Put(reward, "limits: {coupons_per_ip_per_day: 100}").OK() }
	claim(8, "open")
	put(tier("gold", ", daily_stock: 10"))
	claim(2, "sold_out")
	put(tier("first", ", daily_stock: 13, renamed_from: gold"))
	claim(3, "sold_out")
	put(tier("first", ""))
	claim(3, "open")
}
