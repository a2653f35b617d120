package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"playoff/functions/internal/testkit/apitest"
)

func TestImportedCodesAreGivenOnceAndExportedWhole(t *testing.T) {
	s := apitest.New(t)
	admin := s.Admin()
	s.Put("reward: {tiers: [{id: own, within: 9s, percent_off: 15, codes: pool}, {id: spare, within: 1s, percent_off: 5, codes: pool}]}").OK()
	admin.Post("/admin/code-files", "\uFEFFSpring\r\n\r\nid;Code\r\n1;0012345\r\n2;bf-7k2m\r\n3;BF7K2M\r\n").
		OK("codes.#", 2, "codes.0.code", "0012345", "codes.1.line", 5, "problems.#", 1, "problems.0.line", 6)
	admin.Post("/admin/code-files", "Name,Value\nAB12,3\n").Is("invalid_request")
	admin.Post("/admin/code-files?column=Name", "Name,Value\nAB12,3\n").OK("codes.0.code", "AB12", "problems.#", 0)

	const pools = "/admin/campaigns/sale/pools/"
	codes := apitest.M{"codes": []string{"0012345", "bf-7k2m"}}
	admin.Post(pools+"own/codes", codes).OK("added", 2)
	admin.Post(pools+"own/codes", codes).OK("added", 0, "skipped.1.reason", "in_pool")
	admin.Post(pools+"spare/codes", codes).OK("added", 0, "skipped.0.reason", "in_use")
	admin.Post(pools+"none/codes", codes).Is("not_found")
	admin.Post(pools+"spare/generations", apitest.M{"count": 3}).OK("added", 3)
	admin.Post(pools+"spare/generations", apitest.M{"count": 1001}).Is("invalid_request")

	first := s.Coupon()
	lines := exported(s, "codes")
	if len(lines) != 6 || !slices.Contains(lines, "0012345,own") || !slices.Contains(lines, "bf-7k2m,own") {
		t.Errorf("exported %q", lines)
	}
	if given := []string{first, s.Coupon()}; !slices.Contains(given, "0012345") || !slices.Contains(given, "bf-7k2m") {
		t.Errorf("gave %q", given)
	}
	s.Checkout("redemptions", "BF 7K2M", "1", 1000).OK()
}

func TestACodeFileWhoseAnswerWouldBeTooLargeIsRefused(t *testing.T) {
	apitest.New(t).Admin().Post("/admin/code-files", strings.Repeat("AB12\n", 200_000)).Is("too_large")
}

func TestTheAnswerAboutACodeFileCountsWhatJSONEscapes(t *testing.T) {
	s := apitest.New(t)
	var file strings.Builder
	for i := range 9000 {
		fmt.Fprintf(&file, "A%d%s\n", i, strings.Repeat(`\`, 240))
	}
	s.Admin().Post("/admin/code-files", file.String()).Is("too_large")
	s.Admin().Post("/admin/code-files", file.String()[:file.Len()/2]).OK("problems.#", 0)
}
