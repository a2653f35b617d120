package admission

import "runtime"

// perRound is how many requests may start in one round of Go's scheduler. It keeps a round to a few milliseconds.
const perRound = 8

// Pacer starts requests no faster than the processor gets through them.
//
// A pool alone cannot do that. A request that never blocks runs to its end while the others wait in Go's scheduler,
// which has no priorities. With a pacer they wait in its queue instead, which leaves the processor to requests that are
// not paced. A nil Pacer makes nobody wait.
type Pacer struct{ turns *Pool }

// NewPacer returns a pacer in which at most maxWaiting callers wait.
func NewPacer(maxWaiting int) *Pacer { return &Pacer{NewPool(perRound, maxWaiting)} }

// Wait reports whether the caller's turn came in time. The turn ends once everything that was ready to run has run.
func (p *Pacer) Wait() bool {
	if p == nil {
		return true
	}
	turn := p.turns.Take(1)
	defer turn.Release()
	runtime.Gosched()
	return turn != nil
}
