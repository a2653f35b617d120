package player_test

import (
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"playoff/functions/internal/testkit/apitest"
)

func TestSignedCustomers(t *testing.T) {
	s := apitest.Open(t, "require_customer: true", "login_url: https://shop.example/login")
	secret, later := s.Admin().Get("/admin/customer-secret").Text("secret"), s.Clock.Now().Add(time.Hour).Unix()
	for _, token := range []string{
		"", apitest.SignJWT(jwt.MapClaims{"sub": "7", "exp": later}, "guess"), apitest.SignJWT(jwt.MapClaims{"sub": "7"}, secret),
		apitest.SignJWT(jwt.MapClaims{"sub": "7", "exp": 1}, secret), apitest.SignJWT(jwt.MapClaims{"exp": later}, secret),
	} {
		s.Post(apitest.PlaysPath, M{"customer": token}).Is("login_required")
	}
	seven := M{"customer": s.Customer("7")}
	code := s.Claim(s.Win(seven)).OK().Text("code")
	s.From("203.0.113.1").Claim(s.Win(seven)).Is("limit_reached", "reason", "coupons_per_player")
	s.Post(apitest.MePath, seven).OK("coupons.0.code", code, "plays_left", 1)

	order := M{"code": code, "order_id": "1", "amount_minor": 100, "currency": "CNY", "customer_id": "8"}
	s.Admin().Post("/checkout/redemptions", order).Is("wrong_customer")
	order["customer_id"] = "7"
	s.Admin().Post("/checkout/redemptions", order).OK()

	s.Admin().Post("/admin/customer-secret", nil).OK()
	s.Post(apitest.PlaysPath, seven).Is("login_required")
}

// guestWin wins as a new guest, and returns their player token and result.
func guestWin(s *apitest.Shop) (guest, result string) {
	game := s.Start(nil)
	return game.Player, s.Finish(game, 8*time.Second).OK().Text("result")
}

func TestAGuestWhoSignsInIsOnePerson(t *testing.T) {
	for _, route := range []string{apitest.PlaysPath, apitest.MePath} {
		s := apitest.Open(t)
		guest, result := guestWin(s)
		code := s.Claim(result).OK().Text("code")
		signedIn, elsewhere := M{"player": guest, "customer": s.Customer("7")}, M{"customer": s.Customer("7")}
		s.Post(route, signedIn).OK()
		for _, device := range []M{elsewhere, signedIn} {
			s.Claim(s.Win(device)).Is("limit_reached", "reason", "coupons_per_player")
			s.Post(apitest.MePath, device).OK("claimed", 1, "coupons.0.code", code)
		}
		s.Claim(result).OK("code", code, "replayed", true)
	}
}

func TestAGuestsAndTheCustomersClaimsShareOneLimit(t *testing.T) {
	s := apitest.Open(t, "limits: {plays_per_day: 9, coupons_per_player: 2}")
	guest, result := guestWin(s)
	results := []string{result}
	for range 3 {
		results = append(results, s.Win(M{"player": guest, "customer": s.Customer("7")}), s.Win(M{"player": guest}))
	}
	if outcomes, _ := apitest.Race(len(results), func(i int) apitest.Reply { return s.Claim(results[i]) }); outcomes["ok"] != 2 {
		t.Error(outcomes)
	}
}

func TestTwoCustomersOnOneDeviceAreTwoPeople(t *testing.T) {
	s := apitest.Open(t, "limits: {coupons_per_player: 2}")
	guest, result := guestWin(s)
	seven, eight := M{"player": guest, "customer": s.Customer("7")}, M{"player": guest, "customer": s.Customer("8")}
	s.Claim(s.Win(seven)).OK()
	guests := s.Claim(result).OK().Text("code")
	s.Post(apitest.MePath, seven).OK("coupons.#", 2)
	s.Post(apitest.MePath, M{"player": guest}).OK("claimed", 2, "coupons.#", 1, "coupons.0.code", guests)
	s.Post(apitest.MePath, eight).OK("claimed", 0)
	s.Claim(s.Win(eight)).OK()
	s.Post(apitest.MePath, eight).OK("coupons.#", 1)
}

func TestAnExpiredSignInIsNotAGuest(t *testing.T) {
	s := apitest.Open(t, apitest.TwoLevels)
	signedIn := M{"player": s.Start(nil).Player, "customer": s.Customer("7")}
	one := s.Win(signedIn)
	s.Clock.Advance(time.Hour)
	s.Post(apitest.PlaysPath, signedIn).Is("login_required")
	signedIn["after"] = one
	s.Post(apitest.PlaysPath, signedIn).OK("level", 2)
	s.Post(apitest.PlaysPath, M{"player": "stale", "customer": s.Customer("7")}).OK()
}
