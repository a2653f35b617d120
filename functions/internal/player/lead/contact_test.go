package lead

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/nyaruka/phonenumbers"
	"pgregory.net/rapid"
)

func contactOf(text string) Contact {
	if strings.ContainsAny(text, "@＠") {
		return Contact{Email: text}
	}
	return Contact{Phone: text}
}

// Each row is one person, and no two rows are.
func TestSpellingsOfOnePersonShareAnID(t *testing.T) {
	people := []struct {
		country   string
		spellings []string
	}{
		{"AU", []string{"+61 491 570 156", "0491 570 156", "491570156", "61491570156", "+61 (0)491 570 156", "0011 61 491 570 156", "0061491570156", "＋６１ ４９１－５７０－１５６", "\u202a0491\u00a0570\u2011156\u202c"}},
		{"BR", []string{"+55 11 91234 5678", "(11) 91234-5678", "0 15 11 91234 5678"}},
		{"BR", []string{"+55 21 91234 5678"}},
		{"CN", []string{"+86 138 0013 8000", "13800138000", "0086-138-0013-8000", "８６１３８００１３８０００"}},
		{"US", []string{"(202) 555-0123", "1.202.555.0123", "+1 202 555 0123"}},
		{"GB", []string{"020 7946 0958", "+44 20 7946 0958"}},
		{"US", []string{"207 946 0958"}},
		{"DE", []string{"030/123456", "+49 30 123456"}},
		{"IT", []string{"02 1234 5678", "+39 02 1234 5678"}},
		{"EG", []string{"٠١٠٠١٢٣٤٥٦٧", "+20 100 123 4567"}},
		{"AR", []string{"+54 9 11 2345 6789", "011 15 2345 6789", "11 2345 6789"}},
		{"MX", []string{"+52 1 55 1234 5678", "+52 55 1234 5678", "55 1234 5678"}},
		{"", []string{"+64 21 123 4567", "0064 21 123 4567"}},
		{"", []string{"jsmith@gmail.com", "J.Smith@Gmail.com", "j.s.m.i.t.h+shop@googlemail.com", "ｊｓｍｉｔｈ＠ｇｍａｉｌ．ｃｏｍ", "jsmith@gmail。com"}},
		{"", []string{"mei@example.com", " MEI+2@example.com\n", "me\u200bi@example.com", "\ufeffmei@exam\u00adple.com", "mei\u3164@example.com", "m\ufe0fe\u034fi\u2800@example.com"}},
		{"", []string{"m.ei@example.com"}},
		{"", []string{"mei@gmail.com.example"}},
		{"", []string{"ana@bücher.example", "ana@xn--bcher-kva.example", "ana@BU\u0308CHER.example"}},
		{"", []string{"ana@bucher.example"}},
		{"", []string{"ana@faß.example"}},
		{"", []string{"ana@fass.example"}},
		{"", []string{"ana@ab--cd.example"}},
		{"", []string{"josé@example.com", "jose\u200d\u0301@example.com"}},
		{"", []string{"张伟@例子.中国"}},
		{"", []string{"+4930111@fax.example"}},
		{"", []string{"+4930222@fax.example"}},
	}
	seen := map[string]string{}
	for _, p := range people {
		first := contactOf(p.spellings[0]).identify(p.country)
		if other, ok := seen[first.id]; ok {
			t.Errorf("%q and %q are one person", p.spellings[0], other)
		}
		seen[first.id] = p.spellings[0]
		for _, spelling := range p.spellings {
			if got := contactOf(spelling).identify(p.country); got.fault != nil || got.id != first.id {
				t.Errorf("%q is not %q (%v)", spelling, p.spellings[0], got.fault)
			}
		}
	}
}

func TestWhatIsNoContactIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct{ text, country, cause string }{
		{"00000000000", "CN", "not a phone number in CN"},
		{"00000000000", "US", "not a phone number in US"},
		{"1380013800", "CN", "not a phone number in CN"},
		{"0491 570 156", "", "Start the phone number with +"},
		{"+999 1234 5678", "AU", "Check its country code"},
		{"+61 491 570", "AU", "Check its country code"},
		{"1-800-FLOWERS", "US", "only digits"},
		{"202 555 0123 x7", "US", "only digits"},
		{"\u200b", "US", "Give either"},
		{"mei@localhost", "", "not an email"},
		{"mei@example..com", "", "not an email"},
		{"mei@example.com.", "", "not an email"},
		{"mei@[192.0.2.1]", "", "not an email"},
		{"me i@example.com", "", "not an email"},
		{"me\u2028i@example.com", "", "not an email"},
		{"\u200b@example.com", "", "not an email"},
		{`"mei"@example.com`, "", "not an email"},
	} {
		if fault := contactOf(c.text).identify(c.country).fault; fault == nil || !strings.Contains(fault.Error(), c.cause) {
			t.Errorf("%q in %q: got %v, want %q", c.text, c.country, fault, c.cause)
		}
	}
}

func TestEveryCountrysNumberIsOnePersonInEachNotation(t *testing.T) {
	seen := map[string]string{}
	for _, country := range slices.Sorted(maps.Keys(phonenumbers.GetSupportedRegions())) {
		number := phonenumbers.GetExampleNumberForType(country, phonenumbers.MOBILE)
		// The library writes Argentina's national notation without the area code. The table above has that country.
		if number == nil || country == "AR" {
			continue
		}
		want := phonenumbers.Format(number, phonenumbers.E164)
		abroad := Contact{Phone: phonenumbers.Format(number, phonenumbers.INTERNATIONAL)}.identify("")
		home := Contact{Phone: phonenumbers.Format(number, phonenumbers.NATIONAL)}.identify(country)
		if home.fault != nil || abroad.fault != nil || home.Phone != want || home.id != abroad.id {
			t.Errorf("%s: %s is %+v at home and %+v abroad", country, want, home, abroad)
		}
		if !slices.Equal(home.format1IDs(), abroad.format1IDs()) {
			t.Errorf("%s: the two notations of %s find different records of format 1", country, want)
		}
		if other, ok := seen[home.id]; ok && other != want {
			t.Errorf("%s and %s are one person", want, other)
		}
		seen[home.id] = want
	}
}

func TestAStoredContactNamesTheSamePersonAsWhatWasTyped(t *testing.T) {
	typed := rapid.OneOf(
		rapid.StringMatching(`[a-cA.+ßİ\x{200b}\x{301}]{1,6}@(gmail|googlemail|b[uü]cher|[a-c\x{ad}-]{1,4})[.。]com`),
		rapid.StringMatching(`(\+61|0|0061|\+549|\+521)? ?[1-5]\d{8,9}`),
	)
	rapid.Check(t, func(t *rapid.T) {
		first := contactOf(typed.Draw(t, "typed")).identify("AU")
		if again := first.identify("CN"); first.fault == nil && (again.fault != nil || again.id != first.id || again.Contact != first.Contact) {
			t.Fatalf("%+v is read again as %+v", first, again)
		}
	})
}
