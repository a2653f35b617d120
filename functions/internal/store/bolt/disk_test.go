//go:build linux || darwin

package bolt

import (
	"strings"
	"syscall"
	"testing"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
)

// A limit on this process's file sizes makes the kernel refuse writes, as a full disk does.
func TestAFullDiskIsAnErrorAndLosesNothing(t *testing.T) {
	path := tempFile(t)
	s := open(t, path)
	var unlimited syscall.Rlimit
	must.Succeed(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &unlimited))
	makeRoom := func() { must.Succeed(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &unlimited)) }
	defer makeRoom()
	must.Succeed(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2 << 20, Max: unlimited.Max}))

	var err error
	stored, data := -1, strings.Repeat("x", 50<<10)
	for err == nil && stored < 100 {
		stored++
		err = s.Commit(t.Context(), store.Create(key(stored), data))
	}
	if err == nil || store.Transient(err) || !strings.Contains(err.Error(), path) {
		t.Fatalf("after %d writes: %v", stored, err)
	}
	if got := len(list(t, s)); got != stored || stored == 0 {
		t.Errorf("%d records, %d acknowledged", got, stored)
	}

	makeRoom()
	must.Succeed(t, s.Commit(t.Context(), store.Create(key(stored), data)))
	must.Succeed(t, s.Close())
	s = open(t, path)
	if got := len(list(t, s)); got != stored+1 {
		t.Errorf("%d records after reopening, %d acknowledged", got, stored+1)
	}
	must.Succeed(t, s.db.View(func(tx *bbolt.Tx) error { return <-tx.Check() }))
}
