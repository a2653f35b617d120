package link

import (
	"errors"
	"fmt"

	"playoff/shared/internal/game"
	"playoff/shared/internal/random"
)

const (
	// maxValue is the highest picture number in a replayed board.
	maxValue = 255
	// shuffles is how often a rearrangement tries to keep the tiles' cells.
	shuffles = 8
)

type play struct {
	grid
	chain     chain
	source    random.Source
	left      int
	hintsLeft int
	penaltyMS int64
	outcome   game.Outcome
	// A legal pair stays legal until one of its tiles goes, so most moves need no search for a dead end.
	openA, openB uint8
}

// Start takes any well-formed board, solvable or not.
func (Game) Start(b game.Board, source random.Source) (game.Play, error) {
	if err := checkSize(b.Rows, b.Cols); err != nil {
		return nil, err
	}
	if err := checkOptions(b.Paths, b.Hints, b.HintPenaltyMS); err != nil {
		return nil, err
	}
	if len(b.Cells) != b.Rows*b.Cols {
		return nil, fmt.Errorf("cells: %d×%d needs %d, not %d", b.Rows, b.Cols, b.Rows*b.Cols, len(b.Cells))
	}
	p := &play{source: source, hintsLeft: b.Hints, penaltyMS: b.HintPenaltyMS}
	p.reset(b.Rows, b.Cols, b.Paths != inside)
	for cell, value := range b.Cells {
		if value < wall || value > maxValue {
			return nil, fmt.Errorf("cells: %d is not a wall, an empty cell or a picture from 1 to %d", value, maxValue)
		}
		if value != empty {
			p.set(cell, int16(value))
		}
		if value > empty {
			p.left++
		}
	}
	if p.left == 0 {
		return nil, errors.New("cells: there is no tile")
	}
	p.index()
	return p, nil
}

func (p *play) Apply(m game.Move) error {
	switch {
	case p.left == 0:
		return errors.New("the board is already cleared")
	case m.Hint && m.A == nil && m.B == nil && m.Dir == "":
		return p.hint()
	case !m.Hint && m.A != nil && m.B != nil && m.Dir == "":
		return p.match(*m.A, *m.B)
	}
	return errors.New("a link move is {t, a, b} or {t, hint}")
}

func (p *play) hint() error {
	if p.hintsLeft == 0 {
		return errors.New("no hint is left")
	}
	p.hintsLeft--
	p.outcome.PenaltyMS += p.penaltyMS
	return nil
}

func (p *play) match(a, b int) error {
	for _, cell := range [...]int{a, b} {
		switch {
		case cell < 0 || cell >= p.size:
			return fmt.Errorf("cell %d is off the board", cell)
		case p.cells[cell] == wall:
			return fmt.Errorf("cell %d is a wall", cell)
		case p.cells[cell] == empty:
			return fmt.Errorf("cell %d is empty", cell)
		}
	}
	switch {
	case a == b:
		return fmt.Errorf("cell %d cannot pair with itself", a)
	case p.cells[a] != p.cells[b]:
		return fmt.Errorf("cells %d and %d hold different pictures", a, b)
	case !p.joined(a, b):
		return fmt.Errorf("no line of at most two turns joins cells %d and %d", a, b)
	}
	p.set(a, empty)
	p.set(b, empty)
	p.left -= 2
	p.outcome.Score++
	p.outcome.Actions++
	p.outcome.Finished = p.left == 0
	if p.left > 0 && (p.cells[p.openA] == empty || p.cells[p.openB] == empty) && !p.search() {
		p.rearrange(a, b)
	}
	return nil
}

// search looks for a legal pair. It goes on from the last one found, since the tiles before that were blocked.
func (p *play) search() bool {
	a := p.openA
	for range p.size {
		if p.cells[a] > empty {
			if b := p.chain.partner(&p.grid, a, a); b != none {
				p.openA, p.openB = a, b
				return true
			}
		}
		if a++; int(a) == p.size {
			a = 0
		}
	}
	return false
}

// index catches up with pictures that have changed places, and reports whether there is a legal pair.
func (p *play) index() bool {
	var room [maxCells]uint8
	p.chain.build(&p.grid, p.tiles(room[:0]))
	return p.search()
}

// rearrange makes a move possible. Walls can keep all the remaining cells apart, so when shuffling fails a pair
// moves to a and b: the cells just cleared, which a line is known to join.
func (p *play) rearrange(a, b int) {
	var room [maxCells]uint8
	tiles := p.tiles(room[:0])
	if p.chain.build(&p.grid, tiles); p.firstOfPair(tiles) == none {
		return // A hand-written board can end in single tiles.
	}
	for range shuffles {
		for i := len(tiles) - 1; i > 0; i-- {
			here, there := tiles[i], tiles[p.source.Below(i+1)]
			p.cells[here], p.cells[there] = p.cells[there], p.cells[here]
		}
		if p.index() {
			return
		}
	}
	first := p.firstOfPair(tiles)
	picture := p.cells[first]
	p.set(int(first), empty)
	p.set(int(p.chain[first]), empty)
	p.set(a, picture)
	p.set(b, picture)
	p.index()
}

func (p *play) firstOfPair(tiles []uint8) uint8 {
	for _, cell := range tiles {
		if p.chain[cell] != none {
			return cell
		}
	}
	return none
}

func (p *play) Outcome() game.Outcome { return p.outcome }

func (p *play) Cells() []int { return p.export() }

// pairs yields every legal pair.
func (p *play) pairs(yield func(a, b int) bool) {
	for a := range uint8(p.size) {
		if p.cells[a] <= empty {
			continue
		}
		for b := p.chain.partner(&p.grid, a, a); b != none; b = p.chain.partner(&p.grid, a, b) {
			if !yield(int(a), int(b)) {
				return
			}
		}
	}
}

func (p *play) Choices() int {
	count := 0
	for range p.pairs {
		count++
	}
	return count
}

// Candidates is the tiles that are left: a person looks through them all for a pair.
func (p *play) Candidates() int { return p.left }

// Choose ignores skill: any legal pair leads to a cleared board, and only the pace sets players apart.
func (p *play) Choose(_ int, source *random.Source) game.Move {
	var first, second, seen int
	for a, b := range p.pairs {
		if seen++; source.Below(seen) == 0 {
			first, second = a, b
		}
	}
	return game.Move{A: &first, B: &second}
}
