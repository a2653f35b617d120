package campaign

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

func springWith(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(spring) }

func TestValuesAsPeopleTypeThemAreStoredClean(t *testing.T) {
	for _, c := range []struct {
		old, clean string
		typed      []string
	}{
		{"off: 30", "off: 30", []string{"off: 30%", "off: 30 %", "off: ３０％", "off: \"30\u00a0%\"", "off: \u200b30"}},
		{"off: 30", "off: 22.5", []string{"off: ２２．５", "off: 22。5%"}},
		{"7d", "7d", []string{"7 days", "7天", "７ 天", "7D", "1 week", "1周", "1个星期", "７ｄ"}},
		{"7d", "36h", []string{"1.5 days", "1天12小时", `"1 day, 12 hours"`, "1 Day and 12 hrs."}},
		{"20s", "25s", []string{"25秒", "25 seconds", "25 sec", "25秒钟"}},
		{"20s", "1m30s", []string{"1分30秒", "1 min 30 s", "1.5分钟"}},
		{"2027-03-01", "2027-03-01", []string{"2027/3/1", "2027.03.01", "1 Mar 2027", "March 1, 2027", "2027年3月1日", "2027 年 3 月 1 号", "２０２７／３／１", "\u200e2027/\u200e3/\u200e1"}},
		{"2027-03-01", "2027-03-01 09:30", []string{"2027/3/1 9:30", "2027-3-1 9:30", "2027年3月1日9点30分", "2027/3/1　９：３０"}},
		{"2027-03-01", "2027-03-01 18:00", []string{"2027年3月1日 18点"}},
		{"2027-03-01", "2027-03-01 09:30:05", []string{"2027/3/1 9:30:05"}},
		{"stock: 100}", "stock: 100}", []string{"stock: １００}"}},
		{"600000.00", "600000.00", []string{"６０００００．００"}},
		{"CNY", "CNY", []string{"ＣＮＹ"}},
		{"sprint", "sprint", []string{"Sprint"}},
		{"preset: sprint", `map: ["??#", "??."]`, []string{`map: ["？？＃", "？？。"]`}},
	} {
		want := parse(t, springWith(c.old, c.clean))
		for _, typed := range c.typed {
			if got, err := Parse([]byte(springWith(c.old, typed))); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%q is not read as %q: %v, %+v", typed, c.clean, err, got)
			}
		}
	}
}

func TestWordsAndValidSpellingsAreKeptAsTyped(t *testing.T) {
	f := parse(t, springWith("Spring sale", "春季：３０％，快来。", "7d", "1d 12h", "2027-03-01", "2027-3-1", "2027-03-07", "2027-03-07T18:00")).File
	if got := []string{f.Title, f.Coupon.ValidFor, f.Starts, f.Ends}; !reflect.DeepEqual(got, []string{"春季：３０％，快来。", "1d 12h", "2027-3-1", "2027-03-07T18:00"}) {
		t.Error(got)
	}
}

func TestTyposAreRefusedByTheirCause(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"5.00,", "5,00,", `line 14: reward.tiers[2].amount_off: has a comma in "5,00", and inside braces`},
		{"stock: 10000", "stock: 1,000,000", `line 14: reward.tiers[2].stock: has a comma in "1,000,000"`},
		{"off: 30", "off: 22,5%", `line 12: reward.tiers[0].percent_off: has a comma in "22,5%"`},
		{"coupon:", "texts: {en: {tagline: Play, win, save}}\ncoupon:", `line 15: texts.en.tagline: ends at the comma after "Play"`},
		{"stock: 100}", "stock: 100, dayly}", "line 12: reward.tiers[0].dayly: is not a known field"},
		{"currency: CNY", "currency：CNY", `line 7: currency: is written with the full-width "："; type ": " instead`},
		{"version: 1", "\ufeffversion： 1", `line 1: version: is written with the full-width "："`},
		{"kind: link", "kind：link", `line 9: kind: is written with the full-width "："`},
		{"link, preset", "link，preset", `line 9: preset: is written with the full-width "，"`},
		{"{kind: link, preset: sprint}", "｛kind: link, preset: sprint｝", `line 9: kind: is written with the full-width "｛"`},
		{"currency: CNY", "currency:CNY", "line 7: currency: needs an ordinary space after its colon"},
		{"currency: CNY", "currency:\u00a0CNY", "line 7: currency: needs an ordinary space"},
		{"version: 1", "```yaml\nversion: 1", "line 1: the campaign has a line of ```"},
		{"reward:\n  tiers:", "reward: # best first\n  tiers: {}\n#", "the campaign is not valid YAML"},
		{"  tiers:", "　tiers:", "line 11: tiers: is indented with a full-width"},
		{"CNY", "RMB # 注意，currency：人民币", "line 7: currency: must be a currency code"},
		{"7d", "3 months", "line 15: coupon.valid_for: must be in days"},
		{"7d", "3个月", "line 15: coupon.valid_for: must be in days"},
		{"7d", "3M", "line 15: coupon.valid_for: must be in days"},
		{"7d", "999999 weeks", "line 15: coupon.valid_for: must be a length of time"},
		{"7d", "7 dais", `line 15: coupon.valid_for: must be a length of time such as 200ms, 10s, 15m, 2h or 7d, not "7 dais"`},
		{"off: 30", "off: 7折", "line 12: reward.tiers[0].percent_off: must be the percentage taken off"},
		{"id: gold", "id: gold, renamed_from: 金", "line 12: reward.tiers[0].renamed_from: must be up to 64"},
		{"coupon:", "brand: {shop_url: shop.example}\ncoupon:", "line 15: brand.shop_url: must be an address"},
		{"5.00,", "5%,", "line 14: reward.tiers[2].amount_off: must be a plain number"},
		{"stock: 100}", "stock: 10²}", "line 12: reward.tiers[0].stock: must be a whole number"},
		{"2027-03-01", "1/3/2027", "line 5: starts: must be a date"},
		{"2027-03-01", "2027/2/30", `line 5: starts: must be a date with the year first, such as 2027-03-07, or a time such as 2027-03-07 18:00, not "2027/2/30"`},
		{"2027-03-01", "2027/3/118:00", "line 5: starts: must be a date"},
	} {
		_, err := Parse([]byte(springWith(c.from, c.to)))
		if issues, _ := errors.AsType[Issues](err); len(issues) == 0 || !strings.HasPrefix(err.Error(), c.want) || len(issues) > 1 && c.to != "　tiers:" {
			t.Errorf("%q: want only %s, got %v", c.to, c.want, err)
		}
	}
}

func TestAdviceOnACommaSuitsAWholeNumber(t *testing.T) {
	_, err := Parse([]byte(springWith("stock: 100", "stock: 1,000")))
	if err == nil || !strings.Contains(err.Error(), `"1,000", and inside braces a comma ends the value; write a number such as 1000`) {
		t.Errorf("got %v", err)
	}
}
