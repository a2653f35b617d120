package lead_test

import (
	"fmt"
	"strings"
	"testing"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
)

func contactField(contact string) string {
	if strings.Contains(contact, "@") {
		return "email"
	}
	return "phone"
}

func claimAs(s *apitest.Shop, result, contact string) apitest.Reply {
	return s.Post("/coupons", M{"result": result, "lead": M{contactField(contact): contact, "consent": true}})
}

func eraseContact(s *apitest.Shop, contact string) apitest.Reply {
	return s.Admin().Post("/admin/leads/erasures", M{contactField(contact): contact})
}

func lookUpCoupon(s *apitest.Shop, code string) apitest.Reply {
	return s.Admin().Post("/admin/coupons/lookups", M{"code": code})
}

// storedUnder returns the data of every record whose partition starts with a prefix.
func storedUnder(t *testing.T, s store.Store, prefix string) (data []string) {
	t.Helper()
	for cursor := ""; ; {
		records, next, err := s.Scan(t.Context(), cursor, 1000)
		must.Succeed(t, err)
		for _, record := range records {
			if strings.HasPrefix(record.PK, prefix) {
				data = append(data, string(record.Data))
			}
		}
		if cursor = next; cursor == "" {
			return data
		}
	}
}

func TestAPhoneNumberIsOnePerson(t *testing.T) {
	s := apitest.Open(t, "timezone: Australia/Sydney", "lead: {field: phone}")
	paulo := claimAs(s, s.Win(nil), "+55 11 91234 5678").OK().Text("code")
	rio := claimAs(s, s.Win(nil), "+55 21 91234 5678").OK().Text("code")
	eraseContact(s, "+55 11 91234 5678").OK("erased", 1, "phone", "+5511912345678", "pending", "")
	lookUpCoupon(s, paulo).OK("lead", "", "status", "active")
	lookUpCoupon(s, rio).OK("lead.phone", "+5521912345678")

	lookUpCoupon(s, claimAs(s, s.Win(nil), "0491 570 156").OK().Text("code")).OK("lead.phone", "+61491570156")
	result := s.Win(nil)
	claimAs(s, result, "+61 491 570 156").Is("limit_reached", "reason", "lead")
	claimAs(s, result, "00000000000").Is("invalid_request", "reason", "lead")

	// The form of a game that was already won keeps the country that it had.
	s.Put("timezone: Australia/Sydney", "lead: {field: phone, country: NZ}").OK()
	lookUpCoupon(s, claimAs(s, result, "0491 570 157").OK().Text("code")).OK("lead.phone", "+61491570157")
	lookUpCoupon(s, claimAs(s, s.Win(nil), "021 123 4567").OK().Text("code")).OK("lead.phone", "+64211234567")
}

func TestAZoneWithoutACountryNeedsACountryCode(t *testing.T) {
	s := apitest.Open(t, "timezone: UTC", "lead: {field: phone}")
	result := s.Win(nil)
	claimAs(s, result, "0491 570 156").Is("invalid_request", "reason", "lead", "detail", "Start the phone number with + and its country code.")
	s.Put("timezone: UTC", "lead: {field: phone, country: AU}").OK()
	claimAs(s, result, "0491 570 156").OK()
}

func TestAnEmailAddressIsOnePerson(t *testing.T) {
	s := apitest.Open(t, "lead: {field: email}")
	lookUpCoupon(s, claimAs(s, s.Win(nil), "J.Smi\u200bth@gmail.com").OK().Text("code")).OK("lead.email", "j.smith@gmail.com")
	result := s.Win(nil)
	for _, spelling := range []string{"jsmith@gmail.com", "js.mith+2@googlemail.com", "j.smith@gmail.com\u2060"} {
		claimAs(s, result, spelling).Is("limit_reached", "reason", "lead")
	}
	claimAs(s, result, "j.smith@example.com").OK()
	eraseContact(s, "jsmith@example.com").OK("erased", 0)
	eraseContact(s, "JSMITH@googlemail.com").OK("erased", 1)
}

func TestAContactGetsAsManyCouponsAsAPlayer(t *testing.T) {
	put := func(s *apitest.Shop, limit int, consent string) {
		s.Put("lead: {field: email}", fmt.Sprintf("limits: {coupons_per_player: %d}", limit), "texts: {en: {consent: "+consent+"}}").OK()
	}
	s := apitest.New(t)
	put(s, 1, "First wording")
	first := claimAs(s, s.Win(nil), "mei@example.com").OK().Text("code")
	put(s, 1, "Second wording")
	results := s.Wins(12, nil)
	put(s, 5, "Third wording")
	outcomes, replies := apitest.Race(len(results), func(i int) apitest.Reply {
		return claimAs(s, results[i], fmt.Sprintf("mei+%d@example.com", i))
	})
	if outcomes["ok"] != 4 || outcomes["limit_reached"] != 8 {
		t.Fatalf("got %v, want the 4 coupons that the live limit leaves", outcomes)
	}
	lookUpCoupon(s, first).OK("lead.email", "mei@example.com", "lead.consent_text", "First wording")
	for i, reply := range replies {
		if code := reply.Text("code"); reply.Outcome() == "ok" {
			lookUpCoupon(s, code).OK("lead.email", fmt.Sprintf("mei+%d@example.com", i), "lead.code", code)
			claimAs(s, results[i], "mei@example.com").OK("code", code, "replayed", true)
		}
	}
	s.Admin().Get("/admin/campaigns/sale/exports/leads").OK("rows", 5)

	eraseContact(s, "mei@example.com").OK("erased", 5)
	eraseContact(s, "mei@example.com").OK("erased", 0)
	if stored := strings.Join(storedUnder(t, s.Store, ""), "\n"); strings.Contains(stored, "@example.com") || strings.Contains(stored, `"lead":"`) {
		t.Errorf("the contact or a link to it outlived its erasure:\n%s", stored)
	}
}

func TestErasingANationalNumber(t *testing.T) {
	s := apitest.Open(t, "timezone: Asia/Singapore", "lead: {field: phone}")
	s.Admin().Do("PUT", "/api/v1/admin/campaigns/hk", apitest.Campaign("id: hk", "timezone: Asia/Hong_Kong")).OK()
	for _, number := range []string{"+65 9123 4567", "+852 9123 4567", "+852 9123 4568", "+44 7400 123456"} {
		claimAs(s, s.Win(nil), number).OK()
	}
	in := func(country, number string) apitest.Reply {
		return s.Admin().Post("/admin/leads/erasures", M{"phone": number, "country": country})
	}
	eraseContact(s, "9123 4567").Is("invalid_request", "reason", "country")
	eraseContact(s, "07400 123456").Is("invalid_request", "reason", "country")
	in("UK", "07400 123456").Is("invalid_request")
	eraseContact(s, "call me").Is("invalid_request", "reason", "lead")
	s.Admin().Get("/admin/campaigns/sale/exports/leads").OK("rows", 4)

	eraseContact(s, "9123 4568").OK("erased", 1, "phone", "+85291234568")
	in("gb", "07400 123456").OK("erased", 1, "phone", "+447400123456")
	in("SG", "9123 4567").OK("erased", 1, "phone", "+6591234567")
	in("SG", "9123 4567").OK("erased", 0)
	in("SG", "+852 9123 4567").OK("erased", 1, "phone", "+85291234567")
}

func TestLeads(t *testing.T) {
	s := apitest.Open(t, "lead: {field: email, required: true}", "texts: {zh: {consent: 同意接收邮件}}")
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
