package admission

import (
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFullPoolRefusesAfterItsWaitOrAtOncePastItsQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, began := NewPool(10, 1), time.Now()
		whole := pool.Take(1000)
		queued := make(chan *Share)
		go func() { queued <- pool.Take(1) }()
		synctest.Wait()
		if pool.Take(1) != nil || time.Since(began) != 0 {
			t.Error("a caller past the queue was not refused at once")
		}
		if <-queued != nil || time.Since(began) != Wait {
			t.Errorf("a queued caller was answered after %v", time.Since(began))
		}
		whole.Release()
		whole.Release()
		if pool.Take(10) == nil || pool.Take(1) != nil {
			t.Error("releasing twice did not give back exactly the share")
		}
		time.Sleep(Wait)
	})
}

func TestEvictionTakesWhatHasHeldTheMostForTheLongest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(100, 10)
		evicted := make(chan string, 4)
		await := func(name string, size int64) *Share {
			share := pool.Take(size)
			share.AwaitClient(func() { evicted <- name; go share.Release() })
			return share
		}
		await("a slow phone", 2)
		await("a whole body", 38).Keep()
		time.Sleep(time.Second)
		await("an old stalled upload", 30)
		time.Sleep(time.Second)
		await("a new upload", 30)

		began := time.Now()
		if pool.Take(30) == nil || time.Since(began) != 0 || pool.Take(30) == nil {
			t.Fatal("no room was made")
		}
		if waited := time.Since(began); waited < grace || waited > grace+evictEvery {
			t.Errorf("the new upload was given %v", waited)
		}
		time.Sleep(Wait)
		close(evicted)
		var order []string
		for name := range evicted {
			order = append(order, name)
		}
		// The phone goes only once nothing else can.
		if want := []string{"an old stalled upload", "a slow phone", "a new upload"}; !slices.Equal(order, want) {
			t.Errorf("evicted %q, want %q", order, want)
		}
	})
}

func TestRandomClientsNeverHoldMoreThanThePool(t *testing.T) {
	const capacity = 1000
	for seed := range uint64(20) {
		synctest.Test(t, func(t *testing.T) {
			pool := NewPool(capacity, 30)
			var held, admitted atomic.Int64
			var clients sync.WaitGroup
			hold := func(size int64) {
				if total := held.Add(size); total > capacity {
					t.Errorf("seed %d: %d is held", seed, total)
				}
			}
			for client := range uint64(200) {
				random := rand.New(rand.NewPCG(seed, client))
				clients.Go(func() {
					time.Sleep(time.Duration(random.Int64N(int64(3 * time.Second))))
					size := 1 + random.Int64N(300)
					share := pool.Take(size)
					if share == nil {
						return
					}
					admitted.Add(1)
					hold(size)
					if more := random.Int64N(100); random.IntN(4) == 0 && share.Grow(more) {
						size += more
						hold(more)
					}
					evicted := make(chan struct{})
					share.AwaitClient(func() { close(evicted) })
					select {
					case <-evicted:
					case <-time.After(time.Duration(random.Int64N(int64(time.Second)))):
						share.Keep()
					}
					held.Add(-size)
					share.Release()
				})
			}
			clients.Wait()
			time.Sleep(Wait)
			if admitted.Load() < 50 || !pool.room.TryAcquire(capacity) || len(pool.awaiting) > 0 || pool.wanted != 0 {
				t.Errorf("seed %d: %d were admitted, and the pool is left as %+v", seed, admitted.Load(), pool)
			}
		})
	}
}
