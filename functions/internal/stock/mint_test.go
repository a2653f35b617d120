//go:build !cloud

// moto copies its table on each transaction, which makes a stock of this size too slow there.

package stock_test

import (
	"testing"

	"playoff/functions/internal/testkit/apitest"
)

func TestLargeStockIsMintedInTheBackground(t *testing.T) {
	s := apitest.Open(t, "reward: {tiers: [{id: a, percent_off: 10, stock: 10000}, {id: b, percent_off: 5, stock: 12000}]}").Admin()
	s.Get("/admin/campaigns/sale/stock").OK("items.0.ready", true, "items.1.ready", false)
	if err := s.App.Tick(t.Context()); err != nil {
		t.Fatal(err)
	}
	s.Get("/admin/campaigns/sale/stock").OK("items.1.ready", true)
	if left, err := s.App.Stock.Left(t.Context(), "sale", "b"); left != 12000 {
		t.Errorf("%d units, %v", left, err)
	}
}
