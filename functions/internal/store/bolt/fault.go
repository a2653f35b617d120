package bolt

import (
	"fmt"
	"runtime/debug"

	"playoff/functions/internal/store"
)

// damagedFile is the error for a file that cannot be used. The fault completes a sentence about the file.
func damagedFile(path, fault string) error {
	return fmt.Errorf("%s is %w: %s. Keep it, and restore a backup into a new folder", path, store.ErrDamaged, fault)
}

// guarded runs work that reads the mapped file. bbolt panics on a broken page, and the kernel sends SIGBUS for one that
// the disk cannot give. Either halts the store, since nothing that it says or writes could be trusted afterwards.
func (s *Store) guarded(work func() error) (err error) {
	if err := s.fault(); err != nil {
		return err
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = s.halt(fmt.Sprintf("a page cannot be read (%v)", cause))
		}
	}()
	return work()
}

// halt makes every later call fail, and returns their error.
func (s *Store) halt(fault string) error {
	s.halting.Do(func() {
		s.cause = damagedFile(s.path, fault)
		close(s.halted)
	})
	return s.cause
}

// fault returns why the store has halted, or nil.
func (s *Store) fault() error {
	select {
	case <-s.halted:
		return s.cause
	default:
		return nil
	}
}

// measure returns the file's size, and halts the store if something has cut the file since it had the given size.
func (s *Store) measure(before int64) (int64, error) {
	info, err := s.file.Stat()
	if err != nil {
		return 0, err
	}
	if info.Size() < before {
		return 0, s.halt(cutShort(info.Size(), before))
	}
	return info.Size(), nil
}

func cutShort(size, want int64) string {
	return fmt.Sprintf("it is cut short, to %d bytes of at least %d", size, want)
}
