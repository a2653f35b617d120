package bolt

import (
	"bytes"
	"slices"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
)

// A claim's records lie far apart in the tree, so writing them in place costs several scattered pages a claim, however
// many claims share the flush. Writes are therefore appended to a journal, and folded into the tree in large batches.
// The journal is a bucket of the same file: an append and a fold are each one bbolt transaction, whole or absent.
//
// A fold holds up other writes, and these limits keep it to a fraction of a second and some tens of megabytes.
const (
	foldRecords = 2048
	foldBytes   = 8 << 20
)

// entry is a record as the tree holds it. Its value is empty if it has been deleted.
type entry struct{ k, v []byte }

// recent is the journal in memory: each key's last entry, in key order. Once readers can see it, it does not change.
type recent struct {
	entries []*entry
	// appended and size count all that the journal holds, repeats of a key included.
	appended, size int
	// next is the id of the transaction that follows this state of the file.
	next int
}

func (r *recent) find(k []byte) (int, bool) {
	return slices.BinarySearchFunc(r.entries, k, func(e *entry, k []byte) int { return bytes.Compare(e.k, k) })
}

func (r *recent) add(k, v []byte) {
	r.appended++
	r.size += len(k) + len(v)
	if i, found := r.find(k); found {
		r.entries[i] = &entry{k, v}
	} else {
		r.entries = slices.Insert(r.entries, i, &entry{k, v})
	}
}

func (r *recent) full() bool { return r.appended >= foldRecords || r.size >= foldBytes }

// current returns a copy of r for a transaction to change. The file has the last word: it differs from r when it has
// just been opened, and may after a commit that failed.
func (r *recent) current(tx *bbolt.Tx) *recent {
	if tx.ID() == r.next {
		return &recent{slices.Clone(r.entries), r.appended, r.size, r.next}
	}
	read, cursor := &recent{next: tx.ID()}, tx.Bucket(journalBucket).Cursor()
	for k, v := cursor.First(); k != nil; k, v = cursor.Next() {
		read.add(bytes.Clone(k[numberBytes:]), bytes.Clone(v))
	}
	return read
}

// recoverJournal reads the journal of a file that has just been opened.
func recoverJournal(db *bbolt.DB) (journal *recent, err error) {
	err = db.Update(func(tx *bbolt.Tx) error {
		if err := createBuckets(tx); err != nil {
			return err
		}
		journal = new(recent).current(tx)
		journal.next++
		return tableOf(tx, journal).guard()
	})
	return journal, err
}

// append writes a record, or with no value deletes it.
func (t table) append(k, v []byte) error {
	journal := t.tx.Bucket(journalBucket)
	journal.FillPercent = 1
	t.recent.add(k, v)
	return journal.Put(numbered(int64(t.recent.appended), k), v)
}

// guard keeps the first release, which has no journal, from serving a killed server's file without its last writes.
// It stamps the tree with a format that release refuses, and keeps the true stamp in the journal.
func (t table) guard() error {
	k := encodeKey(store.FormatKey)
	if err := t.append(k, bytes.Clone(t.value(k))); err != nil {
		return err
	}
	return t.place(k, encodeValue(store.Record{Version: 1, Data: []byte("2")}))
}

// fold moves the journal into the tree, and starts another.
func (t table) fold() error {
	if err := t.empty(); err != nil {
		return err
	}
	return t.guard()
}

// folded reports whether the journal holds only the guard's stamp.
func (t table) folded() bool { return t.recent.appended == 1 }

// empty moves the journal into the tree, which is then complete by itself.
func (t table) empty() error {
	for _, e := range t.recent.entries {
		if err := t.place(e.k, e.v); err != nil {
			return err
		}
	}
	*t.recent = recent{next: t.recent.next}
	if err := t.tx.DeleteBucket(journalBucket); err != nil {
		return err
	}
	_, err := t.tx.CreateBucket(journalBucket)
	return err
}
