package threes

import (
	"playoff/shared/internal/game"
	"playoff/shared/internal/random"
)

// SampleBoard often plants a high tile, so that short games draw bonus tiles too, and sometimes leaves out all that
// a hand-written board may.
func (Game) SampleBoard(source *random.Source, deal func(game.Spec) (game.Board, error)) game.Board {
	b, _ := deal(game.Spec{Rules: random.Pick(source, simple, classic), MaxMoves: random.Pick(source, 0, 0, 5, 30)})
	if source.Below(2) == 0 {
		b.Cells[source.Below(len(b.Cells))] = 3 << source.Below(21)
	}
	if source.Below(10) == 0 {
		b.Seed, b.Rules, b.Next, b.Deck = "", "", 0, nil
	}
	return b
}

func (p *play) SampleMove(source *random.Source) game.Move {
	return game.Move{Dir: random.Pick(source, "up", "down", "left", "right", "sideways")}
}
