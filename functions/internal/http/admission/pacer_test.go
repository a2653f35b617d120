package admission

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestAPacerServesAWholeBurstAndRefusesOnlyWhenItsQueueIsStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const crowd = 500
		pacer := NewPacer(crowd)
		served := func() int64 {
			var n atomic.Int64
			var callers sync.WaitGroup
			for range crowd {
				callers.Go(func() {
					if pacer.Wait() {
						n.Add(1)
					}
				})
			}
			callers.Wait()
			return n.Load()
		}
		if n := served(); n != crowd {
			t.Errorf("%d of a burst were served", n)
		}
		stuck := pacer.turns.Take(perRound)
		if n := served(); n != 0 {
			t.Errorf("%d were served without a turn", n)
		}
		if stuck.Release(); served() != crowd || !(*Pacer)(nil).Wait() {
			t.Error("the pacer did not recover")
		}
		time.Sleep(Wait)
	})
}
