package lead

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/nyaruka/phonenumbers"

	"playoff/functions/internal/player"
)

var (
	phoneSeparators = regexp.MustCompile(`[\s\p{Pd}()./−ー]`)
	// phoneText leaves out letters, which the library would read as a keypad's digits or as an extension.
	phoneText = regexp.MustCompile(`^\+?\p{Nd}+$`)
	// mexicanMobile is a number with the 1 that Mexico dropped in 2019, which many address books still hold.
	mexicanMobile = regexp.MustCompile(`^\+521(\d{10})$`)
)

// identifyPhone accepts a number that its country's numbering plan allows, and gives it in E.164: +61491570156.
func identifyPhone(text, country string) person {
	typed := phoneSeparators.ReplaceAllString(text, "")
	if !phoneText.MatchString(typed) {
		return person{fault: invalid("A phone number has only digits, after an optional +.")}
	}
	p := person{spellings: []string{typed}}
	number, valid := parsePhone(typed, country)
	switch {
	case valid:
	case strings.HasPrefix(typed, "+"):
		p.fault = invalid("That is not a phone number. Check its country code and its length.")
	case country == "":
		p.fault = invalid("Start the phone number with + and its country code.")
	default:
		p.fault = invalid(fmt.Sprintf("That is not a phone number in %s. Start one from another country with + and its country code.", country))
	}
	if number == nil {
		return p
	}
	p.Phone = phonenumbers.Format(number, phonenumbers.E164)
	// An Argentine mobile number is written both with and without a 9 after the country code.
	p.id = player.Digest(strings.Replace(p.Phone, "+549", "+54", 1))
	p.spellings = append(p.spellings, phoneSpellings(number)...)
	return p
}

// parsePhone also returns a number that is not valid, since it may have been when it was stored.
func parsePhone(typed, country string) (_ *phonenumbers.PhoneNumber, valid bool) {
	number, err := phonenumbers.Parse(mexicanMobile.ReplaceAllString(typed, "+52$1"), country)
	if err == nil && phonenumbers.IsValidNumber(number) {
		return number, true
	}
	// People write 00 for + even where an international call starts with something else.
	if rest, ok := strings.CutPrefix(typed, "00"); ok {
		if abroad, valid := parsePhone("+"+rest, ""); valid {
			return abroad, true
		}
	}
	if err != nil {
		return nil, false
	}
	return number, false
}

// phoneSpellings gives a number with and without its country code and its trunk prefix: 0491570156, +610491570156…
func phoneSpellings(number *phonenumbers.PhoneNumber) (spellings []string) {
	code := strconv.Itoa(int(number.GetCountryCode()))
	national := phonenumbers.NormalizeDigitsOnly(phonenumbers.Format(number, phonenumbers.NATIONAL))
	for _, digits := range []string{phonenumbers.GetNationalSignificantNumber(number), national} {
		spellings = append(spellings, digits, code+digits, "+"+code+digits, "00"+code+digits)
	}
	return spellings
}
