// Package bolt keeps the store in one bbolt file, for a single server.
package bolt

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"playoff/functions/internal/store"
)

// lockWait lets a restarted server outwait the last moments of the one before it.
const lockWait = time.Second

// ErrLocked means that another process has the file open.
var ErrLocked = errors.New("the data file is in use by another Playoff process")

// Store is a store.Store in a bbolt file.
type Store struct {
	db      *bbolt.DB
	recent  atomic.Pointer[recent]
	queue   chan *job
	stopped chan struct{}
	closing sync.RWMutex // held for reading while a job is queued, so that none is sent after Close
	closed  bool
}

var _ store.Store = (*Store)(nil)

// Open opens the file at path, creating it if need be, and locks it until Close.
func Open(path string) (_ *Store, err error) {
	// bbolt panics on a file that was cut short, or reads past its end.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s is damaged (%v): restore a backup into a new folder", path, cause)
		}
	}()
	db, err := bbolt.Open(path, 0o600, &bbolt.Options{Timeout: lockWait, NoStatistics: true})
	if errors.Is(err, bolterrors.ErrTimeout) {
		err = ErrLocked
	}
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	journal, err := recoverJournal(db)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), db.Close())
	}
	s := &Store{db: db, queue: make(chan *job, maxQueued), stopped: make(chan struct{})}
	s.recent.Store(journal)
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
	<-s.stopped
	return errors.Join(s.commitGroup([]*job{{change: table.empty}}), s.db.Close())
}
