// Package bolt keeps the store in one bbolt file, for a single server.
package bolt

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
)

// lockWait gives the previous server time to exit when a new one starts.
const lockWait = time.Second

// ErrLocked means that another process has the file open.
var ErrLocked = errors.New("the data file is in use by another Playoff process")

// Store is a store.Store in a bbolt file.
type Store struct {
	path    string
	db      *bbolt.DB
	file    *os.File
	recent  atomic.Pointer[recent]
	queue   chan *job
	stopped chan struct{}
	closing sync.RWMutex // held for reading while a job is queued, so that none is sent after Close
	closed  bool

	// halted is closed, after cause is set, when the file has proved unfit for use.
	halted  chan struct{}
	halting sync.Once
	cause   error
}

var (
	_ store.Store       = (*Store)(nil)
	_ store.Checksummer = (*Store)(nil)
)

// Open opens the file at path, creating it if need be, and locks it until Close. It first reads the file's whole
// structure, and refuses a broken one with store.ErrDamaged without writing to it.
func Open(path string) (*Store, error) {
	if missing(path) {
		if err := create(path); err != nil {
			return nil, fmt.Errorf("create %s: %w", path, err)
		}
	}
	var found inspection
	if err := found.run(path); err != nil {
		return nil, err
	} else if len(found.faults) > 0 {
		return nil, damagedFile(path, found.faults[0].Error())
	}
	db, file, err := openFile(path, false)
	if err != nil {
		return nil, err
	}
	removeTempFiles(path)
	s := &Store{path: path, db: db, file: file, queue: make(chan *job, maxQueued), stopped: make(chan struct{}), halted: make(chan struct{})}
	s.recent.Store(&recent{})
	// One step of the migration to checksums completes it on a small file.
	err = s.guarded(func() error { return db.Update(prepare) })
	if err == nil {
		err = s.commitGroup([]*job{{change: table.moveOld}})
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), s.release())
	}
	go s.writeLoop()
	return s, nil
}

// Close finishes the writes already accepted, empties the journal and releases the file. Calling it again does nothing.
func (s *Store) Close() error {
	s.closing.Lock()
	defer s.closing.Unlock()
	if s.closed {
		return nil
	}
	s.closed = true
	close(s.queue)
	select {
	case <-s.stopped:
	case <-s.halted:
	}
	err := s.commitGroup([]*job{{change: table.checkpoint}})
	if err == nil {
		// A commit records the size that the file had before it, and the checkpoint may have made it grow.
		err = s.commitGroup([]*job{{change: func(table) error { return nil }}})
	}
	return errors.Join(err, s.release())
}

// release closes the file. A fault inside bbolt can leave its locks held for good, so after one the wait is limited.
func (s *Store) release() error {
	if s.fault() == nil {
		return s.db.Close()
	}
	closed := make(chan error, 1)
	go func() { closed <- s.db.Close() }()
	select {
	case err := <-closed:
		return err
	case <-time.After(lockWait):
		return nil
	}
}
