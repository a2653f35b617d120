package engine

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"maps"
	"math"
	"slices"

	"playoff/shared/internal/game"
)

// The first byte of a packed game is its format. Packed games are stored for ever: Unpack must keep reading every
// format that Pack has written.
const (
	plainFormat = 1
	// settingsFormat has the board's Settings before the moves.
	settingsFormat = 2
)

// A packed move is the time since the previous one, with the index of its form in Traits.Moves in the low bits.
// A and B follow as a byte each, if the form has them.
const tagBits = 3

// Pack encodes a well-formed board, and either no moves or a log that Replay accepted, as varints.
func Pack(b Board, moves []Move) []byte {
	seed, _ := hex.DecodeString(b.Seed)
	out := append(make([]byte, 0, 64+len(b.Cells)+4*len(moves)), plainFormat)
	for _, text := range [...]string{b.Kind, string(seed), b.Paths, b.Rules} {
		out = appendText(out, text)
	}
	for _, n := range [...]int{b.Version, b.Rows, b.Cols, b.Hints, int(b.HintPenaltyMS), b.MaxMoves, b.Next} {
		out = binary.AppendVarint(out, int64(n))
	}
	for _, list := range [...][]int{b.Cells, b.Deck} {
		out = binary.AppendUvarint(out, uint64(len(list)))
		for _, n := range list {
			out = binary.AppendVarint(out, int64(n))
		}
	}
	if len(b.Settings) > 0 {
		out[0] = settingsFormat
		out = binary.AppendUvarint(out, uint64(len(b.Settings)))
		for _, name := range slices.Sorted(maps.Keys(b.Settings)) {
			out = binary.AppendVarint(appendText(out, name), b.Settings[name])
		}
	}
	return appendMoves(out, moves, TraitsOf(b.Kind).Moves)
}

func appendText(out []byte, text string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text))), text...)
}

func appendMoves(out []byte, moves []Move, forms [1 << tagBits]game.MoveForm) []byte {
	out = binary.AppendUvarint(out, uint64(len(moves)))
	var now int64
	for _, m := range moves {
		out = binary.AppendUvarint(out, uint64(m.T-now)<<tagBits|uint64(slices.Index(forms[:], m.Form())))
		now = m.T
		if m.A != nil {
			out = append(out, byte(*m.A))
		}
		if m.B != nil {
			out = append(out, byte(*m.B))
		}
	}
	return out
}

// Unpack reverses Pack. It checks the encoding only: whether the game is legal is for Replay to say.
func Unpack(data []byte) (Board, []Move, error) {
	if len(data) == 0 || data[0] != plainFormat && data[0] != settingsFormat {
		return Board{}, nil, errors.New("packed game: unknown format")
	}
	r := reader{rest: data[1:]}
	b := Board{
		Kind: string(r.text()), Seed: hex.EncodeToString(r.text()), Paths: string(r.text()), Rules: string(r.text()),
		Version: r.signed(), Rows: r.signed(), Cols: r.signed(),
		Hints: r.signed(), HintPenaltyMS: int64(r.signed()), MaxMoves: r.signed(), Next: r.signed(),
		Cells: r.list(), Deck: r.list(),
	}
	if data[0] == settingsFormat {
		b.Settings = r.settings()
	}
	moves := r.moves(TraitsOf(b.Kind).Moves)
	if r.damaged || len(r.rest) > 0 {
		return Board{}, nil, errors.New("packed game: damaged")
	}
	return b, moves, nil
}

// reader gives zeros once it has met damage, so that callers check only at the end.
type reader struct {
	rest    []byte
	damaged bool
}

func (r *reader) fail() { r.rest, r.damaged = nil, true }

func (r *reader) unsigned(limit int64) int64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > uint64(limit) {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return int64(n)
}

func (r *reader) signed() int {
	n, size := binary.Varint(r.rest)
	if size <= 0 || n < math.MinInt || n > math.MaxInt {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

// length reads a count of items. Each takes a byte at least, which bounds what damaged data can allocate.
func (r *reader) length() int { return int(r.unsigned(int64(len(r.rest)))) }

func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.fail()
		return make([]byte, n)
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) text() []byte { return r.take(r.length()) }

func (r *reader) list() []int {
	n := r.length()
	list := slices.Grow([]int(nil), n)
	for range n {
		list = append(list, r.signed())
	}
	return list
}

func (r *reader) settings() map[string]int64 {
	settings := map[string]int64{}
	for range r.length() {
		name := string(r.text())
		settings[name] = int64(r.signed())
	}
	return settings
}

func (r *reader) moves(forms [1 << tagBits]game.MoveForm) []Move {
	n := r.length()
	if n == 0 {
		return nil
	}
	moves, cells := make([]Move, n), make([][2]int, n)
	var now int64
	for i := range moves {
		head := r.unsigned((maxTimeMS+1)<<tagBits - 1)
		now += head >> tagBits
		form := forms[head&(1<<tagBits-1)]
		if form == (game.MoveForm{}) {
			r.fail()
		}
		m := &moves[i]
		m.T, m.Dir, m.Hint = now, form.Dir, form.Hint
		if form.A {
			cells[i][0], m.A = int(r.take(1)[0]), &cells[i][0]
		}
		if form.B {
			cells[i][1], m.B = int(r.take(1)[0]), &cells[i][1]
		}
	}
	return moves
}
