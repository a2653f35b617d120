// Package link is 连连看: two equal pictures vanish when a line of at most two turns joins them through empty cells.
package link

import (
	"fmt"

	"playoff/shared/internal/game"
	"playoff/shared/internal/random"
)

const (
	// draws is how many shuffled boards a deal tries before it builds one around a solution.
	draws = 64
	// orders is how many ways of playing a shuffled board are tried before it is given up as unsolvable.
	orders = 3
)

// Game implements game.Game.
type Game struct{}

var traits = game.Traits{
	Kind:     "link",
	Fields:   []string{"preset", "rows", "cols", "pictures", "copies", "paths", "map", "hints", "hint_penalty_ms"},
	Settings: []game.Setting{{Name: "hint_penalty_ms", Max: maxHintPenaltyMS, Default: 5000, Needs: "hints"}},
	Moves:    [8]game.MoveForm{4: {Hint: true}, 5: {A: true, B: true}},
	PrizeBy:  game.Time,
	Pace:     game.Pace{MinMoveMS: 200, FastMoveMS: 350, FirstMoveMS: 250, SteadyPercent: 10},
}

// Traits implements game.Game.
func (Game) Traits() *game.Traits { return &traits }

// Describe gives the board's size.
func (Game) Describe(b game.Board) string { return fmt.Sprintf("%d×%d", b.Rows, b.Cols) }

// FewestMoves is one move for each pair.
func (Game) FewestMoves(b game.Board) int {
	tiles := 0
	for _, value := range b.Cells {
		if value > empty {
			tiles++
		}
	}
	return tiles / 2
}

// Check also proves that a map can be cleared. A board without a map always can.
func (Game) Check(s game.Spec) error {
	p, err := newPlan(s)
	if err != nil || s.Map == nil {
		return err
	}
	_, err = prove(p)
	return err
}

// Layout shows a tile wherever one may be dealt.
func (Game) Layout(s game.Spec) (game.Board, error) {
	p, err := newPlan(s)
	if err != nil {
		return game.Board{}, err
	}
	p.board.Cells = p.shape.export()
	for cell, value := range p.board.Cells {
		p.board.Cells[cell] = min(value, 1)
	}
	return p.board, nil
}

// Deal returns a board that can be cleared with no rearrangement.
func (Game) Deal(s game.Spec, source *random.Source) (game.Board, error) {
	p, err := newPlan(s)
	if err != nil {
		return game.Board{}, err
	}
	dealt, ok := p.draw(source)
	if !ok {
		if s.Map == nil {
			p.keepGaps(&dealt)
		}
		if dealt, err = p.build(source); err != nil {
			return game.Board{}, err
		}
	}
	p.board.Cells = dealt.export()
	return p.board, nil
}

// draw shuffles the bag over the unknown cells until a play-through clears the board. Nothing in that tells one
// picture or cell from another, but a board that few orders of play can clear may be passed over.
func (p *plan) draw(source *random.Source) (dealt grid, ok bool) {
	var room [maxCells]int16
	bag := room[:0]
	for picture, count := range p.bag {
		for range count {
			bag = append(bag, int16(picture))
		}
	}
	if len(bag) == 0 {
		return p.shape, true // A fixed map, which Check has proved.
	}
	for range draws {
		random.Shuffle(source, bag)
		dealt = p.shape
		rest := bag
		for cell, value := range dealt.cells[:dealt.size] {
			if value == unknown {
				dealt.set(cell, rest[0])
				rest = rest[1:]
			}
		}
		for range orders {
			if clears(dealt, source) {
				return dealt, true
			}
		}
	}
	return dealt, false
}

// clears plays a board, taking pairs as they come. The order is random, so that no part of the board is favoured.
func clears(g grid, source *random.Source) bool {
	var room [maxCells]uint8
	tiles := g.tiles(room[:0])
	random.Shuffle(source, tiles)
	var c chain
	c.build(&g, tiles)
	for first, progress := true, true; progress; first = false {
		progress = false
		blocked := tiles[:0]
		for _, a := range tiles {
			if g.cells[a] == empty {
				continue
			}
			// An enclosed tile can pair only with a neighbour, and the first pass takes all such pairs.
			if !first && g.enclosed(a) {
				blocked = append(blocked, a)
			} else if b := c.partner(&g, a, a); b != none {
				g.set(int(a), empty)
				g.set(int(b), empty)
				progress = true
			} else {
				blocked = append(blocked, a)
			}
		}
		tiles = blocked
	}
	return len(tiles) == 0
}

// keepGaps fixes the gaps where a shuffle has put them.
func (p *plan) keepGaps(dealt *grid) {
	for cell, value := range dealt.cells[:dealt.size] {
		if value == empty {
			p.shape.set(cell, empty)
		}
	}
	p.bag[empty] = 0
}

// build deals a board so crowded that shuffles are hardly ever solvable: it finds an order in which the cells can
// be cleared, then gives each pair a picture. Its last resort is the very search that Check saw succeed.
func (p *plan) build(source *random.Source) (grid, error) {
	s := newSolver(p)
	if s.solve(source, searchLimit/8) != solved {
		var err error
		if s, err = prove(p); err != nil {
			return grid{}, err
		}
	}
	return s.assignPictures(p.shape, source), nil
}
