package link

import (
	"playoff/shared/internal/game"
	"playoff/shared/internal/random"
)

// SampleBoard favours small crowded boards with walls, where players get stuck most.
func (Game) SampleBoard(source *random.Source, deal func(game.Spec) (game.Board, error)) game.Board {
	for {
		s := game.Spec{Hints: source.Below(3), HintPenaltyMS: 1500}
		if source.Below(12) == 0 {
			s.Preset = random.Pick(source, "sprint", "easy", "medium", "hard")
		} else {
			s.Paths, s.Pictures = random.Pick(source, inside, around), 2+source.Below(4)
			rows, cols := 1+source.Below(6), 2+source.Below(5)
			for range rows {
				row := make([]byte, cols)
				for i := range row {
					row[i] = random.Pick(source, []byte("????????###.A")...)
				}
				s.Map = append(s.Map, string(row))
			}
		}
		if b, err := deal(s); err == nil {
			return b
		}
	}
}

func (p *play) SampleMove(source *random.Source) game.Move {
	if source.Below(8) == 0 {
		return game.Move{Hint: true}
	}
	a, b := source.Below(p.size+2)-1, source.Below(p.size+2)-1
	// Most samples have equal pictures, so that the path decides whether they are legal.
	for range 20 {
		if a >= 0 && a < p.size && b >= 0 && b < p.size && p.cells[a] != p.cells[b] {
			b = source.Below(p.size)
		}
	}
	return game.Move{A: &a, B: &b}
}
