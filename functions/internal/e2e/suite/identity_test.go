package suite

import (
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"playoff/functions/internal/testkit/apitest"
)

func sign(claims jwt.MapClaims, secret string) string {
	text, _ := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(secret))
	return text
}

func customer(s *apitest.Shop, id string) string {
	return sign(jwt.MapClaims{"sub": id, "exp": s.Clock.Now().Add(time.Hour).Unix()}, s.Admin().Get("/admin/customer-secret").OK().Text("secret"))
}

func TestSignedCustomers(t *testing.T) {
	s := open(t, "require_customer: true", "login_url: https://shop.example/login")
	secret, later := s.Admin().Get("/admin/customer-secret").Text("secret"), s.Clock.Now().Add(time.Hour).Unix()
	for _, token := range []string{
		"", sign(jwt.MapClaims{"sub": "7", "exp": later}, "guess"), sign(jwt.MapClaims{"sub": "7"}, secret),
		sign(jwt.MapClaims{"sub": "7", "exp": 1}, secret), sign(jwt.MapClaims{"exp": later}, secret),
	} {
		s.Post("/campaigns/sale/plays", M{"customer": token}).Is("login_required")
	}
	seven := M{"customer": customer(s, "7")}
	code := s.Claim(s.Win(seven)).OK().Text("code")
	s.From("203.0.113.1").Claim(s.Win(seven)).Is("limit_reached", "reason", "coupons_per_player")
	s.Post("/campaigns/sale/me", seven).OK("coupons.0.code", code, "plays_left", 1)

	order := M{"code": code, "order_id": "1", "amount_minor": 100, "currency": "CNY", "customer_id": "8"}
	s.Admin().Post("/checkout/redemptions", order).Is("wrong_customer")
	order["customer_id"] = "7"
	s.Admin().Post("/checkout/redemptions", order).OK()

	s.Admin().Post("/admin/customer-secret", nil).OK()
	s.Post("/campaigns/sale/plays", seven).Is("login_required")
}

func TestLeads(t *testing.T) {
	s := open(t, "lead: {field: email, required: true}", "texts: {zh: {consent: 同意接收邮件}}")
	claim := func(result string, lead M) apitest.Reply {
		return s.Post("/coupons", M{"result": result, "lead": lead})
	}
	first, second := s.Win(nil), s.Win(nil)
	s.Claim(first).Is("invalid_request", "reason", "lead")
	for _, lead := range []M{
		{"email": "mei@example.com"}, {"email": "mei", "consent": true}, {"email": "Mei <mei@example.com>", "consent": true},
		{"phone": "13800138000", "consent": true},
	} {
		claim(first, lead).Is("invalid_request", "reason", "lead")
	}
	code := claim(first, M{"email": " Mei@Example.com ", "consent": true, "language": "zh"}).OK().Text("code")
	claim(second, M{"email": "mei+2@example.com", "consent": true}).Is("limit_reached", "reason", "lead")
	s.Admin().Post("/admin/coupons/lookups", M{"code": code}).OK("lead.email", "mei@example.com", "lead.consent_text", "同意接收邮件")

	s.Admin().Post("/admin/leads/erasures", M{"email": "MEI@example.com"}).OK("erased", 1)
	s.Checkout("validations", code, "", 100).OK()
	records, _, err := s.Store.Scan(t.Context(), "", 1000)
	for _, record := range records {
		if err != nil || strings.Contains(strings.ToLower(record.PK+record.SK+string(record.Data)), "mei@") {
			t.Errorf("%s outlived its erasure (%v)", record.PK, err)
		}
	}

	s.Put("lead: {field: phone}").OK()
	s.Coupon()
	claim(s.Win(nil), M{"phone": "+86 138-0013-8000", "consent": true}).OK()
	claim(s.Win(nil), M{"phone": "１３８００１３８０００", "consent": true}).Is("limit_reached", "reason", "lead")
}
