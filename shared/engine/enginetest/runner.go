// Package enginetest holds Runner, a small real-time game that only tests register. It proves that a game with its own
// settings and moves needs nothing outside its package.
//
// A runner advances one row each tick along a track of two lanes, and scores a point for each row. A move changes
// lanes or ends the game. The game also ends, with no move, at a wall or at the end of the track.
package enginetest

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"playoff/shared/internal/game"
	"playoff/shared/internal/random"
	"playoff/shared/internal/registry"
)

// AddRunner registers the game until the test ends. The test must not run in parallel with others.
func AddRunner(t testing.TB) {
	before := registry.Games
	registry.Games = append(slices.Clone(before), runner{})
	t.Cleanup(func() { registry.Games = before })
}

const (
	lanes = 2
	wall  = -1
)

var traits = game.Traits{
	Kind: "runner",
	Settings: []game.Setting{
		{Name: "tick_ms", Min: 50, Max: 1000, Default: 200},
		{Name: "length", Min: 2, Max: 100, Default: 20},
		{Name: "lane", Words: []string{"left", "right"}},
	},
	Moves:    [8]game.MoveForm{{Dir: "across"}, {Dir: "end"}},
	PrizeBy:  game.Score,
	RealTime: true,
}

type runner struct{}

func (runner) Traits() *game.Traits       { return &traits }
func (runner) Check(game.Spec) error      { return nil }
func (runner) FewestMoves(game.Board) int { return 0 }

func (runner) Describe(b game.Board) string {
	return fmt.Sprintf("%d rows, one every %d ms", b.Rows, b.Settings["tick_ms"])
}

func (runner) Layout(s game.Spec) (game.Board, error) {
	rows := int(s.Settings["length"])
	return game.Board{Rows: rows, Cols: lanes, Cells: make([]int, rows*lanes), Settings: s.Settings}, nil
}

func (r runner) Deal(s game.Spec, source *random.Source) (game.Board, error) {
	b, err := r.Layout(s)
	for row := 2; row < b.Rows; row += 2 {
		b.Cells[row*lanes+source.Below(lanes)] = wall
	}
	return b, err
}

func (runner) SampleBoard(_ *random.Source, deal func(game.Spec) (game.Board, error)) game.Board {
	b, _ := deal(game.Spec{Settings: map[string]int64{"tick_ms": 100, "length": 10}})
	return b
}

func (runner) Start(b game.Board, _ random.Source) (game.Play, error) {
	if len(b.Cells) != int(b.Settings["length"])*lanes {
		return nil, errors.New("cells: must have two for each row")
	}
	return &run{cells: b.Cells, tickMS: b.Settings["tick_ms"], lane: int(b.Settings["lane"])}, nil
}

type run struct {
	cells            []int
	tickMS, nowMS    int64
	row, lane, moves int
	over             bool
}

func (r *run) blocked() bool {
	ahead := (r.row+1)*lanes + r.lane
	return ahead >= len(r.cells) || r.cells[ahead] == wall
}

func (r *run) nextTickMS() int64 { return int64(r.row+1) * r.tickMS }

func (r *run) tick() {
	if r.nowMS, r.over = r.nextTickMS(), r.blocked(); !r.over {
		r.row++
	}
}

func (r *run) Apply(m game.Move) error {
	if !slices.Contains(traits.Moves[:2], m.Form()) {
		return errors.New("a runner move is {t, dir} with across or end")
	}
	after := *r
	for !after.over && after.nextTickMS() <= m.T {
		after.tick()
	}
	if after.over {
		return fmt.Errorf("the game ended at %d ms", after.nowMS)
	}
	after.nowMS, after.lane, after.over = m.T, 1-r.lane, m.Dir == "end"
	after.moves++
	*r = after
	return nil
}

func (r *run) RunOut() {
	for !r.over {
		r.tick()
	}
}

func (r *run) Outcome() game.Outcome {
	return game.Outcome{Score: int64(r.row), Finished: r.over, Actions: r.moves, PlayedMS: r.nowMS}
}

func (r *run) Cells() []int { return slices.Clone(r.cells) }

func (r *run) Choices() int {
	if r.over {
		return 0
	}
	return 2
}

// Choose waits until something is in the way, and then either avoids it or gives up.
func (r *run) Choose(skill int, source *random.Source) game.Move {
	later := *r
	for !later.blocked() {
		later.tick()
	}
	if (later.row+1)*lanes < len(r.cells) && source.Below(100) < skill {
		return game.Move{T: later.nowMS, Dir: "across"}
	}
	return game.Move{T: later.nowMS, Dir: "end"}
}

func (r *run) SampleMove(source *random.Source) game.Move {
	return game.Move{T: r.nowMS + int64(source.Below(500)), Dir: "across"}
}
