package suite

import (
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

// guestWin wins as a new guest, and returns their player token and result.
func guestWin(s *apitest.Shop) (guest, result string) {
	game := s.Start(nil)
	return game.Player, s.Finish(game, 8*time.Second).OK().Text("result")
}

func TestAGuestWhoSignsInIsOnePerson(t *testing.T) {
	for _, route := range []string{plays, standing} {
		s := open(t)
		guest, result := guestWin(s)
		code := s.Claim(result).OK().Text("code")
		signedIn, elsewhere := M{"player": guest, "customer": customer(s, "7")}, M{"customer": customer(s, "7")}
		s.Post(route, signedIn).OK()
		for _, device := range []M{elsewhere, signedIn} {
			s.Claim(s.Win(device)).Is("limit_reached", "reason", "coupons_per_player")
			s.Post(standing, device).OK("claimed", 1, "coupons.0.code", code)
		}
		s.Claim(result).OK("code", code, "replayed", true)
	}
}

func TestAGuestsAndTheCustomersClaimsShareOneLimit(t *testing.T) {
	s := open(t, "limits: {plays_per_day: 9, coupons_per_player: 2}")
	guest, result := guestWin(s)
	results := []string{result}
	for range 3 {
		results = append(results, s.Win(M{"player": guest, "customer": customer(s, "7")}), s.Win(M{"player": guest}))
	}
	if outcomes, _ := apitest.Race(len(results), func(i int) apitest.Reply { return s.Claim(results[i]) }); outcomes["ok"] != 2 {
		t.Error(outcomes)
	}
}

func TestTwoCustomersOnOneDeviceAreTwoPeople(t *testing.T) {
	s := open(t, "limits: {coupons_per_player: 2}")
	guest, result := guestWin(s)
	seven, eight := M{"player": guest, "customer": customer(s, "7")}, M{"player": guest, "customer": customer(s, "8")}
	s.Claim(s.Win(seven)).OK()
	guests := s.Claim(result).OK().Text("code")
	s.Post(standing, seven).OK("coupons.#", 2)
	s.Post(standing, M{"player": guest}).OK("claimed", 2, "coupons.#", 1, "coupons.0.code", guests)
	s.Post(standing, eight).OK("claimed", 0)
	s.Claim(s.Win(eight)).OK()
	s.Post(standing, eight).OK("coupons.#", 1)
}

func TestAnExpiredSignInIsNotAGuest(t *testing.T) {
	s := open(t, twoLevels)
	signedIn := M{"player": s.Start(nil).Player, "customer": customer(s, "7")}
	one := s.Win(signedIn)
	s.Clock.Advance(time.Hour)
	s.Post(plays, signedIn).Is("login_required")
	signedIn["after"] = one
	s.Post(plays, signedIn).OK("level", 2)
	s.Post(plays, M{"player": "stale", "customer": customer(s, "7")}).OK()
}
