package lead

import (
	"fmt"
	"testing"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

func TestSlotsCountOneCampaignAcrossPagesAndFillAGap(t *testing.T) {
	s := storetest.Open(t)
	var writes []store.Write
	for n := range 40 {
		if n != 35 {
			writes = append(writes, store.Create(slot{"mei", "sale", fmt.Sprintf("%010d", n)}.key(), Record{}))
		}
	}
	for _, other := range []string{"sal", "sale-2", "sales"} {
		writes = append(writes, store.Create(slot{"mei", other, "0000000035"}.key(), Record{}))
	}
	must.Succeed(t, s.Commit(t.Context(), writes...))
	if codes, free, err := slots(t.Context(), s, "mei", "sale"); len(codes) != 39 || free.number != "0000000035" {
		t.Errorf("%d records, and %v is free (%v)", len(codes), free, err)
	}
}
