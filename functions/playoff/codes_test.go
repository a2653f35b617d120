package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
)

func TestCodesAreImportedFromAWorkbookAndWithdrawn(t *testing.T) {
	s := apitest.New(t)
	s.Put("budget: 5", "reward: {tiers: [{id: own, amount_off: 1, codes: pool}]}").OK()
	o := operate(t, s)
	book := excelize.NewFile()
	for cell, value := range map[string]any{
		"A1": "Spring codes", "A3": "Note", "B3": "Code", "A4": "12\" pizza,\nlarge", "B4": "0012345", "B5": 123456789012, "B6": 42,
		"B7": 1234567890123456789.0, "B8": "#N/A", "B9": 46456, "B10": "AB12CD\nEF34GH", "B11": "12345678901234567890",
	} {
		must.Succeed(t, book.SetCellValue("Sheet1", cell, value))
	}
	for cell, format := range map[string]string{"B6": "000000", "B9": "d-mmm"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		must.Succeed(t, err)
		must.Succeed(t, book.SetCellStyle("Sheet1", cell, cell, style))
	}
	_, err := book.NewSheet("Notes")
	must.Succeed(t, err)
	must.Succeed(t, book.SaveAs(filepath.Join(o.dir, "one.xlsx")))
	must.Succeed(t, book.SetCellValue("Notes", "A1", "From head office"))
	must.Succeed(t, book.SaveAs(filepath.Join(o.dir, "two.xlsx")))
	o.write("text.xlsx", "AB12CD\n")

	o.fails("codes check one.xlsx", "0012345 123456789012 000042 12345678901234567890", `line 7: "1.23456789012345E+18"`, `line 8: "#N/A"`,
		`line 9: "10-Mar" is a date`, "line 10: The line has more than a code", "left out: 4")
	o.fails("codes check two.xlsx", `several sheets, ["Sheet1" "Notes"]`)
	o.fails("codes check two.xlsx --sheet Codes", `no sheet "Codes"`)
	o.fails("codes check text.xlsx", "cannot be read as a workbook")

	const pool = " --campaign sale --tier own "
	o.ok("codes import"+pool+"two.xlsx --sheet sheet1", "Added: 4.")
	o.fails("codes generate"+pool+"--count 2", "No code was added", "only 1 more")
	o.write("some.txt", "000042\nNEVER77\n")
	o.fails("codes withdraw"+pool, "either a file of codes or --all")
	o.ok("codes withdraw"+pool+"some.txt", "Withdrawn: 1.", `line 2: "NEVER77" is not in the pool`)
	o.write("won.txt", s.Coupon())
	o.ok("codes withdraw"+pool+"won.txt", "Withdrawn: 0.", "has been won")
	o.ok("codes withdraw"+pool+"--all", "Withdrawn: 2.")
	o.ok("codes generate"+pool+"--count 4", "Added: 4.")
	o.ok("codes export"+pool+"-o own.xlsx", "own.xlsx: 5")
	o.fails("codes export"+pool+"-o own.xls", "end the name in .xlsx or .csv")
	o.ok("codes import"+pool+"own.xlsx", "Added: 0. Already in the pool: 5. Lines left out: 0.")
	o.ok("audit", "Faults: 0.")
}

func TestAWorkbookKeepsTextAsTextAndAmountsAsNumbers(t *testing.T) {
	s := apitest.New(t)
	s.Put("lead: {field: phone}").OK()
	o := operate(t, s)
	code := s.Post("/coupons", apitest.M{"result": s.Win(nil), "lead": apitest.M{"phone": "+86 138 0013 8000", "consent": true}}).OK().Text("code")
	s.As(s.Key("checkout", "0042")).Checkout("redemptions", code, "=1+1", 10050).OK()

	type cell struct{ shown, stored string }
	for kind, want := range map[string]map[string]cell{
		"leads":       {"phone": {"+8613800138000", ""}},
		"redemptions": {"order_id": {"=1+1", ""}, "location": {"0042", ""}, "amount": {"100.50", "100.5"}, "redeemed_at": {"2027-03-03 12:00:08", "46449.50009"}},
	} {
		o.ok("export "+kind+" --campaign sale -o out.xlsx", "out.xlsx: 1")
		book, err := excelize.OpenFile(filepath.Join(o.dir, "out.xlsx"))
		must.Succeed(t, err)
		rows, err := book.GetRows("Sheet1")
		must.Succeed(t, err)
		for heading, want := range want {
			column := slices.Index(rows[0], heading)
			name, _ := excelize.CoordinatesToCellName(column+1, 2)
			stored, _ := book.GetCellValue("Sheet1", name, excelize.Options{RawCellValue: true})
			kind, _ := book.GetCellType("Sheet1", name)
			if rows[1][column] != want.shown || !strings.HasPrefix(stored, want.stored) || (kind == excelize.CellTypeInlineString) != (want.stored == "") {
				t.Errorf("%s shows %q, and stores %q as type %v", heading, rows[1][column], stored, kind)
			}
		}
	}
}

func TestTheCloudProgramsDoNotCarryTheWorkbookLibrary(t *testing.T) {
	for program, target := range map[string][]string{"../lambda": {"GOOS=linux"}, "../worker": {"GOOS=js", "GOARCH=wasm"}} {
		list := exec.Command("go", "list", "-deps", program)
		list.Env = append(list.Environ(), target...)
		packages, err := list.Output()
		if err != nil || !strings.Contains(string(packages), "internal/stock/codefile") || strings.Contains(string(packages), "excelize") {
			t.Errorf("%s: %v, with\n%s", program, err, packages)
		}
	}
}
