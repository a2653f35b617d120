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

// wrongKeyLimit slows the guessing of keys. A key that has worked from a network goes on working there, so that a guesser on
// the mall's Wi-Fi cannot stop the tills.
type wrongKeyLimit struct {
	mu     sync.Mutex
	minute time.Time
	wrong  map[string]map[string]bool
	right  map[[2]string]bool
}

func (l *wrongKeyLimit) allows(network string, hash []byte, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if minute := now.Truncate(time.Minute); !minute.Equal(l.minute) || len(l.wrong) >= maxNetworks {
		l.minute, l.wrong = minute, nil
	}
	return len(l.wrong[network]) < maxWrongKeys || l.right[[2]string{network, string(hash)}]
}

func (l *wrongKeyLimit) note(network string, hash []byte, right bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if right {
		if l.right == nil || len(l.right) >= maxNetworks {
			l.right = map[[2]string]bool{}
		}
		l.right[[2]string{network, string(hash)}] = true
		return
	}
	if l.wrong == nil {
		l.wrong = map[string]map[string]bool{}
	}
	if l.wrong[network] == nil {
		l.wrong[network] = map[string]bool{}
	}
	l.wrong[network][string(hash)] = true
}
