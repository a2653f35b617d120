package quota

import (
	"math/rand/v2"
	"testing"
)

// Claims that all read the same counts may each take a different shard, so every open shard is taken at once here.
func TestConcurrentClaimsFillALimitExactlyEvenAfterItChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		var used [shards]int64
		before, limit := 1+random.Int64N(400), 1+random.Int64N(400)
		total := random.Int64N(before + 1)
		for range total {
			open := withRoom(used, before)
			used[open[random.IntN(1+len(open)/4)].shard]++
		}
		want := max(total, limit)
		for open := withRoom(used, limit); len(open) > 0; open = withRoom(used, limit) {
			for _, c := range open {
				used[c.shard]++
				total++
			}
		}
		if total != want {
			t.Fatalf("limit %d, then %d: %d taken, want %d", before, limit, total, want)
		}
	}
}
