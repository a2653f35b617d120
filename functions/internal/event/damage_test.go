package event

import (
	"testing"
	"time"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

func TestDamagedRecordsAreNamedAndStopNothing(t *testing.T) {
	for name, damage := range map[string]store.Record{
		"checksum":          {Version: store.DamagedVersion},
		"before it had one": {Version: 1, Data: []byte(`{"id":`)},
	} {
		t.Run(name, func(t *testing.T) {
			s := newReceiver(t, storetest.Open(t), Accepted)
			id, early := s.to.ID, sortableTime(time.Now().Add(-time.Hour))
			event := store.Key{PK: queue(id, 0), SK: early + "-msg_A"}
			failure := store.Key{PK: failuresPK, SK: early + "-" + id + "-msg_B"}
			for _, damage.Key = range []store.Key{event, failure, healthKey(id), {PK: leasesPK, SK: event.PK}} {
				must.Succeed(t, s.store.Commit(t.Context(), store.Write{Record: damage}))
			}
			writes, err := s.Record(t.Context(), claimed.With(nil))
			must.Succeed(t, err)
			writes[0].PK = event.PK
			must.Succeed(t, s.store.Commit(t.Context(), writes...))

			waiting, _, err := s.Deliveries(t.Context(), s.to, "")
			if err != nil || len(waiting) != 2 || waiting[0].Error != store.DamageAt(event).Error() {
				t.Fatalf("%+v, %v", waiting, err)
			}
			must.Succeed(t, s.SendAll(t.Context(), s.to))
			s.deliver()
			s.deliver()
			s.acceptedOnce(1)

			failures, _, err := s.Failures(t.Context(), "")
			if err != nil || len(failures) != 2 {
				t.Fatalf("%+v, %v", failures, err)
			}
			for i, key := range []store.Key{event, failure} {
				if f := failures[i]; !f.Damaged || f.MessageID != key.SK[len(key.SK)-5:] || f.Error != store.DamageAt(key).Error() {
					t.Errorf("%+v", f)
				}
			}
			if err := s.Redeliver(t.Context(), failures[0].ID); problem.CodeOf(err) != problem.Conflict {
				t.Errorf("redelivering a damaged event: %v", err)
			}
			if b, err := s.Backlog(t.Context()); err != nil || b != (Backlog{Failed: 2}) {
				t.Errorf("%+v, %v", b, err)
			}
		})
	}
}
