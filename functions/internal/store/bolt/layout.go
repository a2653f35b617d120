package bolt

import (
	"bytes"
	"encoding/binary"
	"time"

	"go.etcd.io/bbolt"

	"playoff/functions/internal/store"
)

// The file has three buckets, with big-endian numbers:
//
//	records:  len(pk) u16, pk, sk       → version i64, expiry i64 (Unix seconds; 0: never), data
//	expiries: expiry i64, record's key  → nothing
//	journal:  place i64, record's key   → the record's value, or nothing if it was deleted
var (
	recordsBucket  = []byte("records")
	expiriesBucket = []byte("expiries")
	journalBucket  = []byte("journal")
)

const (
	numberBytes = 8
	headerBytes = 2 * numberBytes
)

func createBuckets(tx *bbolt.Tx) error {
	for _, name := range [][]byte{recordsBucket, expiriesBucket, journalBucket} {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	return nil
}

func encodeKey(key store.Key) []byte {
	k := binary.BigEndian.AppendUint16(make([]byte, 0, 2+len(key.PK)+len(key.SK)), uint16(len(key.PK)))
	return append(append(k, key.PK...), key.SK...)
}

func number(b []byte) int64 { return int64(binary.BigEndian.Uint64(b)) }

func appendNumber(b []byte, n int64) []byte { return binary.BigEndian.AppendUint64(b, uint64(n)) }

// decode copies all that it returns, since k and v point into the mapped file.
func decode(k, v []byte) store.Record {
	split := 2 + int(binary.BigEndian.Uint16(k))
	record := store.Record{Key: store.Key{PK: string(k[2:split]), SK: string(k[split:])}, Version: number(v)}
	if expiry := expiryOf(v); expiry != 0 {
		record.Expires = time.Unix(expiry, 0).UTC()
	}
	if len(v) > headerBytes {
		record.Data = bytes.Clone(v[headerBytes:])
	}
	return record
}

func encodeValue(record store.Record) []byte {
	var expiry int64
	if !record.Expires.IsZero() {
		expiry = record.Expires.Unix()
	}
	v := appendNumber(appendNumber(make([]byte, 0, headerBytes+len(record.Data)), record.Version), expiry)
	return append(v, record.Data...)
}

func expiryOf(v []byte) int64 {
	if len(v) == 0 {
		return 0
	}
	return number(v[numberBytes:])
}

// numbered is a key of the expiries or the journal.
func numbered(n int64, k []byte) []byte {
	return append(appendNumber(make([]byte, 0, numberBytes+len(k)), n), k...)
}
