// Package threes is 小三传奇: slide a 4×4 board one cell at a time, merging 1 with 2 and equal tiles from 3 up.
package threes

import (
	"cmp"
	"slices"

	"playoff/shared/internal/game"
	"playoff/shared/internal/random"
)

const (
	simple  = "simple"
	classic = "classic"

	openingTiles = 9
)

var freshDeck = [...]int{1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3}

// Game implements game.Game.
type Game struct{}

var traits = game.Traits{
	Kind:    "threes",
	Fields:  []string{"rows", "cols", "rules", "max_moves"},
	Moves:   [8]game.MoveForm{{Dir: "up"}, {Dir: "down"}, {Dir: "left"}, {Dir: "right"}},
	PrizeBy: game.Score,
	// Speed wins nothing here, and people do press the arrow keys very quickly.
	Pace: game.Pace{MinMoveMS: 50, SteadyPercent: 10},
}

// Traits implements game.Game.
func (Game) Traits() *game.Traits { return &traits }

// Describe gives the board's size.
func (Game) Describe(game.Board) string { return "4×4" }

// FewestMoves is 1, since a player may stop at any time and keep the score.
func (Game) FewestMoves(game.Board) int { return 1 }

// Check refuses unknown rules and any other size.
func (Game) Check(s game.Spec) error {
	return checkSettings(cmp.Or(s.Rows, side), cmp.Or(s.Cols, side), s.Rules, s.MaxMoves)
}

func checkSettings(rows, cols int, rules string, maxMoves int) error {
	switch {
	case rows != side:
		return game.Refuse("rows", "must be %d in threes", side)
	case cols != side:
		return game.Refuse("cols", "must be %d in threes", side)
	case rules != "" && rules != simple && rules != classic:
		return game.Refuse("rules", "must be simple or classic, not %.40q", rules)
	case maxMoves < 0 || maxMoves > game.MaxMoves:
		return game.Refuse("max_moves", "must be from 1 to %d, or left out", game.MaxMoves)
	}
	return nil
}

// Layout shows a tile on every cell, since the opening tiles can be anywhere.
func (g Game) Layout(s game.Spec) (game.Board, error) {
	if err := g.Check(s); err != nil {
		return game.Board{}, err
	}
	cells := slices.Repeat([]int{1}, side*side)
	return game.Board{Rows: side, Cols: side, Cells: cells, Rules: cmp.Or(s.Rules, classic), MaxMoves: s.MaxMoves}, nil
}

// Deal places the opening tiles and draws the next one.
func (g Game) Deal(s game.Spec, source *random.Source) (game.Board, error) {
	b, err := g.Layout(s)
	if err != nil {
		return b, err
	}
	clear(b.Cells)
	if b.Rules == simple {
		ring := []int{0, 1, 2, 3, 4, 7, 8, 11, 12, 13, 14, 15}
		random.Shuffle(source, ring)
		b.Cells[ring[0]], b.Cells[ring[1]] = 1, 2
		b.Next = 1 + source.Below(2)
		return b, nil
	}
	deck := freshDeck
	random.Shuffle(source, deck[:])
	copy(b.Cells, deck[:openingTiles])
	random.Shuffle(source, b.Cells)
	b.Next, b.Deck = deck[openingTiles], deck[openingTiles+1:]
	return b, nil
}
