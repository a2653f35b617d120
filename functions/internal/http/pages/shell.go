package pages

import (
	"crypto/sha256"
	"encoding/base64"
	"regexp"
	"sync"

	"playoff/site"
)

var (
	styleTag  = regexp.MustCompile(`<link rel="stylesheet" href="\.\./(.+?)">`)
	scriptTag = regexp.MustCompile(`<script type="module" src="\.\./(.+?)"></script>`)
)

// shell is the play page in one response, which saves a shopper a round trip. Its policy allows the script and the
// styles by their hashes.
type shell struct {
	html string
	policy
}

var playShell = sync.OnceValue(func() shell {
	s := shell{html: built("play/index.html")}
	s.styles = s.inline(styleTag, "<style>", "</style>")
	s.scripts = s.inline(scriptTag, `<script type="module">`, "</script>")
	return s
})

// inline puts the file that tag names in the tag's place, and returns the policy's source for it.
func (s *shell) inline(tag *regexp.Regexp, open, end string) string {
	at := tag.FindStringSubmatchIndex(s.html)
	text := built(s.html[at[2]:at[3]])
	s.html = s.html[:at[0]] + open + text + end + s.html[at[1]:]
	hash := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

func built(name string) string {
	data, _ := site.Dist.ReadFile("dist/" + name) // embedded
	return string(data)
}
