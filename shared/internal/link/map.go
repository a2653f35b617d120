package link

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"playoff/shared/internal/game"
)

// Unless a map says otherwise, it is as hard as the hard preset.
const (
	defaultCopies   = 4
	defaultPictures = 21
)

// tileCounts counts a map's tiles by picture, the unknown ones last.
type tileCounts [unknown + 1]int

func refuseRow(row int, format string, args ...any) error {
	return &game.SpecError{Field: "map", Row: row, Reason: fmt.Sprintf(format, args...)}
}

func letter(picture int) rune {
	if picture == unknown {
		return '?'
	}
	return rune('A' + picture - 1)
}

func (p *plan) readMap(s game.Spec) error {
	if len(s.Map) == 0 || s.Map[0] == "" {
		return game.Refuse("map", "needs at least one row, and no empty one")
	}
	rows, cols := len(s.Map), utf8.RuneCountInString(s.Map[0])
	switch {
	case checkSize(rows, cols) != nil:
		return game.Refuse("map", "is %d×%d, but a board is at most %d×%d, either way round", rows, cols, maxShortSide, maxLongSide)
	case s.Rows != 0 && s.Rows != rows:
		return game.Refuse("rows", "is %d, but the map has %d", s.Rows, rows)
	case s.Cols != 0 && s.Cols != cols:
		return game.Refuse("cols", "is %d, but the map has %d", s.Cols, cols)
	}
	p.resize(rows, cols)
	var count tileCounts
	for y, row := range s.Map {
		if length := utf8.RuneCountInString(row); length != cols {
			return refuseRow(y+1, "has %d cells, but the first row has %d", length, cols)
		}
		for x, symbol := range []rune(row) {
			switch {
			case symbol == '.':
			case symbol == '#':
				p.shape.set(y*cols+x, wall)
			case symbol == '?':
				p.shape.set(y*cols+x, unknown)
				count[unknown]++
			case symbol >= 'A' && symbol <= 'Z':
				p.shape.set(y*cols+x, int16(symbol-'A'+1))
				count[symbol-'A'+1]++
			default:
				return refuseRow(y+1, "column %d is %q; use . (empty), # (wall), A to Z (a picture) or ? (a random one)", x+1, symbol)
			}
		}
	}
	return p.fillBag(count, s.Pictures, s.Copies)
}

// fillBag chooses the pictures for the ? cells: first a partner for each odd letter, then pairs of whichever
// picture is rarest, so that all appear as evenly as the letters allow.
func (p *plan) fillBag(count tileCounts, pictures, copies int) error {
	spare, tiles := count[unknown], count[unknown]
	var used []int
	for picture := 1; picture <= maxPictures; picture++ {
		if count[picture] == 0 {
			continue
		}
		tiles += count[picture]
		used = append(used, picture)
		if count[picture]%2 == 1 {
			if spare == 0 {
				return refuseRow(int(p.shape.y[slices.Index(p.shape.cells[:], int16(picture))]),
					"%c appears an odd number of times (%d), and no ? is left to pair with it", letter(picture), count[picture])
			}
			spare--
			count[picture]++
			p.bag[picture]++
		}
	}
	switch {
	case tiles == 0:
		return game.Refuse("map", "has no tile")
	case tiles%2 == 1:
		return game.Refuse("map", "has an odd number of tiles (%d), so one could never be paired", tiles)
	case pictures == 0 && copies == 0:
		pictures = max(len(used), min(defaultPictures, (tiles+defaultCopies-1)/defaultCopies))
	case pictures == 0 && (tiles%copies != 0 || tiles/copies > maxPictures || tiles/copies < len(used)):
		return game.Refuse("copies", "the map's %d tiles do not make %d to %d pictures of %d copies", tiles, max(1, len(used)), maxPictures, copies)
	case pictures == 0:
		pictures = tiles / copies
	case pictures < len(used):
		return game.Refuse("pictures", "is %d, but the map names %d", pictures, len(used))
	case pictures > len(used)+spare/2:
		return game.Refuse("pictures", "is %d, but the map has room for %d", pictures, len(used)+spare/2)
	}
	for picture := 1; len(used) < pictures; picture++ {
		if count[picture] == 0 {
			used = append(used, picture)
		}
	}
	for ; spare > 0; spare -= 2 {
		rarest := slices.MinFunc(used, func(a, b int) int { return count[a] - count[b] })
		count[rarest] += 2
		p.bag[rarest] += 2
	}
	for _, picture := range used {
		if copies != 0 && count[picture] != copies {
			return game.Refuse("copies", "is %d, but the map's %d tiles give picture %c %d", copies, tiles, letter(picture), count[picture])
		}
	}
	return nil
}
