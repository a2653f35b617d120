package lead_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"playoff/functions/internal/admin/backup"
	"playoff/functions/internal/app"
	"playoff/functions/internal/http/client"
	"playoff/functions/internal/player"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

type M = apitest.M

// format1Backup was written by the last release of format 1, and is never regenerated. Its campaigns are sale
// (Australia/Sydney), brazil (America/Sao_Paulo) and global (UTC).
const format1Backup = "testdata/format-1-contacts.backup"

// format1Contacts is what that release exported, in order.
var format1Contacts = []string{
	"sale +61491570156", "sale 0491570156", "sale 0491570157", "sale 00000000000", "sale +5511912345678", "sale 07400123456",
	"sale +15550000000", "sale j.smith@gmail.com", "sale jsmith+x@googlemail.com", "sale js.mi.th@gmail.com", "sale mei@example.com",
	"sale me\u200bi@example.com", "sale j.li@example.com", "sale jli@example.com", "sale ana@bücher.example",
	"sale ana@xn--bcher-kva.example", "sale bob@my_shop.example", "sale o.d.d@gmail.com",
	"brazil 21912345678", "brazil jsmit.h@gmail.com", "global 0491570157", "global 0491570158",
}

// unreadableNumbers is how many of those are no number in their campaign's country, and so stay where they are.
const unreadableNumbers = 5

// slowScan is a store whose scans give short pages, or none while it is held, as if it were very large.
type slowScan struct {
	store.Store
	held atomic.Bool
	// commit, if set, is called instead of the store's own.
	commit func(ctx context.Context, writes ...store.Write) error
}

func (s *slowScan) Scan(ctx context.Context, cursor string, limit int) ([]store.Record, string, error) {
	if s.held.Load() {
		return nil, "", errors.New("the scan is held")
	}
	return s.Store.Scan(ctx, cursor, min(limit, 15))
}

func (s *slowScan) Commit(ctx context.Context, writes ...store.Write) error {
	if s.commit != nil {
		return s.commit(ctx, writes...)
	}
	return s.Store.Commit(ctx, writes...)
}

// openFormat1 starts this release on a store of format 1, with the migration held at its start.
func openFormat1(t *testing.T) (*apitest.Shop, *slowScan) {
	file, err := os.ReadFile(format1Backup)
	must.Succeed(t, err)
	writes := []store.Write{store.Create(store.FormatKey, 1)}
	_, err = backup.Read(bytes.NewReader(file), func(page []backup.Record) error {
		for _, r := range page {
			writes = append(writes, store.Write{Record: store.Record{Key: store.Key{PK: r.PK, SK: r.SK}, Version: r.Version, Data: r.Data}})
		}
		return nil
	})
	must.Succeed(t, err)
	old := &slowScan{Store: storetest.Open(t)}
	for batch := range slices.Chunk(writes, store.MaxWrites) {
		must.Succeed(t, old.Commit(t.Context(), batch...))
	}
	old.held.Store(true)
	s := apitest.On(t, app.Config{Store: old}, nil)
	s.Clock.Advance(time.Hour)
	s.Admin().Get("/admin/leads/migration").OK("done", false)
	return s, old
}

func finishMigration(s *apitest.Shop) {
	s.T.Helper()
	for runs := 0; s.Admin().Get("/admin/leads/migration").OK().Text("done") != "true"; runs++ {
		if must.Succeed(s.T, s.App.Tick(s.T.Context())); runs == 20 {
			s.T.Fatal("the migration does not end")
		}
	}
}

// exportedContacts lists the contacts as format1Contacts does, and checks that each has its own consent.
func exportedContacts(s *apitest.Shop) (contacts []string) {
	s.T.Helper()
	for _, id := range []string{"sale", "brazil", "global"} {
		rows, err := csv.NewReader(strings.NewReader(s.Admin().Get("/admin/campaigns/" + id + "/exports/leads").OK().Text("csv"))).ReadAll()
		must.Succeed(s.T, err)
		for _, row := range rows[1:] {
			contact := strings.TrimPrefix(row[0]+row[1], "'")
			if want := "Send me " + id + " offers by " + contactField(contact); row[4] != want || row[5] != "en" {
				s.T.Errorf("%s consented to %q in %q, want %q in English", contact, row[4], row[5], want)
			}
			contacts = append(contacts, id+" "+contact)
		}
	}
	return contacts
}

func expectContactsBut(s *apitest.Shop, erased ...string) {
	s.T.Helper()
	want := slices.DeleteFunc(slices.Clone(format1Contacts), func(c string) bool { return slices.Contains(erased, c) })
	if got := exportedContacts(s); !slices.Equal(got, want) {
		s.T.Errorf("exported %q\nwant %q", got, want)
	}
}

func atEachStage(t *testing.T, test func(t *testing.T, s *apitest.Shop, old *slowScan)) {
	t.Run("under way", func(t *testing.T) {
		s, old := openFormat1(t)
		test(t, s, old)
	})
	t.Run("done", func(t *testing.T) {
		s, old := openFormat1(t)
		old.held.Store(false)
		finishMigration(s)
		test(t, s, old)
	})
}

func TestTheMigrationMovesEveryRecordUnchanged(t *testing.T) {
	s, old := openFormat1(t)
	before := slices.Sorted(slices.Values(storedUnder(t, old.Store, "lead#")))
	expectContactsBut(s)
	old.held.Store(false)
	finishMigration(s)
	expectContactsBut(s)
	left := storedUnder(t, old.Store, "lead#")
	if after := slices.Sorted(slices.Values(append(storedUnder(t, old.Store, "contact#"), left...))); !slices.Equal(after, before) || len(left) != unreadableNumbers {
		t.Errorf("%d records stayed, and the records are %q\nwant %q", len(left), after, before)
	}
	if stamp, err := store.Load[int](t.Context(), old, store.FormatKey); stamp.Value != 2 {
		t.Errorf("the format is %d (%v)", stamp.Value, err)
	}
}

func TestStoredContactsCountTowardTheLimit(t *testing.T) {
	atEachStage(t, func(t *testing.T, s *apitest.Shop, old *slowScan) {
		s.Put("timezone: Australia/Sydney", "lead: {field: phone}").OK()
		result := s.Win(nil)
		for _, number := range []string{"+61 491 570 157", "0491 570 156", "+55 11 91234 5678", "+44 7400 123456"} {
			claimAs(s, result, number).Is("limit_reached", "reason", "lead")
		}
		claimAs(s, result, "+55 21 91234 5678").OK()

		// The two records of this number are one person's, who has one coupon left.
		s.Put("timezone: Australia/Sydney", "lead: {field: phone}", "limits: {coupons_per_player: 3}").OK()
		claimAs(s, s.Win(nil), "0491570156").OK()
		claimAs(s, s.Win(nil), "0491570156").Is("limit_reached", "reason", "lead")

		s.Put("timezone: Australia/Sydney", "lead: {field: email}").OK()
		result = s.Win(nil)
		spellings := []string{"j.s.mith@gmail.com", "o.d.d@googlemail.com", "m\u200bei@example.com", "ana@bücher.example"}
		if !old.held.Load() {
			spellings = append(spellings, "odd@gmail.com")
		}
		for _, address := range spellings {
			claimAs(s, result, address).Is("limit_reached", "reason", "lead")
		}
	})
}

func TestErasureReachesEveryStoredCopyAndNobodyElse(t *testing.T) {
	atEachStage(t, func(t *testing.T, s *apitest.Shop, old *slowScan) {
		var gone []string
		for _, c := range []struct {
			typed  string
			erases []string
		}{
			{"+55 11 91234 5678", []string{"sale +5511912345678"}},
			{"0491 570 156", []string{"sale +61491570156", "sale 0491570156"}},
			{"+61 491 570 157", []string{"sale 0491570157", "global 0491570157"}},
			{"0491 570 158", []string{"global 0491570158"}},
			{"00000000000", []string{"sale 00000000000"}},
			{"07400 123456", []string{"sale 07400123456"}},
			{"+1 (555) 000-0000", []string{"sale +15550000000"}},
			{"jsmith@gmail.com", []string{"sale j.smith@gmail.com", "sale jsmith+x@googlemail.com", "sale js.mi.th@gmail.com", "brazil jsmit.h@gmail.com"}},
			{"mei@example.com", []string{"sale mei@example.com", "sale me\u200bi@example.com"}},
			{"jli@example.com", []string{"sale jli@example.com"}},
			{"ana@bücher.example", []string{"sale ana@bücher.example", "sale ana@xn--bcher-kva.example"}},
			{"bob@my_shop.example", []string{"sale bob@my_shop.example"}},
		} {
			if reply := eraseContact(s, c.typed).OK(); !old.held.Load() {
				reply.OK("erased", len(c.erases), "pending", "")
			} else if contactField(c.typed) == "email" {
				reply.OK("pending", true)
			}
			gone = append(gone, c.erases...)
		}
		expectContactsBut(s, gone...)

		// Someone who consents again after an erasure is kept.
		s.Put("timezone: Australia/Sydney", "lead: {field: email}").OK()
		code := claimAs(s, s.Win(nil), "j.smith@gmail.com").OK().Text("code")
		old.held.Store(false)
		finishMigration(s)
		lookUpCoupon(s, code).OK("lead.email", "j.smith@gmail.com")
		kept := slices.Concat(storedUnder(t, old.Store, "lead#"), storedUnder(t, old.Store, "contact#"), storedUnder(t, old.Store, "erasures"))
		if want := len(format1Contacts) - len(gone) + 1; len(kept) != want {
			t.Errorf("want %d records, got %q", want, kept)
		}
	})
}

func TestAnErasureOvertakesAMoveThatHasBegun(t *testing.T) {
	s, old := openFormat1(t)
	var overtaken atomic.Bool
	old.commit = func(ctx context.Context, writes ...store.Write) error {
		moves := slices.ContainsFunc(writes, func(w store.Write) bool { return bytes.Contains(w.Data, []byte("o.d.d@gmail.com")) })
		if moves && !overtaken.Swap(true) {
			old.held.Store(true)
			eraseContact(s, "odd@gmail.com").OK("erased", 0, "pending", true)
			old.held.Store(false)
		}
		return old.Store.Commit(ctx, writes...)
	}
	old.held.Store(false)
	finishMigration(s)
	expectContactsBut(s, "sale o.d.d@gmail.com")
}

func TestInstancesMigrateSideBySideThroughFaults(t *testing.T) {
	s, old := openFormat1(t)
	s.Put("timezone: Australia/Sydney", "lead: {field: phone}", "limits: {coupons_per_player: 4}", "texts: {en: {consent: Send me sale offers by phone}}").OK()
	results := s.Wins(5, nil)

	var mu sync.Mutex
	random := rand.New(rand.NewPCG(1, 2))
	failing := &slowScan{Store: old.Store, commit: func(ctx context.Context, writes ...store.Write) error {
		mu.Lock()
		fault := random.IntN(8)
		mu.Unlock()
		switch fault {
		case 0:
			return store.ErrUncertain
		case 1:
			return errors.Join(store.ErrUncertain, old.Commit(ctx, writes...))
		case 2:
			_ = old.Commit(ctx, writes...)
			return errors.New("the instance was killed")
		}
		return old.Commit(ctx, writes...)
	}}
	var instances sync.WaitGroup
	for range 3 {
		instances.Go(func() {
			for range 200 {
				if restarted, err := app.New(t.Context(), app.Config{Store: failing, Now: s.Clock.Now}); err == nil && restarted.Leads.Migrate(t.Context()) == nil {
					return
				}
			}
		})
	}
	expectContactsBut(s)
	outcomes, _ := apitest.Race(len(results), func(i int) apitest.Reply {
		return s.Post("/coupons", M{"result": results[i], "lead": M{"phone": "0491 570 156", "consent": true, "language": "en"}})
	})
	instances.Wait()
	old.held.Store(false)
	finishMigration(s)
	if outcomes["ok"] != 2 || outcomes["limit_reached"] != 3 {
		t.Errorf("got %v, want the 2 coupons that are left", outcomes)
	}
	want := slices.Insert(slices.Clone(format1Contacts), 18, "sale +61491570156", "sale +61491570156")
	if got, moved := exportedContacts(s), len(storedUnder(t, old.Store, "contact#")); !slices.Equal(got, want) || moved != len(want)-unreadableNumbers {
		t.Errorf("%d records moved, and the export is %q\nwant %q", moved, got, want)
	}
}

// storeAsFormat1 stores a contact as the earlier release does, without its coupon.
func storeAsFormat1(email string) store.Write {
	return store.Create(store.Key{PK: "lead#" + player.Digest(email), SK: "sale"}, M{"email": email, "code": email})
}

func TestAContactThatTheEarlierReleaseStoresDuringADeployIsMoved(t *testing.T) {
	s, old := openFormat1(t)
	old.held.Store(false)
	finishMigration(s)
	damaged := store.Write{Record: store.Record{Key: store.Key{PK: "lead#damaged", SK: "sale"}, Version: 1, Data: []byte("{")}}
	must.Succeed(t, old.Commit(t.Context(), storeAsFormat1("la.te@gmail.com"), damaged))
	s.Clock.Advance(15 * time.Minute)
	must.Succeed(t, s.App.Tick(t.Context()))
	eraseContact(s, "late@gmail.com").OK("erased", 1)
	if record, err := old.Get(t.Context(), store.MigrationKey); record.Version != 0 || err != nil {
		t.Errorf("the migration has not ended: %s (%v)", record.Data, err)
	}
}

func TestBackupsOfFormat1AndOfAMigrationAreRestored(t *testing.T) {
	operator := func(s *apitest.Shop) *client.Client {
		c, err := client.New(s.URL, apitest.AdminKey)
		must.Succeed(t, err)
		return c
	}
	restore := func(file []byte) *apitest.Shop {
		s := apitest.New(t)
		_, err := operator(s).Restore(t.Context(), bytes.NewReader(file), func(int) {})
		must.Succeed(t, err)
		finishMigration(s)
		return s
	}
	file, err := os.ReadFile(format1Backup)
	must.Succeed(t, err)
	s := restore(file)
	expectContactsBut(s)
	claimAs(s, s.Win(nil), "odd@gmail.com").Is("limit_reached", "reason", "lead")
	eraseContact(s, "jsmith@gmail.com").OK("erased", 4, "pending", "")

	s, old := openFormat1(t)
	eraseContact(s, "odd@gmail.com").OK("pending", true)
	old.held.Store(false)
	session, err := operator(s).BeginBackup(t.Context(), false)
	must.Succeed(t, err)
	var midway bytes.Buffer
	_, err = session.Write(t.Context(), &midway, func(int) {})
	must.Succeed(t, err)
	s = restore(midway.Bytes())
	expectContactsBut(s, "sale o.d.d@gmail.com")
	if stored := fmt.Sprint(storedUnder(t, s.Store, "")); strings.Contains(stored, "o.d.d@") {
		t.Error("an erased contact outlived the restore")
	}
}
