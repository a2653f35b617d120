//go:build !cloud

package storetest

import (
	"path/filepath"
	"testing"

	"playoff/functions/internal/store"
	"playoff/functions/internal/store/bolt"
)

// Open returns an empty bbolt store that lasts as long as the test.
func Open(t testing.TB) store.Store {
	t.Helper()
	s, err := bolt.Open(filepath.Join(t.TempDir(), "playoff.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}
