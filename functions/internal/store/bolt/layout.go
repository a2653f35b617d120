package bolt

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"time"

	"playoff/functions/internal/store"
)

// The file has these buckets, with big-endian numbers:
//
//	records2: len(pk) u16, pk, sk       → checksums, version i64, expiry i64 (Unix seconds; 0: never), data
//	journal2: place i64, record's key   → the record's value, or only the checksums if it was deleted
//	expiries: expiry i64, record's key  → nothing
//	totals:   "totals"                  → checksums, records in records2 i64, entries in journal2 i64, the file's size i64
//
// The checksums are two CRC-32Cs: one of the key, and one of the key and the rest of the value. The first tells a record
// whose value is damaged from one whose key is, which could be any record that seems to be missing.
var (
	recordsBucket  = []byte("records2")
	journalBucket  = []byte("journal2")
	expiriesBucket = []byte("expiries")
	totalsBucket   = []byte("totals")
)

const (
	numberBytes = 8
	sumBytes    = 4
	sumsBytes   = 2 * sumBytes
	headerBytes = sumsBytes + 2*numberBytes
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksums returns the checksums that v should start with, as one number.
func checksums(k, v []byte) uint64 {
	ofKey := crc32.Checksum(k, castagnoli)
	return uint64(ofKey)<<32 | uint64(crc32.Update(ofKey, castagnoli, v[sumsBytes:]))
}

// withChecksums fills in the checksums at the start of v.
func withChecksums(k, v []byte) []byte {
	binary.BigEndian.PutUint64(v, checksums(k, v))
	return v
}

func checksumsMatch(k, v []byte) bool {
	return len(v) >= sumsBytes && binary.BigEndian.Uint64(v) == checksums(k, v)
}

// intact reports whether a record is as it was written.
func intact(k, v []byte) bool { return len(v) >= headerBytes && checksumsMatch(k, v) }

// keyIntact reports whether either checksum shows that the key is intact.
func keyIntact(k, v []byte) bool {
	return len(v) >= sumsBytes &&
		(binary.BigEndian.Uint32(v) == crc32.Checksum(k, castagnoli) || binary.BigEndian.Uint32(v[sumBytes:]) == uint32(checksums(k, v)))
}

// deletion is the journal's value for a deleted record.
func deletion(k []byte) []byte { return withChecksums(k, make([]byte, sumsBytes)) }

func encodeKey(key store.Key) []byte {
	k := binary.BigEndian.AppendUint16(make([]byte, 0, 2+len(key.PK)+len(key.SK)), uint16(len(key.PK)))
	return append(append(k, key.PK...), key.SK...)
}

// decodeKey treats the whole key as the partition key if its length field is damaged.
func decodeKey(k []byte) store.Key {
	if len(k) < 2 {
		return store.Key{PK: string(k)}
	}
	split := min(len(k), 2+int(binary.BigEndian.Uint16(k)))
	return store.Key{PK: string(k[2:split]), SK: string(k[split:])}
}

func number(b []byte) int64 { return int64(binary.BigEndian.Uint64(b)) }

func appendNumber(b []byte, n int64) []byte { return binary.BigEndian.AppendUint64(b, uint64(n)) }

// decode copies all that it returns, since k and v point into the mapped file.
func decode(k, v []byte) store.Record {
	record := store.Record{Key: decodeKey(k), Version: versionOf(k, v)}
	if record.Damaged() {
		return record
	}
	if expiry := expiryOf(v); expiry != 0 {
		record.Expires = time.Unix(expiry, 0).UTC()
	}
	if len(v) > headerBytes {
		record.Data = bytes.Clone(v[headerBytes:])
	}
	return record
}

// versionOf checks a record's checksums and returns its version, which is 0 with no value.
func versionOf(k, v []byte) int64 {
	switch {
	case v == nil:
		return 0
	case !intact(k, v):
		return store.DamagedVersion
	}
	return number(v[sumsBytes:])
}

func encodeValue(k []byte, record store.Record) []byte {
	var expiry int64
	if !record.Expires.IsZero() {
		expiry = record.Expires.Unix()
	}
	v := appendNumber(appendNumber(make([]byte, sumsBytes, headerBytes+len(record.Data)), record.Version), expiry)
	return withChecksums(k, append(v, record.Data...))
}

// expiryOf does not check the checksums.
func expiryOf(v []byte) int64 {
	if len(v) < headerBytes {
		return 0
	}
	return number(v[sumsBytes+numberBytes:])
}

// numbered is a key of the expiries or the journal.
func numbered(n int64, k []byte) []byte {
	return append(appendNumber(make([]byte, 0, numberBytes+len(k)), n), k...)
}

// totals lets a start notice what no record's own checksums can show: a record that has gone, or a file that has shrunk.
type totals struct{ records, entries, fileBytes int64 }

func (t totals) encode() []byte {
	v := make([]byte, sumsBytes, sumsBytes+3*numberBytes)
	return withChecksums(totalsBucket, appendNumber(appendNumber(appendNumber(v, t.records), t.entries), t.fileBytes))
}

func decodeTotals(v []byte) (t totals, ok bool) {
	if len(v) != sumsBytes+3*numberBytes || !checksumsMatch(totalsBucket, v) {
		return t, false
	}
	v = v[sumsBytes:]
	return totals{number(v), number(v[numberBytes:]), number(v[2*numberBytes:])}, true
}
