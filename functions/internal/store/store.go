// Package store is the interface to storage, modelled on DynamoDB. Its adapters hold no business rules.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

// Key names a record by its partition key and its sort key. Sort keys are ordered by their bytes.
type Key struct{ PK, SK string }

// Record is what is stored. A counter is a record whose Version is its count.
type Record struct {
	Key
	// Version is 0 for a record that does not exist.
	Version int64
	Data    []byte
	// Expires, kept in whole seconds, lets the store delete the record at any later time. Until it does, the
	// record is still returned, so a rule that depends on expiry checks the time itself. Zero means never.
	Expires time.Time
	// Unchecked is set by Scan on a record that an earlier release wrote, and that has no checksum yet.
	Unchecked bool
}

// Write stores Record, or deletes its key, provided that the stored version is If (0: absent).
type Write struct {
	Record
	If     int64
	Delete bool
}

// Query selects from one partition.
type Query struct {
	PK string
	// After is the sort key to continue from, which need not exist. If it is empty, the list starts at the beginning,
	// or with Reverse at the end.
	After   string
	Limit   int
	Reverse bool
	// WithDamaged returns damaged records among the others, instead of failing. Beyond Limit, it may add one whose key
	// is damaged and names another partition. See Skipper.
	WithDamaged bool
}

// Store is implemented by each adapter. Every read is strongly consistent, and checks each record's checksum:
// Get and List fail with a *Damage.
type Store interface {
	// Get returns the record, with Version 0 when there is none.
	Get(ctx context.Context, key Key) (Record, error)
	// List returns records in sort key order. Fewer than Limit means that there are no more.
	List(ctx context.Context, query Query) ([]Record, error)
	// Scan returns up to limit records of the whole store in no set order, and a cursor that is empty at the end.
	// It includes damaged records, so its caller must ask each whether it is Damaged.
	Scan(ctx context.Context, cursor string, limit int) (records []Record, next string, err error)
	// Commit applies all the writes durably, or none.
	Commit(ctx context.Context, writes ...Write) error
	// Add adds n to a counter and returns the sum. With a limit above 0, a sum past it is ErrLimit and changes
	// nothing. A counter may fall to 0 or below and is still listed and scanned.
	Add(ctx context.Context, key Key, n, limit int64, expires time.Time) (int64, error)
}

// Checksummer is a Store that may hold records from before there were checksums.
type Checksummer interface {
	// AddChecksums gives some of those records a checksum, going on from where the last call stopped. It loses no
	// write that is made meanwhile.
	AddChecksums(ctx context.Context, now time.Time) error
}

var (
	// ErrConflict means that a write's condition did not hold. Nothing was written.
	ErrConflict = errors.New("store: a record has changed")
	// ErrBusy means that the call was throttled, met another transaction or could not be made. Nothing was written.
	ErrBusy = errors.New("store: busy")
	// ErrUncertain means that a write may or may not have been applied.
	ErrUncertain = errors.New("store: outcome unknown")
	// ErrLimit means that a counter is at its limit.
	ErrLimit = errors.New("store: counter at its limit")
	// ErrInvalid means that a call breaks one of DynamoDB's limits.
	ErrInvalid = errors.New("store: invalid call")
)

// DynamoDB's limits, which every adapter enforces so that what works on one works on all.
const (
	MaxWrites      = 100
	MaxRecordBytes = 400 << 10
	MaxCommitBytes = 4 << 20
	maxPKBytes     = 2048
	maxSKBytes     = 1024
	// attributeBytes allows for a DynamoDB item's attribute names, version, expiry and commit id.
	attributeBytes = 64
)

// Size is the record's size as DynamoDB counts it, at most.
func (r Record) Size() int { return len(r.PK) + len(r.SK) + len(r.Data) + attributeBytes }

// Check reports whether DynamoDB would accept the key.
func (k Key) Check() error {
	if k.PK == "" || k.SK == "" || len(k.PK) > maxPKBytes || len(k.SK) > maxSKBytes {
		return fmt.Errorf("%w: a key is empty or too long", ErrInvalid)
	}
	return nil
}

// Check reports whether DynamoDB would accept the query.
func (q Query) Check() error {
	if q.Limit < 1 {
		return fmt.Errorf("%w: a list's limit is %d", ErrInvalid, q.Limit)
	}
	// After may be empty, which a sort key may not.
	return Key{PK: q.PK, SK: cmp.Or(q.After, "-")}.Check()
}

// CheckCommit reports whether DynamoDB would accept the writes as one transaction.
func CheckCommit(writes []Write) error {
	if len(writes) == 0 || len(writes) > MaxWrites {
		return fmt.Errorf("%w: %d writes in a commit", ErrInvalid, len(writes))
	}
	seen, total := make(map[Key]bool, len(writes)), 0
	for _, w := range writes {
		if err := w.Check(); err != nil {
			return err
		}
		if seen[w.Key] {
			return fmt.Errorf("%w: one record twice in a commit", ErrInvalid)
		}
		seen[w.Key] = true
		if total += w.Size(); w.Size() > MaxRecordBytes || total > MaxCommitBytes {
			return fmt.Errorf("%w: a record or commit is too large", ErrInvalid)
		}
	}
	return nil
}
