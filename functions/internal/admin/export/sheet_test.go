package export

import (
	"encoding/csv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTextStaysText(t *testing.T) {
	for in, want := range map[string]string{
		"=1+1": "'=1+1", "+8613800138000": "'+8613800138000", " @SUM(A1)": " '@SUM(A1)", "-2": "'-2", "＝1": "'＝1",
		"a;=1": "a;'=1", "a\n=1": "a\n'=1", "0042": "'0042", "13800138000": "'13800138000", "12E34": "'12E34", "3-14": "'3-14",
		"": "", "42": "42", "春季 sale": "春季 sale", "a@shop.example": "a@shop.example", "7K2M-Q9XA-C3DE": "7K2M-Q9XA-C3DE",
	} {
		if got := text(in); got != want {
			t.Errorf("text(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestNoCellIsAFormulaWhicheverSeparatorReadsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringOf(rapid.RuneFrom([]rune("=+-@;,\t\r\n \"'a1春")))
		s := sheet{guard: text}
		s.headings("code", "source", "customer_id", "flags")
		s.row("code", cell.Draw(t, "first"), cell.Draw(t, "second"), "end")
		file := s.page("").CSV
		for _, separator := range ",;\t" {
			reader := csv.NewReader(strings.NewReader(file))
			reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = separator, true, -1
			rows, err := reader.ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			for _, row := range rows {
				for _, got := range row {
					if strings.IndexAny(strings.TrimSpace(got), "=+-@") == 0 {
						t.Fatalf("split at %q, a cell is %q", separator, got)
					}
				}
			}
		}
	})
}
