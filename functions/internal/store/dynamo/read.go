package dynamo

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"playoff/functions/internal/store"
)

// Get implements store.Store.
func (s *Store) Get(ctx context.Context, key store.Key) (store.Record, error) {
	if err := key.Check(); err != nil {
		return store.Record{}, err
	}
	it, err := s.getItem(ctx, key)
	if err != nil || len(it) == 0 {
		return store.Record{Key: key}, err
	}
	record := decode(it)
	return record, store.Intact(record)
}

func (s *Store) getItem(ctx context.Context, key store.Key) (item, error) {
	out, err := read(ctx, s, s.client.GetItem, &dynamodb.GetItemInput{
		TableName: s.table, Key: encodeKey(key), ConsistentRead: new(true),
	})
	if err != nil {
		return nil, err
	}
	return out.Item, nil
}

// List implements store.Store.
func (s *Store) List(ctx context.Context, query store.Query) (records []store.Record, err error) {
	if err := query.Check(); err != nil {
		return nil, err
	}
	in := &dynamodb.QueryInput{
		TableName:                 s.table,
		ConsistentRead:            new(true),
		ScanIndexForward:          new(!query.Reverse),
		KeyConditionExpression:    new("pk = :pk"),
		ExpressionAttributeValues: item{":pk": text(query.PK)},
	}
	if query.After != "" {
		in.ExpressionAttributeValues[":after"] = text(query.After)
		in.KeyConditionExpression = new("pk = :pk AND sk > :after")
		if query.Reverse {
			in.KeyConditionExpression = new("pk = :pk AND sk < :after")
		}
	}
	// DynamoDB ends a page at 1 MB, whatever the limit.
	for {
		in.Limit = pageLimit(query.Limit - len(records))
		out, err := read(ctx, s, s.client.Query, in)
		if err != nil {
			return nil, err
		}
		records = appendDecoded(records, out.Items)
		if err := store.Intact(records...); err != nil && !query.WithDamaged {
			return nil, err
		}
		if len(records) >= query.Limit || len(out.LastEvaluatedKey) == 0 {
			return records, nil
		}
		in.ExclusiveStartKey = out.LastEvaluatedKey
	}
}

// Scan implements store.Store.
func (s *Store) Scan(ctx context.Context, cursor string, limit int) (records []store.Record, next string, err error) {
	items, next, err := s.scan(ctx, cursor, limit)
	return appendDecoded(nil, items), next, err
}

func (s *Store) scan(ctx context.Context, cursor string, limit int) (items []item, next string, err error) {
	start, ok := decodeCursor(cursor)
	if !ok || limit < 1 {
		return nil, "", fmt.Errorf("%w: a scan's cursor or limit", store.ErrInvalid)
	}
	out, err := read(ctx, s, s.client.Scan, &dynamodb.ScanInput{
		TableName: s.table, ConsistentRead: new(true), Limit: pageLimit(limit), ExclusiveStartKey: start,
	})
	if err != nil {
		return nil, "", err
	}
	return out.Items, encodeCursor(out.LastEvaluatedKey), nil
}

func pageLimit(n int) *int32 { return new(int32(min(n, math.MaxInt32))) }

func encodeCursor(last item) string {
	if len(last) == 0 {
		return ""
	}
	data, _ := json.Marshal(decodeKey(last)) // two strings always marshal
	return base64.RawURLEncoding.EncodeToString(data)
}

func decodeCursor(cursor string) (start item, ok bool) {
	if cursor == "" {
		return nil, true
	}
	var key store.Key
	data, err := base64.RawURLEncoding.DecodeString(cursor)
	ok = err == nil && json.Unmarshal(data, &key) == nil && key.Check() == nil
	return encodeKey(key), ok
}
