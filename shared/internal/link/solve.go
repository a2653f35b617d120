package link

import (
	"slices"

	"playoff/shared/internal/game"
	"playoff/shared/internal/random"
)

const (
	// searchLimit bounds a search by the pairs that it considers, so the verdict is the same on every machine.
	searchLimit = 1 << 22
	// positionCost is charged for each position entered, which also bounds the memory for dead ends.
	positionCost = 256
)

type verdict int

const (
	undecided verdict = iota
	solved
	unsolvable
)

// solver searches for an order that clears a shape, in which an unknown tile may become any picture in the bag.
type solver struct {
	grid
	bag      [maxPictures + 1]uint8
	left     tileCounts
	order    []uint8
	steps    [][2]uint8
	deadEnds map[position]bool
	budget   int
}

type position struct {
	blocked lines
	bag     [maxPictures + 1]uint8
}

func newSolver(p *plan) *solver {
	s := &solver{grid: p.shape, bag: p.bag, deadEnds: map[position]bool{}}
	s.order = s.tiles(nil)
	for _, cell := range s.order {
		s.left[s.cells[cell]]++
	}
	return s
}

// prove solves a plan in the same way every time, or says why it could not.
func prove(p *plan) (*solver, error) {
	s := newSolver(p)
	if cell := s.trapped(); cell != none {
		return nil, refuseRow(int(s.y[cell]), "cannot be solved: no line can ever join the %c in column %d to a partner",
			letter(int(s.cells[cell])), s.x[cell])
	}
	source := random.Numbered(0)
	switch s.solve(&source, searchLimit) {
	case solved:
		return s, nil
	case unsolvable:
		return nil, game.Refuse("map", "cannot be solved: every order of play leaves tiles that no line joins")
	default:
		return nil, game.Refuse("map", "may be unsolvable: a long search found no way to clear it; remove walls, or turn letters into ?")
	}
}

// trapped returns a tile that would stay even if one tile could be the partner of many, or none.
func (s *solver) trapped() uint8 {
	open, stuck := s.grid, slices.Clone(s.order)
	for before := 0; before != len(stuck); {
		before = len(stuck)
		stuck = slices.DeleteFunc(stuck, func(a uint8) bool {
			free := slices.ContainsFunc(s.order, func(b uint8) bool {
				return a != b && s.alike(s.cells[a], s.cells[b]) && open.joined(int(a), int(b))
			})
			if free {
				open.set(int(a), empty)
			}
			return free
		})
	}
	if len(stuck) == 0 {
		return none
	}
	return stuck[0]
}

// alike reports whether two tiles are, or can become, the same picture.
func (s *solver) alike(p, q int16) bool {
	return p == q || max(p, q) == unknown && s.bag[min(p, q)] > 0
}

// solve restarts in a new order with twice the budget each time, since one early wrong pair can waste a whole search.
func (s *solver) solve(source *random.Source, limit int) verdict {
	for budget := searchLimit >> 6; budget <= limit/2; budget *= 2 {
		random.Shuffle(source, s.order)
		s.budget = budget
		if v := s.descend(); v != undecided {
			return v
		}
	}
	return undecided
}

// descend leaves the solution in s.steps, or else leaves the position as it found it.
func (s *solver) descend() verdict {
	var room [maxCells]uint8
	tiles := s.remaining(room[:0])
	here := position{s.inRow, s.bag}
	s.budget -= positionCost
	switch {
	case len(tiles) == 0:
		return solved
	case s.deadEnds[here] || s.oddLetters() > s.left[unknown]:
		return unsolvable
	}
	// The last two tiles of a picture must pair with each other, and the sooner they go the more room there is.
	if a, b := s.lastPair(tiles); a != none {
		return s.try(a, b)
	}
	for i, a := range tiles {
		if s.budget -= len(tiles) - i; s.budget < 0 {
			return undecided
		}
		for _, b := range tiles[i+1:] {
			if s.alike(s.cells[a], s.cells[b]) && s.joined(int(a), int(b)) {
				if v := s.try(a, b); v != unsolvable {
					return v
				}
			}
		}
	}
	s.deadEnds[here] = true
	return unsolvable
}

func (s *solver) remaining(list []uint8) []uint8 {
	for _, cell := range s.order {
		if s.cells[cell] != empty {
			list = append(list, cell)
		}
	}
	return list
}

// oddLetters counts the pictures that still need an unknown tile as a partner.
func (s *solver) oddLetters() (odd int) {
	for _, count := range s.left[:unknown] {
		odd += count % 2
	}
	return odd
}

func (s *solver) lastPair(tiles []uint8) (a, b uint8) {
	var met [unknown]uint8 // A cell plus one.
	for _, cell := range tiles {
		picture := s.cells[cell]
		if picture == unknown || s.left[picture] != 2 || s.bag[picture] != 0 {
			continue
		}
		if met[picture] != 0 && s.joined(int(met[picture]-1), int(cell)) {
			return met[picture] - 1, cell
		}
		met[picture] = cell + 1
	}
	return none, none
}

// try removes a pair and searches on.
func (s *solver) try(a, b uint8) verdict {
	p, q := s.cells[a], s.cells[b]
	bag, left := s.bag, s.left
	if p != q {
		s.bag[min(p, q)]--
	}
	s.left[p]--
	s.left[q]--
	s.set(int(a), empty)
	s.set(int(b), empty)
	s.steps = append(s.steps, [2]uint8{a, b})
	v := s.descend()
	if v != solved {
		s.steps = s.steps[:len(s.steps)-1]
		s.set(int(a), p)
		s.set(int(b), q)
		s.bag, s.left = bag, left
	}
	return v
}

// assignPictures gives the unknown tiles of a solved shape pictures that make the solution legal.
func (s *solver) assignPictures(shape grid, source *random.Source) grid {
	var pairs []int16
	for picture, count := range s.bag {
		for range count / 2 {
			pairs = append(pairs, int16(picture))
		}
	}
	random.Shuffle(source, pairs)
	for _, step := range s.steps {
		picture := min(shape.cells[step[0]], shape.cells[step[1]])
		if picture == unknown {
			picture, pairs = pairs[0], pairs[1:]
		}
		shape.cells[step[0]], shape.cells[step[1]] = picture, picture
	}
	return shape
}
