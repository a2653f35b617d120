// Package picture stores the shop's logo and tile pictures, addressed by their hash.
package picture

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

// MaxBytes is the largest picture.
const MaxBytes = 256 << 10

func key(hash string) store.Key { return store.Key{PK: "picture#" + hash, SK: "picture"} }

// Put checks a picture, stores it unchanged, and returns its hash.
func Put(ctx context.Context, s store.Store, data []byte) (string, error) {
	if err := check(data); err != nil {
		return "", err
	}
	sum := sha256.Sum256(data)
	hash := hex.EncodeToString(sum[:])
	return hash, store.Do(ctx, func() error {
		err := s.Commit(ctx, store.Write{Record: store.Record{Key: key(hash), Version: 1, Data: data}})
		if errors.Is(err, store.ErrConflict) {
			return nil // the same bytes are there already
		}
		return err
	})
}

// Get returns a picture's bytes.
func Get(ctx context.Context, s store.Store, hash string) ([]byte, error) {
	record, err := store.Retry(ctx, func() (store.Record, error) { return s.Get(ctx, key(hash)) })
	if err == nil && record.Version == 0 {
		err = problem.New(problem.NotFound, "There is no picture with that hash.").Because("no_picture")
	}
	return record.Data, err
}
