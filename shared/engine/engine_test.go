package engine_test

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"playoff/shared/engine"
)

func parse[T any](t testing.TB, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return value
}

func deal(t testing.TB, s engine.Spec, n int) engine.Board {
	t.Helper()
	var seed [32]byte
	binary.BigEndian.PutUint64(seed[:], uint64(n))
	b, err := engine.Deal(s, seed)
	if err != nil {
		t.Fatalf("%+v: %v", s, err)
	}
	return b
}

// timedLog plays a board to its end at a steady pace.
func timedLog(b engine.Board, skill int) []engine.Move {
	moves := engine.Autoplay(b, skill, 1)
	for i := range moves {
		moves[i].T = int64(i+1) * 731
	}
	return moves
}

var specs = []engine.Spec{
	{Kind: "link", Preset: "sprint", Hints: 2, HintPenaltyMS: 3000},
	{Kind: "link", Preset: "easy"},
	{Kind: "link", Preset: "medium"},
	{Kind: "link", Preset: "hard"},
	{Kind: "link", Rows: 16, Cols: 12, Pictures: 24, Copies: 8},
	{Kind: "link", Paths: "inside", Map: []string{"A??#??", "?#??#?", "??#??A"}, Pictures: 4},
	{Kind: "threes", Rules: "simple", MaxMoves: 40},
	{Kind: "threes"},
}

func TestCheckNamesTheFault(t *testing.T) {
	for spec, want := range map[string]string{
		`"kind":"chess"`:                                     "kind: must be link or threes",
		`"kind":"link"`:                                      "preset: give a preset",
		`"kind":"link","preset":"epic"`:                      "preset: must be sprint",
		`"kind":"link","preset":"easy","map":["AA"]`:         "preset: cannot be combined",
		`"kind":"link","preset":"easy","paths":"over"`:       "paths: must be inside or around",
		`"kind":"link","preset":"easy","rules":"simple"`:     "rules: is not a setting of link",
		`"kind":"link","preset":"easy","copies":3`:           "copies: must be an even number",
		`"kind":"link","preset":"easy","pictures":27`:        "pictures: must be from 1 to 26",
		`"kind":"link","preset":"easy","pictures":6`:         "pictures: 6 pictures × 8 copies need 48 cells",
		`"kind":"link","preset":"easy","rows":-1`:            "rows: must be from 1 to 16",
		`"kind":"link","preset":"easy","cols":17`:            "cols: must be from 1 to 16",
		`"kind":"link","preset":"easy","rows":13,"cols":13`:  "rows: a board is at most 12×16",
		`"kind":"link","preset":"easy","hints":-1`:           "hints: must be",
		`"kind":"link","preset":"easy","hint_penalty_ms":-1`: "hint_penalty_ms: must be",
		`"kind":"link","map":[]`:                             "map: needs at least one row",
		`"kind":"link","map":["?????????????????."]`:         "map: is 1×18",
		`"kind":"link","map":["AA","B"]`:                     "map row 2: has 1 cells, but the first row has 2",
		`"kind":"link","map":["AA","？?"]`:                    "map row 2: column 1 is '？'",
		`"kind":"link","map":["AA","B."]`:                    "map row 2: B appears an odd number of times",
		`"kind":"link","map":["???"]`:                        "map: has an odd number of tiles",
		`"kind":"link","map":[".#"]`:                         "map: has no tile",
		`"kind":"link","map":["AA"],"rows":2`:                "rows: is 2, but the map has 1",
		`"kind":"link","map":["AABB"],"pictures":1`:          "pictures: is 1, but the map names 2",
		`"kind":"link","map":["????"],"pictures":3`:          "pictures: is 3, but the map has room for 2",
		`"kind":"link","map":["??????"],"copies":4`:          "copies: the map's 6 tiles",
		`"kind":"link","map":["AAAAAA??"],"copies":4`:        "copies: is 4, but",
		`"kind":"link","map":["AB","BA"]`:                    "map row 1: cannot be solved: no line can ever join the A in column 1",
		`"kind":"link","map":["###","#?#","###","?.."]`:      "map row 2: cannot be solved",
		`"kind":"link","map":["AAA#AAA"],"paths":"inside"`:   "map: cannot be solved: every order",
		`"kind":"threes","rules":"hard"`:                     "rules: must be simple or classic",
		`"kind":"threes","max_moves":10001`:                  "max_moves: must be",
		`"kind":"threes","rows":5`:                           "rows: must be 4",
		`"kind":"threes","hints":1`:                          "hints: is not a setting of threes",
	} {
		err := engine.Check(parse[engine.Spec](t, "{"+spec+"}"))
		if fault, ok := errors.AsType[*engine.SpecError](err); !ok || !strings.HasPrefix(fault.Error(), want) {
			t.Errorf("%s: got %v, want %s", spec, err, want)
		}
	}
}

func TestLayoutShowsOnlyTheShape(t *testing.T) {
	got, err := engine.Layout(engine.Spec{Kind: "link", Map: []string{"C#.", "??C"}, Hints: 1})
	want := engine.Board{Kind: "link", Version: 1, Rows: 2, Cols: 3, Cells: []int{1, -1, 0, 1, 1, 1}, Paths: "around", Hints: 1}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestDealPlayPack(t *testing.T) {
	for _, s := range specs {
		if err := engine.Check(s); err != nil {
			t.Fatalf("%+v: %v", s, err)
		}
		for n := range 10 {
			b := deal(t, s, n)
			if !reflect.DeepEqual(b, deal(t, s, n)) || b.Seed == deal(t, s, n+1).Seed {
				t.Fatalf("%+v: the board does not follow from the seed", s)
			}
			moves := timedLog(b, 50)
			outcome, err := engine.Replay(b, moves)
			if err != nil || !outcome.Finished || outcome.Actions != len(moves) || outcome.PlayedMS != moves[len(moves)-1].T {
				t.Fatalf("%+v: %+v, %v", b, outcome, err)
			}
			choices, err := engine.Choices(b, moves)
			if err != nil || slices.Index(choices, 0) != len(moves) {
				t.Fatalf("%+v: choices %v, %v", b, choices, err)
			}
			for _, log := range [][]engine.Move{nil, moves} {
				gotBoard, gotLog, err := engine.Unpack(engine.Pack(b, log))
				if err != nil || !reflect.DeepEqual(gotBoard, b) || !reflect.DeepEqual(gotLog, log) {
					t.Fatalf("%+v unpacks as %+v, %v", b, gotBoard, err)
				}
			}
		}
	}
}

func TestABoardDoesNotCarryTheDealSeed(t *testing.T) {
	seed := [32]byte([]byte("a seed that must stay a secret.."))
	b, err := engine.Deal(specs[0], seed)
	if err != nil {
		t.Fatal(err)
	}
	for i := range len(seed) - 3 {
		if strings.Contains(b.Seed, hex.EncodeToString(seed[i:i+4])) {
			t.Fatalf("%s holds the deal seed from byte %d", b.Seed, i)
		}
	}
}

func TestSkillRaisesTheScore(t *testing.T) {
	var totals []int64
	for _, skill := range []int{0, 60, 100} {
		var total int64
		for n := range 15 {
			b := deal(t, engine.Spec{Kind: "threes"}, n)
			outcome, _ := engine.Replay(b, engine.Autoplay(b, skill, uint64(n)))
			total += outcome.Score
		}
		totals = append(totals, total)
	}
	if totals[1] < 2*totals[0] || totals[2] < 2*totals[1] {
		t.Errorf("total scores are %v", totals)
	}
}

func TestUnpackRefusesDamage(t *testing.T) {
	b := deal(t, specs[0], 1)
	packed := engine.Pack(b, timedLog(b, 0))
	damaged := [][]byte{append(slices.Clone(packed), 0), append([]byte{2}, packed[1:]...), append([]byte{3}, packed[1:]...)}
	for n := range packed {
		damaged = append(damaged, packed[:n])
	}
	for _, data := range damaged {
		if _, _, err := engine.Unpack(data); err == nil {
			t.Errorf("accepted %x", data)
		}
	}
}
