package pages

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"playoff/site"
)

// catalogueTag finds the catalogue that the build has put in the play page.
var catalogueTag = regexp.MustCompile(`<script type="application/json" id="catalogue">.*?</script>`)

// language is ?lang=, else the campaign's language, else the browser's first. The page makes the same choice in
// chooseLanguage, and fetches the right catalogue if a cache has given it another.
func language(r *http.Request, campaignLanguage string) string {
	return cmp.Or(match(r.URL.Query().Get("lang")), campaignLanguage, match(r.Header.Get("Accept-Language")), site.DefaultLanguage)
}

// match returns the longest language that text starts with, or "". For example, "zh-TW,en;q=0.8" gives "zh".
func match(text string) (best string) {
	for _, tag := range site.Languages() {
		rest, found := strings.CutPrefix(strings.ToLower(text), strings.ToLower(tag))
		if found && (rest == "" || rest[0] < 'a' || rest[0] > 'z') && len(tag) > len(best) {
			best = tag
		}
	}
	return best
}

// catalogueTags holds, by language, the part of each published catalogue that a shopper's page needs.
var catalogueTags = sync.OnceValue(func() map[string]string {
	tags := map[string]string{}
	names, _ := fs.Glob(site.Dist, "dist/languages/*.json") // the pattern is valid
	for _, name := range names {
		var catalogue struct {
			Tag       string          `json:"tag"`
			Name      string          `json:"name"`
			Locale    string          `json:"locale"`
			Direction string          `json:"direction"`
			Shopper   json.RawMessage `json:"shopper"`
			Games     json.RawMessage `json:"games"`
		}
		_ = json.Unmarshal([]byte(built(strings.TrimPrefix(name, "dist/"))), &catalogue) // the build wrote it
		// Marshal escapes "<", so no phrase can end the script element.
		data, _ := json.Marshal(catalogue)
		tags[catalogue.Tag] = `<script type="application/json" id="catalogue">` + string(data) + "</script>"
	}
	return tags
})

// in returns the shell's HTML with the catalogue of a language.
func (s shell) in(language string) string {
	return catalogueTag.ReplaceAllStringFunc(s.html, func(own string) string { return cmp.Or(catalogueTags()[language], own) })
}
