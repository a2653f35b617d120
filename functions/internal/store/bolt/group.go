package bolt

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"playoff/functions/internal/store"
)

const (
	maxQueued = 4096
	maxGroup  = 512
)

// job is one caller's write. Its change either refuses before touching the table, or is applied whole.
type job struct {
	change func(table) error
	result error
	done   chan struct{}
}

// refusal reports whether err only refuses one change, so that the transaction can go on with the others.
func refusal(err error) bool {
	return errors.Is(err, store.ErrConflict) || errors.Is(err, store.ErrLimit) || errors.Is(err, store.ErrDamaged)
}

// submit returns once the change is on disk or refused. It does not give up on a queued change when ctx ends,
// since the caller could then not be told what happened.
func (s *Store) submit(ctx context.Context, change func(table) error) error {
	if err := ctx.Err(); err != nil {
		return fmt.Errorf("%w: %w", store.ErrBusy, err)
	}
	j := &job{change: change, done: make(chan struct{})}
	if err := s.enqueue(j); err != nil {
		return err
	}
	select {
	case <-j.done:
		return j.result
	case <-s.halted:
		return s.cause
	}
}

func (s *Store) enqueue(j *job) error {
	s.closing.RLock()
	defer s.closing.RUnlock()
	if s.closed {
		return fmt.Errorf("%w: the data file is closed", store.ErrBusy)
	}
	select {
	case s.queue <- j:
		return nil
	default:
		return fmt.Errorf("%w: %d writes are waiting for the disk", store.ErrBusy, maxQueued)
	}
}

// writeLoop commits together all the writes that queued up during the last commit. So a single write waits for nothing,
// and concurrent writes share one flush to disk. (bbolt's own Batch waits a fixed time, and reruns a group when one
// member fails.)
func (s *Store) writeLoop() {
	defer close(s.stopped)
	for first := range s.queue {
		runtime.Gosched() // when the processor is busy, writes that are nearly ready join this flush
		group := []*job{first}
		for range min(len(s.queue), maxGroup-1) {
			group = append(group, <-s.queue)
		}
		err := s.commitGroup(group)
		for _, j := range group {
			if err != nil {
				// Refusals become errors too, because they may depend on another write of the group that never reached
				// the disk.
				j.result = fmt.Errorf("write %s: %w", s.path, err)
			}
			close(j.done)
		}
	}
}

func (s *Store) commitGroup(group []*job) error {
	return s.guarded(func() error {
		before := s.recent.Load()
		size, err := s.measure(before.fileBytes)
		if err != nil {
			return err
		}
		tx, err := s.db.Begin(true)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }() // fails only after a commit
		journal, ok := before.current(tx)
		if !ok {
			return s.halt("its journal has changed")
		}
		journal.fileBytes = size
		changed, err := tableOf(tx, journal).apply(group)
		if err == nil && changed {
			journal.next++
			err = tx.Commit()
		}
		if err == nil {
			if journal.lookups == nil {
				journal.lookups = newLookups()
			}
			s.recent.Store(journal)
		}
		return err
	})
}

// apply makes each job's change, and reports whether there is anything to commit.
func (t table) apply(group []*job) (changed bool, err error) {
	if changed = t.recent.full(); changed {
		if err := t.checkpoint(); err != nil {
			return false, err
		}
	}
	for _, j := range group {
		if j.result = j.change(t); j.result == nil {
			changed = true
		} else if !refusal(j.result) {
			return false, j.result
		}
	}
	if !changed {
		return false, nil
	}
	return true, t.saveTotals()
}
