package pages

import (
	"strings"
	"testing"
)

func TestTheShellHoldsItsScriptAndStylesWhole(t *testing.T) {
	html := strings.ToLower(playShell().html)
	// Each of these inside the script would end it early, or keep it from ending.
	for text, want := range map[string]int{"<script": 1, "</script": 1, "</style": 1, "<!--": 0, `"../play/play-`: 0, strings.ToLower(titleMark): 1} {
		if got := strings.Count(html, text); got != want {
			t.Errorf("%s stands %d times, want %d", text, got, want)
		}
	}
}
