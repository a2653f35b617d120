package token

import (
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/testkit/storetest"
)

func TestAnotherInstancesNewKeyIsFoundAtOnce(t *testing.T) {
	shared := storetest.Open(t)
	stale, rotating := New(shared, time.Hour, time.Now), New(shared, 0, time.Now)
	old, err := Sign(t.Context(), stale, Ticket, "old", time.Now().Add(time.Hour))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := rotating.Rotate(t.Context(), false); err != nil {
		t.Fatal(err)
	}
	fresh, _ := Sign(t.Context(), rotating, Ticket, "fresh", time.Now().Add(time.Hour))
	for want, text := range map[string]string{"old": old, "fresh": fresh} {
		if got, err := Verify[string](t.Context(), stale, Ticket, text); got != want {
			t.Errorf("%s: %q, %v", want, got, err)
		}
	}
}

func TestVerifyingWritesNothing(t *testing.T) {
	foreign, _ := Sign(t.Context(), New(storetest.Open(t), 0, time.Now), Ticket, "facts", time.Now().Add(time.Hour))
	unkeyed, _ := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"sub": "7", "exp": time.Now().Add(time.Hour).Unix()}).SignedString([]byte{})
	empty := storetest.Open(t)
	signer := New(empty, 0, time.Now)
	if _, err := Verify[string](t.Context(), signer, Ticket, foreign); problem.CodeOf(err) != problem.InvalidTicket {
		t.Error(err)
	}
	if _, err := signer.Customer(t.Context(), unkeyed); problem.CodeOf(err) != problem.LoginRequired {
		t.Error(err)
	}
	if records, _, err := empty.Scan(t.Context(), "", 10); err != nil || len(records) > 0 {
		t.Error(records, err)
	}
}

func FuzzVerify(f *testing.F) {
	signer := New(storetest.Open(f), 0, time.Now)
	for _, purpose := range []Purpose{Player, Ticket, Coupon} {
		text, _ := Sign(f.Context(), signer, purpose, "facts", time.Unix(1, 0))
		f.Add(text)
	}
	f.Add("eyJhbGciOiJub25lIiwia2lkIjpbXX0.e30.")
	f.Fuzz(func(t *testing.T, text string) {
		if facts, err := Verify[string](t.Context(), signer, Result, text); facts != "" || problem.CodeOf(err) != problem.InvalidTicket {
			t.Errorf("%q, %v", facts, err)
		}
		if id, err := signer.Customer(t.Context(), text); id != "" || problem.CodeOf(err) != problem.LoginRequired {
			t.Errorf("%q, %v", id, err)
		}
	})
}
