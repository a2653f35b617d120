//go:build cloud

package dynamo_test

import (
	"errors"
	"fmt"
	"maps"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/moto"
	"playoff/functions/internal/testkit/must"
)

type attributes = map[string]types.AttributeValue

func str(s string) types.AttributeValue { return &types.AttributeValueMemberS{Value: s} }
func num(s string) types.AttributeValue { return &types.AttributeValueMemberN{Value: s} }
func bin(s string) types.AttributeValue { return &types.AttributeValueMemberB{Value: []byte(s)} }

func putItem(t *testing.T, table string, item attributes) {
	maps.DeleteFunc(item, func(_ string, value types.AttributeValue) bool { return value == nil })
	_, err := dynamodb.NewFromConfig(moto.Config(t)).PutItem(t.Context(), &dynamodb.PutItemInput{TableName: &table, Item: item})
	must.Succeed(t, err)
}

func TestEveryChangeToAnItemIsRefusedByName(t *testing.T) {
	table, ctx := moto.Table(t), t.Context()
	s := moto.Store(t, table)
	for name, change := range map[string]attributes{
		"data": {"d": bin("8")}, "no data": {"d": nil}, "data as text": {"d": str("7")},
		"version": {"v": num("2")}, "version 0": {"v": num("0")}, "no version": {"v": nil},
		"expiry": {"ttl": num("2000000001")}, "no expiry": {"ttl": nil}, "key": {"sk": str("other")},
		"no stamp": {"c": nil}, "short stamp": {"c": bin("x")}, "stamp as text": {"c": str("edited")},
	} {
		key := store.Key{PK: "coupon#" + name, SK: "coupon"}
		must.Succeed(t, s.Commit(ctx, store.Doc[int]{Key: key, Value: 7, Expires: time.Unix(2e9, 0)}.Put()))
		if err := s.Commit(ctx, store.Discard(key)); !errors.Is(err, store.ErrConflict) {
			t.Errorf("%s: discarding an intact record gives %v", name, err)
		}
		out, err := dynamodb.NewFromConfig(moto.Config(t)).GetItem(ctx, &dynamodb.GetItemInput{TableName: &table, Key: attributes{"pk": str(key.PK), "sk": str(key.SK)}})
		must.Succeed(t, err)
		if size := len(out.Item["c"].(*types.AttributeValueMemberB).Value); len(out.Item) != 6 || size > 16 {
			t.Errorf("an item has grown, to %d attributes and a stamp of %d bytes", len(out.Item), size)
		}
		maps.Copy(out.Item, change)
		if putItem(t, table, out.Item); name == "key" {
			key.SK = "other"
		}

		_, got := s.Get(ctx, key)
		_, listed := s.List(ctx, store.Query{PK: key.PK, Limit: 5})
		skipper := store.SkipDamaged(s)
		_, err = skipper.List(ctx, store.Query{PK: key.PK, Limit: 5})
		must.Succeed(t, err)
		for _, err := range []error{got, listed, skipper.Err()} {
			if damage, ok := errors.AsType[*store.Damage](err); !ok || damage.Key() != key {
				t.Errorf("%s: %v", name, err)
			}
		}
		must.Succeed(t, s.Commit(ctx, store.Discard(key)))
		if record, err := s.Get(ctx, key); err != nil || record.Version != 0 {
			t.Errorf("%s: after discarding, %+v, %v", name, record, err)
		}
	}
}

func TestOldItemsGainChecksumsUntilOldInstancesStopWriting(t *testing.T) {
	table, ctx, now := moto.Table(t), t.Context(), time.Unix(2e9, 0)
	putOld := func(n int) {
		putItem(t, table, attributes{"pk": str("p"), "sk": str(fmt.Sprint(n)), "v": num("3"), "d": bin("7"), "c": str("ABCDEFGHIJKLMN27")})
	}
	step := func(after time.Duration, wantUnchecked int) {
		t.Helper()
		s := moto.Store(t, table)
		now = now.Add(after)
		must.Succeed(t, s.AddChecksums(ctx, now))
		records, _, err := s.Scan(ctx, "", 100)
		must.Succeed(t, err)
		for _, record := range records {
			if record.Unchecked {
				wantUnchecked--
			}
			if record.PK == "p" && (record.Version != 3 || string(record.Data) != "7") {
				t.Errorf("a record became %+v", record)
			}
		}
		if wantUnchecked != 0 {
			t.Errorf("the number of records without a checksum is off by %d", wantUnchecked)
		}
	}
	putOld(1)
	putOld(2)
	step(0, 0)
	putOld(1)
	step(time.Minute, 1)
	step(15*time.Minute, 0)
	putOld(3)
	step(15*time.Minute, 0)
	step(15*time.Minute, 0)
	putOld(4)
	step(time.Hour, 1) // The last pass found nothing, so the table is not scanned again.
}
