package engine

import (
	"playoff/shared/internal/game"
	"playoff/shared/internal/random"
)

// Autoplay plays a board to its end with a skill from 0 (careless) to 100, using only what a player can see.
// Every t is 0, unless the game runs in real time. It returns nil for a malformed board.
func Autoplay(b Board, skill int, seed uint64) []Move {
	p, err := start(b)
	if err != nil {
		return nil
	}
	source := random.Numbered(seed)
	var moves []Move
	for p.Choices() > 0 {
		m := p.Choose(skill, &source)
		if err := p.Apply(m); err != nil {
			panic("engine: " + b.Kind + " chose an illegal move: " + err.Error())
		}
		moves = append(moves, m)
	}
	return moves
}

// Choices returns how many legal moves there were at the start of a log and after each of its moves.
// The fewer there are, the longer a person looks for one.
func Choices(b Board, moves []Move) ([]int, error) {
	p, err := start(b)
	if err != nil {
		return nil, err
	}
	counts := append(make([]int, 0, len(moves)+1), p.Choices())
	if _, err := replay(b, moves, func(p game.Play) { counts = append(counts, p.Choices()) }); err != nil {
		return nil, err
	}
	return counts, nil
}

// Search is what a person faces before a move: so many things to look through, for one of so many legal moves.
type Search struct{ Candidates, Choices int }

// Searches returns the search before each move of a log. It is empty for a game whose moves need no looking for.
func Searches(b Board, moves []Move) (searches []Search, err error) {
	p, err := start(b)
	if _, ok := p.(game.Searched); !ok {
		return nil, err
	}
	note := func(p game.Play) { searches = append(searches, Search{p.(game.Searched).Candidates(), p.Choices()}) }
	note(p)
	if _, err := replay(b, moves, note); err != nil {
		return nil, err
	}
	return searches[:len(moves)], nil
}
