package game

import "slices"

// The fields of these structs have been released, in Go and in JSON, so they stay. Any game may use them.
// A new game adds none: it declares Traits.Settings, whose values go in the Settings maps.

// Spec is a campaign's choice of game.
type Spec struct {
	Kind          string   `json:"kind"`
	Preset        string   `json:"preset,omitempty"`
	Rows          int      `json:"rows,omitempty"`
	Cols          int      `json:"cols,omitempty"`
	Pictures      int      `json:"pictures,omitempty"`
	Copies        int      `json:"copies,omitempty"`
	Paths         string   `json:"paths,omitempty"`
	Map           []string `json:"map,omitempty"`
	Hints         int      `json:"hints,omitempty"`
	HintPenaltyMS int64    `json:"hint_penalty_ms,omitempty"`
	Rules         string   `json:"rules,omitempty"`
	MaxMoves      int      `json:"max_moves,omitempty"`

	// Settings holds the value of each of the game's Traits.Settings that has no field above.
	Settings map[string]int64 `json:"settings,omitempty"`
}

// Board is all that a replay needs. Only Kind, Rows, Cols and Cells are required.
type Board struct {
	Kind string `json:"kind"`
	// Version is the version of the rules; 0 reads as 1.
	Version int `json:"version,omitempty"`
	Rows    int `json:"rows"`
	Cols    int `json:"cols"`
	// Cells go row by row: 0 empty, -1 wall, else the picture or tile value.
	Cells []int `json:"cells"`
	// Seed, 32 lower-case hex digits, decides what chance does during play.
	Seed string `json:"seed,omitempty"`

	Paths         string `json:"paths,omitempty"`
	Hints         int    `json:"hints,omitempty"`
	HintPenaltyMS int64  `json:"hint_penalty_ms,omitempty"`

	Rules    string `json:"rules,omitempty"`
	MaxMoves int    `json:"max_moves,omitempty"`
	// Next is the tile that enters after the first move; 0 draws one.
	Next int `json:"next,omitempty"`
	// Deck is what is left of the first deck, drawn from the end.
	Deck []int `json:"deck,omitempty"`

	// Settings holds whatever else the game needs for a replay, including those of its Spec.
	Settings map[string]int64 `json:"settings,omitempty" hidden:"true"`
}

// Move is one entry of a log: {t, a, b}, {t, hint} or {t, dir}. A game gives Dir whatever words it needs, such as
// "undo" or "end". A and B are from 0 to 255.
type Move struct {
	// T is milliseconds since the board appeared.
	T    int64  `json:"t"`
	A    *int   `json:"a,omitempty"`
	B    *int   `json:"b,omitempty"`
	Dir  string `json:"dir,omitempty"`
	Hint bool   `json:"hint,omitempty"`
}

// given names the fields that are other than zero.
func (s Spec) given() (names []string) {
	for _, f := range [...]struct {
		name string
		set  bool
	}{
		{"preset", s.Preset != ""}, {"rows", s.Rows != 0}, {"cols", s.Cols != 0},
		{"pictures", s.Pictures != 0}, {"copies", s.Copies != 0}, {"paths", s.Paths != ""},
		{"map", s.Map != nil}, {"hints", s.Hints != 0}, {"hint_penalty_ms", s.HintPenaltyMS != 0},
		{"rules", s.Rules != ""}, {"max_moves", s.MaxMoves != 0},
	} {
		if f.set {
			names = append(names, f.name)
		}
	}
	return names
}

// Has reports whether a field or setting, named as in JSON, is other than zero.
func (s Spec) Has(name string) bool {
	return s.Settings[name] != 0 || slices.Contains(s.given(), name)
}

// Set gives a value to one of a game's Traits.Settings.
func (s *Spec) Set(name string, value int64) {
	switch {
	case name == "hint_penalty_ms":
		s.HintPenaltyMS = value
	case s.Settings == nil:
		s.Settings = map[string]int64{name: value}
	default:
		s.Settings[name] = value
	}
}
