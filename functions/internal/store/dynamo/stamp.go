package dynamo

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"regexp"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"playoff/functions/internal/store"
)

// stamp is the random id of a call. An item holds it as binary, followed by the item's CRC-32C.
//
// A release from before checksums keeps 16 letters in the same attribute, and only ever compares them with its own.
// Each of its writes therefore takes the checksum away, and none leaves a stale one behind. Damage cannot do the same,
// since it would have to change the attribute's type and spell such letters.
type stamp [10]byte

var (
	oldStamp   = regexp.MustCompile(`^[A-Z2-7]{16}$`)
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func newStamp() (s stamp) {
	_, _ = rand.Read(s[:]) // It never fails.
	return s
}

func (s stamp) String() string { return hex.EncodeToString(s[:]) }

// with returns the attribute for an item that has the given checksum.
func (s stamp) with(sum uint32) types.AttributeValue {
	return &types.AttributeValueMemberB{Value: binary.BigEndian.AppendUint32(s[:], sum)}
}

// on reports whether the call was the last to write the item.
func (s stamp) on(it item) bool {
	stored, ok := it[attrStamp].(*types.AttributeValueMemberB)
	return ok && bytes.HasPrefix(stored.Value, s[:])
}

// unchecked reports whether a release from before checksums was the last to write the item.
func unchecked(it item) bool { return oldStamp.MatchString(textOf(it[attrStamp])) }

func sumMatches(it item, record store.Record) bool {
	stored, ok := it[attrStamp].(*types.AttributeValueMemberB)
	if !ok || len(stored.Value) != len(stamp{})+crc32.Size {
		return false
	}
	sum := binary.BigEndian.Uint32(stored.Value[len(stamp{}):])
	return sum == recordSum(record) || sum == counterSum(record.Key, record.Expires)
}

// counterSum leaves out the count, which DynamoDB changes without the caller's knowing it.
func counterSum(key store.Key, expires time.Time) uint32 {
	head := make([]byte, 0, 12+len(key.PK)+len(key.SK))
	head = append(binary.BigEndian.AppendUint16(head, uint16(len(key.PK))), key.PK...)
	head = append(binary.BigEndian.AppendUint16(head, uint16(len(key.SK))), key.SK...)
	return crc32.Checksum(binary.BigEndian.AppendUint64(head, uint64(expires.Unix())), castagnoli)
}

func recordSum(record store.Record) uint32 {
	sum := crc32.Update(counterSum(record.Key, record.Expires), castagnoli, binary.BigEndian.AppendUint64(nil, uint64(record.Version)))
	return crc32.Update(sum, castagnoli, record.Data)
}
