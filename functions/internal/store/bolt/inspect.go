package bolt

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// layouts lists the sets of buckets that a file may have: an old one, today's, and today's after an old release was tried on it.
var layouts = []string{
	"expiries records", "expiries journal records",
	"expiries journal2 records records2 totals", "expiries journal journal2 records records2 totals",
}

// inspection is one read-only pass over a file's structure.
type inspection struct {
	// each, if set, is passed every key and value of the journals first, and then of the other buckets.
	each func(bucket string, k, v []byte)
	// faults are reasons not to serve the file. Each completes a sentence about it.
	faults []error
	// current says that the file has today's buckets.
	current bool
}

// run locks the file against a server and reads it. Damage is no error, but is added to the faults.
func (in *inspection) run(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file", path)
	case info.Size() == 0:
		in.fault("it is empty")
		return nil
	}
	db, file, err := openFile(path, true)
	if _, system := errors.AsType[*fs.PathError](err); system || errors.Is(err, ErrLocked) {
		return err
	} else if err != nil {
		in.fault("it is cut short or is no Playoff data file (%v)", errors.Unwrap(err))
		return nil
	}
	defer db.Close()
	if info, err = file.Stat(); err != nil {
		return err
	}
	if p, err := readMeta(file, db.Info().PageSize); err != nil {
		in.faults = append(in.faults, err)
	} else {
		in.readBuckets(p, info.Size())
	}
	return nil
}

func (in *inspection) fault(format string, args ...any) {
	in.faults = append(in.faults, fmt.Errorf(format, args...))
}

func (in *inspection) readBuckets(p *pages, fileBytes int64) {
	if least := p.leastBytes(fileBytes); fileBytes < least {
		in.fault("%s", cutShort(fileBytes, least))
	}
	buckets := map[string][]byte{}
	root := tree{pages: p, ofBuckets: true, each: func(k, v []byte) { buckets[string(k)] = bytes.Clone(v) }}
	root.follow(p.root, nil)
	in.faults = append(in.faults, root.faults...)
	names := slices.Sorted(maps.Keys(buckets))
	// An old release that was killed during its first start leaves a file in which nothing was ever committed.
	if unused := len(names) == 0 && p.transaction < 2; !unused && !slices.Contains(layouts, strings.Join(names, " ")) {
		in.fault("it does not have the parts of a Playoff data file")
		return
	}
	_, in.current = buckets[string(totalsBucket)]
	var found, stored totals
	var readable bool
	for _, name := range [][]byte{oldJournalBucket, journalBucket, oldRecordsBucket, recordsBucket, expiriesBucket, totalsBucket} {
		bucket, count := string(name), int64(0)
		if buckets[bucket] == nil {
			continue
		}
		walk := tree{pages: p, each: func(k, v []byte) {
			switch count++; bucket {
			case string(recordsBucket):
				found.records = count
			case string(totalsBucket):
				stored, readable = decodeTotals(v)
				readable = readable && count == 1 && bytes.Equal(k, totalsBucket)
			case string(journalBucket), string(oldJournalBucket):
				if !in.checkEntry(bucket, count, k, v) {
					return
				}
				if bucket == string(journalBucket) {
					found.entries = count
				}
			}
			if in.each != nil {
				in.each(bucket, k, v)
			}
		}}
		walk.bucket(buckets[bucket])
		in.faults = append(in.faults, walk.faults...)
	}
	// After another fault, these checks would only report it again.
	if len(in.faults) > 0 {
		return
	}
	switch err := p.checkFree(); {
	case err != nil:
		in.faults = append(in.faults, err)
	case !in.current:
	case !readable:
		in.fault("its count of records fails its checksum")
	case fileBytes < stored.fileBytes:
		in.fault("%s", cutShort(fileBytes, stored.fileBytes))
	case found.records != stored.records || found.entries != stored.entries:
		in.fault("it has %d records and %d journal entries, but should have %d and %d", found.records, found.entries, stored.records, stored.entries)
	}
}

// checkEntry requires that a journal entry says which record it is for. Otherwise that record would seem to be as it
// was before, and a coupon that has been spent could be spent again.
func (in *inspection) checkEntry(bucket string, place int64, k, v []byte) bool {
	known := len(k) > numberBytes && number(k) == place && (bucket == string(oldJournalBucket) || keyIntact(k[numberBytes:], v))
	if !known {
		in.fault("entry %d of its journal does not say which record it changed", place)
	}
	return known
}

// openFile opens and locks a file that exists.
func openFile(path string, readOnly bool) (db *bbolt.DB, file *os.File, err error) {
	db, err = bbolt.Open(path, 0o600, &bbolt.Options{
		Timeout: lockWait, NoStatistics: true, ReadOnly: readOnly,
		OpenFile: func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
			file, err = os.OpenFile(name, flag&^os.O_CREATE, mode)
			return file, err
		},
	})
	if errors.Is(err, bolterrors.ErrTimeout) {
		err = ErrLocked
	}
	if err != nil {
		return nil, nil, fmt.Errorf("open %s: %w", path, err)
	}
	return db, file, nil
}
