package apikey

import (
	"context"
	"sync"

	"playoff/functions/internal/problem"
)

// Remembered checks keys for a caller who must get in while the store is down, such as the metrics scraper that reports
// the outage. If the store does not answer, its last answer is used. So use it only for what a revoked key could safely
// go on doing.
type Remembered struct {
	// accepted maps the hash of a secret to its Key. Only keys that an admin made get in, so it stays small.
	accepted sync.Map
}

// Check is like Keys.Check, but falls back on the last answer if the store fails.
func (r *Remembered) Check(ctx context.Context, keys *Keys, secret, network string) (Key, error) {
	key, err := keys.Check(ctx, secret, network)
	id := string(hash(secret))
	switch problem.CodeOf(err) {
	case problem.Unauthorized:
		r.accepted.Delete(id)
	case problem.LimitReached:
	default:
		if err == nil {
			r.accepted.Store(id, key)
		} else if last, ok := r.accepted.Load(id); ok {
			return last.(Key), nil
		}
	}
	return key, err
}
