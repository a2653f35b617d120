package bolt

import (
	"bytes"
	"slices"

	"go.etcd.io/bbolt"
)

// A claim's records lie far apart in the tree, so writing them in place costs several scattered pages a claim, however
// many claims share the flush. Writes are therefore appended to a journal, which a checkpoint moves into the tree in bulk.
// The journal is a bucket of the same file: an append and a checkpoint are each one bbolt transaction, whole or absent.
//
// A checkpoint holds up other writes, and these limits keep it to a fraction of a second and some tens of megabytes.
const (
	foldRecords = 2048
	foldBytes   = 8 << 20
)

// entry is a record as the tree holds it. Its value is nil if it has been deleted.
type entry struct{ k, v []byte }

// recent is the journal in memory: each key's last entry, in key order. Once readers can see it, it does not change.
type recent struct {
	entries []*entry
	// appended and size count all that the journal holds, repeats of a key included.
	appended, size int
	// next is the id of the transaction that follows this state of the file.
	next int
	// records counts those in the tree that have checksums, and migrating says that there may be others.
	records   int64
	migrating bool
	// fileBytes is the file's size before this state was committed.
	fileBytes int64
	// lookups is shared by the states that have the same tree.
	lookups *lookups
}

// known returns a record's value if that needs no transaction.
func (r *recent) known(k []byte) (v []byte, found bool) {
	if i, found := r.find(k); found {
		return r.entries[i].v, true
	}
	return r.lookups.find(k)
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

// current returns a copy of r for a transaction to change. Where the file differs from r, as it does after opening and
// may after a failed commit, the file is used. ok is false if the file's totals or journal are damaged.
func (r *recent) current(tx *bbolt.Tx) (_ *recent, ok bool) {
	if tx.ID() == r.next {
		next := *r
		next.entries = slices.Clone(r.entries)
		return &next, true
	}
	stored, ok := decodeTotals(tx.Bucket(totalsBucket).Get(totalsBucket))
	read, cursor := &recent{next: tx.ID(), records: stored.records, migrating: true}, tx.Bucket(journalBucket).Cursor()
	for k, v := cursor.First(); k != nil; k, v = cursor.Next() {
		k = bytes.Clone(k[numberBytes:])
		if ok = ok && keyIntact(k, v); bytes.Equal(v, deletion(k)) {
			v = nil
		}
		read.add(k, bytes.Clone(v))
	}
	return read, ok && int64(read.appended) == stored.entries
}

func (t table) saveTotals() error {
	return t.tx.Bucket(totalsBucket).Put(totalsBucket, totals{t.recent.records, int64(t.recent.appended), t.recent.fileBytes}.encode())
}

// append writes a record, or with no value deletes it.
func (t table) append(k, v []byte) error {
	journal := t.tx.Bucket(journalBucket)
	journal.FillPercent = 1
	if t.recent.add(k, v); v == nil {
		v = deletion(k)
	}
	return journal.Put(numbered(int64(t.recent.appended), k), v)
}

// checkpoint moves the journal into the tree, which is then complete by itself. Values move with the checksums that they have.
func (t table) checkpoint() error {
	for _, e := range t.recent.entries {
		if err := t.place(e.k, e.v); err != nil {
			return err
		}
	}
	t.recent.entries, t.recent.appended, t.recent.size = nil, 0, 0
	if err := t.tx.DeleteBucket(journalBucket); err != nil {
		return err
	}
	_, err := t.tx.CreateBucket(journalBucket)
	return err
}
