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
	recent  *recent
}

func tableOf(tx *bbolt.Tx, journal *recent) table {
	return table{tx, tx.Bucket(recordsBucket), journal}
}

func (t table) value(k []byte) []byte {
	if i, found := t.recent.find(k); found {
		return t.recent.entries[i].v
	}
	return t.records.Get(k)
}

func (t table) get(key store.Key) store.Record {
	k := encodeKey(key)
	v := t.value(k)
	if len(v) == 0 {
		return store.Record{Key: key}
	}
	return decode(k, v)
}

// after yields the keys and values that follow from, or that go before it in reverse.
func (t table) after(from []byte, reverse bool) iter.Seq2[[]byte, []byte] {
	return func(yield func(k, v []byte) bool) {
		cursor, entries := t.records.Cursor(), t.recent.entries
		i, found := t.recent.find(from)
		seek, next, step := seekAfter, cursor.Next, 1
		if reverse {
			seek, next, step = seekBefore, cursor.Prev, -1
		}
		if reverse || found {
			i += step
		}
		k, v := seek(cursor, from)
		for {
			first := entry{k, v}
			if i >= 0 && i < len(entries) && (k == nil || step*bytes.Compare(entries[i].k, k) <= 0) {
				first, i = *entries[i], i+step
			}
			if first.k == nil || len(first.v) > 0 && !yield(first.k, first.v) {
				return
			}
			if bytes.Equal(first.k, k) {
				k, v = next()
			}
		}
	}
}

func seekAfter(c *bbolt.Cursor, from []byte) (k, v []byte) {
	if k, v = c.Seek(from); bytes.Equal(k, from) {
		return c.Next()
	}
	return k, v
}

func seekBefore(c *bbolt.Cursor, from []byte) (k, v []byte) {
	if k, _ = c.Seek(from); k == nil {
		return c.Last()
	}
	return c.Prev()
}

// place writes a record into the tree, or with no value deletes it, and keeps the index of expiries in step.
func (t table) place(k, v []byte) error {
	expiries := t.tx.Bucket(expiriesBucket)
	if old := expiryOf(t.records.Get(k)); old != 0 {
		if err := expiries.Delete(numbered(old, k)); err != nil {
			return err
		}
	}
	if len(v) == 0 {
		return t.records.Delete(k)
	}
	if expiry := expiryOf(v); expiry != 0 {
		if err := expiries.Put(numbered(expiry, k), nil); err != nil {
			return err
		}
	}
	return t.records.Put(k, v)
}
