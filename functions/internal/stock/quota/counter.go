package quota

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"playoff/functions/internal/store"
)

const shards = 64

// counter is one of a quota's counters. Its count never falls.
type counter struct {
	shard        int
	count, share int64
}

// counters is one reading of all the counters.
type counters struct {
	counts [shards]int64
	open   []counter
	// excess is how far their sum is past the limit, which it can be only after the limit was lowered.
	excess int64
}

func (s *Service) readCounters(ctx context.Context, state *localState) (*counters, error) {
	began := time.Now()
	records, err := s.store.List(ctx, store.Query{PK: "quota#" + state.Name, Limit: shards})
	if err != nil {
		return nil, err
	}
	var read counters
	var sum int64
	for _, record := range records {
		if shard, err := strconv.ParseUint(record.SK, 10, 8); err == nil && shard < shards {
			read.counts[shard] = record.Version
			sum += record.Version
		}
	}
	read.open, read.excess = withRoom(read.counts, state.Limit), max(0, sum-state.Limit)
	state.noteCounters(&read, began)
	return &read, nil
}

// add returns the write that takes n slots from the counter.
func (c counter) add(q Quota, n int64) store.Write {
	key := store.Key{PK: "quota#" + q.Name, SK: fmt.Sprintf("%02d", c.shard)}
	return store.Write{Record: store.Record{Key: key, Version: c.count + n, Expires: q.Expires}, If: c.count}
}

// withRoom returns the counters that are under their share. If the limit was lowered after some passed their new
// share, the others' shares shrink to make up for it, by an amount on which all concurrent claims agree.
func withRoom(counts [shards]int64, limit int64) []counter {
	open := make([]counter, 0, min(limit, shards))
	for spread := limit; spread > 0; {
		var total int64
		open = open[:0]
		for i, n := range counts {
			share := (spread + shards - 1 - int64(i)) / shards
			if total += max(n, share); n < share {
				open = append(open, counter{i, n, share})
			}
		}
		if total <= limit {
			return open
		}
		spread -= total - limit
	}
	return nil
}
