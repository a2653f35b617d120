package backup

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

// A page is at most this large, so that in JSON it stays well under Lambda's 6 MB.
const (
	PageRecords = 2000
	pageBytes   = 2 << 20
)

// preservedCursor starts the cursors that follow the scan and walk a snapshot's copies. No store's cursor has a colon.
const preservedCursor = "before:"

var (
	errCursor    = problem.New(problem.InvalidRequest, "The cursor is not one that this backup gave.")
	errLapsed    = problem.New(problem.Conflict, "This backup has been interrupted, and the store has changed since. Start it again.")
	errRunning   = problem.New(problem.Conflict, "Another backup is running. One that was abandoned ends within a minute.")
	errRestoring = problem.New(problem.Conflict, "A restore is unfinished here. Run it again with the same file.")
)

// Session is a backup in progress.
type Session struct {
	ID          string `json:"id"`
	StoreFormat string `json:"store_format" doc:"To be given to the restore."`
	Frozen      bool   `json:"frozen" doc:"Whether writes are refused until the backup ends."`
}

// Begin fixes the instant that a backup shows. The caller chooses the id, so that the call can be repeated.
// With freeze, writes are refused even where the backup could do without.
func (g *Gate) Begin(ctx context.Context, id string, freeze bool) (Session, error) {
	format, err := g.storeFormat(ctx)
	if err != nil {
		return Session{}, err
	}
	freeze = freeze || g.shared()
	s, err := g.update(ctx, func(s state) (state, error) {
		switch {
		case s.Mode == checking || s.Mode == restoring:
			return s, errRestoring
		case s.Mode == frozen && s.ID != id && g.now().Before(s.Until):
			return s, errRunning
		case s.Mode == moved || !freeze:
			return s, nil
		}
		return state{Mode: frozen, ID: id, Until: g.now().Add(lease)}, nil
	})
	switch {
	case err != nil:
		return Session{}, err
	case s.Mode == moved: // Nothing can change, and the freeze is not this backup's to end.
		return Session{ID: s.ID, StoreFormat: format, Frozen: true}, nil
	case freeze:
		g.drain()
		return Session{ID: id, StoreFormat: format, Frozen: true}, nil
	}
	g.writing.Lock()
	defer g.writing.Unlock()
	if running := g.snapshot; running != nil && running.id != id && running.running(g.now()) {
		return Session{}, errRunning
	}
	g.snapshot = &snapshot{id: id, until: g.now().Add(lease), changed: map[store.Key]bool{}}
	return Session{ID: id, StoreFormat: format}, nil
}

// Page returns the next records of a backup, and a cursor that is empty at the end. A record may come twice.
func (g *Gate) Page(ctx context.Context, id, cursor string) ([]Record, string, error) {
	g.writing.RLock()
	snap := g.snapshot
	g.writing.RUnlock()
	if snap != nil && snap.id == id {
		return g.snapshotPage(ctx, snap, cursor)
	}
	records, next, err := g.scan(ctx, cursor)
	if err != nil {
		return nil, "", err
	}
	// Checked after the scan: a freeze that holds now has held throughout.
	_, err = g.update(ctx, func(s state) (state, error) {
		if !g.holds(s, id) {
			return s, errLapsed
		}
		if s.Mode == frozen && s.Until.Sub(g.now()) < lease*5/6 {
			s.Until = g.now().Add(lease)
		}
		return s, nil
	})
	return portable(records), next, err
}

func (g *Gate) holds(s state, id string) bool {
	return s.ID == id && (s.Mode == moved || s.Mode == frozen && g.now().Before(s.Until))
}

func (g *Gate) snapshotPage(ctx context.Context, snap *snapshot, cursor string) ([]Record, string, error) {
	if !strings.HasPrefix(cursor, preservedCursor) {
		records, next, err := g.scan(ctx, cursor)
		if err != nil {
			return nil, "", err
		}
		if records, err = snap.unchanged(g.now(), records); err != nil || next != "" {
			return portable(records), next, err
		}
		// Whatever changes from here on was scanned already, so the copies so far complete the backup.
		before, err := snap.preserved(g.now())
		return portable(records), preservedRange(0, len(before)), err
	}
	before, err := snap.preserved(g.now())
	if err != nil {
		return nil, "", err
	}
	var from, to int
	if _, err := fmt.Sscanf(cursor, preservedCursor+"%d-%d", &from, &to); err != nil || from < 0 || from > to || to > len(before) {
		return nil, "", errCursor
	}
	n := fit(before[from:to], PageRecords, pageBytes)
	return portable(before[from : from+n]), preservedRange(from+n, to), nil
}

func preservedRange(from, to int) string {
	if from == to {
		return ""
	}
	return fmt.Sprintf(preservedCursor+"%d-%d", from, to)
}

// scan reads a page. One that proves too large is read again, shorter, since only the store can make its cursor.
func (g *Gate) scan(ctx context.Context, cursor string) (records []store.Record, next string, err error) {
	for limit := PageRecords; ; {
		err = store.Do(ctx, func() (err error) {
			records, next, err = g.Scan(ctx, cursor, limit)
			return err
		})
		if errors.Is(err, store.ErrInvalid) {
			return nil, "", errCursor
		}
		if limit = fit(records, PageRecords, pageBytes); err != nil || limit == len(records) {
			return records, next, err
		}
	}
}

// fit returns how many of the first records stay within both limits. The limit in bytes must allow any single record.
func fit(records []store.Record, count, bytes int) int {
	for i, record := range records {
		if bytes -= record.Size(); bytes < 0 || i == count {
			return i
		}
	}
	return len(records)
}

// End lets writes go on as before. It does nothing to a backup that has ended, or to a completed move.
func (g *Gate) End(ctx context.Context, id string) error {
	g.writing.Lock()
	if g.snapshot != nil && g.snapshot.id == id {
		g.snapshot = nil
	}
	g.writing.Unlock()
	_, err := g.update(ctx, func(s state) (state, error) {
		if s.Mode == frozen && s.ID == id {
			return state{}, nil
		}
		return s, nil
	})
	return err
}

// Move makes a backup's freeze last until Thaw, provided that it has held all along: the file then has everything.
func (g *Gate) Move(ctx context.Context, id string) error {
	_, err := g.update(ctx, func(s state) (state, error) {
		if !g.holds(s, id) {
			return s, errLapsed
		}
		return state{Mode: moved, ID: id}, nil
	})
	if err == nil {
		g.sleep(g.lag)
	}
	return err
}
