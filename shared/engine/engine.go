// Package engine deals boards and replays logs. It is deterministic and uses no clock, I/O or floating point.
package engine

import (
	"crypto/sha256"
	"encoding/hex"

	"playoff/shared/internal/game"
	"playoff/shared/internal/random"
	"playoff/shared/internal/registry"
)

type (
	// Spec is a campaign's choice of game.
	Spec = game.Spec
	// SpecError says what is wrong with a Spec.
	SpecError = game.SpecError
	// Board is all that a replay needs.
	Board = game.Board
	// Move is one entry of a log.
	Move = game.Move
	// Outcome is what a legal log achieved.
	Outcome = game.Outcome
	// Traits is what a kind of game declares about itself.
	Traits = game.Traits
	// Setting is one of a game's own settings.
	Setting = game.Setting
)

// MaxMoves is the longest log.
const MaxMoves = game.MaxMoves

// version is the version of the rules. Stored games are replayed for ever, so a change to what a move does
// needs a new version, and the old behaviour stays.
const version = 1

// find returns the game of a spec that agrees with the game's traits.
func find(s Spec) (game.Game, error) {
	g, err := registry.Find(s.Kind)
	if err != nil {
		return nil, err
	}
	return g, g.Traits().CheckSpec(s)
}

// Check returns a *SpecError for a malformed spec or a map that it cannot solve. It takes bounded time.
func Check(s Spec) error {
	g, err := find(s)
	if err != nil {
		return err
	}
	return g.Check(s)
}

// Layout returns the face-down board: no seed, and cells that give only the shape (-1 wall, 0 empty, 1 tile).
func Layout(s Spec) (Board, error) {
	g, err := find(s)
	if err != nil {
		return Board{}, err
	}
	b, err := g.Layout(s)
	if err != nil {
		return Board{}, err
	}
	b.Kind, b.Version = s.Kind, version
	return b, nil
}

// Deal returns the board of a seed. The spec must have passed Check; Deal then never fails.
// The board's own seed, which players see, is a one-way function of this one.
func Deal(s Spec, seed [32]byte) (Board, error) {
	g, err := find(s)
	if err != nil {
		return Board{}, err
	}
	sum := sha256.Sum256(append([]byte("playoff deal "), seed[:]...))
	source := random.New([16]byte(sum[:16]))
	b, err := g.Deal(s, &source)
	if err != nil {
		return Board{}, err
	}
	b.Kind, b.Version, b.Seed = s.Kind, version, hex.EncodeToString(sum[16:])
	return b, nil
}
