//go:build cloud

package storetest

import (
	"testing"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/moto"
)

// Open returns a store on an empty table in moto that lasts as long as the test.
func Open(t testing.TB) store.Store {
	t.Helper()
	return moto.Store(t, moto.Table(t))
}
