package codefile

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"playoff/functions/internal/coupon"
	"playoff/functions/internal/problem"
	"playoff/functions/internal/stock/pool"
)

func entries(file, column string) (all []Entry, _ error) {
	for entry, err := range Read(iotest.HalfReader(strings.NewReader(file)), column) {
		if err != nil {
			return all, err
		}
		all = append(all, entry)
	}
	return all, nil
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestEveryWayOfSavingGivesTheSameCodes(t *testing.T) {
	for name, c := range map[string]struct{ file, column string }{
		"plain list":         {file: "00123456\nBF-7K2M\nsave10x"},
		"BOM and CRLF":       {file: "\uFEFFcode\r\n00123456\r\nBF-7K2M\r\nsave10x\r\n"},
		"Macintosh":          {file: "Code\r00123456\rBF-7K2M\rsave10x\r"},
		"Unicode text":       {file: utf16("备注\t优惠码\r\n春\t00123456\r\n\tBF-7K2M\r\n\tsave10x\r\n")},
		"semicolons":         {file: "Value;Discount code\n1,50;00123456\n2,50;BF-7K2M\n3,50;save10x\n"},
		"separator hint":     {file: "sep=;\nid;code\n1;00123456\n2;BF-7K2M\n3;save10x\n"},
		"title and blanks":   {file: "Discount codes,,\n,,\n\nid,Coupon Code,note\n1,00123456,\n,,\n2,BF-7K2M,\"a,\nb\"\n3,save10x,5\" nails\n,,\n"},
		"title over a list":  {file: "Discount codes\n\ncode\n00123456\nBF-7K2M\nsave10x\n"},
		"empty first column": {file: ",00123456\n,BF-7K2M\n,save10x\n"},
		"padded and quoted":  {file: " code \n'00123456\n  \"BF-7K2M\"\n\u00a0save10x \n"},
		"code beside coupon": {file: "coupon,code\nSpring,00123456\nSpring,BF-7K2M\nSpring,save10x\n"},
		"named column":       {file: "Name,Value\n00123456,10\nBF-7K2M,10\nsave10x,10\n", column: "name"},
		"numbered column":    {file: "1,00123456\n2,BF-7K2M\n3,save10x\n", column: "2"},
	} {
		all, err := entries(c.file, c.column)
		var got []string
		for _, entry := range all {
			got = append(got, entry.Code+entry.Problem)
		}
		if want := []string{"00123456", "BF-7K2M", "save10x"}; err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestBadRowsAreReportedByLine(t *testing.T) {
	for _, c := range []struct {
		file string
		line int
		want string
	}{
		{"code\nAB-12CD\n\nab12 cd\n", 4, "repeats line 2"},
		{"code\nAB12CD\nＡＢ１２ＣＤ\n", 3, "repeats line 2"},
		{"code,note\nAB12CD,\"two\r\nlines\"\n,none\n", 4, "no code in column 1"},
		{"code\nAB12CD\n1.23457E+11\n", 3, "rewrote as a number"},
		{"code\nAB12CD\n123456.0\n", 3, "rewrote as a number"},
		{"code\n912345\n12345\n812345\n", 3, "leading zeros"},
		{"Black Friday 2027\nAB12CD\nEF34GH\n", 1, "looks like a title"},
		{"Gutschein\nAB12CD\nEF34GH\n", 1, "looks like a title"},
		{"code\nAB12CD\nTotal: 1\n", 3, "a heading or a total"},
		{"AB12CD\ncode\nEF34GH\n", 2, "a heading or a total"},
		{"code\nAB12CD\n*****\n", 3, "no letter or digit"},
		{"AB12CD\nEF34GH,JK56MN\nPQ78RT\n", 2, "more than a code"},
		{"code\nAB12CD\nAB\"12\n", 3, "quotation mark"},
		{"code\nAB12CD\n" + strings.Repeat("X", 500), 3, "cannot be used"},
	} {
		all, err := entries(c.file, "")
		var problems []Entry
		for _, entry := range all {
			if entry.Problem != "" {
				problems = append(problems, entry)
			}
		}
		if err != nil || len(problems) != 1 || problems[0].Line != c.line || !strings.Contains(problems[0].Problem, c.want) {
			t.Errorf("%.40q: %+v, %v; want %q on line %d", c.file, problems, err, c.want, c.line)
		}
	}
}

func TestAnUnreadableFileIsRefusedWithTheCause(t *testing.T) {
	for _, c := range []struct{ file, column, want string }{
		{"", "", "no codes"},
		{"code\n\n", "", "no codes"},
		{"\xd3\xc5\xbb\xdd\xc2\xeb\nAB12CD\n", "", "not UTF-8"},
		{strings.Repeat("AB12CD\n", 20000) + "caf\xe9\n", "", "not UTF-8"},
		{"PK\x03\x04\x14\x00\x06\x00\xb7\xff", "", "a workbook"},
		{"Export\nName,,Value\nAB12CD,,10\n", "", `Line 2 has these columns: 1 "Name", 3 "Value".`},
		{"a,b,c,d,e,f,g,h,i\n", "Name", `8 "h", and more.`},
		{"Name,Value\nAB12CD,10\n", "", "several columns"},
		{"Promo code,Voucher code\nAB12CD,EF34GH\n", "", "more than one heading"},
		{"code\nAB12CD\n", "Name", `No column is headed "Name"`},
		{"code\nAB12CD\n", "3", "Column 3 is empty"},
		{"code,note\nAB12CD,\"open\nEF34GH,\n", "", "Line 2 has a quotation mark"},
	} {
		if _, err := entries(c.file, c.column); problem.CodeOf(err) != problem.InvalidRequest || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: %v, want %q", c.file, err, c.want)
		}
	}
}

func TestAnyTableWithAHeadingGivesItsCodesAndLines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		codes := rapid.SliceOfNDistinct(rapid.StringMatching(`[A-Z0-9]{3,8}-[A-Z]\d`), 1, 30, coupon.Normalize).Draw(t, "codes")
		separator := string(rapid.SampledFrom(separators).Draw(t, "separator"))
		end := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line end")
		before := strings.Repeat("x"+separator, rapid.IntRange(0, 2).Draw(t, "columns before"))
		after := strings.Repeat(separator+`"1,5; y"`, rapid.IntRange(0, 2).Draw(t, "columns after"))
		lines := append(rapid.SampledFrom([][]string{nil, {"Spring sale"}, {"Codes", ""}}).Draw(t, "title"), before+"Code"+after)
		var want []Entry
		for _, code := range codes {
			if rapid.Bool().Draw(t, "gap") {
				lines = append(lines, "")
			}
			lines = append(lines, before+code+after)
			want = append(want, Entry{Line: len(lines), Code: code})
		}
		if got, err := entries(strings.Join(lines, end), ""); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q gave %v, %v", lines, got, err)
		}
	})
}

func TestAFileLongerThanItsHead(t *testing.T) {
	var file strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&file, "%08d\r\n", i)
	}
	all, err := entries(file.String(), "")
	if err != nil || len(all) != 20000 || !reflect.DeepEqual(all[19999], Entry{Line: 20000, Code: "00019999"}) {
		t.Errorf("%d entries, %v", len(all), err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Title\n\nid;code\n1;AB12CD\n2;\"00123\"\n", "")
	f.Add(utf16("优惠码\tnote\r\nAB12CD\tx\r\n"), "1")
	f.Add("sep=,\nName,Value\n1.2E+11,3", "Name")
	f.Fuzz(func(t *testing.T, file, column string) {
		all, err := entries(file, column)
		if err != nil && problem.CodeOf(err) != problem.InvalidRequest {
			t.Fatalf("not a refusal: %v", err)
		}
		seen, line := map[string]bool{}, 0
		for _, e := range all {
			if e.Line <= line || (e.Code == "") == (e.Problem == "") || e.Code != "" && (seen[coupon.Normalize(e.Code)] || !pool.Valid(e.Code)) {
				t.Fatalf("entry %+v after line %d", e, line)
			}
			seen[coupon.Normalize(e.Code)], line = true, e.Line
		}
	})
}
