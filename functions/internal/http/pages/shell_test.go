package pages

import (
	"strings"
	"testing"
)

func TestTheShellHoldsItsScriptAndStylesWhole(t *testing.T) {
	html := strings.ToLower(playShell().in("zh"))
	// Each of these inside the script would end it early, or keep it from ending.
	for text, want := range map[string]int{"<script": 2, "</script": 2, "</style": 1, "<!--": 0, `"tag":"zh"`: 1, `"tag":"en"`: 0, `"../play/play-`: 0, strings.ToLower(titleMark): 1} {
		if got := strings.Count(html, text); got != want {
			t.Errorf("%s stands %d times, want %d", text, got, want)
		}
	}
}
