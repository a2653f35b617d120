package quota

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"playoff/functions/internal/store"
)

const (
	batchPartitions = 32
	batchSize       = 16
	// maxMoved is the most places that one commit moves into batches. It gives an instance one for each claim in hand.
	maxMoved = 8 * batchSize
	// maxMisses is how many used-up batches a claim reads before it looks elsewhere.
	maxMisses = 3
	// smallShare is a count that a counter passes with its first batch. Up to it there is none to look for, so a limit
	// of up to 512 is always read in one call.
	smallShare = 8
)

// batch names a record whose version is the number of places that it has left. It is deleted with the last.
type batch struct {
	key store.Key
	// withheld is how many of its places are past the limit, because the limit was lowered.
	withheld int64
	// generation is that of the view when the batch was handed out.
	generation int
}

func batchPK(q Quota, partition int) string { return fmt.Sprintf("quota#%s#%02d", q.Name, partition) }

// batchSK is the counter that gave a batch, and the count of the batch's last place.
const batchSK = "%02d#%d"

// movable is how many places the counter can give to batches at once. Its last place is never in a batch: DynamoDB
// shows a transaction's items one by one, and whoever sees full counters must be able to see every batch.
func (c counter) movable() int64 {
	if c.share-1 <= smallShare {
		return 0
	}
	return min(maxMoved, c.share-c.count-1)
}

// fromNewBatch moves places from a counter into batches, in a commit of its own, and returns one of the places.
func (b *Book) fromNewBatch(ctx context.Context, v *view, c counter) (*Place, error) {
	generation, ok := v.beginMove()
	if !ok {
		return nil, store.ErrBusy // another claim on this instance is about to have enough for both
	}
	defer v.endMove()
	writes := []store.Write{c.add(v.Quota, c.movable())}
	for count, end := c.count, writes[0].Version; count < end; count += batchSize {
		size := min(batchSize, end-count)
		key := store.Key{PK: batchPK(v.Quota, rand.N(batchPartitions)), SK: fmt.Sprintf(batchSK, c.shard, count+size)}
		writes = append(writes, store.Write{Record: store.Record{Key: key, Version: size, Expires: v.Expires}})
	}
	if err := b.store.Commit(ctx, writes...); err != nil {
		return nil, err
	}
	for _, made := range writes[2:] {
		v.putBack(&batch{key: made.Key, generation: generation})
	}
	return b.placeIn(v, &batch{key: writes[1].Key, generation: generation}, writes[1].Version), nil
}

// fromKnownBatch tries the batches that the instance knows. It returns nil if it finds no place in them.
func (b *Book) fromKnownBatch(ctx context.Context, v *view) (*Place, error) {
	for range maxMisses {
		known := v.borrow()
		if known == nil {
			break
		}
		record, err := b.store.Get(ctx, known.key)
		if err != nil {
			v.putBack(known)
			return nil, err
		}
		if record.Version > known.withheld {
			return b.placeIn(v, known, record.Version), nil
		}
	}
	return nil, nil
}

// fromAnyBatch reads the batches of full counters. Places past the limit are withheld from the first batches in key
// order, on which all concurrent claims agree.
func (b *Book) fromAnyBatch(ctx context.Context, v *view, full *counters) (*Place, error) {
	records, err := b.listBatches(ctx, v.Quota, full)
	if err != nil {
		return nil, err
	}
	var usable []*batch
	var left []int64
	excess := full.excess
	for _, record := range records {
		withheld := min(excess, record.Version)
		if excess -= withheld; withheld < record.Version {
			usable, left = append(usable, &batch{key: record.Key, withheld: withheld}), append(left, record.Version)
		}
	}
	if len(usable) == 0 {
		v.noteSpent()
		return nil, nil
	}
	i := rand.N(len(usable))
	chosen := usable[i]
	v.noteBatches(full, chosen, slices.Delete(usable, i, i+1))
	return b.placeIn(v, chosen, left[i]), nil
}

// listBatches returns, in key order, the batches that a reading of the counters includes.
func (b *Book) listBatches(ctx context.Context, q Quota, read *counters) ([]store.Record, error) {
	if slices.Max(read.counts[:]) <= smallShare {
		return nil, nil
	}
	pages, err := store.Gather(batchPartitions, func(partition int) (included []store.Record, err error) {
		for query := (store.Query{PK: batchPK(q, partition), Limit: 1000}); ; {
			page, err := b.store.List(ctx, query)
			if err != nil {
				return nil, err
			}
			for _, record := range page {
				var shard uint
				var count int64
				if _, err := fmt.Sscanf(record.SK, batchSK, &shard, &count); err == nil && shard < shards && count <= read.counts[shard] {
					included = append(included, record)
				}
				query.After = record.SK
			}
			if len(page) < query.Limit {
				return included, nil
			}
		}
	})
	return slices.Concat(pages...), err
}

func (b *Book) placeIn(v *view, from *batch, left int64) *Place {
	record := store.Record{Key: from.key, Version: left - 1, Expires: v.Expires}
	return &Place{Write: store.Write{Record: record, If: left, Delete: left == 1}, book: b, view: v, batch: from}
}
