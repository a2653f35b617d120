package codefile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var (
	// codeHeading matches the folded names that shops give the column of codes.
	codeHeading = regexp.MustCompile(`^((coupon|discount|promo|promotion|voucher|redeem|redemption|gift|giftcard|unique|gutschein|rabatt|kortings)?codes?` +
		`|coupons?|vouchers?|codepromo|c[oó]digos?|(优惠券?|優惠券?|折扣|兑换|兌換|卡?券)(码|碼|代码|代碼|号|號))$`)
	// vagueHeading matches names that are headings in the column of codes, but do not say which column that is.
	vagueHeading = regexp.MustCompile(`^((value|pin|pincode|serial|serialnumber|key|token|id|name|title|number|barcode|string|result|item|password)s?` +
		`|no|sku|data|text|list|(column|field|列)\d+|卡密|卡号|密码|序列号|编码|编号|口令)$`)
)

// A platform's export keeps its codes under a heading that only its other headings explain.
var platforms = []struct {
	codes  []string
	beside []string
}{
	// Shopify's export of discounts.
	{codes: []string{"name"}, beside: []string{"valuetype", "discountclass", "timesusedintotal", "appliesoncepercustomer"}},
	// WooCommerce keeps a code as the title of a post, and its export plugins write it so.
	{codes: []string{"posttitle", "title"}, beside: []string{"couponamount", "individualuse"}},
	{codes: []string{"posttitle"}, beside: []string{"discounttype", "poststatus"}},
}

// headsCodes reports whether a cell of a row is the heading of the codes.
func headsCodes(r row, column int) bool {
	name := fold(r.cells[column])
	if codeHeading.MatchString(name) {
		return true
	}
	for _, platform := range platforms {
		if slices.Contains(platform.codes, name) && r.find(platform.beside...) >= 0 {
			return !slices.ContainsFunc(r.cells, func(cell string) bool { return codeHeading.MatchString(fold(cell)) })
		}
	}
	return false
}

// find returns the column that has one of the folded headings, or -1.
func (r row) find(headings ...string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return slices.Contains(headings, fold(cell)) })
}

// usage has the columns, or -1, in which an export says whether the shop still accepts a code.
type usage struct{ status, used, limit int }

func findUsage(heading row) usage {
	return usage{heading.find("status", "poststatus"), heading.find("timesusedintotal", "timesused", "usagecount"), heading.find("usagelimitpercode", "usagelimit")}
}

// fault says why the shop would refuse a row's code, if the row says that it would.
func (u usage) fault(r row, code string) Entry {
	if status := r.cell(u.status); slices.Contains([]string{"expired", "disabled", "trash", "draft", "pending"}, fold(status)) {
		return r.skip("inactive_code", "%.60q would be refused by the shop: its status is %q.", code, status)
	}
	used, _ := strconv.Atoi(r.cell(u.used))
	if limit, _ := strconv.Atoi(r.cell(u.limit)); limit > 0 && used >= limit {
		return r.skip("used_up_code", "%.60q would be refused by the shop: it has been used up.", code)
	}
	return Entry{}
}

// fold reduces a heading to its letters and digits, in lower case.
func fold(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(heading))
}
