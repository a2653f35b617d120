package bolt

import (
	"bytes"
	"context"
	"errors"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"playoff/functions/internal/store"
)

// Before there were checksums, records and the journal were in these buckets, with values that had none and
// were empty for a deletion. The bucket alone says which kind a record is, so no damage to it can switch its check off.
var (
	oldRecordsBucket = []byte("records")
	oldJournalBucket = []byte("journal")
)

// oldStampKey stays among the old records for good, with the value oldStamp. A release from before checksums reads it
// as a later format and stops. Without it, that release would serve an empty shop.
var (
	oldStampKey = encodeKey(store.FormatKey)
	oldStamp    = append(appendNumber(appendNumber(nil, 1), 0), '2')
)

// fromOld gives an old value its checksums.
func fromOld(k, v []byte) []byte {
	return withChecksums(k, append(make([]byte, sumsBytes, sumsBytes+len(v)), v...))
}

// oldValue returns the value of a record that has yet to move, as it will be afterwards.
func (t table) oldValue(k []byte) []byte {
	if t.old == nil || bytes.Equal(k, oldStampKey) {
		return nil
	}
	if v := t.old.Get(k); v != nil {
		return fromOld(k, v)
	}
	return nil
}

func (t table) walkOld(from []byte, reverse bool) walker {
	next := walk(t.old, from, reverse)
	return func() (k, v []byte) {
		if k, v = next(); bytes.Equal(k, oldStampKey) {
			k, v = next()
		}
		if k == nil {
			return nil, nil
		}
		return k, fromOld(k, v)
	}
}

// merge joins two walkers that have no key in common. step is 1, or -1 in reverse.
func merge(a, b walker, step int) walker {
	ak, av := a()
	bk, bv := b()
	return func() (k, v []byte) {
		if ak == nil || bk != nil && step*bytes.Compare(bk, ak) < 0 {
			a, ak, av, b, bk, bv = b, bk, bv, a, ak, av
		}
		if k, v = ak, av; k != nil {
			ak, av = a()
		}
		return k, v
	}
}

// prepare gives a new or old file today's buckets, and takes over an old journal.
func prepare(tx *bbolt.Tx) error {
	if tx.Bucket(totalsBucket) == nil {
		if err := adopt(tx); err != nil {
			return err
		}
	}
	// An old release that was tried on the file has left a journal too, with nothing in it but the stamp.
	if err := tx.DeleteBucket(oldJournalBucket); !errors.Is(err, bolterrors.ErrBucketNotFound) {
		return err
	}
	return nil
}

func adopt(tx *bbolt.Tx) error {
	for _, name := range [][]byte{recordsBucket, journalBucket, expiriesBucket, totalsBucket, oldRecordsBucket, oldJournalBucket} {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	t := tableOf(tx, &recent{migrating: true})
	// While an old release ran, the tree had a false stamp and the journal the true one, which replaces it here.
	if stamp := t.old.Get(oldStampKey); stamp != nil {
		t.recent.add(oldStampKey, fromOld(oldStampKey, stamp))
	}
	cursor := tx.Bucket(oldJournalBucket).Cursor()
	for k, v := cursor.First(); k != nil; k, v = cursor.Next() {
		if k = bytes.Clone(k[numberBytes:]); len(v) == 0 {
			t.recent.add(k, nil)
		} else {
			t.recent.add(k, fromOld(k, v))
		}
	}
	return errors.Join(t.checkpoint(), t.old.Put(oldStampKey, oldStamp), t.saveTotals())
}

// moveOld moves as many old records as a checkpoint would, and so holds up other writes no longer than one.
func (t table) moveOld() error {
	if t.old == nil {
		return nil
	}
	var batch []entry
	next := t.walkOld(nil, false)
	for size := 0; len(batch) < foldRecords && size < foldBytes; {
		k, v := next()
		if k == nil {
			t.recent.migrating = false
			break
		}
		batch, size = append(batch, entry{bytes.Clone(k), v}), size+len(v)
	}
	for _, e := range batch {
		if err := t.place(e.k, e.v); err != nil {
			return err
		}
	}
	return nil
}

// AddChecksums implements store.Checksummer. Each step is one transaction among the other writes.
func (s *Store) AddChecksums(ctx context.Context, _ time.Time) error {
	for s.recent.Load().migrating {
		if err := s.submit(ctx, table.moveOld); err != nil {
			return err
		}
	}
	return nil
}
