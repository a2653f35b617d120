package apikey

import (
	"sync"
	"time"
)

const (
	// maxWrongKeys is how many different wrong keys one network may try on one instance in a minute.
	maxWrongKeys = 30
	maxNetworks  = 10_000
)

// guard slows the guessing of keys. A key that has worked from a network goes on working there, so that a guesser on
// the mall's Wi-Fi cannot stop the tills.
type guard struct {
	mu     sync.Mutex
	minute time.Time
	wrong  map[string]map[string]bool
	right  map[[2]string]bool
}

func (g *guard) admits(network string, hash []byte, now time.Time) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if minute := now.Truncate(time.Minute); !minute.Equal(g.minute) || len(g.wrong) >= maxNetworks {
		g.minute, g.wrong = minute, nil
	}
	return len(g.wrong[network]) < maxWrongKeys || g.right[[2]string{network, string(hash)}]
}

func (g *guard) note(network string, hash []byte, right bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if right {
		if g.right == nil || len(g.right) >= maxNetworks {
			g.right = map[[2]string]bool{}
		}
		g.right[[2]string{network, string(hash)}] = true
		return
	}
	if g.wrong == nil {
		g.wrong = map[string]map[string]bool{}
	}
	if g.wrong[network] == nil {
		g.wrong[network] = map[string]bool{}
	}
	g.wrong[network][string(hash)] = true
}
