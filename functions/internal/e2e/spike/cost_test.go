package spike

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestWriteUnitsOfAPlay(t *testing.T) {
	for returning, want := range map[bool]float64{false: 15, true: 18} {
		synctest.Test(t, func(t *testing.T) {
			f := newFleet(t, 1)
			f.launch(supply{stock: 100})
			(&workload{players: 1, perSecond: 1}).rush(f) // the first play also makes the keyring and marks the ledger
			c := &workload{seed: 1, players: 1, perSecond: 1, returning: returning}
			time.Sleep(25 * time.Hour) // the same request_id now starts another play
			c.rush(f)
			if written := c.writeUnits(); written != want {
				t.Errorf("returning %v: %v write units, want %v", returning, written, want)
			}
		})
	}
}
