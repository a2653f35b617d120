package stats_test

import (
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

type M = apitest.M

func TestStatsBySource(t *testing.T) {
	s := apitest.Open(t)
	s.Claim(s.Win(M{"source": " WeChat "})).OK()
	s.Clock.Advance(time.Hour)
	s.Start(M{"source": "<b>#邮件"})
	s.Admin().Get("/admin/campaigns/sale/stats").OK("hours.#", 2, "hours.1.at", "2027-03-03T05:00:00Z",
		"sources.0.source", "b-邮件", "sources.0.claims", 0, "sources.1.source", "wechat", "sources.1.claims", 1)
}
