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

// refusal reports whether err is a change's own verdict, which leaves the transaction fit for its neighbours.
func refusal(err error) bool {
	return errors.Is(err, store.ErrConflict) || errors.Is(err, store.ErrLimit)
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
	<-j.done
	return j.result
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

// writeLoop commits together whatever queued up during the last commit. A lone write so waits for nobody, and a
// crowd shares one flush to disk. (bbolt's own Batch waits a fixed time, and reruns a group when one member fails.)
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
				// Refusals fall too: they may rest on a neighbour's write that never reached the disk.
				j.result = fmt.Errorf("write %s: %w", s.db.Path(), err)
			}
			close(j.done)
		}
	}
}

func (s *Store) commitGroup(group []*job) error {
	tx, err := s.db.Begin(true)
	if err != nil {
		return err
	}
	t, changed := tableOf(tx, s.recent.Load().current(tx)), false
	if t.recent.full() {
		if err := t.fold(); err != nil {
			return errors.Join(err, tx.Rollback())
		}
		changed = true
	}
	for _, j := range group {
		if j.result = j.change(t); j.result == nil {
			changed = true
		} else if !refusal(j.result) {
			return errors.Join(j.result, tx.Rollback())
		}
	}
	if changed {
		t.recent.next++
		err = tx.Commit()
	} else {
		err = tx.Rollback()
	}
	if err == nil {
		s.recent.Store(t.recent)
	}
	return err
}
