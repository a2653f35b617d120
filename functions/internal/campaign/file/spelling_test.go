package file

import (
	"testing"
	"time"

	"golang.org/x/text/width"
	"pgregory.net/rapid"
)

func TestAnyDateOrLengthSurvivesAChineseKeyboard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		at := time.Unix(60*rapid.Int64Range(0, 1e8).Draw(t, "minute"), 0).UTC()
		layout := rapid.SampledFrom([]string{"2006/1/2 15:04", "2006年1月2日 15点4分", "2006.01.02 15:04"}).Draw(t, "layout")
		if got := cleanDate(width.Widen.String(at.Format(layout))); got != at.Format("2006-01-02 15:04") {
			t.Fatal(got)
		}
		want := time.Duration(at.Hour())*time.Hour + time.Duration(at.Minute())*time.Minute
		if got, ok := ParseDuration(width.Widen.String(at.Format("15小时4分钟"))); !ok || got != want {
			t.Fatal(got)
		}
	})
}
