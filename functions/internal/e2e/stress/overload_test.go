//go:build bench && unix

package stress

import (
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"playoff/shared/engine"
)

// maxConnections bounds the flood. A request that finds them all waiting for an answer is counted as unsent.
const maxConnections = 6000

// flood sends a request at a steady rate whether or not earlier ones are answered, as a crowd does. It returns how
// long each status took, counted from when its request was due.
func (s *server) flood(request []byte, perSecond float64, length time.Duration) (waits map[int][]time.Duration, unsent int) {
	var mu sync.Mutex
	var senders sync.WaitGroup
	waits = map[int][]time.Duration{}
	due := make(chan time.Time)
	send := func(at time.Time) {
		w, err := s.dial()
		if err == nil {
			defer w.Close()
			_ = w.SetDeadline(time.Now().Add(length + 30*time.Second))
		}
		for more := true; more; at, more = <-due {
			status := 0
			if err == nil {
				status = w.exchange(request)
			}
			mu.Lock()
			waits[status] = append(waits[status], time.Since(at))
			mu.Unlock()
		}
	}
	began, opened := time.Now(), 0
	for i := range int(perSecond * length.Seconds()) {
		at := began.Add(time.Duration(float64(i) / perSecond * float64(time.Second)))
		time.Sleep(time.Until(at))
		select {
		case due <- at:
		default:
			if opened == maxConnections {
				unsent++
			} else {
				opened++
				senders.Go(func() { send(at) })
			}
		}
	}
	close(due)
	senders.Wait()
	return waits, unsent
}

func spread(waits []time.Duration) string {
	round := func(p int) time.Duration { return percentile(waits, p).Round(100 * time.Microsecond) }
	return fmt.Sprintf("%d answers, median %v, p99 %v", len(waits), round(50), round(99))
}

// The server gets one core and a long Threes log, its costliest request, so that the same machine can outrun it.
func TestBenchOverload(t *testing.T) {
	const length = 4 * time.Second
	for _, load := range []float64{0.5, 5, 5, 5} {
		s := launch(t, append([]string{"env", "GOMAXPROCS=1"}, serveCommand(t.TempDir())...)...)
		s.put("game: {kind: threes, max_moves: 200}")
		code := mustOK(t, s.claim(s.win().Result)).Code
		var request []byte
		for range 10 {
			dealt := mustOK(t, s.post(t.Context(), "/campaigns/sale/plays", object{}))
			if log := prepare("/results", object{"ticket": dealt.Ticket, "moves": engine.Autoplay(dealt.Board, 100, 1)}); len(log) > len(request) {
				request = log
			}
		}
		capacity := func() float64 { return s.rate(2000, func(int) []byte { return request }) }
		before := capacity()

		checkout := make(chan []time.Duration)
		go func() { checkout <- s.checkOutFor(code, length) }()
		var waits map[int][]time.Duration
		var unsent int
		drained := timed(func() { waits, unsent = s.flood(request, load*before, length) }) - length
		fmt.Printf("%v times the %.0f results a second that one core serves, for %v:\n", load, before, length)
		fmt.Printf("  served: %s\n  try_again: %s\n  unanswered: %d; unsent, with %d connections waiting: %d\n  checkout: %s\n",
			spread(waits[http.StatusOK]), spread(waits[http.StatusServiceUnavailable]), len(waits[0]), maxConnections, unsent, spread(<-checkout))
		after := capacity()
		fmt.Printf("  last answer %v after the end; then %.0f results a second; peak memory %d MB\n",
			max(0, drained).Round(time.Millisecond), after, s.peakMegabytes())
		useful := float64(len(waits[http.StatusOK])) / (length + max(0, drained)).Seconds()
		fmt.Printf("  useful work: %.0f a second, %.2f of the mean capacity before and after (target at five times: 0.5)\n", useful, 2*useful/(before+after))
		for status := range waits {
			if status != http.StatusOK && status != http.StatusServiceUnavailable {
				t.Errorf("%d requests ended with status %d", len(waits[status]), status)
			}
		}
	}
}
