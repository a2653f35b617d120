package bolt

import (
	"bytes"
	"iter"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
)

// table is the records as one transaction sees them: the tree, with the journal laid over it.
type table struct {
	tx      *bbolt.Tx
	records *bbolt.Bucket
	// old holds the records that have no checksum yet, and is nil once there are none. No key is in both buckets.
	old    *bbolt.Bucket
	recent *recent
}

func tableOf(tx *bbolt.Tx, journal *recent) table {
	t := table{tx: tx, records: tx.Bucket(recordsBucket), recent: journal}
	if journal.migrating {
		t.old = tx.Bucket(oldRecordsBucket)
	}
	return t
}

// value returns a record's value, which is nil if there is none, and unchecked. It fails if a damaged key could be k.
func (t table) value(k []byte) ([]byte, error) {
	if v, found := t.recent.known(k); found {
		return v, nil
	}
	v, err := t.search(k)
	if err == nil {
		t.recent.lookups.remember(k, v)
	}
	return v, err
}

func (t table) search(k []byte) ([]byte, error) {
	cursor := t.records.Cursor()
	next, v := cursor.Seek(k)
	if bytes.Equal(next, k) {
		return v, nil
	}
	if v := t.oldValue(k); v != nil {
		return v, nil
	}
	// bbolt's cursor cannot step back through a tree that this transaction has emptied.
	if t.recent.records == 0 {
		return nil, nil
	}
	if next != nil && !keyIntact(next, v) {
		return nil, store.DamageAt(decodeKey(next))
	}
	if previous, v := stepBack(cursor, next); previous != nil && !keyIntact(previous, v) {
		return nil, store.DamageAt(decodeKey(previous))
	}
	return nil, nil
}

func (t table) get(key store.Key) (store.Record, error) {
	k := encodeKey(key)
	v, err := t.value(k)
	if err != nil {
		return store.Record{Key: key}, err
	}
	return recordOf(key, k, v)
}

// recordOf checks and decodes what a lookup of key has found.
func recordOf(key store.Key, k, v []byte) (store.Record, error) {
	if v == nil {
		return store.Record{Key: key}, nil
	}
	record := decode(k, v)
	return record, store.Intact(record)
}

// after yields the keys and values that follow from, or that go before it in reverse.
func (t table) after(from []byte, reverse bool) iter.Seq2[[]byte, []byte] {
	return func(yield func(k, v []byte) bool) {
		entries, step := t.recent.entries, 1
		i, found := t.recent.find(from)
		if reverse {
			step = -1
		}
		if reverse || found {
			i += step
		}
		next := walk(t.records, from, reverse)
		if t.old != nil {
			next = merge(next, t.walkOld(from, reverse), step)
		}
		k, v := next()
		for {
			first := entry{k, v}
			if i >= 0 && i < len(entries) && (k == nil || step*bytes.Compare(entries[i].k, k) <= 0) {
				first, i = *entries[i], i+step
			}
			if first.k == nil || first.v != nil && !yield(first.k, first.v) {
				return
			}
			if bytes.Equal(first.k, k) {
				k, v = next()
			}
		}
	}
}

// walker returns a key and its value each time that it is called, and nil at the end.
type walker func() (k, v []byte)

// walk starts next to the key from, which it leaves out.
func walk(bucket *bbolt.Bucket, from []byte, reverse bool) walker {
	cursor, started := bucket.Cursor(), false
	return func() (k, v []byte) {
		switch {
		case started && reverse:
			return cursor.Prev()
		case started:
			return cursor.Next()
		}
		started = true
		if k, v = cursor.Seek(from); reverse {
			return stepBack(cursor, k)
		} else if bytes.Equal(k, from) {
			return cursor.Next()
		}
		return k, v
	}
}

// stepBack moves a cursor to the key before the one that Seek found, which is nil past the end.
func stepBack(cursor *bbolt.Cursor, found []byte) (k, v []byte) {
	if found == nil {
		return cursor.Last()
	}
	return cursor.Prev()
}

// place writes a record into the tree, or with no value deletes it, and keeps the index of expiries in step.
func (t table) place(k, v []byte) error {
	t.recent.lookups = nil
	expiries, before := t.tx.Bucket(expiriesBucket), t.records.Get(k)
	if before != nil {
		t.recent.records--
	} else if before = t.oldValue(k); before != nil {
		if err := t.old.Delete(k); err != nil {
			return err
		}
	}
	if expiry := expiryOf(before); expiry != 0 {
		if err := expiries.Delete(numbered(expiry, k)); err != nil {
			return err
		}
	}
	if v == nil {
		return t.records.Delete(k)
	}
	// A damaged expiry must not get the record swept away.
	if expiry := expiryOf(v); expiry != 0 && intact(k, v) {
		if err := expiries.Put(numbered(expiry, k), nil); err != nil {
			return err
		}
	}
	t.recent.records++
	return t.records.Put(k, v)
}
