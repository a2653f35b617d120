package link

import (
	"cmp"

	"playoff/shared/internal/game"
)

const (
	inside = "inside"
	around = "around"

	// maxPictures is the number of letters that a map can name.
	maxPictures      = 26
	maxHints         = 99
	maxHintPenaltyMS = 600_000

	// unknown is a tile whose picture has not been chosen.
	unknown = maxPictures + 1
)

var presets = map[string]game.Spec{
	"sprint": {Rows: 7, Cols: 7, Pictures: 10, Copies: 2, Paths: inside},
	"easy":   {Rows: 5, Cols: 8, Pictures: 5, Copies: 8, Paths: around},
	"medium": {Rows: 7, Cols: 12, Pictures: 14, Copies: 6, Paths: around},
	"hard":   {Rows: 7, Cols: 12, Pictures: 21, Copies: 4, Paths: around},
}

// plan is a well-formed spec, ready to deal from.
type plan struct {
	// board has the settings, without cells.
	board game.Board
	// shape has the walls, the fixed pictures and the unknown ones.
	shape grid
	// bag counts the pictures that the unknown cells share. With no map, bag[empty] counts the gaps.
	bag [maxPictures + 1]uint8
}

func newPlan(s game.Spec) (*plan, error) {
	s, err := withPreset(s)
	if err != nil {
		return nil, err
	}
	if err := checkOptions(s.Paths, s.Hints, s.HintPenaltyMS); err != nil {
		return nil, err
	}
	// A map can leave either number out.
	if (s.Map == nil || s.Pictures != 0) && (s.Pictures < 1 || s.Pictures > maxPictures) {
		return nil, game.Refuse("pictures", "must be from 1 to %d", maxPictures)
	}
	if (s.Map == nil || s.Copies != 0) && (s.Copies < 2 || s.Copies > maxCells || s.Copies%2 != 0) {
		return nil, game.Refuse("copies", "must be an even number from 2 to %d, since tiles vanish in pairs", maxCells)
	}
	p := &plan{board: game.Board{Paths: cmp.Or(s.Paths, around), Hints: s.Hints, HintPenaltyMS: s.HintPenaltyMS}}
	if s.Map != nil {
		return p, p.readMap(s)
	}
	return p, p.scatter(s)
}

// withPreset fills in the fields that a spec leaves to its preset.
func withPreset(s game.Spec) (game.Spec, error) {
	preset, known := presets[s.Preset]
	switch {
	case s.Preset == "" && s.Map == nil && s.Rows == 0 && s.Cols == 0:
		return s, game.Refuse("preset", "give a preset, a map, or rows, cols, pictures and copies")
	case s.Preset != "" && !known:
		return s, game.Refuse("preset", "must be sprint, easy, medium or hard, not %.40q", s.Preset)
	case s.Preset != "" && s.Map != nil:
		return s, game.Refuse("preset", "cannot be combined with a map")
	}
	s.Rows, s.Cols = cmp.Or(s.Rows, preset.Rows), cmp.Or(s.Cols, preset.Cols)
	s.Pictures, s.Copies = cmp.Or(s.Pictures, preset.Pictures), cmp.Or(s.Copies, preset.Copies)
	s.Paths = cmp.Or(s.Paths, preset.Paths)
	return s, nil
}

// scatter plans a board on which tiles and gaps fall anywhere.
func (p *plan) scatter(s game.Spec) error {
	if err := checkSize(s.Rows, s.Cols); err != nil {
		return err
	}
	tiles, cells := s.Pictures*s.Copies, s.Rows*s.Cols
	if tiles > cells {
		return game.Refuse("pictures", "%d pictures × %d copies need %d cells, but %d×%d has %d",
			s.Pictures, s.Copies, tiles, s.Rows, s.Cols, cells)
	}
	p.resize(s.Rows, s.Cols)
	for cell := range cells {
		p.shape.set(cell, unknown)
	}
	p.bag[empty] = uint8(cells - tiles)
	for picture := 1; picture <= s.Pictures; picture++ {
		p.bag[picture] = uint8(s.Copies)
	}
	return nil
}

func (p *plan) resize(rows, cols int) {
	p.board.Rows, p.board.Cols = rows, cols
	p.shape.reset(rows, cols, p.board.Paths == around)
}

func checkSize(rows, cols int) error {
	switch {
	case rows < 1 || rows > maxLongSide:
		return game.Refuse("rows", "must be from 1 to %d", maxLongSide)
	case cols < 1 || cols > maxLongSide:
		return game.Refuse("cols", "must be from 1 to %d", maxLongSide)
	case min(rows, cols) > maxShortSide:
		return game.Refuse("rows", "a board is at most %d×%d, either way round", maxShortSide, maxLongSide)
	}
	return nil
}

func checkOptions(paths string, hints int, penaltyMS int64) error {
	switch {
	case paths != "" && paths != inside && paths != around:
		return game.Refuse("paths", "must be inside or around, not %.40q", paths)
	case hints < 0 || hints > maxHints:
		return game.Refuse("hints", "must be from 0 to %d", maxHints)
	case penaltyMS < 0 || penaltyMS > maxHintPenaltyMS:
		return game.Refuse("hint_penalty_ms", "must be from 0 to 10 minutes")
	}
	return nil
}
