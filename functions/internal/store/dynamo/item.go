package dynamo

import (
	"fmt"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"playoff/functions/internal/store"
)

// An item's attributes. The names are short because they count toward its size.
const (
	attrPK      = "pk"
	attrSK      = "sk"
	attrVersion = "v"
	attrData    = "d"
	attrExpires = "ttl"
	attrStamp   = "c" // a random id of the call that last wrote the item, and a checksum: see stamp.go
)

type item = map[string]types.AttributeValue

func text(s string) types.AttributeValue { return &types.AttributeValueMemberS{Value: s} }

func number(n int64) types.AttributeValue {
	return &types.AttributeValueMemberN{Value: strconv.FormatInt(n, 10)}
}

func encodeKey(key store.Key) item { return item{attrPK: text(key.PK), attrSK: text(key.SK)} }

func encode(record store.Record, stamp stamp) item {
	it := encodeKey(record.Key)
	it[attrVersion], it[attrStamp] = number(record.Version), stamp.with(recordSum(record))
	if len(record.Data) > 0 {
		it[attrData] = &types.AttributeValueMemberB{Value: record.Data}
	}
	if !record.Expires.IsZero() {
		it[attrExpires] = number(record.Expires.Unix())
	}
	return it
}

func textOf(value types.AttributeValue) string {
	if s, ok := value.(*types.AttributeValueMemberS); ok {
		return s.Value
	}
	return ""
}

func numberOf(value types.AttributeValue) (int64, error) {
	n, ok := value.(*types.AttributeValueMemberN)
	if !ok {
		return 0, fmt.Errorf("dynamodb: an item has %T where Playoff writes a number", value)
	}
	return strconv.ParseInt(n.Value, 10, 64)
}

func decodeKey(it item) store.Key { return store.Key{PK: textOf(it[attrPK]), SK: textOf(it[attrSK])} }

// decode returns an item's record, which is Damaged unless the item is as Playoff wrote it.
func decode(it item) store.Record {
	record, err := parse(it)
	if record.Unchecked = unchecked(it); err != nil || !record.Unchecked && !sumMatches(it, record) || record.Damaged() {
		return store.Record{Key: decodeKey(it), Version: store.DamagedVersion}
	}
	return record
}

func parse(it item) (record store.Record, err error) {
	record.Key = decodeKey(it)
	if record.Version, err = numberOf(it[attrVersion]); err != nil {
		return record, err
	}
	if data, ok := it[attrData].(*types.AttributeValueMemberB); ok {
		record.Data = data.Value
	}
	if value, ok := it[attrExpires]; ok {
		seconds, err := numberOf(value)
		if err != nil {
			return record, err
		}
		record.Expires = time.Unix(seconds, 0).UTC()
	}
	return record, nil
}

func appendDecoded(records []store.Record, items []item) []store.Record {
	for _, it := range items {
		records = append(records, decode(it))
	}
	return records
}
