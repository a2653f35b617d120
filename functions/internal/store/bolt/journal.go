package bolt

import (
	"bytes"
	"errors"
	"slices"

	"go.etcd.io/bbolt"
)

// A claim's records lie far apart in the tree, so writing them in place costs several scattered pages a claim, however
// many claims share the flush. Writes are therefore appended to a journal, and folded into the tree in large batches.
// The journal is a bucket of the same file: an append and a fold are each one bbolt transaction, whole or absent.
//
// A fold holds up other writes, and these limits keep it to a fraction of a second.
const (
	foldRecords = 4096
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

// errBypassed means that the journal is older than the tree, and would undo later changes.
var errBypassed = errors.New("an earlier release has used this file since a server was killed, and has not seen that " +
	"server's last writes: make a backup with that release, and restore it into a new folder")

// commit stamps the journal with the transaction's id, which a release that has no journal does not do.
func (t table) commit() error {
	if err := t.tx.Bucket(journalBucket).SetSequence(uint64(t.tx.ID())); err != nil {
		return errors.Join(err, t.tx.Rollback())
	}
	t.recent.next++
	return t.tx.Commit()
}

// recoverJournal reads the journal of a file that has just been opened.
func recoverJournal(db *bbolt.DB) (*recent, error) {
	tx, err := db.Begin(true)
	if err != nil {
		return nil, err
	}
	if err := createBuckets(tx); err != nil {
		return nil, errors.Join(err, tx.Rollback())
	}
	t := tableOf(tx, new(recent).current(tx))
	if t.recent.appended > 0 && tx.Bucket(journalBucket).Sequence() != uint64(tx.ID()-1) {
		return nil, errors.Join(errBypassed, tx.Rollback())
	}
	return t.recent, t.commit()
}

// append writes a record, or with no value deletes it.
func (t table) append(k, v []byte) error {
	journal := t.tx.Bucket(journalBucket)
	journal.FillPercent = 1
	t.recent.add(k, v)
	return journal.Put(numbered(int64(t.recent.appended), k), v)
}

// fold moves the journal into the tree.
func (t table) fold() error {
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
