package dynamo

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"playoff/functions/internal/store"
)

// Commit implements store.Store. A lone write is a plain conditional call, at half the cost of a transaction.
func (s *Store) Commit(ctx context.Context, writes ...store.Write) error {
	if err := store.CheckCommit(writes); err != nil {
		return err
	}
	conditions, err := s.conditions(ctx, writes)
	if err != nil {
		return err
	}
	stamp := newStamp()
	switch first, when := writes[0], conditions[0]; {
	case len(writes) > 1:
		err = s.transact(ctx, writes, conditions, stamp)
	case first.Delete:
		_, err = write(ctx, s, s.client.DeleteItem, &dynamodb.DeleteItemInput{
			TableName: s.table, Key: encodeKey(first.Key), ConditionExpression: &when.text, ExpressionAttributeValues: when.values,
		})
	default:
		_, err = write(ctx, s, s.client.PutItem, &dynamodb.PutItemInput{
			TableName: s.table, Item: encode(first.Record, stamp), ConditionExpression: &when.text, ExpressionAttributeValues: when.values,
		})
	}
	if errors.Is(err, store.ErrUncertain) {
		// One stamped item proves the whole commit. A deletion leaves no stamp, and could be anybody's.
		put := slices.IndexFunc(writes, func(w store.Write) bool { return !w.Delete })
		if put >= 0 && s.stamped(ctx, writes[put].Key, stamp) != nil {
			return nil
		}
	}
	return err
}

func (s *Store) transact(ctx context.Context, writes []store.Write, conditions []condition, stamp stamp) error {
	items := make([]types.TransactWriteItem, len(writes))
	for i, w := range writes {
		condition, values := &conditions[i].text, conditions[i].values
		if w.Delete {
			items[i].Delete = &types.Delete{
				TableName: s.table, Key: encodeKey(w.Key), ConditionExpression: condition, ExpressionAttributeValues: values,
			}
		} else {
			items[i].Put = &types.Put{
				TableName: s.table, Item: encode(w.Record, stamp), ConditionExpression: condition, ExpressionAttributeValues: values,
			}
		}
	}
	_, err := write(ctx, s, s.client.TransactWriteItems, &dynamodb.TransactWriteItemsInput{
		TransactItems: items, ClientRequestToken: new(stamp.String()),
	})
	return err
}

type condition struct {
	text   string
	values item
}

// conditions returns the condition of each write. A counter that has returned to 0 reads as absent, so it counts as
// absent here.
func (s *Store) conditions(ctx context.Context, writes []store.Write) ([]condition, error) {
	all := make([]condition, len(writes))
	for i, w := range writes {
		switch w.If {
		case 0:
			all[i] = condition{"attribute_not_exists(v) OR v = :v", item{":v": number(0)}}
		case store.DamagedVersion:
			it, err := s.getItem(ctx, w.Key)
			if err != nil {
				return nil, err
			} else if len(it) == 0 || !decode(it).Damaged() {
				return nil, store.ErrConflict
			}
			all[i] = unchanged(it)
		default:
			all[i] = condition{"v = :v", item{":v": number(w.If)}}
		}
	}
	return all, nil
}

// unchanged is the condition that no call has written an item since it was read, even with the same version.
func unchanged(it item) condition {
	if it[attrStamp] == nil {
		return condition{text: "attribute_exists(pk) AND attribute_not_exists(c)"}
	}
	return condition{"c = :before", item{":before": it[attrStamp]}}
}

// Add implements store.Store.
func (s *Store) Add(ctx context.Context, key store.Key, n, limit int64, expires time.Time) (int64, error) {
	if err := key.Check(); err != nil {
		return 0, err
	}
	stamp := newStamp()
	in := &dynamodb.UpdateItemInput{
		TableName:                 s.table,
		Key:                       encodeKey(key),
		UpdateExpression:          new("SET c = :stamp ADD v :n REMOVE #ttl"),
		ExpressionAttributeNames:  map[string]string{"#ttl": attrExpires}, // a reserved word
		ExpressionAttributeValues: item{":n": number(n), ":stamp": stamp.with(counterSum(key, expires))},
		ReturnValues:              types.ReturnValueAllNew,
	}
	if !expires.IsZero() {
		in.UpdateExpression = new("SET c = :stamp, #ttl = :ttl ADD v :n")
		in.ExpressionAttributeValues[":ttl"] = number(expires.Unix())
	}
	if limit > 0 {
		in.ExpressionAttributeValues[":most"] = number(limit - n)
		in.ConditionExpression = new("v <= :most")
		if n <= limit {
			in.ConditionExpression = new("attribute_not_exists(v) OR v <= :most")
		}
	}
	out, err := write(ctx, s, s.client.UpdateItem, in)
	switch {
	case err == nil:
		return count(out.Attributes)
	case errors.Is(err, store.ErrConflict):
		return 0, store.ErrLimit
	case errors.Is(err, store.ErrUncertain):
		if it := s.stamped(ctx, key, stamp); it != nil {
			return count(it)
		}
	}
	return 0, err
}

func count(it item) (int64, error) {
	counter := decode(it)
	if err := store.Intact(counter); err != nil {
		return 0, err
	}
	return counter.Version, nil
}

// stamped returns the item if the call with this stamp was the last to write it. Nil proves nothing: the write
// may yet land, or have been overwritten. The read outlives ctx, whose end may be why the answer was lost.
func (s *Store) stamped(ctx context.Context, key store.Key, stamp stamp) item {
	it, err := s.getItem(context.WithoutCancel(ctx), key)
	if err != nil || !stamp.on(it) {
		return nil
	}
	return it
}
