package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
)

// serveFolder starts a server on a data folder in the operator's own, and points the operator at it.
func (o *operator) serveFolder(folder string) runningServer {
	s := startServer(o.t, []string{"PLAYOFF_ADMIN_KEY=" + apitest.AdminKey}, "--data", filepath.Join(o.dir, folder))
	o.url, o.key = s.URL, apitest.AdminKey
	return s
}

func stopCleanly(t *testing.T, s runningServer) {
	must.Succeed(t, s.process.Process.Signal(syscall.SIGTERM))
	must.Succeed(t, s.process.Wait())
}

// shopWithASpentCoupon leaves a stopped shop in the folder data. It has given two coupons, and the first is spent.
func shopWithASpentCoupon(t *testing.T) (o *operator, codes [2]string) {
	o = &operator{t: t, dir: t.TempDir()}
	s := o.serveFolder("data")
	s.Put(noPace).OK()
	for i := range codes {
		codes[i] = s.Claim(s.Finish(s.Start(nil), 100*time.Millisecond).OK().Text("result")).OK().Text("code")
	}
	s.Admin().Checkout("redemptions", codes[0], "1", 1000).OK()
	o.fails("verify", "data/playoff.db is in use")
	o.fails("backup data/playoff.db", "choose another")
	o.fails("backup data/Admin.key", "choose another")
	stopCleanly(t, s)
	o.ok("verify --data data", "Damaged: 0. Faults in the file: 0.")
	return o, codes
}

func TestOneChangedLetterIsFoundRefusedAndDiscarded(t *testing.T) {
	o, codes := shopWithASpentCoupon(t)
	changed := strings.ReplaceAll(o.read("data/playoff.db"), `"history":[{`, `"histerz":[{`)
	o.write("data/playoff.db", changed)
	name := regexp.MustCompile(`coupon:\w{6}`).FindString(o.fails("verify", "coupon#"+strings.ReplaceAll(codes[0], "-", ""), "Damaged: 1."))
	o.fails("verify data/playoff.db --json", `"record": "`+name+`"`, `"servable": true`)
	if o.read("data/playoff.db") != changed {
		t.Error("verify wrote to the file")
	}

	s := o.serveFolder("data")
	s.Admin().Checkout("redemptions", codes[0], "2", 1000).Is("data_damaged", "record", name)
	o.fails("audit", name, "Coupons replayed: 1.")
	o.fails("export coupons --campaign sale -o coupons.csv", "Rows written to coupons.csv: 1.", "incomplete", name)
	if file := o.read("coupons.csv"); !strings.Contains(file, codes[1]) || !strings.Contains(file, ",DAMAGED RECORD "+name) {
		t.Errorf("the export is\n%s", file)
	}
	o.fails("export coupons --campaign sale -o coupons.xlsx", "Rows written to coupons.xlsx: 1.", name)
	o.fails("backup gaps.backup --move", "gaps.backup is incomplete", name, "Nothing has moved")
	o.fails("restore --check gaps.backup", name)
	o.ok("discard "+name, "Discarded")
	o.ok("backup whole.backup")

	s = o.serveFolder("restored")
	o.fails("restore gaps.backup", "Nothing was restored")
	o.ok("restore gaps.backup --with-damage")
	s.Admin().Checkout("redemptions", codes[0], "2", 1000).Is("data_damaged", "record", name)
	s.Admin().Checkout("redemptions", codes[1], "2", 1000).OK()
}

func TestACutEmptyOrLostFileIsRefusedAndWhatIsLeftIsSalvaged(t *testing.T) {
	o, codes := shopWithASpentCoupon(t)
	const serve = "serve --addr 127.0.0.1:0 --data data"
	whole := o.read("data/playoff.db")
	for _, cut := range []struct {
		data, says string
	}{{"", "it is empty"}, {"hello", "no Playoff data file"}, {whole[:len(whole)/2], "cut short"}, {whole[:len(whole)*9/10], "cut short"}, {whole[:len(whole)-1], "cut short"}} {
		o.write("data/playoff.db", cut.data)
		o.fails(serve, "playoff.db is damaged", cut.says)
		o.fails("verify", cut.says, "A server will not start")
		if o.read("data/playoff.db") != cut.data {
			t.Errorf("the file of %d bytes was written to", len(cut.data))
		}
	}
	o.fails("verify --salvage data/playoff.db", "exists already")
	o.fails("verify --salvage saved.backup", "What could be read is in saved.backup")

	must.Succeed(t, os.Remove(filepath.Join(o.dir, "data/playoff.db")))
	o.fails(serve, "playoff.db is missing", "has been in use")
	o.fails("verify", "playoff.db")
	if left, _ := os.ReadDir(filepath.Join(o.dir, "data")); len(left) != 1 {
		t.Errorf("the folder has %v", left)
	}

	s := o.serveFolder("new")
	o.fails("restore saved.backup", "some records may be missing")
	o.ok("restore saved.backup --with-damage")
	s.Admin().Checkout("redemptions", codes[0], "2", 1000).Is("already_redeemed")
}
