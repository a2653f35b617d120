package coupon_test

import (
	"fmt"
	"testing"

	"playoff/functions/internal/testkit/apitest"
)

func TestCouponListPagesWithoutGaps(t *testing.T) {
	s := apitest.Open(t).Admin()
	var codes []string
	for range 55 {
		codes = append(codes, s.Coupon())
	}
	first := s.Get("/admin/campaigns/sale/coupons").OK("items.#", 50)
	for i := range 50 {
		first.OK(fmt.Sprintf("items.%d.code", i), codes[54-i])
	}
	s.Get("/admin/campaigns/sale/coupons?cursor="+first.Text("next_cursor")).OK("items.#", 5, "items.0.code", codes[4], "next_cursor", "")
}
