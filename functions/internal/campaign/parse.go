package campaign

import (
	"reflect"
	"strings"
	"time"

	"github.com/bojanz/currency"

	"playoff/functions/internal/prize"
)

const (
	// MaxFileBytes is the largest campaign file.
	MaxFileBytes = 64 << 10
	// MaxStock is the largest stock of one tier.
	MaxStock = 10_000_000
	maxLimit = 1_000_000_000
)

// Parse reads a campaign from YAML or JSON. Its error is Issues.
func Parse(data []byte) (*Campaign, error) {
	c, _, err := Check(data, time.Time{})
	return c, err
}

// Check is Parse that also warns of what the file allows but its author probably did not mean.
func Check(data []byte, now time.Time) (c *Campaign, warnings Issues, err error) {
	if len(data) > MaxFileBytes {
		return nil, nil, Issues{NewIssue("", "too_large", MaxFileBytes>>10)}
	}
	r := reader{report: report{lines: map[string]int{}}, tierIDs: map[string]bool{}}
	if root, err := tree(data); err != nil {
		r.add("", "syntax", strings.NewReplacer("yaml: ", "", "cannot start any token", "cannot start a value, such as a tab: indent with spaces").Replace(err.Error()))
	} else {
		r.decode(root, reflect.ValueOf(&r.File).Elem(), "", "")
	}
	if len(r.issues) == 0 {
		r.read()
	}
	if len(r.issues) == 0 {
		r.checkBudget()
	}
	if len(r.issues) > 0 {
		return nil, nil, withSlips(data, withCutRows(r.issues, r.warnings)).in(data)
	}
	r.warnOfTimes(now)
	r.warnOfCountry()
	return &r.Campaign, r.warnings.in(data), nil
}

// reader fills in a Campaign from its File.
type reader struct {
	report
	Campaign
	tierIDs map[string]bool
}

func (r *reader) read() {
	f := &r.File
	if f.Version != 1 {
		r.add("version", "not_one_of", 1)
	}
	r.require("id", f.ID)
	r.match("id", f.ID, idText, "not_id")
	r.require("title", f.Title)
	r.length("title", f.Title, 200)

	r.require("timezone", f.Timezone)
	zone, err := loadZone(f.Timezone)
	if err != nil || f.Timezone == "Local" {
		r.add("timezone", "not_timezone", quote(f.Timezone))
	}
	r.Starts, r.Ends = r.instant("starts", f.Starts, zone, 0), r.instant("ends", f.Ends, zone, 1)
	if !r.Ends.IsZero() && !r.Ends.After(r.Starts) {
		r.add("ends", "not_after", "starts")
	}

	r.require("currency", f.Currency)
	f.Currency = strings.ToUpper(f.Currency)
	digits, known := currency.GetDigits(f.Currency)
	if r.Exponent = int(digits); !known {
		r.add("currency", "not_currency", quote(f.Currency))
		r.Exponent = 2
	}
	r.BudgetMinor = r.money("budget", f.Budget, 1)

	r.readStages()
	r.readTerms(zone)
	r.readLimits()
	r.checkPage()
}

func (r *reader) money(path string, text Decimal, least int64) int64 {
	return r.decimal(path, text, r.Exponent, least, prize.MaxMinor)
}

func (r *reader) readTerms(zone *time.Location) {
	f := r.File.Coupon
	r.Terms = Terms{
		ValidForMS:       r.duration("coupon.valid_for", f.ValidFor, 0, time.Second, 3650*day),
		ValidUntil:       r.instant("coupon.valid_until", f.ValidUntil, zone, 1),
		MinOrderMinor:    r.money("coupon.min_order", f.MinOrder, 0),
		MaxDiscountMinor: r.money("coupon.max_discount", f.MaxDiscount, 1),
		HoldForMS:        r.duration("coupon.hold_for", f.HoldFor, 15*time.Minute, time.Millisecond, 30*day),
		UseURL:           f.UseURL,
	}
	r.url("coupon.use_url", f.UseURL)
	if until := r.Terms.ValidUntil; !until.IsZero() && !until.After(r.Starts) {
		r.add("coupon.valid_until", "not_after", "starts")
	}
}

func (r *reader) readLimits() {
	f := r.File.Limits
	r.Limits = Limits{
		PlaysPerDay:        r.count("limits.plays_per_day", f.PlaysPerDay, 3, 1, maxLimit),
		CouponsPerPlayer:   r.count("limits.coupons_per_player", f.CouponsPerPlayer, 1, 1, maxLimit),
		PlaysPerIPPerHour:  r.count("limits.plays_per_ip_per_hour", f.PlaysPerIPPerHour, 1000, 1, maxLimit),
		CouponsPerIPPerDay: r.count("limits.coupons_per_ip_per_day", f.CouponsPerIPPerDay, 100, 1, maxLimit),
		CouponsPerDay:      r.count("limits.coupons_per_day", f.CouponsPerDay, 0, 1, maxLimit),
		GraceMS:            r.duration("limits.grace", f.Grace, 1500*time.Millisecond, 0, time.Hour),
	}
}

func (r *reader) checkPage() {
	f := r.File
	r.oneOf("language", f.Language, "en", "zh")
	r.length("brand.name", f.Brand.Name, 100)
	r.match("brand.color", f.Brand.Color, colorText, "not_color")
	r.match("brand.background", f.Brand.Background, colorText, "not_color")
	r.url("brand.terms_url", f.Brand.TermsURL)
	r.url("brand.shop_url", f.Brand.ShopURL)
	seen := map[string]bool{}
	for i, hash := range f.Brand.Tiles {
		// Two kinds of tile with one picture would look like a pair and not be one.
		if r.require(item("brand.tiles", i), hash); seen[hash] {
			r.add(item("brand.tiles", i), "repeated")
		}
		seen[hash] = true
	}
	for path, hash := range f.Brand.Pictures {
		r.match(path, hash, pictureText, "not_picture")
	}
	for _, language := range []string{"en", "zh"} {
		text, path := f.Texts.In(language), "texts."+language
		r.length(path+".title", text.Title, 200)
		r.length(path+".tagline", text.Tagline, 300)
		r.length(path+".terms", text.Terms, 4000)
		r.length(path+".consent", text.Consent, 1000)
	}
	r.checkLead()
	r.url("login_url", f.LoginURL)
	for i, origin := range f.EmbedOrigins {
		f.EmbedOrigins[i] = strings.ToLower(strings.TrimSuffix(origin, "/"))
		r.require(item("embed_origins", i), origin)
		r.match(item("embed_origins", i), f.EmbedOrigins[i], originText, "not_origin")
	}
}

// Pictures yields the path and hash of each picture that the brand names.
func (b Brand) Pictures(yield func(path, hash string) bool) {
	if b.Logo != "" && !yield("brand.logo", b.Logo) || b.ShareImage != "" && !yield("brand.share_image", b.ShareImage) {
		return
	}
	for i, hash := range b.Tiles {
		if !yield(item("brand.tiles", i), hash) {
			return
		}
	}
}
