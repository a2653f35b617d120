package play

import "playoff/shared/engine"

// Flags names the ways in which a game's timing looks scripted. They are for the shop to look at, never to refuse:
// a person can earn one, and a careful script earns none.
func (r Result) Flags() (flags []string) {
	const (
		fewestMoves = 6
		lateMS      = 5000
	)
	board, moves, err := engine.Unpack(r.Game)
	if err != nil || len(moves) < fewestMoves {
		return nil
	}
	pace := engine.TraitsOf(board.Kind).Pace
	gaps := int64(len(moves) - 1)
	mean := (moves[gaps].T - moves[0].T) / gaps
	var deviation int64
	for i := range gaps {
		off := moves[i+1].T - moves[i].T - mean
		deviation += max(off, -off)
	}
	if pace.SteadyPercent > 0 && deviation*100 <= pace.SteadyPercent*mean*gaps {
		flags = append(flags, "steady_pace")
	}
	if mean < pace.FastMoveMS {
		flags = append(flags, "very_fast")
	}
	if moves[0].T < pace.FirstMoveMS {
		flags = append(flags, "instant_start")
	}
	if r.LateMS > lateMS {
		flags = append(flags, "late_log")
	}
	return flags
}
