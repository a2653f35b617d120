package codefile

import (
	"fmt"
	"strings"
	"testing"
)

// outcome is a file's codes, with the number of each line that is left out in its place.
func outcome(t *testing.T, file, column string) (codes, problems string) {
	t.Helper()
	all, err := entries(file, column)
	if err != nil {
		return "refused", err.Error()
	}
	var found []string
	for _, e := range all {
		if e.Problem != "" {
			e.Code, problems = fmt.Sprint("!", e.Line), problems+e.Problem
		}
		found = append(found, e.Code)
	}
	return strings.Join(found, " "), problems
}

func TestWhatSurroundsACodeIsNotPartOfIt(t *testing.T) {
	for _, file := range []string{
		"value\nAB12CD\nEF34GH", "PIN\nAB12CD\nEF34GH", "Column1\nAB12CD\nEF34GH", "卡密\nAB12CD\nEF34GH", "ＣＯＤＥ：\nAB12CD\nEF34GH",
		"Spring sale\nSerial number\nAB12CD\nEF34GH",
		"1. AB12CD\n2. EF34GH", "1) AB12CD\n2)EF34GH", "(1) AB12CD\n（2）EF34GH", "1、AB12CD\n2、EF34GH", "1.AB12CD\n2.EF34GH",
		"1 AB12CD\n2 EF34GH", "1.\tAB12CD\n2.\tEF34GH", "①AB12CD\n② EF34GH", "- AB12CD\n* EF34GH", "•\tAB12CD\n•\tEF34GH",
		"Code: AB12CD\nCode: EF34GH", "Coupon code 1: AB12CD\nCoupon code #2: “EF34GH”", "1. 优惠码：AB12CD\n2. 优惠码： EF34GH",
		"Codes:\n7. AB12CD\n8: EF34GH",
		"序号，券码\n1，AB12CD\n2，EF34GH", "券码；面额\nAB12CD；5\nEF34GH；5", "AB12CD，\nEF34GH。",
		"Product,Code\n12\" pizza,AB12CD\n\"Big, hot\" pizza,EF34GH", "Product,Code\n\n5\" x 7\",\"AB12CD\"\nTea,\"EF34GH\" ",
		"“AB12CD”\n'EF34GH',", "=\"AB12CD\"\n`EF34GH`", "\u200bAB12CD\n\ufeffEF34GH\u200e",
	} {
		if got, problems := outcome(t, file, ""); got != "AB12CD EF34GH" {
			t.Errorf("%q gave %s %s", file, got, problems)
		}
	}
}

func TestWhatIsNoCodeIsLeftOutWithItsCause(t *testing.T) {
	for want, cells := range map[string][]string{
		"where it has no code": {"#N/A", "NULL", "#REF!", "#DIV/0!", "#NAME?", "#WERT!", "Err:502", "(null)", `\N`, "NaN", "None", "n/a", "undefined", "FALSE", "(空白)"},
		"more than a code":     {"JK56MN，PQ78RT", "JK56MN；PQ78RT", "JK56MN、PQ78RT", "JK56MN PQ78RT", "JK56MN / PQ78RT", "JK56MN\u3000PQ78RT"},
		"stray quotation mark": {`JK56MN"`, "“JK56MN", "JK56MN'"},
		"is a date":            {"10-Mar", "2027-03-01", "3/10/2027", "3月10日", "2027-03-01 00:00:00"},
		"as a number":          {"1.23457E+11", "3.0E-1", "-4.2E+1"},
		"is a formula":         {"=A1&B1"},
		"a remark":             {"JK56MN (used)", "Exported on 3 March", "以上有效"},
	} {
		for _, cell := range cells {
			got, problems := outcome(t, "AB12CD\n"+cell+"\nEF34GH\n", "")
			if got != "AB12CD !2 EF34GH" || !strings.Contains(problems, want) {
				t.Errorf("%q gave %s %s, want %q", cell, got, problems, want)
			}
		}
	}
}

func TestHeadingsAreToldFromCodes(t *testing.T) {
	for _, c := range []struct{ file, column, want string }{
		{"value\nxmas20", "", "xmas20"},
		{"PIN\nK7M2Q9XA", "", "K7M2Q9XA"},
		{"1. AB12CD", "", "AB12CD"},
		{"AB12CD，EF34GH", "", "refused"},
		{"kupon\nxmas20\nnoel2027", "", "!1 xmas20 noel2027"},
		{"SECRET\n#N/A\nK7M2Q9XA", "", "!1 !2 K7M2Q9XA"},
		{"SECRET\nKWMFQDXA\nHJKMNPQR\nACDEFGHJ", "", "!1 KWMFQDXA HJKMNPQR ACDEFGHJ"},
		{"Serial,PIN\n1001,K7M2Q9XA", "2", "K7M2Q9XA"},
		{"PIN\nK7M2Q9XA\nPIN\nH3J4K5M6", "", "K7M2Q9XA !3 H3J4K5M6"},
		{"Product,Code\nPizza, large,AB12CD\nTea,EF34GH", "", "!2 EF34GH"},
		{"code\nİNDİRİM10\nindirim10", "", "İNDİRİM10 !3"},
		// These only resemble the cases above.
		{"KWMFQDXA\nK7M2Q9XA", "", "KWMFQDXA K7M2Q9XA"},
		{"WELCOME\nSPRING\nVIP", "", "WELCOME SPRING VIP"},
		{"İNDİRİM10\nBAHAR20", "", "İNDİRİM10 BAHAR20"},
		{"code\nVALUE\n10.OFF\n#SUMMER\nNULL10\nMOTHER'S5\n1-AB12\n2-CD34", "", "VALUE 10.OFF #SUMMER NULL10 MOTHER'S5 1-AB12 2-CD34"},
		{"code\nCODE:AB12\n3E-1", "", "CODE:AB12 3E-1"},
		{"7K2M Q9XA C3DE\n8H3N P4YC D5EF", "", "7K2M Q9XA C3DE 8H3N P4YC D5EF"},
	} {
		if got, problems := outcome(t, c.file, c.column); got != c.want {
			t.Errorf("%q gave %s %s, want %s", c.file, got, problems, c.want)
		}
	}
}

func TestAPlatformsExportNeedsNoColumnNamed(t *testing.T) {
	for name, file := range map[string]string{
		"Shopify": "Name,Value,Value Type,Type,Discount Class,Times Used In Total,Applies Once Per Customer,Usage Limit Per Code,Status,Start,End\n" +
			"AB12CD,-10.0,percentage,Amount Off,order,0,,1,Active,2027-03-01 09:00:00 +0000,\n" +
			"OLD2026,-10.0,percentage,Amount Off,order,0,,1,Expired,2026-03-01 09:00:00 +0000,2026-04-01 09:00:00 +0000\n" +
			"SPENT77,-10.0,percentage,Amount Off,order,1,,1,Active,2027-03-01 09:00:00 +0000,\n",
		"WooCommerce, by title": "ID,post_title,post_status,discount_type,coupon_amount,usage_limit,usage_count\n" +
			"71,AB12CD,publish,percent,10,0,3\n72,old2026,trash,percent,10,1,0\n73,spent77,publish,percent,10,1,1\n",
		"WooCommerce, unpublished": "post_title,post_status,coupon_amount,usage_limit,usage_count\n" +
			"AB12CD,publish,10,1,0\nsoon27,draft,10,1,0\nspent77,publish,10,1,1\n",
		"WooCommerce, by code": "post_title,coupon_code,post_status,coupon_amount,usage_limit,usage_count\n" +
			"Spring,AB12CD,publish,10,1,0\nSpring,old2026,trash,10,1,0\nSpring,spent77,publish,10,1,1\n",
	} {
		if got, problems := outcome(t, file, ""); got != "AB12CD !3 !4" || !strings.Contains(problems, "its status is") || !strings.Contains(problems, "used up") {
			t.Errorf("%s gave %s %s", name, got, problems)
		}
	}
}
