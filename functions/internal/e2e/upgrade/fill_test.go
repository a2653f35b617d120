package upgrade

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

// shop is what people hold when a release is replaced in mid-campaign: keys, tokens, codes and what they last read.
type shop struct {
	receiver                   *receiver
	checkoutKey, cashierKey    string
	revokedKey, customer       string
	logo, logoHash             string
	regular                    string // the player token of someone who has used two of today's three plays
	firstResult, firstLink     string // the result and the coupon token behind spent
	spent, held, void, active  string
	revokedResult, levelResult string
	playing, threes            apitest.Game
	unclaimed                  string
	poolCode                   string
	replies                    map[string]apitest.Reply
	changes                    []any
	exports                    map[string]string
}

// shopAddress has used its one coupon of the day in the campaign "mall".
const shopAddress = "203.0.113.7"

const fourGoldADay = "reward: {tiers: [{id: gold, percent_off: 30, daily_stock: 4}, {id: thanks, amount_off: 1.00}]}"

var (
	poolCodes = []string{"0012345", "Tea-007", "BF-7K2M"}
	twoLevels = []string{
		"levels:",
		"- {game: {kind: link, preset: sprint}, reward: {tiers: [{id: low, percent_off: 5}]}}",
		"- {game: {kind: link, preset: sprint}, reward: {tiers: [{id: high, percent_off: 20}]}}",
	}
)

// fill has a release store every kind of record. It returns the server just after the first attempt of a delivery.
func fill(t *testing.T, old string, st storage) (server, *shop) {
	t.Helper()
	s := st.serve(t, old)
	p := &shop{receiver: failDelivery(t, old, s)}
	p.fillSettings(s, old)
	p.fillCoupons(s)
	s.stop() // a file then has records in its tree as well as in its journal
	s = st.serve(t, old)
	p.fillLimits(s, old)
	p.fillContacts(s)
	p.playing = s.start("sale", nil)
	p.unclaimed = s.win("sale", nil)
	s.put("sale", "", p.sale("percent_off: 25, stock: 8")...)
	await(t, "the statistics", func() bool { return s.Admin().Get("/admin/campaigns/sale/stats").Text("totals.plays") == "7" })
	pending := s.code("hooks")
	p.read(s, old)

	s.rollBack(pending, "pending")
	p.receiver.await(p.receiver.refused, "pending")
	time.Sleep(500 * time.Millisecond) // if the refusal is not stored by then, the delivery only takes longer
	return s, p
}

func (p *shop) sale(tier string) []string {
	return []string{
		"title: 春季特惠", "brand: {name: Tea, logo: " + p.logoHash + "}", "coupon: {valid_for: 7d, hold_for: 1h, max_discount: 50.00}",
		"budget: 1000.00", "reward: {tiers: [{id: gold, " + tier + "}]}",
	}
}

func writeFile(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func (p *shop) fillSettings(s server, old string) {
	p.checkoutKey, p.cashierKey = s.Key("checkout", "web"), s.Key("cashier", "静安")
	revoked := s.Admin().Post("/admin/keys", M{"name": "lost", "scope": "admin"}).OK()
	p.revokedKey = revoked.Text("key")
	s.run(old, "keys", "revoke", revoked.Text("id"))

	p.revokedResult = s.win("hooks", nil)
	s.run(old, "signing-key", "rotate", "--revoke-old")
	s.run(old, "customer-secret", "rotate")
	p.customer = s.customer("member-1")

	var logo bytes.Buffer
	if err := png.Encode(&logo, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
		s.T.Fatal(err)
	}
	p.logo = logo.String()
	p.logoHash = strings.Fields(s.run(old, "pictures", "add", writeFile(s.T, "logo.png", p.logo)))[0]
}

// fillCoupons gives four of the campaign's coupons, at 15%.
func (p *shop) fillCoupons(s server) {
	s.put("sale", "", p.sale("percent_off: 15, stock: 6")...)
	first := s.start("sale", M{"source": "poster"})
	p.regular, p.firstResult = first.Player, s.finish(first)
	won := s.Claim(p.firstResult).OK()
	p.spent, p.firstLink = won.Text("code"), won.Text("token")
	s.Admin().Post("/admin/signing-keys", M{}).OK() // the tokens above now need an earlier key
	s.start("sale", M{"player": p.regular})

	p.held, p.void = s.code("sale"), s.code("sale")
	p.active = s.Claim(s.win("sale", M{"customer": p.customer})).OK().Text("code")
	s.As(p.cashierKey).Checkout("redemptions", p.spent, "0042", 2000).OK("discount_minor", 300)
	s.As(p.checkoutKey).Checkout("holds", p.held, "cart-1", 4000).OK()
	s.Admin().Post("/admin/coupons/voids", M{"code": p.void, "reason": "posted online"}).OK()
}

// fillLimits uses a part of each kind of limit.
func (p *shop) fillLimits(s server, old string) {
	s.put("daily", "coupons_per_day: 6", fourGoldADay)
	for _, result := range s.wins("daily", 3) {
		s.Claim(result).OK("tier", "gold")
	}
	s.put("mall", "coupons_per_ip_per_day: 1")
	s.from(shopAddress).code("mall")

	s.put("pool", "", "reward: {tiers: [{id: own, amount_off: 5.00, codes: pool}]}")
	s.run(old, "codes", "import", "--campaign", "pool", "--tier", "own", writeFile(s.T, "codes.csv", strings.Join(poolCodes, "\n")))
	p.poolCode = s.code("pool")

	s.put("climb", "", twoLevels...)
	p.levelResult = s.win("climb", nil)
	s.put("threes", "", "game: {kind: threes}")
	p.threes = s.start("threes", nil)
}

func (p *shop) fillContacts(s server) {
	s.put("news", "", "lead: {field: email, required: true}")
	s.claimWith(s.win("news", nil), "email", "Mei.Lin@gmail.com").OK()
	s.putIn("timezone: Asia/Shanghai", "texts", "", "lead: {field: phone, required: true}")
	s.claimWith(s.win("texts", nil), "phone", "138 0013 8000").OK()
}

// read keeps what the admin API and the exports say, for the next release to say again.
func (p *shop) read(s server, old string) {
	p.replies, p.exports = map[string]apitest.Reply{}, map[string]string{}
	for _, path := range []string{
		"campaigns", "campaigns/sale", "campaigns/sale/stock", "campaigns/sale/stats", "campaigns/sale/coupons",
		"campaigns/daily", "campaigns/climb", "keys", "customer-secret", "webhooks",
	} {
		p.replies[path] = s.Admin().Get("/admin/" + path).OK()
	}
	p.changes = s.changes()
	for _, command := range []string{
		"export coupons --campaign sale", "export redemptions --campaign sale", "export leads --campaign news",
		"export leads --campaign texts", "codes export --campaign pool",
	} {
		p.exports[command] = s.run(old, strings.Fields(command)...)
	}
}
