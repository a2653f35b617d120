package export_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"playoff/functions/internal/admin/export"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
)

func TestPagesOfLongRowsAreShorterAndMissNothing(t *testing.T) {
	s := apitest.New(t)
	s.Put("reward: {tiers: [{id: own, percent_off: 15, codes: pool}]}").OK()
	codes := make([]string, 12)
	for i := range codes {
		codes[i] = fmt.Sprint(strings.Repeat("X", 200), i)
	}
	s.Admin().Post("/admin/campaigns/sale/pools/own/codes", apitest.M{"codes": codes}).OK()
	for range 6 {
		s.Coupon()
	}
	live, err := s.App.Catalog.Live(t.Context(), "sale")
	must.Succeed(t, err)
	exports := export.Service{Coupons: s.App.Coupons}
	for kind, want := range map[string]int{"codes": 12, "coupons": 6} {
		seen, rows := map[string]bool{}, 0
		for r, more := (export.Request{Kind: kind, Cells: true, MaxBytes: 1200}), true; more; more = r.Cursor != "" {
			page, err := exports.Page(t.Context(), live, r)
			must.Succeed(t, err)
			if encoded, _ := json.Marshal(page); len(encoded) > r.MaxBytes {
				t.Errorf("a page of %s has %d bytes", kind, len(encoded))
			}
			for _, row := range page.Cells {
				seen[row[0]] = true
			}
			r.Cursor, rows = page.NextCursor, rows+page.Rows
		}
		if len(seen) != want || rows != want {
			t.Errorf("%s: %d rows with %d codes, want %d", kind, rows, len(seen), want)
		}
	}
}
