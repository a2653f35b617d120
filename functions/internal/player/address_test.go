package player_test

import (
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

func TestAddressLimits(t *testing.T) {
	s := apitest.Open(t, "limits: {plays_per_ip_per_hour: 2, coupons_per_ip_per_day: 1}")
	first, second := s.From("2001:db8::1").Win(nil), s.From("2001:db8::2").Win(nil)
	s.From("2001:db8::3").Post(apitest.PlaysPath, nil).Is("limit_reached", "reason", "address")
	s.From("203.0.113.7, 2001:db8::3").Post(apitest.PlaysPath, nil).Is("limit_reached")
	s.From("2001:db8:0:1::1").Start(nil)

	home := s.From("2001:db8::1")
	home.Claim(first).OK()
	home.Claim(first).OK("replayed", true)
	home.Claim(second).Is("limit_reached", "reason", "address")
	home.Claim(home.Win(M{"customer": s.Customer("42")})).OK()
	s.Clock.Advance(time.Hour)
	home.Start(nil)
}
