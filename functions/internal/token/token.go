// Package token signs the facts that a shopper's browser carries between requests.
package token

import (
	"context"
	"errors"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

// Purpose is what a token is for. It verifies for no other.
type Purpose string

// The purposes.
const (
	Player Purpose = "player"
	Ticket Purpose = "ticket"
	Result Purpose = "result"
	Coupon Purpose = "coupon"
)

// MaxCustomerID is the longest id that a shop can sign.
const MaxCustomerID = 128

type claims[T any] struct {
	jwt.RegisteredClaims
	Facts T `json:"f"`
}

func parser(at time.Time) *jwt.Parser {
	return jwt.NewParser(jwt.WithValidMethods([]string{"HS256"}), jwt.WithStrictDecoding(), jwt.WithExpirationRequired(),
		jwt.WithTimeFunc(func() time.Time { return at }))
}

// Sign returns a token that carries facts until it expires.
func Sign[T any](ctx context.Context, s *Signer, purpose Purpose, facts T, expires time.Time) (string, error) {
	r, err := s.ring(ctx)
	if err != nil {
		return "", err
	}
	token := jwt.NewWithClaims(jwt.SigningMethodHS256, claims[T]{jwt.RegisteredClaims{ExpiresAt: jwt.NewNumericDate(expires)}, facts})
	token.Header = map[string]any{"alg": "HS256", "kid": r.Keys[0].ID}
	return token.SignedString(r.Keys[0].derive(purpose))
}

// Verify returns a token's facts. A genuine token that has expired gives its facts along with ticket_expired.
func Verify[T any](ctx context.Context, s *Signer, purpose Purpose, text string) (T, error) {
	var parsed claims[T]
	var none T
	var failure error
	_, err := parser(s.now()).ParseWithClaims(text, &parsed, func(token *jwt.Token) (any, error) {
		id, _ := token.Header["kid"].(string)
		var key []byte
		key, failure = s.key(ctx, id, purpose)
		return key, failure
	})
	switch {
	case failure != nil:
		return none, failure
	case errors.Is(err, jwt.ErrTokenExpired):
		return parsed.Facts, problem.New(problem.TicketExpired, "The %s token has expired.", purpose)
	case err != nil:
		return none, invalid(purpose)
	}
	return parsed.Facts, nil
}

func (s *Signer) key(ctx context.Context, id string, purpose Purpose) ([]byte, error) {
	r, err := s.stored(ctx)
	if err != nil {
		return nil, err
	}
	if key, ok := r.find(id); ok {
		return key.derive(purpose), nil
	}
	// Another instance may have just rotated.
	doc, err := store.Retry(ctx, func() (store.Doc[ring], error) { return s.cache.Reload(ctx, ringKey) })
	if err != nil {
		return nil, err
	}
	if key, ok := doc.Value.find(id); ok {
		return key.derive(purpose), nil
	}
	return nil, invalid(purpose)
}

func invalid(purpose Purpose) error {
	return problem.New(problem.InvalidTicket, "This is not a %s token that this shop issued, or it has been altered.", purpose)
}

// Customer returns the id in a token that the shop signed: an HS256 JWT with `sub` and `exp`.
func (s *Signer) Customer(ctx context.Context, text string) (string, error) {
	r, err := s.stored(ctx)
	if err != nil {
		return "", err
	}
	if r.CustomerSecret == "" {
		return "", problem.New(problem.LoginRequired, "This deployment has not yet given out a customer secret.")
	}
	var parsed jwt.RegisteredClaims
	_, err = parser(s.now()).ParseWithClaims(text, &parsed, func(*jwt.Token) (any, error) { return []byte(r.CustomerSecret), nil })
	if err != nil {
		return "", problem.New(problem.LoginRequired, "The customer token is not accepted: %v.", err)
	}
	if parsed.Subject == "" || len(parsed.Subject) > MaxCustomerID {
		return "", problem.New(problem.LoginRequired, "The customer token needs a sub of 1 to %d bytes.", MaxCustomerID)
	}
	return parsed.Subject, nil
}
