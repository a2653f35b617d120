//go:build bench && unix

package stress

import (
	"fmt"
	"testing"
	"time"
)

func TestBenchAbuse(t *testing.T) {
	s, code := launchWithCoupon(t)
	fmt.Printf("Checkout with nothing else to do: %s (targets: p99 under 250 ms, and memory under %d MB)\n", spread(s.checkOutFor(code, 2*time.Second)), memoryCap)
	abuses := s.abuses()
	s.kill()
	run := func(count int, choose func(*server) abuse) {
		s, code := launchWithCoupon(t)
		a := choose(s)
		var waits []time.Duration
		s.underAbuse(a, count, func() { waits = s.checkOutFor(code, 3*time.Second) })
		fmt.Printf("%d connections, %s: checkout %s; peak memory %d MB\n", count, a.name, spread(waits), s.peakMegabytes())
	}
	for i := range abuses {
		run(1000, func(s *server) abuse { return s.abuses()[i] })
	}
	run(2100, func(*server) abuse {
		return abuse{name: "large uploads one byte short", request: oneShort(rawPost("/results", fill(" ", fullBody)))}
	})
	run(10_050, func(*server) abuse {
		return abuse{name: "bodies that do not come", request: oneShort(rawPost("/results", "{}"))}
	})
	run(10_050, func(*server) abuse { return abuse{name: "silence"} })
}
